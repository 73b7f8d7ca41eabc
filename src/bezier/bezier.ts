import { checkInteger } from "../core/checks.ts";
import { MAX_BEZIER_DEGREE, MAX_OUTPUT_POINTS } from "../core/limits.ts";
import { type Vec3, type VecLike, readVector } from "../core/vector.ts";
import { checkList } from "../core/arguments.ts";
import { Bernstein } from "./bernstein.ts";
import { SplineError } from "../core/spline-error.ts";
import { scratchVector } from "../core/vector-algebra.ts";

/** Checked copies of the control points of a Bézier curve. `plural` and `singular` name them. */
export function readControlPoints(
  points: readonly VecLike[],
  plural: string,
  singular: string,
): Vec3[] {
  checkList(points, plural, 1, Infinity);
  if (points.length > MAX_BEZIER_DEGREE + 1) {
    throw new SplineError(
      `${points.length} ${plural} are past the limit of degree 10,000; give at most 10,001.`,
    );
  }
  const copies: Vec3[] = [];
  for (let index = 0; index < points.length; index++)
    copies.push(readVector(points[index], singular, scratchVector(), index));
  return copies;
}

/**
 * Plots the Bézier curve of 1 to 10,001 `foci`, its control points: `sharpness + 1` points at even
 * steps of `t`, with the first and last exactly on the end foci. `sharpness` is a whole number, 1
 * or more. The points are `[x, y]`, or `[x, y, z]` if any focus has a z.
 */
export function bezier(foci: readonly VecLike[], sharpness: number): number[][] {
  const curve = new Bernstein(readControlPoints(foci, "foci", "focus"));
  checkInteger(sharpness, "sharpness", 1, MAX_OUTPUT_POINTS - 1);
  const hasDepth = foci.some((focus) => typeof ("x" in focus ? focus.z : focus[2]) === "number");
  const points = new Array<number[]>(sharpness + 1);
  const point = scratchVector();
  for (let step = 0; step <= sharpness; step++) {
    curve.evaluate(step / sharpness, point);
    points[step] = hasDepth ? [point.x, point.y, point.z] : [point.x, point.y];
  }
  return points;
}
