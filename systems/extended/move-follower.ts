import type { World } from "bitecs";
import * as Flag from "../../components/follower-flags.ts";
import { FollowMode } from "../../components/path-follower.ts";
import type { WorldSetup } from "../../components/world-setup.ts";
import { checkFinite } from "../../src/core/checks.ts";
import { checkFollower, followerIndexOf } from "../follow/follower-index.ts";
import { distanceOn } from "../follow/journey.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import { splineIndexOf } from "../splines/spline-index.ts";
import { trailerGraphOf } from "../trailers/trailer-graph.ts";
import { callJourneyOf } from "./call-journey.ts";
import { watchedFollowersOf } from "./follower-watch.ts";
import { placeAfterJump } from "./place-after-jump.ts";
import { Retreat } from "./retreat.ts";

/**
 * Moves a follower at once, with no events: a dash if `by` is positive, and a knock-back if it is negative.
 * It halts at a dead end, at its destination, and at a stop whose `wait` is `Infinity`.
 */
export function moveFollower(world: World, entity: number, by: number): void {
  const setup = loadedSetup(world);
  const followers = followerIndexOf(setup);
  const { columns } = followers;
  checkFollower(followers, entity);
  checkFinite(by, "by");
  const spline = splineIndexOf(setup).get(columns.spline[entity]);
  if (!spline || by === 0) return;
  if (columns.flags[entity] & Flag.timed) return moveTimed(setup, entity, spline, by);
  // This call is also what brings histories into a bundle: see follow/extensions.ts.
  if (columns.flags[entity] & Flag.extended) watchedFollowersOf(setup);
  trailerGraphOf(setup).measureAll();
  const call = callJourneyOf(setup);
  const journey = call.begin(entity, spline);
  const before = journey.at;
  // One that waits in a wave is at the start already.
  if (before < 0 && by * journey.direction < 0) return;

  const retreat = by < 0 ? new Retreat(setup, journey) : undefined;
  if (retreat) retreat.run(-by);
  else journey.dash(by);
  if (!(retreat?.hasMoved ?? (journey.at !== before || journey.hasTravelled()))) return;
  // If it has come to an end, the next step fires what is there.
  journey.flags &= ~Flag.resting;
  call.commit(retreat && (() => retreat.write()));
}

/** It keeps to its spline, and the next step sets its clock, as after any jump. */
function moveTimed(setup: WorldSetup, entity: number, spline: SplineCache, by: number): void {
  const { distance, direction, mode } = followerIndexOf(setup).columns;
  const before = distanceOn(spline, mode[entity], distance[entity]);
  const after = before + (direction[entity] < 0 ? -by : by);
  const least = mode[entity] === FollowMode.loop ? -Infinity : Math.min(before, 0);
  distance[entity] = distanceOn(spline, mode[entity], Math.max(after, least));
  placeAfterJump(setup, entity, spline);
}
