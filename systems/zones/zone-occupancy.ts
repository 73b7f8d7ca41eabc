import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { followerIndexOf } from "../follow/follower-index.ts";
import type { Feature } from "../runtime/feature.ts";
import { zoneIndexOf } from "./zone-index.ts";
import { NO_ZONES, type Zone } from "./zone-layout.ts";

/** Who has entered each zone and not yet left. It is written to `PathZone.occupants` only for a serializer. */
export interface ZoneOccupancy extends Feature {
  /** The list may still hold zones that were removed. */
  zonesAround(follower: number): readonly Zone[];
  setZonesAround(follower: number, zones: readonly Zone[]): void;
}

function createZoneOccupancy(setup: WorldSetup): ZoneOccupancy {
  const index = zoneIndexOf(setup);
  const { store } = index;
  const { occupants } = store.columns;
  const followers = followerIndexOf(setup);
  const byFollower: (readonly Zone[])[] = [];
  const loaded = new Set<Zone>();
  /** From a serializer's first fetch until the load is read, the lists are the truth. */
  let mayBeLoaded = true;

  const zonesAround = (follower: number): readonly Zone[] =>
    follower < byFollower.length ? byFollower[follower] : NO_ZONES;

  function set(follower: number, zones: readonly Zone[]): void {
    while (byFollower.length <= follower) byFollower.push(NO_ZONES);
    byFollower[follower] = zones;
  }

  /** An outdated list is dropped, or removing each follower in it would copy it. */
  function outdate(zones: readonly Zone[], unchanged: readonly Zone[]): void {
    for (const zone of zones) {
      if (!zone.savedOccupants || zone.isRemoved || unchanged.includes(zone)) continue;
      zone.savedOccupants = occupants[zone.entity] = undefined;
      store.idsChanged.emit(zone.entity);
    }
  }

  function writeLists(): void {
    const outdated = store.entities().map((entity) => index.zoneOf(entity));
    const lists = new Map(
      outdated.filter((zone) => !zone.savedOccupants).map((zone) => [zone, [] as number[]]),
    );
    for (let follower = 0; lists.size > 0 && follower < byFollower.length; follower++) {
      for (const zone of byFollower[follower]) lists.get(zone)?.push(follower);
    }
    for (const [zone, list] of lists) {
      zone.savedOccupants = occupants[zone.entity] = list;
      store.idsChanged.emit(zone.entity);
    }
  }

  function readLists(): void {
    byFollower.forEach((zones, follower) => {
      if (!zones.some((zone) => loaded.has(zone))) return;
      byFollower[follower] = zones.filter((zone) => !loaded.has(zone));
      followers.forgetPlace(follower);
    });
    for (const zone of loaded) {
      zone.savedOccupants = occupants[zone.entity];
      for (const follower of new Set(zone.savedOccupants)) {
        if (!followers.has(follower)) continue;
        set(follower, [...zonesAround(follower), zone]);
        followers.forgetPlace(follower);
      }
    }
    loaded.clear();
  }

  store.serializing.listen(() => {
    if (!mayBeLoaded) writeLists();
    mayBeLoaded = true;
  });
  followers.store.removed.listen((follower) => {
    if (!mayBeLoaded) outdate(zonesAround(follower), NO_ZONES);
    if (follower < byFollower.length) byFollower[follower] = NO_ZONES;
  });

  return {
    store,
    zonesAround,
    setZonesAround(follower, zones) {
      const before = zonesAround(follower);
      if (zones === before) return;
      outdate(before, zones);
      outdate(zones, before);
      set(follower, zones);
    },
    load(entity) {
      const zone = index.zoneOf(entity);
      if (occupants[entity] !== zone.savedOccupants) loaded.add(zone);
    },
    afterLoad() {
      if (loaded.size > 0) readLists();
      mayBeLoaded = false;
    },
  };
}

export const zoneOccupancyOf: (setup: WorldSetup) => ZoneOccupancy =
  /* @__PURE__ */ perWorld(createZoneOccupancy);
