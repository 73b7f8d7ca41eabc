import type { World } from "bitecs";
import { checkFollower } from "../follow/add-follower.ts";
import { Flag } from "../../components/layout.ts";
import { checkTrack, sync, synced } from "../runtime/sync.ts";
import { setupOf } from "../../components/world-setup.ts";
import { refuse } from "../../src/core/checks.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import { type GraphNode, ShortestPaths } from "./shortest-paths.ts";

/**
 * The splines on the shortest way over open links from the start of `from` to the end of `to`, with
 * both included, or `undefined` if there is none. The way may cross the seam of a closed spline.
 */
export function findRoute(world: World, from: number, to: number): number[] | undefined {
  const setup = setupOf(world);
  sync(setup);
  const start = checkTrack(setup, from, "from");
  const goal = checkTrack(setup, to, "to");
  if (start === goal) return [from];
  const ways = new ShortestPaths(
    setup.paths,
    ({ track }) => track === goal,
    ({ spline }) => spline.isClosed,
  );
  const first = ways.forkAhead({ track: start, at: 0 }, true);
  if (first.cost === Infinity) return undefined;
  const route = [from];
  for (let fork: GraphNode | undefined = first; fork; fork = fork.next) {
    if (fork.link) route.push(fork.link.to!.entity);
  }
  return route;
}

/**
 * Sends a follower through these splines, which start with its own, and keeps it on the last.
 * It drops the route if it finds its next link closed, gone or behind it. `null` drops it now.
 */
export function setRoute(world: World, entity: number, splines: readonly number[] | null): void {
  const setup = synced(world);
  const { paths } = setup;
  const { PathFollower } = paths.components;
  checkFollower(paths, entity);
  if (splines === null) {
    PathFollower.flags[entity] &= ~Flag.routed;
    return;
  }
  if (!Array.isArray(splines) || splines.length === 0) {
    refuse("splines", splines, "a list of splines, as findRoute gives when there is a way");
  }
  const own = PathFollower.spline[entity];
  if (splines[0] !== own) refuse("splines[0]", splines[0], `the follower's own spline, ${own}`);
  const tracks = Array.from(splines, (id, index) => checkTrack(setup, id, `splines[${index}]`));
  for (let index = 1; index < tracks.length; index++) {
    if ([...tracks[index - 1].exits].some(({ to }) => to === tracks[index])) continue;
    throw new SplineError(
      `no link leads from spline ${splines[index - 1]} to ${splines[index]}; add one, or use findRoute.`,
    );
  }

  if (PathFollower.lastSpline[entity] !== own) {
    // The jump to this spline is taken in now, or the next step would drop the new route for it.
    PathFollower.lastSpline[entity] = own;
    PathFollower.lastDistance[entity] = Number.MAX_VALUE;
    paths.moveToSpline(entity, tracks[0]);
  }
  PathFollower.route[entity] = splines.slice(1);
  PathFollower.flags[entity] |= Flag.routed;
  paths.mention(entity, PathFollower.route[entity]);
  paths.riders.row[entity] = 0;
}
