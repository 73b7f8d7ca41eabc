/* The places on a spline where something can happen to a follower. Features add their own. */
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { refuse } from "../../src/core/checks.ts";
import { Signal } from "../../src/core/signal.ts";
import { type SplineCache, clampDistance } from "./spline-cache.ts";
import { type SplineIndex, splineIndexOf } from "./spline-index.ts";

/** A link between two splines that both exist. */
export interface Link {
  readonly entity: number;
  readonly fromDistance: number;
  readonly to: SplineCache;
  readonly toDistance: number;
  /** It changes when the link is added again, perhaps with another weight. */
  readonly order: number;
}

export interface EventPoint {
  readonly at: number;
  /** Each list is in the order that its entities were added. A negative marker is the edge of a zone. */
  readonly markers: number[];
  readonly links: Link[];
  stops?: number[];
  /** −1 where an eased follower is moving against its clock as it passes. */
  readonly sense: number;
}

/** The points that a follower meets going one way, by rising `at`. Both ends are always points. */
export interface EventSequence {
  readonly points: readonly EventPoint[];
  /** Both ends as one point, for a follower that wraps. */
  readonly seam: EventPoint;
}

/** A spline's event points: by distance, or by share of the duration for a timed follower. */
export interface EventPoints {
  /** The `at` of the far end. */
  readonly span: number;
  readonly forward: EventSequence;
  readonly backward: EventSequence;
}

/** Adds what a feature has on a spline. `pointsAt` gives the point at a distance, and the seam too at an end. */
export type EventPointSource = (
  spline: number,
  pointsAt: (distance: number) => EventPoint[],
) => void;

export function eventPoint(at: number, markers: number[] = [], sense = 1): EventPoint {
  return { at, markers, links: [], sense };
}

/** The index of the last point at or before `place.at`, or else 0. */
export function lastPointAtOrBefore(
  points: readonly EventPoint[],
  place: { readonly at: number },
): number {
  let low = 0;
  let high = points.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (points[middle].at <= place.at) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Any number but NaN will do as the distance of an event point, since it clamps. */
export function checkDistance(distance: unknown, name: string): number {
  const valid = typeof distance === "number" && !Number.isNaN(distance);
  return valid ? distance : refuse(name, distance, "a number");
}

/** Keeps each spline's event points until its shape, or something on it, changes. */
export class EventPointIndex {
  /** Gives the entity of a spline whose points are out of date. */
  readonly invalidated: Signal<number> = new Signal();
  /** By spline, its points if they are up to date. */
  readonly bySpline: (EventPoints | undefined)[] = [];
  readonly sources: EventPointSource[] = [];

  constructor(splines: SplineIndex) {
    splines.reshaped.listen(({ entity }) => this.invalidate(entity));
    splines.removed.listen(({ entity }) => this.invalidate(entity));
  }

  of(spline: SplineCache): EventPoints {
    return (this.bySpline[spline.entity] ??= this.#collect(spline));
  }

  invalidate(spline: number): void {
    if (this.bySpline[spline]) this.bySpline[spline] = undefined;
    this.invalidated.emit(spline);
  }

  #collect({ entity, length }: SplineCache): EventPoints {
    const byDistance = new Map([0, length].map((at) => [at, eventPoint(at)]));
    const seam = eventPoint(length);
    const pointsAt = (distance: number): EventPoint[] => {
      const at = clampDistance(distance, length);
      if (!byDistance.has(at)) byDistance.set(at, eventPoint(at));
      return at === 0 || at === length ? [byDistance.get(at)!, seam] : [byDistance.get(at)!];
    };
    for (const source of this.sources) source(entity, pointsAt);
    const sequence = { points: [...byDistance.values()].sort((a, b) => a.at - b.at), seam };
    return { span: length, forward: sequence, backward: sequence };
  }
}

export const eventPointIndexOf: (setup: WorldSetup) => EventPointIndex = /* @__PURE__ */ perWorld(
  (setup) => new EventPointIndex(splineIndexOf(setup)),
);
