/* What joins one leg to the next. */
import { add, cross, dot, load, normalize, scale, store } from "../core/vector-algebra.ts";
import { vec3 } from "../core/vector.ts";
import { mix } from "../spline/attributes.ts";
import { isCorner } from "./legs.ts";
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
  shear,
} from "./section.ts";
import type { Sweep } from "./sweep.ts";

export interface Joint {
  /** In order. With none, the mesh is cut here, and each leg ends square. */
  readonly rings: readonly Ring[];
  /** The sections at which the legs meet those rings, each with its own leg's parameter. */
  readonly entry?: Section;
  readonly exit?: Section;
  /** The length of each leg that the joint takes up. */
  readonly lengthBefore: number;
  readonly lengthAfter: number;
}

/** The most that a mitre may stretch the profile, as in SVG. It allows a turn of 151°. */
const MITRE_LIMIT = 4;
/** With `smooth`, a corner whose cosine is above this has no crease. */
const GENTLE = 0.8661;
/** The most radians of twist from one ring of a joint to the next. */
const TWIST_STEP = Math.PI / 8;

export const OPEN_END: Joint = { rings: [], lengthBefore: 0, lengthAfter: 0 };

/**
 * A mitre, in the plane that halves the corner. Where the frame or the width jumps as well, as an
 * upright frame does at a corner on a slope, the legs' ends don't match, and a step joins them.
 * `room` is the length of the shorter leg.
 */
export function joinLegs(sweep: Sweep, before: Section, after: Section, room: number): Joint {
  const { profile } = sweep;
  const distance = sweep.distanceOf(before);
  const hair = Math.min(sweep.hair, room / 8);
  if (!isCorner(sweep, before, after) && gapOf(before, after) === 0) {
    return {
      ...OPEN_END,
      rings: [newRing(after, distance, after, after)],
      entry: before,
      exit: after,
    };
  }
  const heading = load(before, FORWARD);
  const plane = normalize(add(heading, load(after, FORWARD)));
  const stretch = 1 / Math.abs(dot(plane, heading));
  // The second leg starts a hair late, so that the two caps share no edge.
  if (dotOf(before, FORWARD, after, FORWARD) < 2 / MITRE_LIMIT ** 2 - 1)
    return { ...OPEN_END, lengthAfter: hair };

  const entry = shear(before, plane);
  const exit = shear(after, plane);
  const lengthBefore = setback(sweep, entry, before, -1) + 2 * hair;
  const lengthAfter = setback(sweep, exit, after, 1) + 2 * hair;
  // The reflection that takes one leg onto the other leaves only the twist between their frames.
  const right = load(after, RIGHT);
  add(right, plane, -2 * dot(right, plane), right);
  const twist = Math.atan2(-dot(right, load(before, UP)), dot(right, load(before, RIGHT)));
  const mismatch =
    Math.abs(twist) * profile.radius + Math.abs(after[WIDTH] - before[WIDTH]) * profile.halfWidth;

  if (Math.abs(twist) < TWIST_STEP && mismatch * stretch <= sweep.tolerance) {
    const mitre = blend(entry, exit, 0.5);
    const isGentle = profile.smooth && dotOf(before, FORWARD, after, FORWARD) > GENTLE;
    const ring = isGentle ? newRing(mitre, distance) : newRing(mitre, distance, before, after);
    const placed = (end: Section): Section => [
      ...mitre.slice(0, WIDTH + 1),
      ...end.slice(WIDTH + 1),
    ];
    return { rings: [ring], entry: placed(entry), exit: placed(exit), lengthBefore, lengthAfter };
  }

  // The step is two hairs long, so that its faces have an outside.
  store(add(load(before, ORIGIN), heading, -hair), entry, ORIGIN);
  store(add(load(after, ORIGIN), load(after, FORWARD), hair), exit, ORIGIN);
  const rings = [newRing(entry, distance, before)];
  const steps = Math.ceil(Math.abs(twist) / TWIST_STEP);
  for (let step = 1; step < steps; step++) {
    const section = shear(twisted(before, (twist * step) / steps), plane);
    for (const at of [ORIGIN, ORIGIN + 1, ORIGIN + 2, WIDTH])
      section[at] = mix(entry[at], exit[at], step / steps);
    rings.push(newRing(section, distance));
  }
  rings.push(newRing(exit, distance, undefined, after));
  return { rings, entry, exit, lengthBefore, lengthAfter };
}

/** A section rolled by `angle`, from up toward right. */
function twisted(section: Section, angle: number): Section {
  const turned = section.slice();
  const up = add(scale(load(section, UP), Math.cos(angle)), load(section, RIGHT), Math.sin(angle));
  store(up, turned, UP);
  store(cross(load(section, FORWARD), up, vec3()), turned, RIGHT);
  return turned;
}

/** How far along a leg its mitre reaches, with a tenth to spare. `side` is 1 for the leg that leaves. */
function setback(
  { profile: { points } }: Sweep,
  mitre: Section,
  square: Section,
  side: number,
): number {
  const byRight = side * dotOf(mitre, RIGHT, square, FORWARD) * mitre[WIDTH];
  const byUp = side * dotOf(mitre, UP, square, FORWARD);
  let furthest = 0;
  for (let at = 0; at < points.length; at += 2)
    furthest = Math.max(furthest, points[at] * byRight + points[at + 1] * byUp);
  return 1.1 * furthest;
}
