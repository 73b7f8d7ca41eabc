import type { World } from "bitecs";
import { hasDestination, writeExtras } from "../../components/follower-extras.ts";
import * as Flag from "../../components/follower-flags.ts";
import type { PathFollowerComponent } from "../../components/path-follower.ts";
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
 * Either way, a destination is cleared.
 */
export function setRoute(world: World, entity: number, splines: readonly number[] | null): void {
  const setup = loadedSetup(world);
  const followers = followerIndexOf(setup);
  const { store } = followers;
  const { columns } = store;
  checkFollower(followers, entity);
  if (splines === null) {
    dropRoute(columns, entity);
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
  dropRoute(columns, entity);
  columns.route[entity] = splines.slice(1);
  columns.flags[entity] |= Flag.routed;
  store.idsChanged.emit(entity);
  followers.forgetPlace(entity);
}

/**
 * The splines that are left of a follower's route or of its way to a destination, starting with its own,
 * or `undefined` if it has neither. The list stops short of any spline that has been removed.
 */
export function getRoute(world: World, entity: number): number[] | undefined {
  const followers = followerIndexOf(loadedSetup(world));
  const { columns } = followers;
  checkFollower(followers, entity);
  const own = columns.spline[entity];
  if (own === 0 || own !== columns.lastSpline[entity]) return undefined;
  const isSent = hasDestination(columns, entity) && columns.route[entity]!.at(-1) !== 0;
  if (!isSent && !(columns.flags[entity] & Flag.routed)) return undefined;
  const splines = [own, ...columns.route[entity]!, 0];
  return splines.slice(0, splines.indexOf(0));
}

/** Clears a follower's route or destination. */
export function dropRoute(columns: PathFollowerComponent, entity: number): void {
  columns.flags[entity] &= ~Flag.routed;
  if (hasDestination(columns, entity)) writeExtras(columns, entity, []);
}
