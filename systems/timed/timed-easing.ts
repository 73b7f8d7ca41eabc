/* A share is a timed follower's time divided by its duration. Its distance depends on that alone. */
import type { EasingCurve } from "../../src/easing/easing-curve.ts";
import { type EventPoints, type EventSequence, eventPoint } from "../splines/event-points.ts";

/** Turns are found among this many samples, so two turns between neighbouring samples are missed. */
const SAMPLES = 1024;

/** Moves a share up by more than multiplying it by a duration, and dividing it again, can. */
const PAST_ROUNDING = 1 + 2 * Number.EPSILON;

/** The argument and the result of `easeShare`. */
export const shareCell: Float64Array = /* @__PURE__ */ new Float64Array(1);

/** When one easing comes to the places on a spline. Its followers share it, whatever their durations. */
export interface TimedEasing {
  readonly curve: EasingCurve;
  /** The first share at which it is at `distance`, which is strictly inside the spline. */
  shareAt(distance: number, length: number): number;
  /** A spline's markers, each at every share at which it is passed. */
  pointsByShare(byDistance: EventPoints): EventPoints;
  /** Drops all that it has worked out, for a function whose results may have changed. */
  forget(): void;
}

export function createTimedEasing(curve: EasingCurve): TimedEasing {
  let knownTurns: number[] | undefined;
  let byShare = new WeakMap<EventPoints, EventPoints>();
  /** By distance on the last spline, what `passes` gave for each run and way. A new marker keeps the rest. */
  let known: Map<number, number[]>;
  let knownLength: number | undefined;

  const turns = (): number[] => (knownTurns ??= findTurns(eased));

  function eased(share: number): number {
    shareCell[0] = share;
    easeShare(curve);
    return shareCell[0];
  }

  /** The share nearest `from` at which it has come to `distance`, on a run that never turns. */
  function reaches(distance: number, length: number, from: number, to: number): number {
    const way = Math.sign(distance - length * eased(from));
    for (let round = 0; round < 64; round++) {
      const middle = (from + to) / 2;
      if (way * (length * eased(middle) - distance) >= 0) to = middle;
      else from = middle;
    }
    return to;
  }

  /** The share at which it passes a marker on a run. */
  function passes(distance: number, length: number, from: number, to: number): number {
    const share = reaches(distance, length, from, to);
    if (from < to) return share;
    // A follower that stands on a marker has the forward share, and must not meet it as it backs away.
    const standing = reaches(distance, length, to, from);
    const leaps = Math.abs(length * eased(standing) - distance) > 1e-9 * length;
    return leaps ? share : Math.max(share, standing * PAST_ROUNDING);
  }

  function sequence({ forward, span: length }: EventPoints, sign: number): EventSequence {
    const marked = forward.points.filter(({ markers }) => markers.length > 0);
    const shares = marked.length > 0 ? [...turns()] : [0, 1];
    if (sign < 0) shares.reverse();
    const points = [eventPoint(shares[0])];
    /** Adds a point, as part of the last one unless it lies beyond that. */
    const append = (share: number, markers: number[], sense: number): void => {
      const last = points[points.length - 1];
      if (sign * (share - last.at) > 0) points.push(eventPoint(share, markers, sense));
      else
        points[points.length - 1] = eventPoint(last.at, last.markers.concat(markers), last.sense);
    };
    for (let run = 1; run < shares.length; run++) {
      const [from, to] = [shares[run - 1], shares[run]];
      const [start, end] = [length * eased(from), length * eased(to)];
      const way = Math.sign(end - start);
      for (const { at, markers } of way < 0 ? marked.toReversed() : marked) {
        if (way * (at - start) <= 0 || way * (at - end) > 0) continue;
        append(
          (known.get(at)![2 * run + +(sign > 0)] ??= passes(at, length, from, to)),
          markers,
          way * sign,
        );
      }
    }
    append(shares.at(-1)!, [], 1);
    const wrapped = forward.points.at(sign > 0 ? 0 : -1)!;
    const seam = eventPoint(1, [...points.at(-1)!.markers, ...wrapped.markers]);
    return { points: sign > 0 ? points : points.reverse(), seam };
  }

  return {
    curve,
    shareAt(distance, length) {
      const past = turns().findIndex((share) => length * eased(share) >= distance);
      return reaches(distance, length, turns()[past - 1], turns()[past]);
    },
    pointsByShare(byDistance) {
      let points = byShare.get(byDistance);
      if (!points) {
        const old = byDistance.span === knownLength ? known : undefined;
        known = new Map(byDistance.forward.points.map(({ at }) => [at, old?.get(at) ?? []]));
        knownLength = byDistance.span;
        points = { span: 1, forward: sequence(byDistance, 1), backward: sequence(byDistance, -1) };
        byShare.set(byDistance, points);
      }
      return points;
    },
    forget() {
      knownTurns = knownLength = undefined;
      byShare = new WeakMap();
    },
  };
}

/**
 * Eases the share in `shareCell[0]`, clamped to 0..1. A share of 0 gives 0 even for "step-start", so that
 * its jump passes the markers. A negative one, in a wave, stays as it is.
 */
export function easeShare(curve: EasingCurve): void {
  if (shareCell[0] <= 0) {
    shareCell[0] = Math.max(shareCell[0], -Number.MAX_VALUE) + 0;
    return;
  }
  if (shareCell[0] < 1) curve.ease(shareCell, 0);
  shareCell[0] = shareCell[0] > 0 ? Math.min(shareCell[0], 1) : 0;
}

/** The start, each share at which it turns back, and the end. */
function findTurns(eased: (share: number) => number): number[] {
  const turns = [0];
  let way = 0;
  let lastMoved = 0;
  for (let sample = 1; sample <= SAMPLES; sample++) {
    const move = Math.sign(eased(sample / SAMPLES) - eased((sample - 1) / SAMPLES));
    if (move === 0) continue;
    if (move === -way) {
      let low = Math.max((lastMoved - 1) / SAMPLES, turns.at(-1)!);
      let high = sample / SAMPLES;
      for (let round = 0; round < 96; round++) {
        const third = (high - low) / 3;
        if (way * (eased(low + third) - eased(high - third)) < 0) low += third;
        else high -= third;
      }
      turns.push(way * (eased(low) - eased(high)) < 0 ? high : low);
    }
    way = move;
    lastMoved = sample;
  }
  return [...turns, 1];
}
