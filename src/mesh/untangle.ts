/*
 * Keeps a solid from turning inside out. A band is sound if each of its rings is a simple outline on
 * its own side of the other's plane, which folds.ts sees to, and no face passes through another.
 * Faces do where a thin profile twists or changes shape, so such a band gets more rings.
 */
import {
  add,
  cross,
  dot,
  load,
  normalize,
  scale,
  store,
  subtract,
} from "../core/vector-algebra.ts";
import { type Vec3, vec3 } from "../core/vector.ts";
import { mix } from "../spline/attributes.ts";
import { findPair, pierces } from "./crossings.ts";
import type { Profile } from "./profile.ts";
import {
  FORWARD,
  ORIGIN,
  RIGHT,
  type Ring,
  type Section,
  UP,
  WIDTH,
  blend,
  clearanceOf,
  newRing,
  shear,
} from "./section.ts";
import type { Sweep } from "./sweep.ts";
import { isOutline } from "./triangulate.ts";

/** How many times a band may be halved, before what still crosses is cut. */
const MOST_HALVINGS = 5;
/** Two faces may each drift toward the other, and a ring that leans looks narrower than it is. */
const SAFE_DRIFT = 1 / 3;
/** As a share of the profile, the width that stands in for none, whose faces would only seem to touch. */
const SLIVER = 1e-7;

/** The same rings, with more in any band whose faces cross. */
export function untangle(sweep: Sweep, rings: Ring[]): Ring[] {
  const { profile } = sweep;
  if (!profile.isSolid) return rings;
  const all: Ring[] = [];
  rings.forEach((ring, index) => {
    all.push(ring);
    const next = rings[(index + 1) % rings.length];
    if (ring.isCut || isNearlyPrism(profile, ring, next)) return;
    // The band that closes a lap ends at its length, not at 0.
    const to = index + 1 < rings.length ? next : { ...next, distance: sweep.spline.length };
    sweep.checkRingCount(all.push(...ringsBetween(sweep, ring, to, MOST_HALVINGS)));
  });
  return all;
}

/** Whether, seen along the band, no point drifts far enough to cross the profile's narrowest `gap`. Most bands are. */
function isNearlyPrism({ halfWidth, box, gap }: Profile, from: Ring, to: Ring): boolean {
  if (from.isFolded || to.isFolded) return false;
  const a = from.section;
  const b = to.section;
  const drift =
    halfWidth * driftOf(a, b, RIGHT, a[WIDTH], b[WIDTH]) +
    Math.max(-box[2], box[3]) * driftOf(a, b, UP, 1, 1);
  return drift < SAFE_DRIFT * gap * Math.min(1, a[WIDTH], b[WIDTH]);
}

/** How far a scaled axis changes from one section to another, square to the line between them. */
function driftOf(a: Section, b: Section, vector: number, aScale: number, bScale: number): number {
  let changes = 0;
  let chords = 0;
  let along = 0;
  for (let axis = 0; axis < 3; axis++) {
    const change = b[vector + axis] * bScale - a[vector + axis] * aScale;
    const chord = b[ORIGIN + axis] - a[ORIGIN + axis];
    changes += change * change;
    chords += chord * chord;
    along += change * chord;
  }
  return Math.sqrt(Math.max(changes - (along * along) / chords, 0));
}

/** The rings that a band needs so that no faces cross. It is halved, and a part that halving can't mend is cut. */
function ringsBetween(sweep: Sweep, from: Ring, to: Ring, halvings: number): Ring[] {
  const { profile } = sweep;
  const vertices = verticesOf(profile, from, to);
  if (!facesCross(profile, from.section, vertices)) return [];
  const hasWidth = from.section[WIDTH] + to.section[WIDTH] > 0;
  const middle = halvings > 0 && hasWidth && sliceBetween(from, to, vertices);
  if (!middle || !isOutline(profile, middle.points!)) return cutBetween(sweep, from, to);
  return [
    ...ringsBetween(sweep, from, middle, halvings - 1),
    middle,
    ...ringsBetween(sweep, middle, to, halvings - 1),
  ];
}

