import { checkList } from "../core/arguments.ts";
import { SplineError } from "../core/spline-error.ts";
import { type VecLike, readVector } from "../core/vector.ts";
import { crossingEdge, narrowestGap, turnOf } from "./crossings.ts";

const MOST_POINTS = 10_000;
/** Neighbours closer than this share of the largest coordinate differ only by rounding, as sin 2π does from 0. */
const SAME_POINT = 1e-12;

/** One vertex of every ring. A point has two where its normals or its v differ. */
export interface Column {
  readonly point: number;
  /** The edges whose normals it blends, which at a crisp edge are one and the same. */
  readonly edgeBefore: number;
  readonly edgeAfter: number;
  readonly v: number;
}

/** Twice the area of a polygon of x, y pairs. It is positive when they run anticlockwise. */
export function doubleArea(points: Float64Array): number {
  let sum = 0;
  for (let at = 2; at + 2 < points.length; at += 2) sum += turnOf(points, 0, at / 2, at / 2 + 1);
  return sum;
}

/** A checked cross-section. Edge `i` runs from point `i` to the next. */
export class Profile {
  /** Pairs of right and up, with no point repeated. */
  readonly points: Float64Array;
  readonly pointCount: number;
  readonly edgeCount: number;
  readonly closed: boolean;
  /** Whether it has an inside: it is closed, has an area, and does not cross itself. */
  readonly isSolid: boolean;
  /** How near a solid's outline comes to itself, before scaling. It is 0 at a slit. */
  readonly gap: number;
  readonly smooth: boolean;
  /** 1 when faces are on the left of the edges, as seen from behind, or else −1. */
  readonly facing: number;
  /** The furthest that a point is to either side, before scaling. */
  readonly halfWidth: number = 0;
  /** At its widest: the longer side of its box, its furthest point from the spline, and its length. */
  readonly size: number;
  readonly radius: number = 0;
  readonly perimeter: number;
  readonly columns: Column[] = [];
  /** The least and greatest right, then the same for up. */
  readonly box: number[] = [Infinity, -Infinity, Infinity, -Infinity];

  constructor(given: readonly VecLike[], closed: boolean, smooth: boolean, widest: number) {
    const points = (this.points = distinctPoints(given, closed));
    const count = (this.pointCount = points.length / 2);
    this.edgeCount = closed ? count : count - 1;
    this.closed = closed;
    this.smooth = smooth;
    this.facing = closed && doubleArea(points) > 0 ? -1 : 1;
    this.isSolid = closed && doubleArea(points) !== 0 && crossingEdge(points) < 0;
    this.gap = this.isSolid ? narrowestGap(points) : 0;
    const { box } = this;
    const lengths = [0];
    for (let point = 0; point < count; point++) {
      const right = points[2 * point];
      const up = points[2 * point + 1];
      const next = 2 * ((point + 1) % count);
      box[0] = Math.min(box[0], right);
      box[1] = Math.max(box[1], right);
      box[2] = Math.min(box[2], up);
      box[3] = Math.max(box[3], up);
      this.halfWidth = Math.max(this.halfWidth, Math.abs(right));
      this.radius = Math.max(this.radius, Math.hypot(right * widest, up));
      lengths.push(
        lengths[point] + Math.hypot((points[next] - right) * widest, points[next + 1] - up),
      );
    }
    this.size = Math.max((box[1] - box[0]) * widest, box[3] - box[2]);
    this.perimeter = lengths[this.edgeCount];
    this.#listColumns(lengths);
  }

  /** The column at which an edge starts. It ends at the next. */
  columnOf(edge: number): number {
    return this.smooth ? edge : 2 * edge;
  }

  /** Whether an edge runs to the left, or else straight down. */
  runsBack(edge: number): boolean {
    const { points } = this;
    const next = edge + 1 < this.pointCount ? 2 * edge + 2 : 0;
    return (points[next] - points[2 * edge] || points[next + 1] - points[2 * edge + 1]) < 0;
  }

  #listColumns(lengths: readonly number[]): void {
    const { edgeCount, closed, columns } = this;
    for (let index = 0; index <= edgeCount; index++) {
      const point = index % this.pointCount;
      const v = lengths[index] / this.perimeter;
      const edgeBefore = index > 0 ? index - 1 : closed ? edgeCount - 1 : 0;
      const edgeAfter = index < edgeCount ? index : closed ? 0 : edgeCount - 1;
      if (this.smooth) {
        columns.push({ point, edgeBefore, edgeAfter, v });
        continue;
      }
      if (index > 0) columns.push({ point, edgeBefore, edgeAfter: edgeBefore, v });
      if (index < edgeCount) columns.push({ point, edgeBefore: edgeAfter, edgeAfter, v });
    }
  }
}

function distinctPoints(given: readonly VecLike[], closed: boolean): Float64Array {
  checkList(given, "profile points", 2, MOST_POINTS);
  const all = Array.from(given, (point, index) =>
    readVector(point, "profile point", undefined, index),
  );
  const rounding =
    SAME_POINT * all.reduce((most, { x, y }) => Math.max(most, Math.abs(x), Math.abs(y)), 0);
  const points: number[] = [];
  const repeats = (x: number, y: number): boolean =>
    Math.abs(x - points[points.length - 2]) + Math.abs(y - points[points.length - 1]) <= rounding;
  for (const { x, y } of all) if (!repeats(x, y)) points.push(x, y);
  if (closed && repeats(points[0], points[1])) points.length -= 2;
  if (points.length < 4) {
    throw new SplineError(
      "The profile's points are all the same; give at least two that differ, such as [[-1, 0], [1, 0]].",
    );
  }
  return new Float64Array(points);
}
