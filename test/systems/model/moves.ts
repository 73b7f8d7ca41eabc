/* What `setDestination` and `moveFollower` should do. */
import { goalOf, plan, takesLinks } from "./goals.ts";
import {
  type Follower,
  type Link,
  type Place,
  clamp,
  exitOf,
  landingOf,
  lengthOf,
  ownSign,
  settled,
  waitUnder,
} from "./things.ts";
import { Walk, beginWait, isGateInTheWay, settle } from "./walk.ts";

/** A copy that can be changed, and then thrown away or assigned back. */
export const draftOf = (follower: Follower): Follower => ({
  ...follower,
  hops: [...follower.hops],
  goal: follower.goal && { ...follower.goal },
  timing: follower.timing && { ...follower.timing },
});

export function send(follower: Follower, place: Place): boolean {
  if (follower.path.gone) return false;
  const draft = draftOf(follower);
  if (goalOf(draft)?.arrived && draft.distance === draft.left.distance) {
    draft.left = { path: draft.path, distance: (draft.distance = settled(draft)) };
  }
  draft.goal = undefined;
  settle(draft);
  if (takesLinks(draft)) {
    if (!plan(draft, place)) return false;
  } else {
    const gap = ownSign(draft) * (clamp(place.path, place.distance) - Math.max(draft.distance, 0));
    if (place.path !== draft.path || (gap < 0 && draft.mode !== "loop")) return false;
    draft.goal = { ...place, legs: [] };
  }
  Object.assign(follower, draft, {
    route: undefined,
    resting: false,
    held: draft.held || draft.resting,
  });
  return true;
}

/** `links` are all of them, oldest first. */
export function move(follower: Follower, by: number, leads: boolean, links: Link[]): void {
  if (follower.path.gone || by === 0) return;
  if (follower.timing) {
    const before = settled(follower);
    const after = before + by * follower.direction;
    follower.distance = follower.mode === "loop" ? after : Math.max(after, Math.min(before, 0));
    follower.distance = settled(follower);
    return;
  }
  const draft = draftOf(follower);
  if (!leads && draft.history === 0) draft.hops = [];
  settle(draft);
  if (draft.distance < 0 && by * draft.direction < 0) return;
  const start = { path: draft.path, distance: draft.distance };
  const wentRound =
    by > 0
      ? new Walk(draft, 1, by).happenings.some(({ type, time }) => type === "junction" || time > 0)
      : retreat(draft, -by, leads ? Infinity : draft.history, links);
  if (draft.torn) return void (follower.torn = true);
  if (!wentRound && draft.path === start.path && draft.distance === start.distance) return;
  if (draft.goal) draft.goal.arrived = false;
  if (!leads && draft.history === 0) draft.hops = [];
  const left = { path: draft.path, distance: draft.distance };
  Object.assign(follower, draft, { left, resting: false, held: false });
}

/** Whether it halts where it has just been pushed to. */
function haltsHere(follower: Follower, sign: number): boolean {
  const { goal, path, distance, mode } = follower;
  if (waitUnder(follower) === Infinity) beginWait(follower, sign !== ownSign(follower));
  if (follower.stood !== undefined) return true;
  if (goal?.path !== path) return false;
  const there = clamp(path, goal.distance);
  const isAtSeam = mode === "loop" && distance === (sign > 0 ? lengthOf(path) : 0);
  if (isAtSeam && there === lengthOf(path) - distance && there !== distance)
    crossSeam(follower, sign);
  return follower.distance === there;
}

function crossSeam(follower: Follower, sign: number): void {
  const { path, distance, hops } = follower;
  if (sign > 0) hops.push({ from: { path, distance }, landing: 0, seam: true });
  else if (hops.at(-1)?.seam) hops.pop();
  else hops.length = 0;
  follower.distance = lengthOf(path) - distance;
}

