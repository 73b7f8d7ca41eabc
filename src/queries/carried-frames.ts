import { type Vec3, vec3 } from "../core/vector.ts";
import { Axes, type Frame, fillFrame, uprightAxes } from "./frames.ts";
import { type MeasuredSegment, lastAtOrBelow } from "../spline/measured-segment.ts";
import { SegmentLocation } from "../spline/segment-location.ts";
import { type SplineGeometry, nearestTurn } from "../spline/spline-geometry.ts";
import {
  add,
  copy,
  cross,
  dot,
  gapBetween,
  load,
  normalize,
  scratchVector,
  subtract,
} from "../core/vector-algebra.ts";

/** Radians by which one step along a piece may differ from two steps along its halves. */
const TOLERANCE = 1e-7;
/** A piece this narrow holds a cusp, and is crossed like a corner. */
const NARROWEST = 2e-7;
/** A row is the reference normal at a knot, then its handedness. */
const ROW = 4;

const START = /* @__PURE__ */ new SegmentLocation();
const moving = /* @__PURE__ */ new SegmentLocation();
const first = /* @__PURE__ */ scratchVector();
const middle = /* @__PURE__ */ scratchVector();
const tangent = /* @__PURE__ */ scratchVector();
const normal = /* @__PURE__ */ scratchVector();
const axes = /* @__PURE__ */ new Axes();
/** The start, middle and end of the stretch that `carry` crosses. */
const entry = /* @__PURE__ */ new SegmentLocation();
const halfway = /* @__PURE__ */ new SegmentLocation();
const exit = /* @__PURE__ */ new SegmentLocation();
const direct = /* @__PURE__ */ scratchVector();
const work = /* @__PURE__ */ scratchVector();

/**
 * Turns `vector`, which is square to the direction `from`, by the least rotation that takes `from`
 * to `to`. A U-turn has no least rotation, so it leaves every vector alone; as that mirrors the
 * frame, it returns −1, and otherwise 1.
 */
function turn(vector: Vec3, from: Vec3, to: Vec3): number {
  const { x, y, z } = add(from, to, 1, work);
  const square = x * x + y * y + z * z;
  const reverses = square < 1e-8;
  // For a vector square to `from`, the rotation is a reflection along the halfway direction.
  const share = reverses ? 0 : (2 * (vector.x * x + vector.y * y + vector.z * z)) / square;
  vector.x -= share * x;
  vector.y -= share * y;
  vector.z -= share * z;
  squareUp(vector, to);
  return reverses ? -1 : 1;
}

/**
 * Carries `vector` along part of a segment, to the way out at `to`, and returns as `turn` does.
 * It leaves the directions that it met in `first`, `middle` and `tangent`.
 */
function carry(vector: Vec3, segment: MeasuredSegment, from: number, to: number): number {
  entry.t = from;
  exit.t = to;
  return carryAcross(vector, segment);
}

function carryAcross(vector: Vec3, segment: MeasuredSegment): number {
  segment.directionOf(entry, 1, first);
  segment.directionOf(exit, exit.t < 1 ? 1 : -1, tangent);
  if (exit.t - entry.t < NARROWEST) return turn(vector, first, tangent);
  halfway.t = (entry.t + exit.t) / 2;
  segment.directionOf(halfway, 1, middle);
  turn(copy(vector, direct), first, tangent);
  turn(vector, first, middle);
  turn(vector, middle, tangent);
  // One turn misses four times as much twist as two do, which gives away the true amount.
  normalize(add(vector, subtract(vector, direct, direct), 1 / 3, vector));
  return 1;
}

/** Removes what rounding has left of the unit vector `direction` in `vector`. */
function squareUp(vector: Vec3, direction: Vec3): void {
  normalize(cross(direction, cross(vector, direction, work), vector));
}

/**
 * Frames of least rotation. One reference normal is carried along the whole spline and kept at
 * knots. The normal for any other start keeps a fixed angle to it, so one table serves them all.
 */
