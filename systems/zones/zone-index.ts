import type { ComponentStore } from "../../components/component-store.ts";
import { PATH_ZONE, type PathZoneComponent } from "../../components/path-zone.ts";
import { type WorldSetup, perWorld, storeOf } from "../../components/world-setup.ts";
import { Signal } from "../../src/core/signal.ts";
import { grown } from "../../src/core/typed-arrays.ts";
import type { Feature } from "../runtime/feature.ts";
import { createAttachmentIndex } from "../splines/attachment-index.ts";
import { eventPointIndexOf } from "../splines/event-points.ts";
import { clampDistance } from "../splines/spline-cache.ts";
import { splineIndexOf } from "../splines/spline-index.ts";
import { type Zone, ZoneLayout } from "./zone-layout.ts";

/** A world's zones, and how they lie on each spline. */
export interface ZoneIndex extends Feature {
  readonly store: ComponentStore<PathZoneComponent>;
  /** By spline, if it has zones. It is up to date whenever the spline's event points are. */
  readonly layouts: readonly (ZoneLayout | undefined)[];
  /** Gives a spline on which the zones or their scales may have changed. */
  readonly layoutChanged: Signal<number>;
  zoneOf(entity: number): Zone;
  /** A list that was loaded, or whose zones were added again, may be out of the order of adding. */
  inOrder(zones: readonly Zone[]): readonly Zone[];
  /** Indexes a zone whose other columns have been written. */
  addLast(entity: number): void;
  sync(): void;
}

function createZoneIndex(setup: WorldSetup): ZoneIndex {
  const store = storeOf(setup, PATH_ZONE);
  const { columns } = store;
  const splines = splineIndexOf(setup);
  const eventPoints = eventPointIndexOf(setup);
  const attachments = createAttachmentIndex(setup, store, {
    places: ["spline", "from", "spline", "to"],
    addTo() {},
  });
  const zones = new Map<number, Zone>();
  const layouts: (ZoneLayout | undefined)[] = [];
  const layoutChanged = new Signal<number>();
  /** By zone, its scale as last read. */
  let scales = new Float64Array(0);

  function zoneOf(entity: number): Zone {
    if (!zones.has(entity))
      zones.set(entity, { entity, isRemoved: false, savedOccupants: undefined });
    return zones.get(entity)!;
  }

  function readScales(entities: readonly number[]): void {
    const { spline, speedScale } = columns;
    let changed: Set<number> | undefined;
    if (scales.length < speedScale.length) scales = grown(scales, speedScale.length);
    for (let index = 0; index < entities.length; index++) {
      const entity = entities[index];
      if (Object.is(scales[entity], speedScale[entity])) continue;
      scales[entity] = speedScale[entity];
      (changed ??= new Set()).add(spline[entity]);
    }
    changed?.forEach((id) => {
      if (eventPoints.bySpline[id]) layouts[id]?.readScales(scales);
      layoutChanged.emit(id);
    });
  }

  eventPoints.sources.push((spline, pointsAt) => {
    const { length, shape } = splines.get(spline)!;
    const extents = [...attachments.bySpline.get(spline)]
      .sort((a, b) => a.order - b.order)
      .map(({ entity, fromDistance, toDistance }) => ({
        zone: zoneOf(entity),
        from: clampDistance(fromDistance, length),
        to: clampDistance(toDistance, length),
      }));
    const layout = extents.length > 0 ? new ZoneLayout(extents, length, shape.isClosed) : undefined;
    if (layout || layouts[spline]) layouts[spline] = layout;
    layout?.readScales(scales);
    // Among the markers, an edge is also found for timed followers, at each time that they pass it.
    layout?.edges.forEach((edge, index) => pointsAt(edge)[0].markers.push(~index));
  });
  eventPoints.invalidated.listen((spline) => {
    if (layouts[spline] || attachments.bySpline.get(spline).size > 0) layoutChanged.emit(spline);
  });
  store.removed.listen((entity) => {
    zoneOf(entity).isRemoved = true;
    zones.delete(entity);
  });

  return {
    store,
    layouts,
    layoutChanged,
    zoneOf,
    inOrder(list) {
      const { order } = columns;
      for (let at = 1; at < list.length; at++) {
        if (!list[at].isRemoved && order[list[at - 1].entity] < order[list[at].entity]) continue;
        const live = list.filter(({ isRemoved }) => !isRemoved);
        return live.sort((a, b) => order[a.entity] - order[b.entity]);
      }
      return list;
    },
    addLast(entity) {
      attachments.addLast(entity);
      readScales([entity]);
    },
    load(entity) {
      attachments.load!(entity);
      readScales([entity]);
    },
    sync() {
      attachments.sync();
      if (store.watched.speedScale.fetches > 0) readScales(store.entities());
    },
  };
}

export const zoneIndexOf: (setup: WorldSetup) => ZoneIndex =
  /* @__PURE__ */ perWorld(createZoneIndex);
