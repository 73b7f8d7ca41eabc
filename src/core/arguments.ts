import { refuse } from "./checks.ts";
import { MAX_SPLINE_POINTS } from "./limits.ts";
import { SplineError } from "./spline-error.ts";
import { type Vec3, type VecLike, readVector, vec3 } from "./vector.ts";

export function checkCount(count: number, name: string, least: number, most: number): void {
  if (count >= least && count <= most) return;
  const rule =
    count < least ? `at least ${least}` : `no more than the limit of ${most.toLocaleString("en")}`;
  throw new SplineError(`The number of ${name} is ${count}; give ${rule}.`);
}

/** Refuses anything but an array of `least` to `most` items. `name` is plural. */
export function checkList(
  list: unknown,
  name: string,
  least: number,
  most: number = MAX_SPLINE_POINTS,
): void {
  if (!Array.isArray(list)) refuse(name, list, "an array");
  checkCount(list.length, name, least, most);
}

export function checkFlag(value: unknown, name: string): boolean {
  return typeof value === "boolean" ? value : refuse(name, value, "true or false");
}

/** Refuses what is not a number. NaN and the infinities pass, as queries give them a meaning. */
export function checkNumber(value: unknown, name: string): number {
  return typeof value === "number" ? value : refuse(name, value, "a number");
}

/** Refuses an `out`, or a vector of one, that cannot be filled. */
export function checkOut<T>(out: T, name = "out"): T {
  return typeof out === "object" && out !== null
    ? out
    : refuse(name, out, "an object to fill, shaped like the result; or leave out `out`");
}

/** Checked copies of a user's points. */
export function readPositions(positions: readonly VecLike[], least: number, most?: number): Vec3[] {
  checkList(positions, "points", least, most);
  return Array.from(positions, (position, index) => readVector(position, "point", vec3(), index));
}