/** Pushes it along its own spline, round the seam if it `loops`. Returns how far it got, and whether it halted. */
function push(follower: Follower, sign: number, by: number, loops: boolean): [number, boolean] {
  const { path, goal, mode } = follower;
  const length = lengthOf(path);
  const halts = [...path.stops, ...(goal?.path === path ? [goal] : [])];
  const places = [0, length, ...halts.map(({ distance }) => clamp(path, distance))];
  let left = by;
  follower.mode = loops ? "loop" : "once";
  const isOnGoal = goal?.path === path && clamp(path, goal.distance) === follower.distance;
  let halted =
    by > 0 && (isGateInTheWay(follower, sign) || (isOnGoal && sign === ownSign(follower)));
  while (left > 0 && !halted) {
    if (follower.distance === (sign > 0 ? length : 0)) {
      if (!loops || length === 0) break;
      crossSeam(follower, sign);
    }
    const gaps = places.map((place) => sign * (place - follower.distance));
    const gap = Math.min(...gaps.filter((each) => each > 0));
    if (Math.abs(gap - left) < 1e-12) left = gap;
    follower.stood = undefined;
    follower.distance = gap > left ? follower.distance + sign * left : places[gaps.indexOf(gap)];
    halted = gap <= left && haltsHere(follower, sign);
    left -= Math.min(gap, left);
    if (follower.distance < (follower.hops.at(-1)?.landing ?? 0) - 1e-9) follower.hops.length = 0;
  }
  follower.mode = mode;
  return [by - left, halted];
}

/** Returns whether it went anywhere. */
function retreat(follower: Follower, by: number, memory: number, links: Link[]): boolean {
  const loops = follower.mode === "loop";
  if (follower.direction < 0 || follower.mode === "pingPong") {
    return push(follower, -follower.direction, by, loops)[0] > 0;
  }
  if (follower.blurred) follower.torn = true;
  let [covered, hopCount] = [0, 0];
  while (covered < by && !follower.torn) {
    const { path, distance, hops } = follower;
    const index = hops.findLastIndex(({ seam }) => !seam);
    const laps = hops.length - 1 - index;
    const since = index < 0 ? NaN : laps * lengthOf(path) + distance - hops[index].landing;
    const hop = covered + since <= memory && !hops[index].from.path.gone ? hops[index] : undefined;
    // A spline that it left from where it landed is in no trail.
    if (index > 0 && hops[index - 1].landing === hops[index].from.distance) follower.torn = true;
    const oldest = links.find((link) => link.to === path && landingOf(link) === 0);
    const link = hop || (loops && path.spline.isClosed) ? undefined : oldest;
    const room = hop ? since : link || !loops ? distance : Infinity;
    const [went, halted] = push(follower, -1, Math.min(room, by - covered), room > distance + 1e-9);
    const reaches = room < by - covered;
    covered += went;
    if (halted || !reaches || !(hop || link)) break;
    if (++hopCount > 4) follower.torn = true;
    const from = hop?.from ?? { path: link!.from, distance: exitOf(link!) };
    const leg = link ?? linkBetween(from, path, hop!.landing);
    follower.hops = hop ? hops.slice(0, index) : [];
    follower.route &&= [path, ...follower.route];
    if (follower.goal) follower.goal.legs = [leg, ...follower.goal.legs];
    Object.assign(follower, from, { stood: undefined, mode: "once" });
    const halts = haltsHere(follower, -1);
    follower.mode = loops ? "loop" : "once";
    if (halts) break;
  }
  return covered > 0 || hopCount > 0;
}

function linkBetween({ path, distance }: Place, to: Follower["path"], landing: number) {
  const leavesHere = (link: Link) =>
    exitOf(link) === distance || (exitOf(link) === 0 && distance === lengthOf(path));
  const link = path.links.find(
    (each) => each.to === to && landingOf(each) === landing && leavesHere(each),
  );
  return link ?? { to, fromDistance: distance, toDistance: landing };
}
