import type { Vec3 } from "../vector.ts";
import { TANGENT_IN, TANGENT_OUT } from "./packed-points.ts";
import {
  cross,
  dot,
  load,
  magnitude,
  scale,
  scratchVector,
  store,
  subtract,
} from "./vector-algebra.ts";

/** The pieces that a curved segment's length table starts from. */
export const SAMPLES_PER_SEGMENT = 16;

// Where each vector sits in `controls`. The velocity is a quadratic Bézier curve over the last
// three, a form that stays accurate where the segment starts or ends at rest.
export const START = 0;
export const END = 3;
export const START_VELOCITY = 6;
export const MIDDLE_VELOCITY = 9;
export const END_VELOCITY = 12;

/** The share of a segment's size below which a velocity is only rounding. */
const NEGLIGIBLE = 1e-12;
const ONE_PIECE: readonly number[] = [0, 1];
/** Most segments need no finer cuts than the first, and share these. */
const EVEN_KNOTS = /* @__PURE__ */ Array.from(
  { length: SAMPLES_PER_SEGMENT + 1 },
  (_, index) => index / SAMPLES_PER_SEGMENT,
);

const chord = /* @__PURE__ */ scratchVector();
const first = /* @__PURE__ */ scratchVector();
const middle = /* @__PURE__ */ scratchVector();
const last = /* @__PURE__ */ scratchVector();
const work = /* @__PURE__ */ scratchVector();
const knotDraft = [0];
const distanceDraft = [0];

/** Whether a velocity points along `chord`, or is zero. */
function followsChord(velocity: Vec3): boolean {
  return magnitude(cross(velocity, chord, work)) <= 1e-9 * dot(velocity, chord);
}

/** Five-point Gauss–Legendre quadrature on 0..1, as pairs of a place and its weight. */
export const GAUSS: readonly number[] = [
  0.046910077030668004, 0.11846344252809454, 0.23076534494715845, 0.23931433524968324, 0.5,
  0.28444444444444444, 0.7692346550528415, 0.23931433524968324, 0.953089922969332,
  0.11846344252809454,
];

/** One cubic of a spline, with the table that turns its parameter `t` (0..1) into distance. */
export class MeasuredSegment {
  readonly length: number = 0;
  /** Whether it is a straight run that never doubles back. One of no length counts. */
  readonly straight: boolean;
  readonly controls: readonly number[];
  /** An upper bound on the speed. */
  readonly #size: number = 0;
  /** Whether the speed is constant, as on a polyline. */
  readonly #even: boolean;
  readonly #knots: readonly number[] = ONE_PIECE;
  readonly #distances: readonly number[];

