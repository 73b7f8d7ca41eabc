/*
 * In a bend that is tighter than the profile is wide, the inside would run backward and turn its
 * faces inward. Those rings are squeezed until each lies between the planes of its neighbours. What
 * that takes away is inside the stretches before and after the bend.
 */
import { cross, dot, load, normalize, store } from "../core/vector-algebra.ts";
import { vec3 } from "../core/vector.ts";
import { mix } from "../spline/attributes.ts";
import type { Profile } from "./profile.ts";
import {
  FORWARD,
  RIGHT,
  type Ring,
  type Section,
  UP,
  WIDTH,
  areInOrder,
  blend,
  clearanceOf,
  dotOf,
  gapOf,
  newRing,
} from "./section.ts";
import type { Sweep } from "./sweep.ts";
import { isOutline } from "./triangulate.ts";

/** As shares of the way to a neighbour's plane: what counts as reaching it, and the room that all beyond `KNEE` is squeezed into. */
const REACHES = 0.995;
const KNEE = 0.9;
const EDGE = 0.98;
/** How much of a ring shares in its squeeze, tried in turn until its outline is sound. All of it always is. */
const SPREADS = [0, 0.25, 0.5, 1];

/** Squeezes the rings that need it. A whole ring goes a hair outside each run, so that nothing else narrows. */
export function unfold(sweep: Sweep, given: Ring[]): Ring[] {
  const { profile } = sweep;
  const folds = markFolds(profile, given);
  if (!folds.includes(true)) return given;
  const rings = withGuards(sweep, given, folds);
  // A guard has a plane of its own, which its neighbours may cross.
  markFolds(profile, rings);
  rings.forEach((ring, index) => {
    if (!ring.isFolded) return;
    const previous = rings[(index + rings.length - 1) % rings.length];
    const neighbours = previous.isCut ? [] : [previous.section];
    if (!ring.isCut) neighbours.push(rings[(index + 1) % rings.length].section);
    for (const spread of SPREADS) {
      ring.points = squeeze(profile.points, ring.section, neighbours, spread);
      if (!profile.isSolid || isOutline(profile, ring.points)) break;
    }
  });
  return rings;
}

/** Marks the rings that reach a neighbour's plane, and says which bands fold. A solid's band that runs backward is cut. */
function markFolds({ points, isSolid }: Profile, rings: readonly Ring[]): boolean[] {
  return rings.map((ring, index) => {
    if (ring.isCut) return false;
    const next = rings[(index + 1) % rings.length];
    const { section } = ring;
    // Beside a cusp the spline itself may run back through a mitre's plane, which no squeeze can mend.
    if (isSolid && !areInOrder(section, next.section)) {
      ring.isCut = true;
      return false;
    }
    const reach = Math.max(
      reachOf(points, section, next.section),
      reachOf(points, next.section, section),
    );
    return reach > REACHES && (ring.isFolded = next.isFolded = true);
  });
}

function withGuards(sweep: Sweep, rings: readonly Ring[], folds: readonly boolean[]): Ring[] {
  const all: Ring[] = [];
  rings.forEach((ring, index) => {
    all.push(ring);
    const next = rings[(index + 1) % rings.length];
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
  const clearance = clearanceOf(section, other);
  if (clearance === 0) return 0;
  const byRight = (dotOf(section, RIGHT, other, FORWARD) * section[WIDTH]) / clearance;
  const byUp = dotOf(section, UP, other, FORWARD) / clearance;
  let furthest = 0;
  for (let at = 0; at < points.length; at += 2)
    furthest = Math.max(furthest, points[at] * byRight + points[at + 1] * byUp);
  return furthest;
}

/**
 * A copy of the profile's points for one section, pushed straight back from its neighbours' planes.
 * With a `spread` of 0 only those near a plane move. With 1 all do, in proportion, so no edges cross.
 */
function squeeze(
  profile: Float64Array,
  section: Section,
  neighbours: readonly Section[],
  spread: number,
): Float64Array {
  const points = profile.slice();
  const width = section[WIDTH];
  for (const other of neighbours) {
    const reach = reachOf(points, section, other);
    if (reach <= REACHES) continue;
    const plane = load(other, FORWARD);
    const clearance = clearanceOf(section, other);
    const byRight = dot(load(section, RIGHT), plane) / clearance;
    const byUp = dot(load(section, UP), plane) / clearance;
    const square = (width > 0 ? byRight * byRight : 0) + byUp * byUp;
    const shareAt = (at: number): number => points[at] * width * byRight + points[at + 1] * byUp;
    let least = 0;
    for (let at = 0; at < points.length; at += 2) least = Math.min(least, shareAt(at));
    const knee = mix(KNEE, least, spread);
    for (let at = 0; at < points.length; at += 2) {
      const past = shareAt(at) - knee;
      if (past <= 0) continue;
      const back = (past * (1 - (EDGE - knee) / (reach - knee))) / square;
      if (width > 0) points[at] -= (back * byRight) / width;
      points[at + 1] -= back * byUp;
    }
  }
  // Backing away from one plane may have crossed the other. Shrinking toward the spline clears both.
  const reach = Math.max(...neighbours.map((other) => reachOf(points, section, other)));
  return reach > REACHES ? points.map((value) => (value * EDGE) / reach) : points;
}
