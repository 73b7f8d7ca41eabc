import type { WorldSetup } from "../../components/world-setup.ts";
import { followerIndexOf } from "../follow/follower-index.ts";
import { distanceOn } from "../follow/journey.ts";
import { DISTANCE, poseWriterOf } from "../placement/pose-writer.ts";
import { userErrorsOf } from "../runtime/user-errors.ts";
import { splineIndexOf } from "../splines/spline-index.ts";

/** Writes the position of a follower whose columns a call has set, and leaves the rest to its next step. */
export function placeAfterJump(setup: WorldSetup, entity: number): void {
  const followers = followerIndexOf(setup);
  const { columns } = followers;
  const spline = splineIndexOf(setup).get(columns.spline[entity]);
  followers.forgetPlace(entity);
  followers.store.idsChanged.emit(entity);
  if (!spline) return;
  const writer = poseWriterOf(setup);
  writer.poseLike(columns, entity);
  writer.pose[DISTANCE] = distanceOn(spline, columns.mode[entity], columns.distance[entity]);
  writer.write(entity, spline);
  userErrorsOf(setup).throwFirst();
}
