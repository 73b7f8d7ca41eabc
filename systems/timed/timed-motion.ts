import type { EasingCurve } from "../../src/easing/easing-curve.ts";
import {
  type EventPoints,
  type EventSequence,
  type EventPoint,
  eventPoint,
} from "../splines/event-points.ts";

/** Turns are found among this many samples, so two turns between neighbouring samples are missed. */
const SAMPLES = 1024;

const cell = /* @__PURE__ */ new Float64Array(1);
const knownTurns: WeakMap<EasingCurve, number[]> = /* @__PURE__ */ new WeakMap();

/** How a follower with a duration crosses its spline. It travels in time, and its distance follows. */
export class TimedMotion {
  readonly duration: number;
  readonly curve: EasingCurve;
  #byDistance: EventPoints | undefined;
  #byTime!: EventPoints;

  constructor(duration: number, curve: EasingCurve) {
    this.duration = duration;
    this.curve = curve;
  }

  /** Before time 0, in a wave, the distance is negative at the mean speed. */
  distanceAt(time: number, length: number): number {
    return length * eased(this.curve, time / this.duration);
  }

  /** Sets `distance` from the time in `at`, as `distanceAt` would, but with no float argument. */
  locate(follower: {
    readonly at: number;
    readonly spline: { readonly length: number };
    distance: number;
  }): void {
    const { length } = follower.spline;
    cell[0] = follower.at / this.duration;
    easeCell(this.curve);
    follower.distance = length * cell[0];
  }

  /** The first time at which it is at `distance`. */
  timeAt(distance: number, length: number): number {
    if (length === 0) return Math.min(distance, 0);
    if (distance <= 0 || distance >= length) return (distance / length) * this.duration;
    const turns = this.#turns();
    const past = turns.findIndex((time) => this.distanceAt(time, length) >= distance);
    return this.#reaches(distance, length, turns[past - 1], turns[past]);
  }

  /** A spline's markers, each at every time that it is passed. */
  pointsInTime(byDistance: EventPoints): EventPoints {
    if (this.#byDistance !== byDistance) {
      const [forward, backward] = [this.#sequence(byDistance, 1), this.#sequence(byDistance, -1)];
      this.#byTime = { span: this.duration, forward, backward };
      this.#byDistance = byDistance;
    }
    return this.#byTime;
  }

  #sequence({ forward, span: length }: EventPoints, sign: number): EventSequence {
    const places = forward.points;
    const marked = places.filter(({ markers }) => markers.length > 0);
    const times = marked.length > 0 ? this.#turns() : [0, this.duration];
    if (sign < 0) times.reverse();
    const points = [eventPoint(times[0])];
    for (let run = 1; run < times.length; run++) {
      const [from, to] = [times[run - 1], times[run]];
      const [start, end] = [this.distanceAt(from, length), this.distanceAt(to, length)];
      const way = Math.sign(end - start);
      for (const { at, markers } of way < 0 ? marked.toReversed() : marked) {
        if (way * (at - start) <= 0 || way * (at - end) > 0) continue;
        const reached = this.#reaches(at, length, from, to);
        const time =
          sign > 0 ? reached : this.#noEarlierThanForward(reached, at, length, [to, from]);
        append(points, eventPoint(time, markers, way * sign));
      }
    }
    append(points, eventPoint(times.at(-1)!));
    const wrapped = places[sign > 0 ? 0 : places.length - 1];
    const seam = eventPoint(this.duration, [...points.at(-1)!.markers, ...wrapped.markers]);
    return { points: sign > 0 ? points : points.reverse(), seam };
  }

  /** The time nearest `from` at which it has come to `distance`, on a run that never turns. */
  #reaches(distance: number, length: number, from: number, to: number): number {
    const way = Math.sign(distance - this.distanceAt(from, length));
    for (let round = 0; round < 64; round++) {
      const middle = (from + to) / 2;
      if (way * (this.distanceAt(middle, length) - distance) >= 0) to = middle;
      else from = middle;
    }
    return to;
  }

  /**
   * Rounding can put the backward time of a place just before the forward one. A follower that
   * stands there has the forward time, and so would meet the place as it backed away.
   */
  #noEarlierThanForward(time: number, distance: number, length: number, run: number[]): number {
    const forward = this.#reaches(distance, length, run[0], run[1]);
    const leaps = Math.abs(this.distanceAt(forward, length) - distance) > 1e-9 * length;
    return leaps ? time : Math.max(time, forward);
  }

  /** The start, each time at which it turns back, and the end. */
  #turns(): number[] {
    if (!knownTurns.has(this.curve)) knownTurns.set(this.curve, findTurns(this.curve));
    return knownTurns.get(this.curve)!.map((share) => share * this.duration);
  }
}

/** Eases `cell`, clamped to 0..1. Time 0 gives 0 even for "step-start", so that its jump passes the markers. */
function easeCell(curve: EasingCurve): void {
  if (cell[0] <= 0) {
    cell[0] = Math.max(cell[0], -Number.MAX_VALUE) + 0;
    return;
  }
  if (cell[0] < 1) curve.ease(cell, 0);
  cell[0] = cell[0] > 0 ? Math.min(cell[0], 1) : 0;
}

function eased(curve: EasingCurve, share: number): number {
  cell[0] = share;
  easeCell(curve);
  return cell[0];
}

function findTurns(curve: EasingCurve): number[] {
  const turns = [0];
  let way = 0;
  let lastMoved = 0;
  for (let sample = 1; sample <= SAMPLES; sample++) {
    const move = Math.sign(eased(curve, sample / SAMPLES) - eased(curve, (sample - 1) / SAMPLES));
    if (move === 0) continue;
    if (move === -way) {
      let low = Math.max((lastMoved - 1) / SAMPLES, turns.at(-1)!);
      let high = sample / SAMPLES;
      for (let round = 0; round < 96; round++) {
        const third = (high - low) / 3;
        if (way * (eased(curve, low + third) - eased(curve, high - third)) < 0) low += third;
        else high -= third;
      }
      turns.push(way * (eased(curve, low) - eased(curve, high)) < 0 ? high : low);
    }
    way = move;
    lastMoved = sample;
  }
  return [...turns, 1];
}

/** Adds a point, as part of the last one if they are at the same time. */
function append(points: EventPoint[], point: EventPoint): void {
  const last = points.at(-1)!;
  if (last.at !== point.at) points.push(point);
  else points[points.length - 1] = { ...last, markers: [...last.markers, ...point.markers] };
}
