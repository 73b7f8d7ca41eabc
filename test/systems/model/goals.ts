/* Destinations, found by trying every way. */
import {
  type Follower,
  type Goal,
  type Leg,
  type Link,
  type Path,
  type Place,
  clamp,
  exitOf,
  landingOf,
  lengthOf,
  openLinks,
  ownSign,
  settled,
} from "./things.ts";

export const takesLinks = (follower: Follower): boolean =>
  ownSign(follower) > 0 && follower.mode !== "pingPong";

export const wraps = ({ mode }: Follower, path: Path): boolean =>
  mode === "loop" || path.spline.isClosed;

export function ahead(follower: Follower, { path, distance }: Place, to: number): number {
  const gap = clamp(path, to) - distance;
  return gap >= 0 ? gap : wraps(follower, path) ? gap + lengthOf(path) : Infinity;
}

function waysTo(follower: Follower, start: Place, goal: Place, taken: Link[] = []) {
  const direct = start.path === goal.path ? ahead(follower, start, goal.distance) : Infinity;
  const onward = openLinks(start.path)
    .filter((link) => !taken.includes(link))
    .flatMap((link) =>
      waysTo(follower, { path: link.to, distance: landingOf(link) }, goal, [...taken, link]).map(
        ({ length, legs }) => ({ length: length + ahead(follower, start, exitOf(link)), legs }),
      ),
    );
  const ways: { length: number; legs: Leg[] }[] = [{ length: direct, legs: taken }, ...onward];
  return ways.filter(({ length }) => length < Infinity).toSorted((a, b) => a.length - b.length);
}

/** Gives it the shortest way to a place, if there is one. Two as short leave it torn. */
export function plan(follower: Follower, place: Place): boolean {
  const [best, second] = waysTo(follower, follower, place);
  if (second && second.length - best.length < 1e-6) follower.torn = true;
  if (best) follower.goal = { path: place.path, distance: place.distance, legs: best.legs };
  return best !== undefined;
}

/** The open link that a leg stands for. */
export function linkOf(path: Path, { to, fromDistance, toDistance }: Leg): Link | undefined {
  return openLinks(path).find(
    (link) =>
      link.to === to &&
      exitOf(link) === clamp(path, fromDistance) &&
      landingOf(link) === clamp(to, toDistance),
  );
}

/** `undefined` if it has no destination, or has lost it. */
export function goalOf(follower: Follower): Goal | undefined {
  const { goal, path, left } = follower;
  return goal && !goal.path.gone && !path.gone && path === left.path ? goal : undefined;
}

export function distanceToGoal(real: Follower, goal: Goal): number {
  const follower = { ...real, distance: settled(real) };
  const { path, distance, mode } = follower;
  const there = path === goal.path ? clamp(path, goal.distance) : NaN;
  if (there === distance) return 0;
  if (!takesLinks(follower)) {
    const gap = ownSign(follower) * (there - distance);
    const toEnd = ownSign(follower) > 0 ? lengthOf(path) - distance : distance;
    if (gap >= 0) return gap;
    if (Number.isNaN(gap) || mode === "once") return Infinity;
    return mode === "loop" ? gap + lengthOf(path) : 2 * toEnd - gap;
  }
  const shortest = waysTo(follower, follower, goal)[0]?.length ?? Infinity;
  if (real.distance !== real.left.distance) return shortest;
  let [place, length]: [Place, number] = [follower, 0];
  for (const leg of goal.legs) {
    const link = linkOf(place.path, leg);
    if (!link) return shortest;
    length += ahead(follower, place, exitOf(link));
    place = { path: link.to, distance: landingOf(link) };
  }
  length += ahead(follower, place, goal.distance);
  return length < Infinity ? length : shortest;
}
