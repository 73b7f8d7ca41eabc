import {
  type Follower,
  type Link,
  type Path,
  type Place,
  exitOf,
  landingOf,
  lengthOf,
  openLinks,
  settled,
} from "./things.ts";
import { distanceToGoal, goalOf } from "./goals.ts";

/** Shortest ways, found by trying them all. */

interface Start extends Place {
  /** Whether the links at this very place are behind it. */
  leaving?: boolean;
}

function distanceToLink(start: Start, link: Link, wraps: boolean): number {
  const ahead = exitOf(link) - start.distance;
  const length = lengthOf(start.path);
  if (ahead > 0 || (ahead === 0 && !start.leaving)) return ahead;
  if (!wraps) return Infinity;
  return start.leaving && ahead === -length ? length : ahead + length;
}

const landing = (link: Link): Start => ({
  path: link.to,
  distance: landingOf(link),
});

/** The shortest way to an end that `isGoal` accepts. No such way takes a link twice. */
function shortest(
  start: Start,
  wraps: (path: Path) => boolean,
  isGoal: (path: Path) => boolean,
  taken: Link[] = [],
): number {
  const onward = openLinks(start.path)
    .filter((link) => !taken.includes(link))
    .map(
      (link) =>
        distanceToLink(start, link, wraps(start.path)) +
        shortest(landing(link), wraps, isGoal, [...taken, link]),
    );
  return Math.min(isGoal(start.path) ? lengthOf(start.path) - start.distance : Infinity, ...onward);
}

/** The links to the route's next spline that can be reached, each with the way that it leaves. */
export function routeChoices(start: Start, route: Path[], loops: boolean) {
  return openLinks(start.path)
    .filter((link) => link.to === route[0])
    .map((link) => {
      const ahead = distanceToLink(start, link, loops || start.path.spline.isClosed);
      return { link, ahead, whole: ahead + routeLength(landing(link), route.slice(1), loops) };
    })
    .filter(({ ahead }) => ahead < Infinity);
}

export function routeLength(start: Start, route: Path[], loops: boolean): number {
  if (route.length === 0) return lengthOf(start.path) - start.distance;
  return Math.min(...routeChoices(start, route, loops).map(({ whole }) => whole));
}

export const startOf = (path: Path): Start => ({ path, distance: 0 });

export const shortestRoute = (from: Path, to: Path): number =>
  shortest(
    startOf(from),
    (path) => path.spline.isClosed,
    (path) => path === to,
  );

export function distanceLeft(follower: Follower): number {
  const { path, mode, route, timing, direction } = follower;
  if (path.gone) return Infinity;
  if (goalOf(follower)) return distanceToGoal(follower, follower.goal!);
  const distance = settled(follower);
  const loops = mode === "loop";
  if (timing || mode === "pingPong" || direction < 0) {
    if (loops && path.spline.isClosed) return Infinity;
    return direction < 0 ? Math.max(distance, 0) : lengthOf(path) - distance;
  }
  const start = { path, distance };
  const routed = route && path === follower.left.path ? routeLength(start, route, loops) : Infinity;
  if (routed < Infinity) return routed;
  const isExit = (other: Path) =>
    !(loops && other.spline.isClosed) &&
    !other.links.some((link) => exitOf(link) === lengthOf(other));
  return shortest({ ...start, leaving: loops || distance < lengthOf(path) }, () => loops, isExit);
}

/** A link that can be met again with no distance between, whatever the follower's mode. */
export function linkInEmptyCycle(links: Link[]): Link | undefined {
  const leadsTo = (goal: Link, link: Link, taken: Link[]): boolean =>
    openLinks(link.to).some(
      (next) =>
        distanceToLink(landing(link), next, true) === 0 &&
        (next === goal || (!taken.includes(next) && leadsTo(goal, next, [...taken, next]))),
    );
  return links.find((link) => leadsTo(link, link, []));
}