export class CarriedFrames {
  readonly #geometry: SplineGeometry;
  /** The parameter of each row. The last row is the reference, carried round to the start. */
  readonly #knots: number[] = [];
  readonly #rows: number[] = [];
  readonly #reference = scratchVector();
  #handedness = 1;
  /** The last start asked for, its angle from the reference, and the twist per length that closes its lap. */
  readonly #up = scratchVector();
  #startAngle = 0;
  #twist = 0;

  constructor(geometry: SplineGeometry) {
    this.#geometry = geometry;
    const startHeading = vec3();
    uprightAxes(geometry, START, vec3(0, 0, 1), startHeading, this.#reference);
    const heading = copy(startHeading);
    geometry.segments.forEach((segment, index) => {
      if (!segment.directionAt(0, 1, first)) return;
      this.#handedness *= turn(this.#reference, heading, first);

      if (segment.straight) this.#record(index);
      else this.#cover(segment, index, 0, 1);
      segment.directionAt(1, -1, heading);
    });
    this.#handedness *= turn(this.#reference, heading, startHeading);
    this.#record(Infinity);
  }

  /** `up` is a unit vector. */
  frameAt(place: SegmentLocation, up: Vec3, out: Frame): Frame {
    const geometry = this.#geometry;
    if (gapBetween(up, this.#up) > 0) this.#startFrom(up);
    moving.index = place.index;
    moving.t = place.t;
    geometry.tangentAt(moving, axes.tangent);
    const { index, t } = moving;
    const segment = geometry.segments[index];
    // The end of a segment belongs to its last piece, and not to the row that follows.
    const row = lastAtOrBelow(
      this.#knots,
      index + Math.min(t, 1 - NARROWEST / 4),
      this.#knots.length - 1,
    );
    let handedness = this.#rows[row * ROW + 3];
    load(this.#rows, row * ROW, axes.normal);
    entry.t = this.#knots[row] - index;
    exit.t = t;
    if (!segment.straight) handedness *= carryAcross(axes.normal, segment);
    squareUp(axes.normal, axes.tangent);
    axes.twist = handedness * this.#startAngle;
    if (this.#twist !== 0) axes.twist += this.#twist * geometry.measure(moving).distance;
    return fillFrame(geometry, place, axes, out);
  }

  #startFrom(up: Vec3): void {
    const rows = this.#rows;
    const geometry = this.#geometry;
    copy(up, this.#up);
    uprightAxes(geometry, START, up, tangent, normal);
    const angleFromRow = (at: number): number =>
      Math.atan2(dot(cross(load(rows, at, direct), normal, work), tangent), dot(direct, normal));
    const last = rows.length - ROW;
    this.#startAngle = angleFromRow(0);
    const leftover = nearestTurn(angleFromRow(last) - rows[last + 3] * this.#startAngle, 0);
    this.#twist = geometry.closed && geometry.length > 0 ? leftover / geometry.length : 0;
  }

  #record(parameter: number): void {
    const { x, y, z } = this.#reference;
    this.#knots.push(parameter);
    this.#rows.push(x, y, z, this.#handedness);
  }

  /** Records rows over part of a segment, halving it until one `carry` crosses each piece well. */
  #cover(segment: MeasuredSegment, index: number, from: number, to: number): void {
    const reference = this.#reference;
    const centre = (from + to) / 2;
    if (to - from < NARROWEST) {
      this.#record(index + from);
      this.#handedness *= carry(reference, segment, from, to);
      return;
    }
    if (to - from < 0.5) {
      carry(copy(reference, normal), segment, from, to);
      if (Math.min(dot(first, middle), dot(middle, tangent)) > 0.97) {
        const halves = copy(reference);
        carry(halves, segment, from, centre);
        carry(halves, segment, centre, to);
        if (gapBetween(normal, halves) <= TOLERANCE) {
          this.#record(index + from);
          copy(halves, reference);
          return;
        }
      }
    }
    this.#cover(segment, index, from, centre);
    this.#cover(segment, index, centre, to);
  }
}
