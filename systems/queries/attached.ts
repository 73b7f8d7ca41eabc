/* What is on a spline, in order along it. */
import type { World } from "bitecs";
import type { WorldSetup } from "../../components/world-setup.ts";
import { syncForCall } from "../extended/call-sync.ts";
import { linkIndexOf } from "../junctions/link-index.ts";
import { markerIndexOf } from "../markers/marker-index.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import type { Attachment } from "../splines/attachment-index.ts";
import type { EntityGroups } from "../splines/entity-groups.ts";
import { type SplineCache, clampDistance } from "../splines/spline-cache.ts";
import { splineIndexOf } from "../splines/spline-index.ts";

type Side = "fromDistance" | "toDistance";

/** The links that leave a spline, by distance along it and then in the order added. */
export function linksFrom(world: World, spline: number): number[] {
  const setup = loadedSetup(world);
  syncForCall(setup, linkIndexOf(setup));
  return entitiesOn(setup, spline, linkIndexOf(setup).bySpline, "fromDistance");
}

/** The links that land on a spline, by distance along it and then in the order added. */
export function linksTo(world: World, spline: number): number[] {
  const setup = loadedSetup(world);
  syncForCall(setup, linkIndexOf(setup));
  return entitiesOn(setup, spline, linkIndexOf(setup).byLanding, "toDistance");
}

/** The markers on a spline, by distance along it and then in the order added. */
export function markersOn(world: World, spline: number): number[] {
  const setup = loadedSetup(world);
  syncForCall(setup, markerIndexOf(setup));
  return entitiesOn(setup, spline, markerIndexOf(setup).bySpline, "fromDistance");
}

/** @internal */
export function inOrderAlong(
  { entity, length }: SplineCache,
  groups: EntityGroups<Attachment>,
  side: Side,
): Attachment[] {
  return [...groups.get(entity)].sort(
    (a, b) => clampDistance(a[side], length) - clampDistance(b[side], length) || a.order - b.order,
  );
}

function entitiesOn(
  setup: WorldSetup,
  spline: number,
  groups: EntityGroups<Attachment>,
  side: Side,
): number[] {
  const cache = splineIndexOf(setup).check(spline, "spline");
  return inOrderAlong(cache, groups, side).map(({ entity }) => entity);
}
