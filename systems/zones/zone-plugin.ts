import type { World } from "bitecs";
import { PATH_ZONE, type PathZoneComponent } from "../../components/path-zone.ts";
import type { SplinePlugin } from "../../components/plugin.ts";
import { type WorldSetup, checkEntity, checkPlugin } from "../../components/world-setup.ts";
import { checkAmount, checkNonNegative, checkObject } from "../../src/core/checks.ts";
import { type OptionNames, checkNames } from "../../src/core/option-names.ts";
import { IS_DEVELOPMENT } from "../../src/core/warnings.ts";
import { journeyLayersOf } from "../extended/journey-layers.ts";
import { checkSpan } from "../queries/places.ts";
import type { Feature, PathPlugin } from "../runtime/feature.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import { zoneIndexOf } from "./zone-index.ts";
import { ZONE_LAYER } from "./zone-journey.ts";
import { type ZoneEvent, zoneLogOf } from "./zone-log.ts";
import { zoneOccupancyOf } from "./zone-occupancy.ts";
import { zoneSpeedsOf } from "./zone-speeds.ts";

export interface ZoneOptions {
  /** The spline's entity. */
  readonly spline: number;
  /** Where it starts, 0 by default. On a closed spline, one that is past `to` crosses the seam. */
  readonly from?: number;
  /** Where it ends. The default, `Infinity`, is the end of the spline. */
  readonly to?: number;
  /** What a follower's speed is multiplied by inside it: 0 or more, and 1 by default. */
  readonly speedScale?: number;
  /** The most that a driver does inside it, `Infinity` by default. Other followers ignore it. */
  readonly speedLimit?: number;
}

const OPTION_NAMES: OptionNames = {
  call: "addZone",
  names: "spline from to speedScale speedLimit",
  synonyms: { scale: "speedScale", speed: "speedScale", start: "from", end: "to" },
};

function zoneJourneysOf(setup: WorldSetup): Feature {
  journeyLayersOf(setup).extend(ZONE_LAYER);
  return {};
}

const PLUGIN: PathPlugin<{ PathZone: PathZoneComponent }> = {
  name: "zonePlugin",
  order: 1,
  definitions: [PATH_ZONE],
  features: [zoneIndexOf, zoneOccupancyOf, zoneLogOf, zoneSpeedsOf, zoneJourneysOf],
};

/** Give this to `setupSplines` to use `addZone` and `zoneEvents`. */
export const zonePlugin: SplinePlugin<{ PathZone: PathZoneComponent }> = PLUGIN;

/** Makes an entity a stretch of a spline that scales followers' speeds, and reports who enters and leaves. */
export function addZone(world: World, entity: number, options: ZoneOptions): void {
  const setup = loadedSetup(world);
  checkPlugin(setup, zonePlugin);
  checkEntity(world, entity);
  if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
  const { spline, from = 0, to = Infinity } = checkObject(options, "options");
  const { speedScale = 1, speedLimit = Infinity } = options;
  checkSpan(setup, { spline, from, to }, "");
  checkNonNegative(speedScale, "speedScale");
  checkAmount(speedLimit, "speedLimit");

  const zones = zoneIndexOf(setup);
  const { store } = zones;
  store.makeRoom(entity);
  store.columns.spline[entity] = spline;
  store.columns.from[entity] = Math.max(from, 0);
  store.columns.to[entity] = Math.max(to, 0);
  store.columns.speedScale[entity] = speedScale;
  store.columns.speedLimit[entity] = speedLimit;
  zones.addLast(entity);
  store.add(entity);
}

/** Who entered and left zones in the last `followSystem` step, with one follower's events in order. */
export function zoneEvents(world: World): Iterable<ZoneEvent> {
  const setup = loadedSetup(world);
  checkPlugin(setup, zonePlugin);
  return zoneLogOf(setup);
}
