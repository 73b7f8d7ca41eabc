import { loadFailure, readStored } from "../../components/codec.ts";
import type { ComponentStore } from "../../components/component-store.ts";
import { SPLINE_PATH_CODEC } from "../../components/spline-path-codec.ts";
import { SPLINE_PATH, type SplinePathComponent } from "../../components/spline-path.ts";
import { type WorldSetup, perWorld, storeOf } from "../../components/world-setup.ts";
import { refuse } from "../../src/core/checks.ts";
import { Signal } from "../../src/core/signal.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import { SplineGeometry } from "../../src/spline/spline-geometry.ts";
import { Spline } from "../../src/spline/spline.ts";
import type { Feature } from "../runtime/feature.ts";
import { SplineCache } from "./spline-cache.ts";

/** A world's splines. Whatever is worked out from one listens for its changes here. */
export class SplineIndex implements Feature {
  readonly store: ComponentStore<SplinePathComponent>;
  /** A spline was added, edited or loaded. */
  readonly reshaped: Signal<SplineCache> = new Signal();
  readonly removed: Signal<SplineCache> = new Signal();

  #added = 0;
  readonly #byEntity: (SplineCache | undefined)[] = [];
  /** Entities that have the component and no points. `addSpline` may yet give them some. */
  readonly #empty = new Set<number>();

  constructor(store: ComponentStore<SplinePathComponent>) {
    this.store = store;
    store.removed.listen((entity) => {
      const spline = this.#byEntity[entity];
      this.#empty.delete(entity);
      if (!spline) return;
      this.#byEntity[entity] = undefined;
      this.removed.emit(spline);
    });
  }

  get(entity: number): SplineCache | undefined {
    return this.#byEntity[entity];
  }

  /** For an id that a user gave, which may be anything. */
  find(entity: number): SplineCache | undefined {
    return typeof entity === "number" ? this.#byEntity[entity] : undefined;
  }

  /** Refuses an argument, called `name`, that is not a spline entity. */
  check(entity: number, name: string): SplineCache {
    return this.find(entity) ?? refuse(name, entity, "an entity with a spline, from addSpline");
  }

  /** Gives an entity a shape, in the component and in the cache. `points` is the copy that users may edit. */
  set(entity: number, shape: Spline, points: Float64Array = shape.geometry.packed.slice()): void {
    const { columns } = this.store;
    columns.points[entity] = points;
    columns.closed[entity] = shape.isClosed ? 1 : 0;
    SPLINE_PATH_CODEC.write(columns, entity, shape.geometry);
    this.#reshape(entity, shape);
  }

  /** Whether a load has replaced an entity's points since they were last read. */
  wasOverwritten(entity: number): boolean {
    return this.store.columns.stored[entity] !== this.#byEntity[entity]?.stored;
  }

  load(entity: number): void {
    const { columns } = this.store;
    if (!columns.stored[entity]) {
      this.#empty.add(entity);
    } else if (this.wasOverwritten(entity)) {
      const { packed, attributes } = readStored(SPLINE_PATH_CODEC, columns, entity);
      this.#reshape(
        entity,
        new Spline(new SplineGeometry(packed, columns.closed[entity] !== 0, attributes)),
      );
      columns.points[entity] = packed.slice();
    }
  }

  sync(): void {
    if (this.#empty.size === 0) return;
    const cause = "it has no points; call addSpline.";
    throw loadFailure(new SplineError(cause), SPLINE_PATH.name, [...this.#empty][0]);
  }

  #reshape(entity: number, shape: Spline): void {
    const { frame, stored } = this.store.columns;
    const spline = (this.#byEntity[entity] ??= new SplineCache(entity, this.#added++));
    spline.reshape(shape, frame[entity] !== 0);
    spline.stored = stored[entity];
    this.#empty.delete(entity);
    this.reshaped.emit(spline);
  }
}

export const splineIndexOf: (setup: WorldSetup) => SplineIndex = /* @__PURE__ */ perWorld(
  (setup) => new SplineIndex(storeOf(setup, SPLINE_PATH)),
);
