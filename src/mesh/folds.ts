/*
 * In a bend that is tighter than the profile is wide, the inside would run backward and turn its
 * faces inward. Those rings are squeezed until each lies between the planes of its neighbours. What
 * that takes away is inside the stretches before and after the bend.
 */
import { cross, dot, load, normalize, store, subtract } from "../core/vector-algebra.ts";
import { vec3 } from "../core/vector.ts";
import { mix } from "../spline/attributes.ts";
import {
  FORWARD,
  ORIGIN,
  RIGHT,
  type Ring,
  type Section,
  UP,
  WIDTH,
  blend,
  dotOf,
  gapOf,
  newRing,
} from "./section.ts";
import type { Sweep } from "./sweep.ts";

/** As shares of the way to a neighbour's plane: what counts as reaching it, and the room that all beyond `KNEE` is squeezed into. */
const REACHES = 0.995;
const KNEE = 0.9;
const EDGE = 0.98;

/** Marks the rings that need squeezing. A whole ring goes a hair outside each run, so that nothing else narrows. */
export function markFolds(sweep: Sweep, rings: readonly Ring[]): Ring[] {
  const { points } = sweep.profile;
  const following = (index: number): Ring => rings[(index + 1) % rings.length];
  const folds = rings.map((ring, index) => {
    const next = following(index);
    if (
      ring.isCut ||
      Math.max(
        reachOf(points, ring.section, next.section),
        reachOf(points, next.section, ring.section),
      ) <= REACHES
    )
      return false;
    return (ring.isFolded = next.isFolded = true);
  });
  const all: Ring[] = [];
  rings.forEach((ring, index) => {
    all.push(ring);
    const next = following(index);
    if (ring.isCut || folds[index] || !(ring.isFolded || next.isFolded)) return;
    const share = Math.min(sweep.hair / gapOf(ring.section, next.section), 0.25);
    const end = index + 1 < rings.length ? next.distance : sweep.spline.length;
    const guard = (at: number, arriving?: Section, leaving?: Section): Ring => {
      const section = blend(ring.section, next.section, at);
      store(normalize(cross(load(section, UP), load(section, RIGHT), vec3())), section, FORWARD);
      return newRing(section, mix(ring.distance, end, at), arriving, leaving);
    };
    if (ring.isFolded) all.push(guard(share, undefined, ring.leaving));
    if (next.isFolded) all.push(guard(1 - share, next.arriving));
  });
  return all;
}

/** The furthest share of the way from a section's origin to another's plane that its points go. */
function reachOf(points: Float64Array, section: Section, other: Section): number {
  let clearance = 0;
  for (let axis = 0; axis < 3; axis++)
    clearance += (other[ORIGIN + axis] - section[ORIGIN + axis]) * other[FORWARD + axis];
  if (clearance === 0) return 0;
  const byRight = (dotOf(section, RIGHT, other, FORWARD) * section[WIDTH]) / clearance;
  const byUp = dotOf(section, UP, other, FORWARD) / clearance;
  let furthest = 0;
  for (let at = 0; at < points.length; at += 2)
    furthest = Math.max(furthest, points[at] * byRight + points[at + 1] * byUp);
  return furthest;
}

/** A copy of the profile's points for one section, pushed straight back from its neighbours' planes. */
export function squeeze(
  profile: Float64Array,
  section: Section,
  neighbours: readonly Section[],
): Float64Array {
  const points = profile.slice();
  const width = section[WIDTH];
  for (const other of neighbours) {
    const reach = reachOf(points, section, other);
    if (reach <= REACHES) continue;
    const plane = load(other, FORWARD);
    const clearance = dot(subtract(load(other, ORIGIN), load(section, ORIGIN)), plane);
    const byRight = dot(load(section, RIGHT), plane) / clearance;
    const byUp = dot(load(section, UP), plane) / clearance;
    const square = (width > 0 ? byRight * byRight : 0) + byUp * byUp;
    for (let at = 0; at < points.length; at += 2) {
      const past = points[at] * width * byRight + points[at + 1] * byUp - KNEE;
      if (past <= 0) continue;
      const back = (past * (1 - (EDGE - KNEE) / (reach - KNEE))) / square;
      if (width > 0) points[at] -= (back * byRight) / width;
      points[at + 1] -= back * byUp;
    }
  }
  // Backing away from one plane may have crossed the other. Shrinking toward the spline clears both.
  const reach = Math.max(...neighbours.map((other) => reachOf(points, section, other)));
  return reach > REACHES ? points.map((value) => (value * EDGE) / reach) : points;
}
