import { unfold } from "./folds.ts";
import { type Joint, OPEN_END, joinLegs } from "./joints.ts";
import { type Leg, findLegs } from "./legs.ts";
import {
  PARAMETER,
  type Ring,
  type Section,
  areInOrder,
  newRing,
  rotationBetween,
} from "./section.ts";
import { LegSpacer } from "./spacing.ts";
import type { Sweep } from "./sweep.ts";
import { untangle } from "./untangle.ts";

/** The most of a leg that the joint at either end may take. */
const JOINT_SHARE = 0.45;
/** Radians that a leg may turn or roll within its mitre. */
const NEARLY_STRAIGHT = 0.1;

/**
 * Every ring of the mesh, in order. Unless the last is cut, a band leads from it back to the first.
 * A mitre that is longer than `mostSkew` gets a ring on each side, or it would skew its legs' textures.
 */
export function placeRings(sweep: Sweep, mostSkew: number): Ring[] {
  const legs = findLegs(sweep);
  const lengths = legs.map((leg) => lengthOf(sweep, leg));
  const jointBefore = (index: number): Joint => {
    if (index % legs.length === 0 && !sweep.spline.isClosed) return OPEN_END;
    const before = (index + legs.length - 1) % legs.length;
    const room = Math.min(lengths[before], lengths[index]);
    return joinLegs(sweep, legs[before][legs[before].length - 1], legs[index][0], room);
  };

  // The last ring of the seam's joint starts the mesh, and the others end it.
  const seam = jointBefore(0);
  const rings = seam.rings
    .slice(-1)
    .map(({ section, arriving, leaving }) => newRing(section, 0, arriving, leaving));
  let start = seam;
  legs.forEach((leg, index) => {
    const isLast = index === legs.length - 1;
    const end = isLast ? seam : jointBefore(index + 1);
    for (const section of sectionsBetween(sweep, leg, start, end, rings.length, mostSkew))
      rings.push(sweep.ringAt(section));
    if (end.rings.length === 0) rings[rings.length - 1].isCut = true;
    rings.push(...(isLast ? end.rings.slice(0, -1) : end.rings));
    start = end;
  });
  return untangle(sweep, unfold(sweep, rings));
}

/** The sections of a leg that lie between its joints' rings. */
function sectionsBetween(
  sweep: Sweep,
  leg: Leg,
  start: Joint,
  end: Joint,
  placed: number,
  mostSkew: number,
): Section[] {
  const spacer = new LegSpacer(sweep, leg);
  const sections = spacer.space(
    clearOfJoint(sweep, leg, start.lengthAfter, 1),
    clearOfJoint(sweep, leg, end.lengthBefore, -1),
    placed,
  );
  // The rings that stand clear of the joints go, if the leg can do without them.
  const isSpare = (length: number, from: Section, to: Section): boolean =>
    length === 0 || (length <= mostSkew && areInOrder(from, to) && spacer.fits(from, to));
  const { exit } = start;
  const { entry } = end;
  if (exit && isSpare(start.lengthAfter, exit, sections[1])) sections.shift();
  if (entry && isSpare(end.lengthBefore, sections.at(-2) ?? exit!, entry)) sections.pop();
  return sections;
}

/**
 * The first section of a leg that its joint leaves free, or the last for a `side` of −1. A mitre runs
 * straight, so a leg that turns much within it keeps its shape instead, and overlaps the other.
 */
function clearOfJoint(sweep: Sweep, leg: Leg, length: number, side: number): Section {
  const corner = side > 0 ? leg[0] : leg[leg.length - 1];
  if (length === 0) return corner;
  const sectionAt = (setback: number): Section => {
    const distance =
      sweep.distanceOf(corner) +
      side * Math.min(setback, length, JOINT_SHARE * lengthOf(sweep, leg));
    return sweep.sectionAt(sweep.spline.parameterAtDistance(distance), side);
  };
  const clear = sectionAt(length);
  const passed = leg.filter((section) => side * (clear[PARAMETER] - section[PARAMETER]) > 0);
  const isStraight = [...passed, clear].every(
    (section) => rotationBetween(corner, section) <= NEARLY_STRAIGHT,
  );
  return isStraight ? clear : sectionAt(2 * sweep.hair);
}

function lengthOf(sweep: Sweep, leg: Leg): number {
  return sweep.distanceOf(leg[leg.length - 1]) - sweep.distanceOf(leg[0]);
}
