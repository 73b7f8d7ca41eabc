import { refuse, show } from "./checks.ts";
import { MAX_COORDINATE } from "./limits.ts";
import { SplineError } from "./spline-error.ts";

/** A vector that comes out of the package. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A vector that goes in: `{x, y, z?}` or `[x, y, z?]`. A missing z is 0. */
export type VecLike =
  | { readonly x: number; readonly y: number; readonly z?: number }
  | ArrayLike<number>;

export function vec3(x = 0, y = 0, z = 0): Vec3 {
  return { x, y, z };
}

export function setVec3(out: Vec3, x: number, y: number, z: number): Vec3 {
  out.x = x;
  out.y = y;
  out.z = z;
  return out;
}

/**
 * Reads a user's vector into `out`, which is left alone when the vector is refused.
 * `index` joins `name` in the message, so that a loop builds no strings until it fails.
 */
export function readVector(
  value: VecLike,
  name: string,
  out: Vec3 = vec3(),
  index = -1,
  limit: number = MAX_COORDINATE,
): Vec3 {
  if (typeof value !== "object" || value === null) {
    refuse(indexed(name, index), value, "{x, y, z?} or [x, y, z?]");
  }
  const named = "x" in value;
  const x = named ? value.x : value[0];
  const y = named ? value.y : value[1];
  const z = (named ? value.z : value[2]) ?? 0;
  if (!isCoordinate(x, limit)) refuseCoordinate(indexed(name, index), "x", x, limit);
  if (!isCoordinate(y, limit)) refuseCoordinate(indexed(name, index), "y", y, limit);
  if (!isCoordinate(z, limit)) refuseCoordinate(indexed(name, index), "z", z, limit);
  return setVec3(out, x, y, z);
}

export function isCoordinate(value: unknown, limit: number = MAX_COORDINATE): boolean {
  return typeof value === "number" && Math.abs(value) <= limit;
}

export function refuseCoordinate(
  name: string,
  axis: string,
  value: unknown,
  limit: number = MAX_COORDINATE,
): never {
  const rule = Number.isFinite(value) ? `within the limit of ±${limit / 1e12}e12` : "finite";
  throw new SplineError(`${name} has ${axis} = ${show(value)}; every coordinate must be ${rule}.`);
}

function indexed(name: string, index: number): string {
  return index < 0 ? name : `${name} ${index}`;
}
