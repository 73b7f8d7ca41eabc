import { readStored } from "../../components/codec.ts";
import type { ComponentStore } from "../../components/component-store.ts";
import {
  PATH_MARKER,
  PATH_MARKER_CODEC,
  type PathMarkerComponent,
} from "../../components/path-marker.ts";
import { type WorldSetup, perWorld, storeOf } from "../../components/world-setup.ts";
import { EntityGroups, EntityMap } from "../runtime/entity-map.ts";
import { eventLogOf } from "../runtime/event-log.ts";
import type { Feature } from "../runtime/feature.ts";
import { type EventPointIndex, eventPointsOf } from "../splines/event-points.ts";

/** A marker's fields, as they were last read. */
interface MarkerRecord {
  readonly entity: number;
  spline: number;
  distance: number;
  order: number;
}

/** A world's markers, by spline. */
export class MarkerIndex implements Feature {
  readonly store: ComponentStore<PathMarkerComponent>;
  readonly #eventPoints: EventPointIndex;
  readonly #markers = new EntityMap<MarkerRecord>();
  readonly #bySpline = new EntityGroups<MarkerRecord>();
  #nextOrder = 0;

  constructor(setup: WorldSetup) {
    const events = eventLogOf(setup);
    this.store = storeOf(setup, PATH_MARKER);
    this.#eventPoints = eventPointsOf(setup);
    this.#eventPoints.addSource((spline, pointsAt) => {
      const markers = [...this.#bySpline.get(spline)].sort((a, b) => a.order - b.order);
      for (const { entity, distance } of markers) {
        for (const point of pointsAt(distance)) point.markers.push(entity);
      }
    });
    this.store.removed.listen((entity) => {
      const marker = this.#markers.get(entity);
      if (marker) this.#takeOffSpline(marker);
      this.#markers.delete(entity);
      events.dropEventsAt(entity);
    });
  }

  /** Indexes a marker that fires after any others at its place. */
  addLast(entity: number): void {
    this.store.columns.order[entity] = this.#nextOrder;
    this.#read(this.#recordOf(entity));
  }

  load(entity: number): void {
    readStored(PATH_MARKER_CODEC, this.store.columns, entity);
    this.#read(this.#recordOf(entity));
  }

  sync(): void {
    const markers = this.#markers.list;
    for (let index = 0; index < markers.length; index++) this.#read(markers[index]);
  }

  #recordOf(entity: number): MarkerRecord {
    return (
      this.#markers.get(entity) ??
      this.#markers.add(entity, { entity, spline: 0, distance: NaN, order: NaN })
    );
  }

  #read(marker: MarkerRecord): void {
    const { entity } = marker;
    const { columns } = this.store;
    const spline = columns.spline[entity];
    const distance = columns.distance[entity] || 0;
    const order = columns.order[entity] || 0;
    if (spline === marker.spline && distance === marker.distance && order === marker.order) return;
    this.#takeOffSpline(marker);
    marker.spline = spline;
    marker.distance = distance;
    marker.order = order;
    this.#nextOrder = Math.max(this.#nextOrder, order + 1);
    this.#bySpline.add(spline, marker);
    this.#eventPoints.invalidate(spline);
    this.store.idsChanged.emit(entity);
  }

  #takeOffSpline(marker: MarkerRecord): void {
    this.#bySpline.delete(marker.spline, marker);
    this.#eventPoints.invalidate(marker.spline);
  }
}

export const markerIndexOf: (setup: WorldSetup) => MarkerIndex = /* @__PURE__ */ perWorld(
  (setup) => new MarkerIndex(setup),
);
