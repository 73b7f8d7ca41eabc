import type { Vec3 } from "../core/vector.ts";
import { TANGENT_IN, TANGENT_OUT } from "./packed-points.ts";
import { SegmentLocation } from "./segment-location.ts";
import { ArcLengthIntegrator } from "./arc-length-integrator.ts";
import {
  copy,
  normalize,
  cross,
  dot,
  load,
  magnitude,
  scale,
  scratchVector,
  store,
  subtract,
} from "../core/vector-algebra.ts";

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
/** A segment smaller than this has no length, since the squares of its speeds would underflow. */
export const SMALLEST = 1e-130;
const ONE_PIECE: readonly number[] = [0, 1];
/** Most segments need no finer cuts than the first, and share these. */
const EVEN_KNOTS = /* @__PURE__ */ Array.from(
  { length: SAMPLES_PER_SEGMENT + 1 },
  (_, index) => index / SAMPLES_PER_SEGMENT,
);

const chord = /* @__PURE__ */ scratchVector();
const heading = /* @__PURE__ */ scratchVector();
const first = /* @__PURE__ */ scratchVector();
const middle = /* @__PURE__ */ scratchVector();
const last = /* @__PURE__ */ scratchVector();
const work = /* @__PURE__ */ scratchVector();
const integrator = /* @__PURE__ */ new ArcLengthIntegrator();
const cursor = /* @__PURE__ */ new SegmentLocation();
const knotDraft = [0];
const distanceDraft = [0];
/** The ends of the pieces that are still to be measured, the next one last. */
const pendingKnots = [0];

