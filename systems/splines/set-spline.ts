import type { World } from "bitecs";
import * as Flag from "../../components/follower-flags.ts";
import type { WorldSetup } from "../../components/world-setup.ts";
import { checkChoice } from "../../src/core/checks.ts";
import { checkNames } from "../../src/core/option-names.ts";
import { gapBetween } from "../../src/core/vector-algebra.ts";
import { IS_DEVELOPMENT, warnOnce } from "../../src/core/warnings.ts";
import type { SplineAsset } from "../../src/spline/spline-asset.ts";
import type { Spline } from "../../src/spline/spline.ts";
import { followerIndexOf } from "../follow/follower-index.ts";
import { distanceOn } from "../follow/journey.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import { buildShape } from "./add-spline.ts";
import type { SplineCache } from "./spline-cache.ts";
import { splineIndexOf } from "./spline-index.ts";

export interface SetSplineOptions {
  /** What its followers keep: `"distance"` (the default), or as nearly as they can their `"position"`. */
  readonly keep?: "distance" | "position";
}

/** Places nearer together than this share of a spline's length count as one. */
const SAME_PLACE = 1e-9;

/** Gives a spline entity a new shape, at the cost of the segments that differ. Followers keep their distance. */
export function setSpline(world: World, entity: number, source: Spline | SplineAsset): void;
/** With `keep: "position"`, its followers go to the nearest point of the new shape. */
export function setSpline(
  world: World,
  entity: number,
  source: Spline | SplineAsset,
  options?: SetSplineOptions,
): void;
export function setSpline(
  world: World,
  entity: number,
  source: Spline | SplineAsset,
  options?: SetSplineOptions,
): void {
  const setup = loadedSetup(world);
  const splines = splineIndexOf(setup);
  const spline = splines.check(entity, "entity");
  const shape = buildShape(source);
  if (keepsPosition(options)) moveToNearest(setup, spline, shape);
  splines.set(entity, shape);
}

function keepsPosition(options: SetSplineOptions | undefined): boolean {
  const keep = options?.keep ?? "distance";
  if (IS_DEVELOPMENT) checkNames(options, { call: "setSpline", names: "keep" });
  if (typeof keep === "string") {
    return checkChoice(keep, "keep", ["distance", "position"]) === "position";
  }
  if (IS_DEVELOPMENT) warnOnce('setSpline ignores a "keep" that is not a string.');
  return false;
}

function moveToNearest(setup: WorldSetup, old: SplineCache, shape: Spline): void {
  const followers = followerIndexOf(setup);
  const { store, columns } = followers;
  const { spline, distance, lastDistance, mode, flags } = columns;
  // Borrowing now, as the cache is about to, spares measuring the segments that stay.
  shape.geometry.borrowFrom(old.shape.geometry);
  for (const entity of store.entities()) {
    if (spline[entity] !== old.entity) continue;
    const before = distanceOn(old, mode[entity], distance[entity]);
    const after = before < 0 ? before : nearestDistance(old.shape, before, shape);
    if (after === distance[entity]) continue;
    // It is no jump, so a trail, a wait and a rest outlast it. But a timed follower's clock must be set again.
    const hadJumped = lastDistance[entity] !== distance[entity];
    if (!hadJumped && !(flags[entity] & Flag.timed)) lastDistance[entity] = after;
    distance[entity] = after;
    followers.forgetPlace(entity);
    store.idsChanged.emit(entity);
  }
}

/** Where a spline meets or retraces itself, it takes the same distance from either end if that is as near. */
function nearestDistance(old: Spline, distance: number, shape: Spline): number {
  const position = old.evaluateAtDistance(distance);
  const nearest = shape.nearest(position);
  const fromEnd = shape.length - (old.length - distance);
  const limit = nearest.separation + SAME_PLACE * shape.length;
  for (const each of distance === old.length ? [fromEnd] : [distance, fromEnd]) {
    const isOnSpline = each >= 0 && each <= shape.length;
    if (isOnSpline && gapBetween(shape.evaluateAtDistance(each), position) <= limit) {
      // Beside the nearest point, the separation hardly grows, so a near miss would pass too.
      const isNearMiss = nearest.separation > SAME_PLACE * shape.length;
      if (!isNearMiss || Math.abs(each - nearest.distance) > 1e-3 * shape.length) return each;
    }
  }
  return nearest.distance;
}
