import { type Codec, type StoredColumns, readStored } from "../../components/codec.ts";
import type { ComponentStore } from "../../components/component-store.ts";
import type { WorldSetup } from "../../components/world-setup.ts";
import { EntityGroups, EntityMap } from "../runtime/entity-map.ts";
import type { Feature } from "../runtime/feature.ts";
import { type EventPoint, type EventPointIndex, eventPointIndexOf } from "./event-points.ts";
import type { SplineCache } from "./spline-cache.ts";
import { type SplineIndex, splineIndexOf } from "./spline-index.ts";

/** Something that sits at a place on a spline and leads to another, as its columns were last read. */
export interface Attachment {
  readonly entity: number;
  from?: SplineCache;
  to?: SplineCache;
  fromDistance?: number;
  toDistance?: number;
  order?: number;
}

interface OrderedColumns extends StoredColumns {
  readonly order: Float64Array;
}

/** How one component's entities become event points. */
export interface AttachmentKind<Columns> {
  readonly codec: Codec<Columns, unknown>;
  /** The columns of its place, and of the place that it leads to. A marker repeats its own place. */
  placesOf(
    columns: Columns,
  ): [from: Uint32Array, fromDistance: Float64Array, to: Uint32Array, toDistance: Float64Array];
  addTo(point: EventPoint, attachment: Attachment): void;
}

/** The entities of one component, such as markers or links, by the spline that they are on. */
export class AttachmentIndex<Columns extends OrderedColumns> implements Feature {
  readonly store: ComponentStore<Columns>;
  /** Only those whose splines both exist. */
  readonly bySpline: EntityGroups<Attachment> = new EntityGroups();
  readonly #kind: AttachmentKind<Columns>;
  readonly #splines: SplineIndex;
  readonly #eventPoints: EventPointIndex;
  readonly #attachments = new EntityMap<Attachment>();
  readonly #byDestination = new EntityGroups<Attachment>();
  #nextOrder = 0;

  constructor(setup: WorldSetup, store: ComponentStore<Columns>, kind: AttachmentKind<Columns>) {
    this.store = store;
    this.#kind = kind;
    this.#splines = splineIndexOf(setup);
    this.#eventPoints = eventPointIndexOf(setup);
    this.#eventPoints.addSource((spline, pointsAt) => {
      for (const each of [...this.bySpline.get(spline)].sort((a, b) => a.order! - b.order!)) {
        for (const point of pointsAt(each.fromDistance!)) kind.addTo(point, each);
      }
    });
    store.removed.listen((entity) => {
      this.#unlist(this.#attachments.get(entity) ?? { entity });
      this.#attachments.delete(entity);
    });
    // Read again those that the user has pointed at another spline, and that so kept their component.
    this.#splines.removed.listen(({ entity }) => {
      this.#read([...this.bySpline.get(entity), ...this.#byDestination.get(entity)]);
    });
  }

  /** Indexes an entity whose other columns have been written. It comes after any others at its place. */
  addLast(entity: number): void {
    this.store.columns.order[entity] = this.#nextOrder;
    this.load(entity);
  }

  load(entity: number): void {
    readStored(this.#kind.codec, this.store.columns, entity);
    this.#read([this.#attachments.get(entity) ?? this.#attachments.add(entity, { entity })]);
  }

  sync(): void {
    this.#read(this.#attachments.list);
  }

  #read(attachments: readonly Attachment[]): void {
    const { columns } = this.store;
    const [froms, fromDistances, tos, toDistances] = this.#kind.placesOf(columns);
    for (let index = 0; index < attachments.length; index++) {
      const each = attachments[index];
      const { entity } = each;
      const from = this.#splines.get(froms[entity]);
      const to = this.#splines.get(tos[entity]);
      const fromDistance = fromDistances[entity] || 0;
      const toDistance = toDistances[entity] || 0;
      const order = columns.order[entity] || 0;
      const sameStart = from === each.from && fromDistance === each.fromDistance;
      if (sameStart && to === each.to && toDistance === each.toDistance && order === each.order)
        continue;
      this.#unlist(each);
      Object.assign(each, { from, to, fromDistance, toDistance, order });
      this.#nextOrder = Math.max(this.#nextOrder, order + 1);
      this.store.idsChanged.emit(entity);
      if (!from || !to) continue;
      this.bySpline.add(from.entity, each);
      this.#byDestination.add(to.entity, each);
      this.#eventPoints.invalidate(from.entity);
    }
  }

  #unlist(attachment: Attachment): void {
    const { from, to } = attachment;
    if (!from || !to) return;
    this.bySpline.delete(from.entity, attachment);
    this.#byDestination.delete(to.entity, attachment);
    this.#eventPoints.invalidate(from.entity);
  }
}
