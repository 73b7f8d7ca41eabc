/* Which link a follower with no route takes. */
import { nextRandomState, randomAt } from "../../src/core/random.ts";
import type { EventPoint, EventPointIndex, Link } from "../splines/event-points.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import type { LinkIndex } from "./link-index.ts";

/** Keeps a sum of weights finite when a user has written `Infinity`. */
const HEAVIEST = 1e300;

/** Picks an open link by weight, or `undefined` to stay. It draws only where there is a choice. */
export function pickLink(
  linkIndex: LinkIndex,
  { links }: EventPoint,
  canStay: boolean,
  follower: { random: number },
): Link | undefined {
  const { weight } = linkIndex.store.columns;
  let total = canStay ? 1 : 0;
  let choices = total;
  let last: Link | undefined;
  for (let index = 0; index < links.length; index++) {
    if (!linkIndex.isOpen(links[index])) continue;
    last = links[index];
    total += Math.min(weight[last.entity], HEAVIEST);
    choices++;
  }
  if (choices < 2) return last;
  follower.random = nextRandomState(follower.random) | 0;
  let left = randomAt(follower.random) * total;
  for (let index = 0; index < links.length; index++) {
    if (!linkIndex.isOpen(links[index])) continue;
    left -= Math.min(weight[links[index].entity], HEAVIEST);
    if (left < 0) return links[index];
  }
  return canStay ? undefined : last;
}

export function hasOpenExit(linkIndex: LinkIndex, spline: SplineCache): boolean {
  for (const link of linkIndex.leaving(spline)) if (linkIndex.isOpen(link)) return true;
  return false;
}

/** Whether the links at a spline's end lead only from end to end and back to it, with no way out. */
export function isZeroLengthCycle(
  linkIndex: LinkIndex,
  eventPoints: EventPointIndex,
  start: SplineCache,
): boolean {
  return (
    leadsOnlyToEnds(linkIndex, linksAtEnd(eventPoints, start)) &&
    leadsBack(linkIndex, eventPoints, start)
  );
}

function leadsBack(
  linkIndex: LinkIndex,
  eventPoints: EventPointIndex,
  start: SplineCache,
): boolean {
  const reached = new Set([start]);
  let returns = false;
  for (const spline of reached) {
    const links = linksAtEnd(eventPoints, spline);
    if (!leadsOnlyToEnds(linkIndex, links)) return false;
    for (const link of links) {
      if (!linkIndex.isOpen(link)) continue;
      reached.add(link.to);
      returns ||= link.to === start;
    }
  }
  return returns;
}

function leadsOnlyToEnds(linkIndex: LinkIndex, links: readonly Link[]): boolean {
  let leads = false;
  for (let index = 0; index < links.length; index++) {
    const link = links[index];
    if (!linkIndex.isOpen(link)) continue;
    if (link.toDistance < link.to.length && link.to.length > 0) return false;
    leads = true;
  }
  return leads;
}

function linksAtEnd(eventPoints: EventPointIndex, spline: SplineCache): readonly Link[] {
  const { points } = eventPoints.of(spline).forward;
  return points[points.length - 1].links;
}
