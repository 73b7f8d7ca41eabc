import type { FollowerIndex } from "../follow/follower-index.ts";

/** Sends down the slow path those of the first `count` of `ids` that are on one of these splines. */
export function forgetPlacesOn(
  followers: FollowerIndex,
  splines: ReadonlySet<number>,
  ids: Int32Array,
  count: number,
): void {
  if (splines.size === 0) return;
  for (let index = 0; index < count; index++) {
    if (splines.has(followers.indexedSpline[ids[index]])) followers.forgetPlace(ids[index]);
  }
}
