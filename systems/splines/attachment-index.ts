import { STATELESS_CODEC, type StoredColumns, readStored } from "../../components/codec.ts";
import type { ComponentStore } from "../../components/component-store.ts";
import type { WatchedColumn } from "../../components/watched-columns.ts";
import type { WorldSetup } from "../../components/world-setup.ts";
import { grown } from "../../src/core/typed-arrays.ts";
import type { Feature } from "../runtime/feature.ts";
import { EntityGroups } from "./entity-groups.ts";
import { type EventPoint, eventPointIndexOf } from "./event-points.ts";
import type { SplineCache } from "./spline-cache.ts";
import { splineIndexOf } from "./spline-index.ts";

/** Something at a place on a spline that leads to another, as last read. Both splines exist. */
export interface Attachment {
  readonly entity: number;
  readonly from: SplineCache;
  readonly to: SplineCache;
  readonly fromDistance: number;
  readonly toDistance: number;
  readonly order: number;
}

interface OrderedColumns extends StoredColumns {
  readonly order: Float64Array;
}

/** How one component's entities become event points. */
export interface AttachmentKind {
  /** The fields of its place, and of the place that it leads to. A marker repeats its own place. */
  readonly places: readonly [from: string, fromDistance: string, to: string, toDistance: string];
  addTo(point: EventPoint, attachment: Attachment): void;
}

/** The entities of one component, such as markers or links, by the spline that they are on. */
export interface AttachmentIndex<Columns extends OrderedColumns> extends Feature {
  readonly store: ComponentStore<Columns>;
  readonly bySpline: EntityGroups<Attachment>;
  /** The same, by the spline that they lead to. */
  readonly byLanding: EntityGroups<Attachment>;
  /** Indexes an entity whose other columns have been written. It comes after any others at its place. */
  addLast(entity: number): void;
  sync(): void;
}

export function createAttachmentIndex<Columns extends OrderedColumns>(
  setup: WorldSetup,
  store: ComponentStore<Columns>,
  kind: AttachmentKind,
): AttachmentIndex<Columns> {
  const splines = splineIndexOf(setup);
  const eventPoints = eventPointIndexOf(setup);
  const places = kind.places.map((field) => store.watched[field]);
  const attachments = new Map<number, Attachment>();
  const bySpline = new EntityGroups<Attachment>();
  const byLanding = new EntityGroups<Attachment>();
  /** By entity, the four numbers of its places as they were last read. */
  let copies = new Float64Array(0);
  let nextOrder = 0;

  function read(entity: number): void {
    const numbers = places.map(({ array }) => (array as Float64Array)[entity] || 0);
    const [, fromDistance, , toDistance] = numbers;
    const [from, to] = [splines.get(numbers[0]), splines.get(numbers[2])];
    const order = store.columns.order[entity] || 0;
    if (4 * entity >= copies.length) copies = grown(copies, 8 * entity);
    // One that names a missing spline is read at every step, since the spline may yet be added.
    copies.set(from && to ? numbers : [NaN], 4 * entity);
    const old = attachments.get(entity);
    const sameStart = old && from === old.from && fromDistance === old.fromDistance;
    if (sameStart && to === old.to && toDistance === old.toDistance && order === old.order) return;
    remove(entity);
    nextOrder = Math.max(nextOrder, order + 1);
    store.idsChanged.emit(entity);
    if (!from || !to) return;
    const each = { entity, from, to, fromDistance, toDistance, order };
    attachments.set(entity, each);
    bySpline.add(from.entity, each);
    byLanding.add(to.entity, each);
    eventPoints.invalidate(from.entity);
  }

  function remove(entity: number): void {
    const each = attachments.get(entity);
    if (!each) return;
    attachments.delete(entity);
    bySpline.delete(each.from.entity, each);
    byLanding.delete(each.to.entity, each);
    eventPoints.invalidate(each.from.entity);
  }

  eventPoints.sources.push((spline, pointsAt) => {
    for (const each of [...bySpline.get(spline)].sort((a, b) => a.order - b.order)) {
      for (const point of pointsAt(each.fromDistance)) kind.addTo(point, each);
    }
  });
  store.removed.listen(remove);
  // Read again those that the user has pointed at another spline, and that so kept their component.
  splines.removed.listen(({ entity }) => {
    for (const each of [...bySpline.get(entity), ...byLanding.get(entity)]) read(each.entity);
  });

  return {
    store,
    bySpline,
    byLanding,
    addLast(entity) {
      store.columns.order[entity] = nextOrder;
      read(entity);
    },
    load(entity) {
      readStored(STATELESS_CODEC, store.columns, entity);
      read(entity);
    },
    /** Only a column that has been fetched can have been written, though at any time since. */
    sync() {
      if (!places.some(wasFetched)) return;
      const entities = store.entities();
      const from = places[0].array as Uint32Array;
      const fromDistance = places[1].array as Float64Array;
      const to = places[2].array as Uint32Array;
      const toDistance = places[3].array as Float64Array;
      for (let index = 0; index < entities.length; index++) {
        const entity = entities[index];
        const at = 4 * entity;
        const sameStart = copies[at] === from[entity] && copies[at + 1] === fromDistance[entity];
        const sameEnd = copies[at + 2] === to[entity] && copies[at + 3] === toDistance[entity];
        if (!sameStart || !sameEnd) read(entity);
      }
    },
  };
}

function wasFetched({ fetches }: WatchedColumn): boolean {
  return fetches > 0;
}
