import type { World } from "bitecs";
import { PATH_TRACKER, type PathTrackerComponent } from "../../components/path-tracker.ts";
import type { SplinePlugin } from "../../components/plugin.ts";
import { type WorldSetup, checkEntity, checkPlugin } from "../../components/world-setup.ts";
import { checkInteger, checkNonNegative, checkObject, refuse } from "../../src/core/checks.ts";
import { type OptionNames, checkNames } from "../../src/core/option-names.ts";
import { IS_DEVELOPMENT } from "../../src/core/warnings.ts";
import { markerIndexOf } from "../markers/marker-index.ts";
import { checkPlaceable } from "../placement/positions.ts";
import type { FollowEvent } from "../runtime/event-log.ts";
import type { PathPlugin } from "../runtime/feature.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import { splineIndexOf } from "../splines/spline-index.ts";
import { trackerMeterOf } from "./tracker-meter.ts";

export interface TrackerOptions {
  /** The track's entity. */
  readonly spline: number;
  /** The laps that it starts with, 0 by default. Give −1 to a car on the grid behind the line. */
  readonly laps?: number;
}

const OPTION_NAMES: OptionNames = { call: "addTracker", names: "spline laps" };
const MOST_LAPS = 2_000_000_000;

const PLUGIN: PathPlugin<{ PathTracker: PathTrackerComponent }> = {
  name: "trackerPlugin",
  order: 3,
  definitions: [PATH_TRACKER],
  features: [trackerMeterOf],
};

/** Give this to `setupSplines` to use `addTracker`, `trackerSystem` and `snapTracker`. */
export const trackerPlugin: SplinePlugin<{ PathTracker: PathTrackerComponent }> = PLUGIN;

/** Measures an entity that moves by itself against a spline, from the nearest point to where it is now. */
export function addTracker(world: World, entity: number, options: TrackerOptions): void {
  const setup = trackerSetup(world);
  checkEntity(world, entity);
  if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
  const spline = splineIndexOf(setup).check(checkObject(options, "options").spline, "spline");
  const { laps = 0 } = options;
  checkInteger(laps, "laps", -MOST_LAPS, MOST_LAPS);
  checkPlaceable(setup.outputs, entity);

  const meter = trackerMeterOf(setup);
  const { store } = meter;
  const { columns } = store;
  store.makeRoom(entity);
  columns.spline[entity] = spline.entity;
  columns.laps[entity] = laps;
  columns.totalDistance[entity] = laps * spline.length;
  columns.distance[entity] = columns.offset[entity] = columns.separation[entity] = 0;
  columns.lastSpline[entity] = columns.lastLength[entity] = 0;
  columns.lastX[entity] = columns.lastY[entity] = columns.lastZ[entity] = 0;
  meter.snap(entity);
  store.add(entity);
}

/**
 * Measures every tracker where it now is. It returns the `"marker"` and `"lap"` events on the way there,
 * which can be read until the next call, timed as if each had moved steadily for `dt` seconds.
 */
export function trackerSystem(world: World, dt: number): Iterable<FollowEvent> {
  checkNonNegative(dt, "dt");
  const setup = trackerSetup(world);
  const meter = trackerMeterOf(setup);
  markerIndexOf(setup).sync();
  meter.log.events.begin();
  for (const entity of meter.store.entities()) meter.measure(entity, dt);
  return meter.log.events.handOut();
}

/** Finds a tracker again after a teleport. It fires nothing, and keeps `totalDistance` as near as it can. */
export function snapTracker(world: World, entity: number): void {
  const meter = trackerMeterOf(trackerSetup(world));
  const isTracker = typeof entity === "number" && meter.store.has(entity);
  if (!isTracker) refuse("entity", entity, "a tracker, from addTracker");
  meter.snap(entity);
}

function trackerSetup(world: World): WorldSetup {
  const setup = loadedSetup(world);
  checkPlugin(setup, trackerPlugin);
  return setup;
}
