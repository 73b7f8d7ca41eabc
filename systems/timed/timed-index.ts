import { PATH_FOLLOWER, type SavedMotion } from "../../components/path-follower.ts";
import { type WorldSetup, perWorld, storeOf } from "../../components/world-setup.ts";
import type { EasingCurve } from "../../src/easing/easing-curve.ts";
import { type EventPoints, lastPointAtOrBefore } from "../splines/event-points.ts";
import { type TimedMotion, timedEasingOf } from "./timed-motion.ts";

// The cells of a slot's `numbers`. Nothing happens to its follower strictly between the two shares.
export const DURATION = 0;
export const LOW = 1;
export const HIGH = 2;
export const SLOT_CELLS = 3;

/** The followers that have a duration. Each has a slot in the lists here, in no set order. */
export interface TimedIndex {
  readonly entities: readonly number[];
  readonly curves: readonly EasingCurve[];
  /** The event points for which `LOW` and `HIGH` were found. */
  readonly points: readonly (EventPoints | undefined)[];
  readonly numbers: readonly number[];
  /** For a follower that has `Flag.timed`. */
  get(entity: number): TimedMotion;
  /** Its gap starts out empty. */
  set(entity: number, motion: TimedMotion): void;
  /** An easing function can't be saved. It is kept through a rollback, and otherwise loads as linear. */
  load(entity: number, saved: SavedMotion): void;
  /** Finds the event points on either side of a follower's time. */
  findGap(entity: number, byDistance: EventPoints): void;
}

export const timedIndexOf: (setup: WorldSetup) => TimedIndex = /* @__PURE__ */ perWorld((setup) => {
  const { columns, removed } = storeOf(setup, PATH_FOLLOWER);
  const slots = new Map<number, number>();
  const entities: number[] = [];
  const motions: TimedMotion[] = [];
  const curves: EasingCurve[] = [];
  const points: (EventPoints | undefined)[] = [];
  const numbers = [NaN];
  const place = { at: NaN };

  function set(
    entity: number,
    motion: TimedMotion,
    slot = slots.get(entity) ?? entities.length,
  ): void {
    const at = SLOT_CELLS * slot;
    slots.set(entity, slot);
    entities[slot] = entity;
    motions[slot] = motion;
    curves[slot] = motion.easing.curve;
    points[slot] = undefined;
    numbers[at + DURATION] = motion.duration;
    numbers[at + LOW] = 0;
    numbers[at + HIGH] = 0;
  }

  removed.listen((entity) => {
    if (!slots.has(entity)) return;
    set(entities.at(-1)!, motions.at(-1)!, slots.get(entity));
    slots.delete(entity);
    for (const list of [entities, motions, curves, points]) list.pop();
  });

  return {
    entities,
    curves,
    points,
    numbers,
    set,
    get: (entity) => motions[slots.get(entity)!],
    load(entity, { duration, ease }) {
      const slot = slots.get(entity)!;
      const known = motions[slot] as TimedMotion | undefined;
      const sameEase = known && known.easing.curve.description === ease;
      const share = columns.time[entity] / duration;
      const at = SLOT_CELLS * slot;
      const isInGap = share > numbers[at + LOW] && share < numbers[at + HIGH];
      if (sameEase && known.duration === duration && isInGap) return;
      set(entity, { duration, easing: sameEase ? known.easing : timedEasingOf(ease ?? "linear") });
    },
    findGap(entity, byDistance) {
      const slot = slots.get(entity)!;
      const { duration, easing } = motions[slot];
      const { forward, backward } = easing.pointsByShare(byDistance);
      place.at = columns.time[entity] / duration;
      let low = -1e9;
      let high = place.at < 0 ? 0 : 1;
      for (let side = 0; side < 2 && place.at >= 0; side++) {
        const { points: sequence } = side ? forward : backward;
        const index = lastPointAtOrBefore(sequence, place);
        low = Math.max(low, sequence[index].at);
        if (index + 1 < sequence.length) high = Math.min(high, sequence[index + 1].at);
      }
      points[slot] = byDistance;
      numbers[SLOT_CELLS * slot + LOW] = low;
      // It must leave an event point by the slow path.
      numbers[SLOT_CELLS * slot + HIGH] = place.at > low ? high : low;
    },
  };
});
