import { add, dot, load, store } from "../core/vector-algebra.ts";
import type { Vec3 } from "../core/vector.ts";
import { mix } from "../spline/attributes.ts";

/**
 * A plane across the spline, which puts the profile's point (right, up) at
 * `ORIGIN + right × WIDTH × RIGHT + up × UP`. It is a flat list, since a mesh makes several for
 * each ring, and V8 would allocate each number of an object on its own.
 */
export type Section = number[];

export const ORIGIN = 0;
/** With `UP`, a unit vector, except where a mitre has sheared it. */
export const RIGHT = 3;
export const UP = 6;
/** The unit normal of the plane. */
export const FORWARD = 9;
export const WIDTH = 12;
export const PARAMETER = 13;
/** 1 if it has the frame that leaves its place, or −1 if it has the one that arrives. */
export const SIDE = 14;

export function newSection(): Section {
  // A literal with a fraction has the same unboxed layout as every other section.
  return [0.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
}

/** The dot product of one section's vector and another's. */
export function dotOf(a: Section, aVector: number, b: Section, bVector: number): number {
  return (
    a[aVector] * b[bVector] + a[aVector + 1] * b[bVector + 1] + a[aVector + 2] * b[bVector + 2]
  );
}

export function gapOf(a: Section, b: Section, vector: number = ORIGIN): number {
  const x = a[vector] - b[vector];
  const y = a[vector + 1] - b[vector + 1];
  const z = a[vector + 2] - b[vector + 2];
  return Math.sqrt(x * x + y * y + z * z);
}

/** The rotation between two unsheared sections, as the chord of its angle: 2 for a half turn. */
export function rotationBetween(a: Section, b: Section): number {
  let squares = 0;
  for (let at = RIGHT; at < WIDTH; at++) squares += (a[at] - b[at]) * (a[at] - b[at]);
  return Math.sqrt(squares / 2);
}

/** The section whose points are a share of the way along the straight lines from `a`'s to `b`'s. */
export function blend(a: Section, b: Section, share: number): Section {
  const section = a.map((value, at) => mix(value, b[at], share));
  const width = section[WIDTH];
  for (let at = RIGHT; at < UP && width > 0; at++) {
    section[at] = mix(a[at] * a[WIDTH], b[at] * b[WIDTH], share) / width;
  }
  const size = Math.sqrt(dotOf(section, FORWARD, section, FORWARD));
  for (let at = FORWARD; at < WIDTH; at++) section[at] /= size;
  return section;
}

/** Slides a section's points along `heading`, into the plane whose unit normal is `plane`. */
export function shear(
  section: Section,
  plane: Vec3,
  heading: Vec3 = load(section, FORWARD),
): Section {
  const sheared = section.slice();
  for (const axis of [RIGHT, UP]) {
    const vector = load(section, axis);
    store(add(vector, heading, -dot(vector, plane) / dot(heading, plane)), sheared, axis);
  }
  store(plane, sheared, FORWARD);
  return sheared;
}

/** How far a section's origin is behind another's plane. It is negative when ahead. */
export function clearanceOf(section: Section, other: Section): number {
  let clearance = 0;
  for (let axis = 0; axis < 3; axis++)
    clearance += (other[ORIGIN + axis] - section[ORIGIN + axis]) * other[FORWARD + axis];
  return clearance;
}

/** Whether each of two sections has its origin on its own side of the other's plane. */
export function areInOrder(from: Section, to: Section): boolean {
  return clearanceOf(from, to) > 0 && clearanceOf(to, from) < 0;
}

/** The profile, placed by a section. */
export interface Ring {
  readonly section: Section;
  /**
   * The true sections that give the normals of the bands before and after it, which differ at a
   * crease. Where there is none, the surface is taken to run square to the ring.
   */
  readonly arriving: Section | undefined;
  readonly leaving: Section | undefined;
  /** Along the spline. */
  readonly distance: number;
  /** Whether the mesh is cut here, with no band to the next ring. */
  isCut: boolean;
  /** Whether it leaves the true surface, as where it would cross a neighbour's plane in a tight bend. */
  isFolded: boolean;
  /** Its own points, where they are not the profile's. */
  points: Float64Array | undefined;
}

export function newRing(
  section: Section,
  distance: number,
  arriving?: Section,
  leaving?: Section,
): Ring {
  return { section, arriving, leaving, distance, isCut: false, isFolded: false, points: undefined };
}
