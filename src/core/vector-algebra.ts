import { type Vec3, vec3 } from "./vector.ts";

// Every function here keeps to the operations that all engines round alike.

class ScratchVector implements Vec3 {
  x = 0;
  y = 0;
  z = 0;
}

/**
 * A vector for working in. It has a class of its own because a plain `{x, y, z}` shares its shape
 * with a user's `{x, y, z}` of arrays, and engines then allocate for every number stored in it.
 */
export function scratchVector(): Vec3 {
  return new ScratchVector();
}

/** Adding 0 turns −0 into 0, so that results compare as users expect. */
export function copy(source: Vec3, out: Vec3 = vec3()): Vec3 {
  out.x = source.x + 0;
  out.y = source.y + 0;
  out.z = source.z + 0;
  return out;
}

export function scale(vector: Vec3, factor: number, out: Vec3 = vec3()): Vec3 {
  out.x = vector.x * factor + 0;
  out.y = vector.y * factor + 0;
  out.z = vector.z * factor + 0;
  return out;
}

/** `a + b × factor`. */
export function add(a: Vec3, b: Vec3, factor = 1, out: Vec3 = vec3()): Vec3 {
  out.x = a.x + b.x * factor;
  out.y = a.y + b.y * factor;
  out.z = a.z + b.z * factor;
  return out;
}

export function subtract(a: Vec3, b: Vec3, out: Vec3 = vec3()): Vec3 {
  return add(a, b, -1, out);
}

export function dot(a: Vec3, b: Vec3): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function cross(a: Vec3, b: Vec3, out: Vec3): Vec3 {
  const x = a.y * b.z - a.z * b.y;
  const y = a.z * b.x - a.x * b.z;
  out.z = a.x * b.y - a.y * b.x;
  out.x = x;
  out.y = y;
  return out;
}

export function magnitude(vector: Vec3): number {
  return Math.sqrt(dot(vector, vector));
}

export function gapBetween(a: Vec3, b: Vec3): number {
  const x = a.x - b.x;
  const y = a.y - b.y;
  const z = a.z - b.z;
  return Math.sqrt(x * x + y * y + z * z);
}

/** Scales a vector to length 1 in place, and returns it. A zero vector stays zero. */
export function normalize(vector: Vec3): Vec3 {
  const { x, y, z } = vector;
  const size = Math.sqrt(x * x + y * y + z * z) || 1;
  vector.x = x / size;
  vector.y = y / size;
  vector.z = z / size;
  return vector;
}

export function load(numbers: ArrayLike<number>, at: number, out: Vec3 = vec3()): Vec3 {
  out.x = numbers[at];
  out.y = numbers[at + 1];
  out.z = numbers[at + 2];
  return out;
}

export function store(vector: Vec3, numbers: Float64Array | number[], at: number): void {
  numbers[at] = vector.x + 0;
  numbers[at + 1] = vector.y + 0;
  numbers[at + 2] = vector.z + 0;
}
