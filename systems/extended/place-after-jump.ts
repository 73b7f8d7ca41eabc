import type { WorldSetup } from "../../components/world-setup.ts";
import { followerIndexOf } from "../follow/follower-index.ts";
import { distanceOn } from "../follow/journey.ts";
import { DISTANCE, poseWriterOf } from "../placement/pose-writer.ts";
import { userErrorsOf } from "../runtime/user-errors.ts";
import type { SplineCache } from "../splines/spline-cache.ts";

/** Writes the position of a follower whose columns a call has set, and leaves the rest to its next step. */
export function placeAfterJump(setup: WorldSetup, entity: number, spline: SplineCache): void {
  const followers = followerIndexOf(setup);
  const { columns } = followers;
  followers.forgetPlace(entity);
  followers.store.idsChanged.emit(entity);
  const writer = poseWriterOf(setup);
  writer.poseLike(columns, entity);
  writer.pose[DISTANCE] = distanceOn(spline, columns.mode[entity], columns.distance[entity]);
  writer.write(entity, spline);
  userErrorsOf(setup).throwFirst();
}
