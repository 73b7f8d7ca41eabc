import type { World } from "bitecs";
import { checkEntity } from "../../components/world-setup.ts";
import { checkObject } from "../../src/core/checks.ts";
import { type OptionNames, checkNames } from "../../src/core/option-names.ts";
import { IS_DEVELOPMENT } from "../../src/core/warnings.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import { checkDistance } from "../splines/event-points.ts";
import { clampDistance } from "../splines/spline-cache.ts";
import { splineIndexOf } from "../splines/spline-index.ts";
import { markerIndexOf } from "./marker-index.ts";

export interface MarkerOptions {
  /** The spline's entity. */
  readonly spline: number;
  /** Clamps to the spline, so `Infinity` is its end. */
  readonly distance: number;
}

const OPTION_NAMES: OptionNames = {
  call: "addMarker",
  names: "spline distance",
};

/** Makes an entity a place on a spline. Each follower that arrives there fires a `"marker"` event. */
export function addMarker(world: World, entity: number, options: MarkerOptions): void {
  const setup = loadedSetup(world);
  checkEntity(world, entity);
  if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
  const spline = splineIndexOf(setup).check(checkObject(options, "options").spline, "spline");
  const distance = checkDistance(options.distance, "distance");

  const markers = markerIndexOf(setup);
  const { store } = markers;
  store.makeRoom(entity);
  store.columns.spline[entity] = spline.entity;
  store.columns.distance[entity] = clampDistance(distance, spline.length);
  markers.addLast(entity);
  store.add(entity);
}
