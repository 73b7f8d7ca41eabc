import { checkFinite, refuse } from "../core/checks.ts";
import { MAX_COORDINATE, MAX_SPLINE_POINTS } from "../core/limits.ts";
import { type Vec3, type VecLike, readVector } from "../core/vector.ts";
import { checkCount, checkList } from "../core/arguments.ts";
import { load, scratchVector, store } from "../core/vector-algebra.ts";
import { type Attributes, NO_VALUE } from "./attributes.ts";

/** A control point, which lies on the curve. Both tangents point away from it. */
export interface SplinePoint {
  position: Vec3;
  /** The opposite of the velocity with which the curve arrives: three times the Bézier handle. */
  tangentIn: Vec3;
  /** The velocity with which the curve leaves: three times the Bézier handle. */
  tangentOut: Vec3;
  /** Radians that the frame is turned about the tangent, from up toward right. */
  roll: number;
  /** Numbers of your own that vary along the path, such as `{width: 12}`. Absent if it has none. */
  attributes?: Record<string, number>;
}

/** A control point that goes in. Whatever is left out is zero. */
export interface SplinePointLike {
  readonly position: VecLike;
  readonly tangentIn?: VecLike;
  readonly tangentOut?: VecLike;
  readonly roll?: number;
  /** Finite numbers by name. For a name that it lacks, it takes a value from the points around it. */
  readonly attributes?: Readonly<Record<string, number>>;
}

/** Numbers for each packed point: position, tangentIn, tangentOut, roll. */
export const POINT_STRIDE = 10;
export const TANGENT_IN = 3;
export const TANGENT_OUT = 6;
export const ROLL = 9;

/** Three times the longest handle that fits between two legal coordinates. */
const MAX_TANGENT = 6e12;

const vector = /* @__PURE__ */ scratchVector();

export function readTangent(value: VecLike, name: string, out?: Vec3, index?: number): Vec3 {
  return readVector(value, name, out, index, MAX_TANGENT);
}

function checkRoll(roll: number, index: number): number {
  if (Number.isFinite(roll) && Math.abs(roll) <= MAX_COORDINATE) return roll;
  const name = `roll of point ${index}`;
  return refuse(name, checkFinite(roll, name), "within the limit of ±1e12");
}

/** Checks a user's point, named by `index`, and writes it over the zeros at `at`. */
export function packPoint(
  point: SplinePointLike,
  index: number,
  packed: Float64Array,
  at: number,
): void {
  if (point?.position === undefined) {
    refuse(
      `point ${index}`,
      point,
      "{position, tangentIn?, tangentOut?, roll?}; Spline.through takes bare positions",
    );
  }
  const { position, tangentIn, tangentOut, roll = 0 } = point;
  store(readVector(position, "point", vector, index), packed, at);
  if (tangentIn !== undefined) {
    store(readTangent(tangentIn, "tangentIn of point", vector, index), packed, at + TANGENT_IN);
  }
  if (tangentOut !== undefined) {
    store(readTangent(tangentOut, "tangentOut of point", vector, index), packed, at + TANGENT_OUT);
  }
  packed[at + ROLL] = checkRoll(roll, index);
}

/** Checks a user's points, however few, and lays them side by side. */
export function packPoints(points: readonly SplinePointLike[]): Float64Array {
  checkList(points, "points", 0);
  const packed = new Float64Array(points.length * POINT_STRIDE);
  for (let index = 0; index < points.length; index++) {
    packPoint(points[index], index, packed, index * POINT_STRIDE);
  }
  return packed;
}

export function unpackPoint(packed: Float64Array, index: number): SplinePoint {
  const at = index * POINT_STRIDE;
  return {
    position: load(packed, at),
    tangentIn: load(packed, at + TANGENT_IN),
    tangentOut: load(packed, at + TANGENT_OUT),
    roll: packed[at + ROLL],
  };
}

export function unpackPoints(packed: Float64Array, attributes?: Attributes): SplinePoint[] {
  const lists = [...(attributes ?? [])];
  return Array.from({ length: packed.length / POINT_STRIDE }, (_, index) =>
    withAttributes(
      unpackPoint(packed, index),
      lists.flatMap(([name, values]) =>
        values[index] === NO_VALUE ? [] : [[name, values[index]]],
      ),
    ),
  );
}

/** Gives a point these values, if there are any. */
export function withAttributes(point: SplinePoint, entries: [string, number][]): SplinePoint {
  if (entries.length > 0) point.attributes = Object.fromEntries(entries);
  return point;
}

/** Refuses numbers that are not the points of a spline. */
export function checkPacked(packed: Float64Array): void {
  if (packed.length % POINT_STRIDE !== 0) {
    refuse("The length of the points array", packed.length, "a multiple of 10");
  }
  checkCount(packed.length / POINT_STRIDE, "points", 2, MAX_SPLINE_POINTS);
  for (let at = 0; at < packed.length; at++) {
    if (Math.abs(packed[at]) <= MAX_COORDINATE) continue;
    // Reading the point as a user's either names its fault or passes a long but legal tangent.
    const index = Math.floor(at / POINT_STRIDE);
    packPoint(unpackPoint(packed, index), index, new Float64Array(POINT_STRIDE), 0);
  }
}
