import type { World } from "bitecs";
import * as Flag from "../../components/follower-flags.ts";
import { refuse } from "../../src/core/checks.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import { checkFollower, followerIndexOf } from "../follow/follower-index.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import { splineIndexOf } from "../splines/spline-index.ts";
import { linkIndexOf } from "./link-index.ts";
import { routeFinderOf } from "./route-finder.ts";

/** A `lastDistance` that no follower has, so that the next step sees a jump. */
const NOWHERE = Number.MAX_VALUE;

/**
 * The splines on the shortest way over open links from the start of `from` to the end of `to`, with
 * both included, or `undefined` if there is none. The way may cross the seam of a closed spline.
 */
export function findRoute(world: World, from: number, to: number): number[] | undefined {
  const setup = loadedSetup(world);
  const splines = splineIndexOf(setup);
  splines.sync();
  linkIndexOf(setup).sync();
  const start = splines.check(from, "from");
  const goal = splines.check(to, "to");
  return start === goal ? [from] : routeFinderOf(setup).find(start, goal);
}

/**
 * Sends a follower through these splines, which start with its own, and keeps it on the last.
 * It drops the route if it finds its next link closed, gone or behind it. `null` drops it now.
 */
export function setRoute(world: World, entity: number, splines: readonly number[] | null): void {
  const setup = loadedSetup(world);
  const followers = followerIndexOf(setup);
  const { store } = followers;
  const { columns } = store;
  checkFollower(followers, entity);
  if (splines === null) {
    columns.flags[entity] &= ~Flag.routed;
    followers.forgetPlace(entity);
    return;
  }
  if (!Array.isArray(splines) || splines.length === 0) {
    refuse("splines", splines, "a list of splines, as findRoute gives when there is a way");
  }
  const own = columns.spline[entity];
  if (splines[0] !== own) refuse("splines[0]", splines[0], `the follower's own spline, ${own}`);
  const caches = Array.from(splines, (id, index) =>
    splineIndexOf(setup).check(id, `splines[${index}]`),
  );
  for (let index = 1; index < caches.length; index++) {
    const exits = [...linkIndexOf(setup).bySpline.get(splines[index - 1])];
    if (exits.some(({ to }) => to === caches[index])) continue;
    throw new SplineError(
      `no link leads from spline ${splines[index - 1]} to ${splines[index]}; add one, or use findRoute.`,
    );
  }

  if (columns.lastSpline[entity] !== own) {
    // Record the jump to this spline now, or the next step would drop the new route because of it.
    columns.lastSpline[entity] = own;
    columns.lastDistance[entity] = NOWHERE;
  }
  columns.route[entity] = splines.slice(1);
  columns.flags[entity] |= Flag.routed;
  store.idsChanged.emit(entity);
  followers.forgetPlace(entity);
}
