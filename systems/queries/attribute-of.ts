import type { World } from "bitecs";
import type { ComponentStore } from "../../components/component-store.ts";
import { DOLLY } from "../../components/dolly.ts";
import { PATH_FOLLOWER } from "../../components/path-follower.ts";
import { PATH_TRACKER } from "../../components/path-tracker.ts";
import { PATH_TRAILER } from "../../components/path-trailer.ts";
import { refuse } from "../../src/core/checks.ts";
import { distanceOn } from "../follow/journey.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import { onSpline } from "../splines/spline-cache.ts";
import { splineIndexOf } from "../splines/spline-index.ts";

interface PlaceColumns {
  readonly spline: Uint32Array;
  readonly distance: Float64Array;
  readonly mode?: Uint8Array;
}

const PLACED = [PATH_FOLLOWER, PATH_TRAILER, DOLLY, PATH_TRACKER];

/**
 * An attribute of the spline under a follower, trailer, dolly or tracker, where that is now. An entity
 * that is several of these counts as the first that has a spline. One whose spline is gone gives 0.
 */
export function attributeOf(world: World, entity: number, name: string): number {
  const setup = loadedSetup(world);
  let isLost = false;
  for (const definition of PLACED) {
    const store: ComponentStore | undefined = setup.stores.get(definition);
    if (!store?.has(entity)) continue;
    const columns = store.columns as unknown as PlaceColumns;
    const spline = splineIndexOf(setup).get(columns.spline[entity]);
    isLost = true;
    if (!spline) continue;
    const distance = columns.mode
      ? distanceOn(spline, columns.mode[entity], columns.distance[entity])
      : onSpline(spline, columns.distance[entity]);
    return spline.shape.attribute(name, spline.shape.parameterAtDistance(distance));
  }
  return isLost ? 0 : refuse("entity", entity, "a follower, trailer, dolly or tracker");
}