/** The x, y and z of one ring's points and then the other's, from the first's origin. */
function verticesOf(profile: Profile, from: Ring, to: Ring): Float64Array {
  const vertices = new Float64Array(6 * profile.pointCount);
  const sliver = (SLIVER * profile.radius) / profile.halfWidth;
  let size = 0;
  for (const { section, points = profile.points } of [from, to]) {
    for (let at = 0; at < points.length; at += 2) {
      for (let axis = 0; axis < 3; axis++) {
        vertices[size++] =
          section[ORIGIN + axis] -
          from.section[ORIGIN + axis] +
          points[at] * (section[WIDTH] || sliver) * section[RIGHT + axis] +
          points[at + 1] * section[UP + axis];
      }
    }
  }
  return vertices;
}

function facesCross(profile: Profile, section: Section, vertices: Float64Array): boolean {
  const count = profile.pointCount;
  const spots = new Float64Array(4 * count);
  for (let vertex = 0; vertex < 2 * count; vertex++) {
    for (let axis = 0; axis < 3; axis++) {
      spots[2 * vertex] += vertices[3 * vertex + axis] * section[RIGHT + axis];
      spots[2 * vertex + 1] += vertices[3 * vertex + axis] * section[UP + axis];
    }
  }
  // As in the skin, an edge's diagonal runs from its left end on one ring to its right on the next.
  const leftOf = (edge: number): number => (profile.runsBack(edge) ? (edge + 1) % count : edge);
  const rightOf = (edge: number): number => (profile.runsBack(edge) ? edge : (edge + 1) % count);
  const passesThrough = (edge: number, other: number): boolean => {
    const left = leftOf(other);
    const right = rightOf(other);
    const hits = (from: number, to: number): boolean =>
      pierces(vertices, from, to + count, left, right, right + count) ||
      pierces(vertices, from, to + count, left, right + count, left + count);
    return hits(edge, edge) || hits(leftOf(edge), rightOf(edge));
  };
  return findPair(spots, count, 0, (a, b) => passesThrough(a, b) || passesThrough(b, a)) >= 0;
}

/** The normal of the plane that halves the line between two origins, and meets both their planes where they meet. */
function planeBetween(a: Section, b: Section): Vec3 {
  const plane = scale(load(a, FORWARD), clearanceOf(a, b));
  return normalize(add(plane, load(b, FORWARD), -clearanceOf(b, a)));
}

/** The ring where a band's lengthwise edges pass through the plane between its ends. */
function sliceBetween(from: Ring, to: Ring, vertices: Float64Array): Ring {
  const plane = planeBetween(from.section, to.section);
  const section = shear(blend(from.section, to.section, 0.5), plane, plane);
  const origin = subtract(load(section, ORIGIN), load(from.section, ORIGIN));
  const right = scale(load(section, RIGHT), section[WIDTH]);
  const byRight = cross(load(section, UP), plane, vec3());
  const byUp = cross(plane, right, vec3());
  const area = dot(right, byRight);
  const points = new Float64Array(vertices.length / 3);
  for (let point = 0; point < points.length / 2; point++) {
    const start = subtract(load(vertices, 3 * point), origin);
    const line = subtract(subtract(load(vertices, vertices.length / 2 + 3 * point), origin), start);
    const place = add(start, line, -dot(start, plane) / dot(line, plane));
    points[2 * point] = dot(place, byRight) / area;
    points[2 * point + 1] = dot(place, byUp) / area;
  }
  const source = blend(from.leaving ?? from.section, to.arriving ?? to.section, 0.5);
  const ring = newRing(section, mix(from.distance, to.distance, 0.5), source, source);
  return { ...ring, isFolded: true, points };
}

/** Each ring runs straight on to a hair past the middle, and is capped. A prism can't cross itself. */
function cutBetween({ hair }: Sweep, from: Ring, to: Ring): Ring[] {
  const plane = planeBetween(from.section, to.section);
  const chord = subtract(load(to.section, ORIGIN), load(from.section, ORIGIN));
  const middle = add(load(from.section, ORIGIN), chord, 0.5);
  const heading = normalize(chord);
  const distance = mix(from.distance, to.distance, 0.5);
  const endOf = ({ section, points }: Ring, source: Section | undefined, side: number): Ring => {
    const end = shear(section, plane, heading);
    store(add(middle, heading, side * hair), end, ORIGIN);
    return { ...newRing(end, distance, source, source), isCut: side > 0, isFolded: true, points };
  };
  return [endOf(from, from.leaving, 1), endOf(to, to.arriving, -1)];
}
