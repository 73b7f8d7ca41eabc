import type { EventPoint } from "../splines/event-points.ts";
import type { Fittings, Link } from "./link-index.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import { nextRandomState, randomAt } from "../../src/core/random.ts";

/** Keeps a sum of weights finite when a user has written `Infinity`. */
const HEAVIEST = 1e300;

/** Picks an open link by weight, or `undefined` to stay. It draws only where there is a choice. */
export function pickLink(
  fittings: Fittings,
  { links }: EventPoint,
  canStay: boolean,
  follower: { random: number },
): Link | undefined {
  const { weights } = fittings;
  let total = canStay ? 1 : 0;
  let choices = total;
  let last: Link | undefined;
  for (let index = 0; index < links.length; index++) {
    if (!fittings.isOpen(links[index])) continue;
    last = links[index];
    total += Math.min(weights[last.entity], HEAVIEST);
    choices++;
  }
  if (choices < 2) return last;
  follower.random = nextRandomState(follower.random) | 0;
  let left = randomAt(follower.random) * total;
  for (let index = 0; index < links.length; index++) {
    if (!fittings.isOpen(links[index])) continue;
    left -= Math.min(weights[links[index].entity], HEAVIEST);
    if (left < 0) return links[index];
  }
  return canStay ? undefined : last;
}

export function hasOpenExit(fittings: Fittings, { exits }: SplineCache): boolean {
  for (const link of exits) if (fittings.isOpen(link)) return true;
  return false;
}

/** Whether the links at a track's end lead only from end to end and back, with no way out. */
export function isTrap(fittings: Fittings, start: SplineCache): boolean {
  if (!leadsOnlyToEnds(fittings, start)) return false;
  const reached = new Set<SplineCache>();
  const follow = (track: SplineCache): void => {
    for (const link of endLinks(track)) if (fittings.isOpen(link)) reached.add(link.to!);
  };
  follow(start);
  for (const track of reached) {
    if (!leadsOnlyToEnds(fittings, track)) return false;
    follow(track);
  }
  return reached.has(start);
}

function leadsOnlyToEnds(fittings: Fittings, track: SplineCache): boolean {
  const links = endLinks(track);
  let leads = false;
  for (let index = 0; index < links.length; index++) {
    const link = links[index];
    if (!fittings.isOpen(link)) continue;
    if (link.toDistance < link.to!.length && link.to!.length > 0) return false;
    leads = true;
  }
  return leads;
}

function endLinks({ course }: SplineCache): readonly Link[] {
  const { stops } = course.forward;
  return stops[stops.length - 1].links;
}
