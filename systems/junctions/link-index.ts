import { readStored } from "../../components/codec.ts";
import type { ComponentStore } from "../../components/component-store.ts";
import { PATH_LINK, PATH_LINK_CODEC, type PathLinkComponent } from "../../components/path-link.ts";
import { type WorldSetup, perWorld, storeOf } from "../../components/world-setup.ts";
import { EntityGroups, EntityMap } from "../runtime/entity-map.ts";
import type { Feature } from "../runtime/feature.ts";
import { type EventPointIndex, type Link, eventPointsOf } from "../splines/event-points.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import { type SplineIndex, splineIndexOf } from "../splines/spline-index.ts";

/** A link's fields, as they were last read. It is in use only while both its splines exist. */
interface LinkRecord {
  readonly entity: number;
  from: SplineCache | undefined;
  to: SplineCache | undefined;
  fromDistance: number;
  toDistance: number;
  order: number;
}

/** A world's links, by the splines that they leave and join. Weights are never cached. */
export class LinkIndex implements Feature {
  readonly store: ComponentStore<PathLinkComponent>;
  readonly #columns: PathLinkComponent;
  readonly #splines: SplineIndex;
  readonly #eventPoints: EventPointIndex;
  readonly #links = new EntityMap<LinkRecord>();
  readonly #leaving = new EntityGroups<LinkRecord>();
  readonly #joining = new EntityGroups<LinkRecord>();
  #nextOrder = 0;

  constructor(setup: WorldSetup) {
    this.store = storeOf(setup, PATH_LINK);
    this.#columns = this.store.columns;
    this.#splines = splineIndexOf(setup);
    this.#eventPoints = eventPointsOf(setup);
    this.#eventPoints.addSource((spline, pointsAt) => {
      for (const link of [...this.#leaving.get(spline)].sort((a, b) => a.order - b.order)) {
        for (const point of pointsAt(link.fromDistance)) point.links.push(link as Link);
      }
    });
    this.store.removed.listen((entity) => {
      const link = this.#links.get(entity);
      if (link) this.#disconnect(link);
      this.#links.delete(entity);
    });
    // Its links have lost their component by now, but for any that a user has pointed elsewhere.
    this.#splines.removed.listen(({ entity }) => {
      for (const link of [...this.#leaving.get(entity), ...this.#joining.get(entity)])
        this.#read(link);
    });
  }

  leaving(spline: SplineCache): ReadonlySet<Link> {
    return this.#leaving.get(spline.entity) as ReadonlySet<Link>;
  }

  isOpen(link: Link): boolean {
    return this.#columns.weight[link.entity] > 0;
  }

  /** Indexes a link that comes after any others at its place. */
  addLast(entity: number): void {
    this.#columns.order[entity] = this.#nextOrder;
    this.#read(this.#recordOf(entity));
  }

  load(entity: number): void {
    readStored(PATH_LINK_CODEC, this.#columns, entity);
    this.#read(this.#recordOf(entity));
  }

  sync(): void {
    const links = this.#links.list;
    for (let index = 0; index < links.length; index++) this.#read(links[index]);
  }

  #recordOf(entity: number): LinkRecord {
    return (
      this.#links.get(entity) ??
      this.#links.add(entity, {
        entity,
        from: undefined,
        to: undefined,
        fromDistance: NaN,
        toDistance: NaN,
        order: NaN,
      })
    );
  }

  #read(link: LinkRecord): void {
    const { entity } = link;
    const columns = this.#columns;
    const from = this.#splines.get(columns.from[entity]);
    const to = this.#splines.get(columns.to[entity]);
    const fromDistance = columns.fromDistance[entity] || 0;
    const toDistance = columns.toDistance[entity] || 0;
    const order = columns.order[entity] || 0;
    const sameStart = from === link.from && fromDistance === link.fromDistance;
    if (sameStart && to === link.to && toDistance === link.toDistance && order === link.order)
      return;
    this.#disconnect(link);
    Object.assign(link, { from, to, fromDistance, toDistance, order });
    this.#nextOrder = Math.max(this.#nextOrder, order + 1);
    this.store.idsChanged.emit(entity);
    if (!from || !to) return;
    this.#leaving.add(from.entity, link);
    this.#joining.add(to.entity, link);
    this.#eventPoints.invalidate(from.entity);
  }

  #disconnect(link: LinkRecord): void {
    const { from, to } = link;
    if (!from || !to) return;
    this.#leaving.delete(from.entity, link);
    this.#joining.delete(to.entity, link);
    this.#eventPoints.invalidate(from.entity);
  }
}

export const linkIndexOf: (setup: WorldSetup) => LinkIndex = /* @__PURE__ */ perWorld(
  (setup) => new LinkIndex(setup),
);
