import { type World, addComponent } from "bitecs";
import { GOAL, hasDestination, writeExtras } from "../../components/follower-extras.ts";
import * as Flag from "../../components/follower-flags.ts";
import { checkEntity } from "../../components/world-setup.ts";
import { refuse } from "../../src/core/checks.ts";
import { checkNotTrailer } from "../follow/add-follower.ts";
import { followerIndexOf } from "../follow/follower-index.ts";
import { seedCounterOf } from "../follow/seed-counter.ts";
import { checkPlaceable, ensurePositionObject } from "../placement/positions.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import { splineIndexOf } from "../splines/spline-index.ts";
import { timedIndexOf } from "../timed/timed-index.ts";
import { watchedFollowersOf } from "./follower-watch.ts";
import { placeAfterJump } from "./place-after-jump.ts";

/**
 * Makes an entity a follower with all of another's state: its place, route, destination, history and wait,
 * and its picks to come. It gets none of the other's trailers.
 */
export function copyFollower(world: World, entity: number, source: number): void {
  const setup = loadedSetup(world);
  const followers = followerIndexOf(setup);
  const { store, columns } = followers;
  checkEntity(world, entity);
  const isOnSpline = typeof source === "number" && followers.has(source);
  const spline = isOnSpline && splineIndexOf(setup).get(columns.spline[source]);
  if (!spline) return refuse("source", source, "a follower that is on a spline");
  checkPlaceable(setup.outputs, entity);
  checkNotTrailer(setup, entity);
  if (entity === source) return;

  store.makeRoom(entity);
  // Lists are replaced and never changed, so the two can share them.
  for (const column of Object.values(columns) as unknown[][]) {
    if (column[entity] !== undefined || column[source] !== undefined)
      column[entity] = column[source];
  }
  const timed = timedIndexOf(setup);
  if (columns.flags[entity] & Flag.timed) timed.set(entity, timed.get(source));
  const seeds = seedCounterOf(setup);
  seeds.increment(spline.entity);
  const destination = hasDestination(columns, entity) ? columns.stored[entity]!.slice(GOAL) : [];
  writeExtras(columns, entity, destination, { copyNumber: seeds.peek() });
  watchedFollowersOf(setup);
  followers.add(entity);
  ensurePositionObject(setup.outputs, entity);
  try {
    placeAfterJump(setup, entity, spline);
  } finally {
    addComponent(world, entity, setup.outputs.position);
    store.add(entity);
  }
}