/** Whether a velocity points along `heading`, or is zero. */
function followsChord(velocity: Vec3): boolean {
  return magnitude(cross(velocity, heading, work)) <= 1e-9 * dot(velocity, heading);
}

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
    // Starting with a fraction gives every such array the same, unboxed layout.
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

    const dip = dot(middle, normalize(copy(chord, heading)));
    const span = size < SMALLEST ? 0 : magnitude(chord);
    this.straight =
      size < SMALLEST ||
      (span > 0 &&
        followsChord(first) &&
        followsChord(last) &&
        -dip <= Math.sqrt(dot(first, heading) * dot(last, heading)) + NEGLIGIBLE * size);
    this.#even =
      magnitude(subtract(first, chord, work)) + magnitude(subtract(last, chord, work)) <=
      NEGLIGIBLE * span;
    if (this.straight) {
      this.length = span;
      this.#distances = [0, span];
      return;
    }
    const count = this.#tabulate();
    this.#knots = count === EVEN_KNOTS.length ? EVEN_KNOTS : knotDraft.slice(0, count);
    this.#distances = distanceDraft.slice(0, count);
    this.length = distanceDraft[count - 1];
  }

  /** Exactly the control point at 0 and at 1. */
  positionAt(t: number, out: Vec3): Vec3 {
    cursor.t = t;
    return this.positionOf(cursor, out);
  }

  /** It is the chord plus a bulge, so that a polyline's points are as exact as a lerp's. */
  positionOf({ t }: SegmentLocation, out: Vec3): Vec3 {
    const c = this.controls;
    if (t === 1) return load(c, END, out);
    const rest = 1 - t;
    const x = c[END] - c[START];
    const y = c[END + 1] - c[START + 1];
    const z = c[END + 2] - c[START + 2];
    out.x =
      c[START] + t * (x + rest * ((c[START_VELOCITY] - x) * rest - (c[END_VELOCITY] - x) * t));
    out.y =
      c[START + 1] +
      t * (y + rest * ((c[START_VELOCITY + 1] - y) * rest - (c[END_VELOCITY + 1] - y) * t));
    out.z =
      c[START + 2] +
      t * (z + rest * ((c[START_VELOCITY + 2] - z) * rest - (c[END_VELOCITY + 2] - z) * t));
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

  /** Whether the speed is zero, to within rounding. It leaves the velocity in `work`. */
  restsAt({ t }: SegmentLocation): boolean {
    const { x, y, z } = this.velocityAt(t, work);
    const rounding = NEGLIGIBLE * (this.#size * t * (1 - t) + SMALLEST);
    return x * x + y * y + z * z <= rounding * rounding;
  }

  /**
   * The unit direction of travel. Where the speed vanishes it is the limit from just after `t`
   * (`side` 1) or just before (−1). Returns false, with `out` untouched, if there is no length.
   */
  directionAt(t: number, side: 1 | -1, out: Vec3): boolean {
    cursor.t = t;
    return this.directionOf(cursor, side, out);
  }

  directionOf(place: SegmentLocation, side: 1 | -1, out: Vec3): boolean {
    if (this.length === 0) return false;
    if (this.straight)
      subtract(load(this.controls, END, work), load(this.controls, START, first), work);
    // Only a straight run can lose its velocity and its acceleration at once.
    else if (this.restsAt(place)) scale(this.accelerationAt(place.t, work), side, work);
    copy(normalize(work), out);
    return true;
  }

  /** The distance from the segment's start. Clamps. */
  distanceAt(t: number): number {
    cursor.t = t;
    return this.findDistance(cursor).distance;
  }

  /** The `t` at a distance from the segment's start. Clamps. */
  parameterAt(distance: number): number {
    cursor.distance = distance;
    return this.findParameter(cursor).t;
  }

  /** Sets a place's `distance` within this segment from its `t`. */
  findDistance(place: SegmentLocation): SegmentLocation {
    const { t } = place;
    if (this.#even || !(t > 0 && t < 1)) {
      place.distance = t > 0 ? Math.min(t, 1) * this.length : 0;
      return place;
    }
    const piece = lastAtOrBelow(this.#knots, t, this.#knots.length - 2);
    integrator.attach(this.controls, START_VELOCITY);
    integrator.from = this.#knots[piece];
    integrator.t = t;
    integrator.integrate();
    place.distance = Math.min(
      this.#distances[piece] + integrator.length,
      this.#distances[piece + 1],
    );
    return place;
  }

  /** Sets a place's `t` from its `distance` within this segment. */
  findParameter(place: SegmentLocation): SegmentLocation {
    const { distance } = place;
    if (this.#even || !(distance > 0 && distance < this.length)) {
      place.t = distance > 0 ? Math.min(distance / this.length, 1) : 0;
      return place;
    }
    const distances = this.#distances;
    const piece = lastAtOrBelow(distances, distance, distances.length - 2);
    const wanted = distance - distances[piece];
    const span = distances[piece + 1] - distances[piece];
    let low = this.#knots[piece];
    let high = this.#knots[piece + 1];

    // The first guess is the cubic in distance that has the right slope at both ends of the piece.
    integrator.attach(this.controls, START_VELOCITY);
    integrator.from = integrator.t = low;
    integrator.read();
    const startExcess = span / integrator.speed - (high - low);
    integrator.t = high;
    integrator.read();
    const endExcess = span / integrator.speed - (high - low);
    const share = wanted / span;
    let t =
      low + share * (high - low + (1 - share) * (startExcess * (1 - share) - endExcess * share));

    for (let round = 0; round < 64; round++) {
      if (!(t >= low && t <= high)) t = (low + high) / 2;
      integrator.t = t;
      integrator.integrate();
      const miss = integrator.length - wanted;
      if (Math.abs(miss) <= 1e-15 * wanted) break;
      if (miss > 0) high = t;
      else low = t;
      integrator.read();
      const newton = miss / integrator.speed;
      t -= miss / (integrator.speed - (newton * integrator.speedUp) / 2);
      // Halley's step cubes the error, so a step this small has left none.
      if (Math.abs(newton) * this.#size < 2e-5 * integrator.speed) break;
    }
    place.t = t > low ? Math.min(t, high) : low;
    return place;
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

  /**
   * Fills the draft table, halving pieces until each is measured well, and gives its number of rows.
   * The quadrature's error goes as the tenth power of a piece's width over the reach to the nearest
   * complex zero of the speed. Comparing two rules instead can be fooled by a cusp; this cannot.
   */
  #tabulate(): number {
    const jerk = magnitude(this.jerk(work));
    integrator.attach(this.controls, START_VELOCITY);
    let count = 1;
    let pending = 0;
    for (let piece = SAMPLES_PER_SEGMENT; piece > 0; piece--)
      pendingKnots[pending++] = EVEN_KNOTS[piece];
    while (pending > 0) {
      const from = knotDraft[count - 1];
      const to = pendingKnots[pending - 1];
      integrator.from = from;
      integrator.t = (from + to) / 2;
      integrator.read();
      integrator.t = to;
      integrator.integrate();
      const { speed, change, length } = integrator;
      const ratio =
        ((to - from) * (change + Math.sqrt(change * change + 2 * speed * jerk))) / (8 * speed);
      const fifth = ratio * ratio * ratio * ratio * ratio;
      if (length * (ratio < 0.4 ? fifth * fifth : 1) > 1e-11 * this.#size) {
        pendingKnots[pending++] = (from + to) / 2;
      } else {
        knotDraft[count] = pendingKnots[--pending];
        distanceDraft[count] = distanceDraft[count - 1] + length;
        count++;
      }
    }
    return count;
  }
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