  /** The segment between the packed points that begin at the offsets `from` and `to`. */
  constructor(packed: Float64Array, from: number, to: number) {
    const controls = [0.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    store(load(packed, from, first), controls, START);
    store(load(packed, to, last), controls, END);
    subtract(last, first, chord);
    load(packed, from + TANGENT_OUT, first);
    scale(load(packed, to + TANGENT_IN, last), -1, last);
    subtract(subtract(scale(chord, 3, middle), first, middle), last, middle);
    const size = Math.max(magnitude(first), magnitude(middle), magnitude(last));
    let at = START_VELOCITY;
    for (const velocity of [first, middle, last]) {
      if (magnitude(velocity) <= NEGLIGIBLE * size) scale(velocity, 0, velocity);
      store(velocity, controls, at);
      at += 3;
    }
    this.controls = controls;
    this.#size = size;

    const dip = dot(middle, chord);
    const span = magnitude(chord);
    this.straight =
      size === 0 ||
      (span > 0 &&
        followsChord(first) &&
        followsChord(last) &&
        -dip <= Math.sqrt(dot(first, chord) * dot(last, chord)) + NEGLIGIBLE * size * span);
    this.#even =
      magnitude(subtract(first, chord, work)) + magnitude(subtract(last, chord, work)) <=
      NEGLIGIBLE * span;
    if (this.straight) {
      this.length = span;
      this.#distances = [0, span];
      return;
    }
    let count = 1;
    for (let piece = 0; piece < SAMPLES_PER_SEGMENT; piece++)
      count = this.#tabulate(EVEN_KNOTS[piece + 1], count);
    this.#knots = count === EVEN_KNOTS.length ? EVEN_KNOTS : knotDraft.slice(0, count);
    this.#distances = distanceDraft.slice(0, count);
    this.length = distanceDraft[count - 1];
  }

  /** Exactly the control point at 0 and at 1. */
  positionAt(t: number, out: Vec3): Vec3 {
    const controls = this.controls;
    if (t === 1) return load(controls, END, out);
    out.x = hermite(controls, 0, t);
    out.y = hermite(controls, 1, t);
    out.z = hermite(controls, 2, t);
    return out;
  }

  velocityAt(t: number, out: Vec3): Vec3 {
    const rest = 1 - t;
    return this.#blend(rest * rest, 2 * t * rest, t * t, out);
  }

  accelerationAt(t: number, out: Vec3): Vec3 {
    return this.#blend(2 * t - 2, 2 - 4 * t, 2 * t, out);
  }

  /** The third derivative, which is constant. */
  jerk(out: Vec3): Vec3 {
    return this.#blend(2, -4, 2, out);
  }

  /** Whether the speed is zero, to within rounding. */
  restsAt(t: number): boolean {
    return magnitude(this.velocityAt(t, work)) <= NEGLIGIBLE * this.#size * t * (1 - t);
  }

  /**
   * The unit direction of travel. Where the speed vanishes it is the limit from just after `t`
   * (`side` 1) or just before (−1). Returns false, with `out` untouched, if there is no length.
   */
  directionAt(t: number, side: 1 | -1, out: Vec3): boolean {
    if (this.length === 0) return false;
    if (this.straight)
      subtract(load(this.controls, END, work), load(this.controls, START, first), work);
    // Only a straight run can lose its velocity and its acceleration at once.
    else if (this.restsAt(t)) scale(this.accelerationAt(t, work), side, work);
    const size = magnitude(work);
    out.x = work.x / size + 0;
    out.y = work.y / size + 0;
    out.z = work.z / size + 0;
    return true;
  }

  /** The distance from the segment's start. Clamps. */
  distanceAt(t: number): number {
    if (!(t > 0)) return 0;
    if (t >= 1) return this.length;
    if (this.#even) return t * this.length;
    const piece = lastAtOrBelow(this.#knots, t, this.#knots.length - 2);
    const distance = this.#distances[piece] + this.#lengthBetween(this.#knots[piece], t);
    return Math.min(distance, this.#distances[piece + 1]);
  }

  /** The `t` at a distance from the segment's start. Clamps. */
  parameterAt(distance: number): number {
    if (!(distance > 0)) return 0;
    if (distance >= this.length) return 1;
    if (this.#even) return distance / this.length;
    const distances = this.#distances;
    const piece = lastAtOrBelow(distances, distance, distances.length - 2);
    const from = this.#knots[piece];
    const wanted = distance - distances[piece];
    const span = distances[piece + 1] - distances[piece];
    let low = from;
    let high = this.#knots[piece + 1];

    // The first guess is the cubic in distance that has the right slope at both ends of the piece.
    const share = wanted / span;
    const startExcess = span / magnitude(this.velocityAt(low, work)) - (high - low);
    const endExcess = span / magnitude(this.velocityAt(high, work)) - (high - low);
    let t =
      low + share * (high - low + (1 - share) * (startExcess * (1 - share) - endExcess * share));

    for (let round = 0; round < 64; round++) {
      if (!(t >= low && t <= high)) t = (low + high) / 2;
      const miss = this.#lengthBetween(from, t) - wanted;
      if (Math.abs(miss) <= 1e-15 * wanted) return t;
      if (miss > 0) high = t;
      else low = t;
      const speed = magnitude(this.velocityAt(t, work));
      const newton = miss / speed;
      const bend = dot(work, this.accelerationAt(t, first)) / (speed * speed);
      t -= newton / (1 - (newton * bend) / 2);
      // Halley's step cubes the error, so a step this small has left none.
      if (Math.abs(newton) * this.#size < 2e-5 * speed) break;
    }
    return t > low ? Math.min(t, high) : low;
  }

  #blend(start: number, between: number, end: number, out: Vec3): Vec3 {
    const c = this.controls;
    out.x = c[START_VELOCITY] * start + c[MIDDLE_VELOCITY] * between + c[END_VELOCITY] * end;
    out.y =
      c[START_VELOCITY + 1] * start + c[MIDDLE_VELOCITY + 1] * between + c[END_VELOCITY + 1] * end;
    out.z =
      c[START_VELOCITY + 2] * start + c[MIDDLE_VELOCITY + 2] * between + c[END_VELOCITY + 2] * end;
    return out;
  }

  #lengthBetween(from: number, to: number): number {
    let sum = 0;
    for (let node = 0; node < GAUSS.length; node += 2) {
      sum += GAUSS[node + 1] * magnitude(this.velocityAt(from + (to - from) * GAUSS[node], work));
    }
    return sum * (to - from);
  }

  /**
   * Extends the draft table, which has `count` rows, as far as `to`, and gives its new count.
   * The quadrature's error goes as the tenth power of a piece's width over the reach to the nearest
   * complex zero of the speed. Comparing two rules instead can be fooled by a cusp; this cannot.
   */
  #tabulate(to: number, count: number): number {
    const from = knotDraft[count - 1];
    const centre = (from + to) / 2;
    const speed = magnitude(this.velocityAt(centre, work));
    const change = magnitude(this.accelerationAt(centre, work));
    const reach =
      (2 * speed) / (change + Math.sqrt(change * change + 2 * speed * magnitude(this.jerk(work))));
    const ratio = (to - from) / (4 * reach);
    const squared = ratio * ratio;
    const fifth = squared * squared * ratio;
    const length = this.#lengthBetween(from, to);
    if (length * (ratio < 0.4 ? fifth * fifth : 1) > 1e-11 * this.#size) {
      return this.#tabulate(to, this.#tabulate(centre, count));
    }
    knotDraft[count] = to;
    distanceDraft[count] = distanceDraft[count - 1] + length;
    return count + 1;
  }
}

/** One coordinate, as the chord plus a bulge, so that a polyline's points are as exact as a lerp's. */
function hermite(controls: readonly number[], axis: number, t: number): number {
  const start = controls[START + axis];
  const span = controls[END + axis] - start;
  const rest = 1 - t;
  const bulge =
    (controls[START_VELOCITY + axis] - span) * rest - (controls[END_VELOCITY + axis] - span) * t;
  return start + t * (span + rest * bulge);
}

/** The last index, up to `high`, whose entry in a rising list is at most `value`; or else 0. */
export function lastAtOrBelow(rising: ArrayLike<number>, value: number, high: number): number {
  let low = 0;
  while (low < high) {
    const centre = (low + high + 1) >> 1;
    if (rising[centre] <= value) low = centre;
    else high = centre - 1;
  }
  return low;
}
