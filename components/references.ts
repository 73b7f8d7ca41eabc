/*
 * bitecs reuses an id at once, so a removal must first clear every stored copy of it. This is part
 * of set-up, because a loaded world can be edited before any runtime has attached to it.
 */
import { type World, hasComponent, removeComponent } from "bitecs";
import { IdIndex, IdListIndex, type ReverseIndex } from "../src/core/reverse-index.ts";
import type { StoredColumns } from "./codec.ts";
import type { ComponentStore } from "./component-store.ts";
import type { Reference } from "./definition.ts";
import type { EntityWatch } from "./entity-watch.ts";

export function clearReferencesOnRemoval(
  world: World,
  stores: readonly ComponentStore[],
  anyEntity: EntityWatch,
): void {
  for (const store of stores) {
    for (const reference of store.definition.references ?? []) {
      const column = new ReferenceColumn(world, store, reference);
      if (!reference.to) {
        store.added.listen(() => anyEntity.start());
        anyEntity.removed.listen((id) => column.clear(id, true));
      }
      for (const target of stores) {
        if (!reference.to?.includes(target.definition.name)) continue;
        // Inside `removeEntity`, unlike `removeComponent`, the entity still has the component.
        target.removed.listen((id) => column.clear(id, hasComponent(world, id, target.component)));
        if (reference.recheckOnReuse) target.added.listen((id) => column.recheck(id));
      }
    }
  }
}

/** One column of ids. Its index is built at the first removal that it must hear of. */
class ReferenceColumn {
  readonly #world: World;
  readonly #store: ComponentStore;
  readonly #reference: Reference<StoredColumns>;
  readonly #column: { readonly array: object; readonly fetches: number };
  #index: ReverseIndex<object> | undefined;
  #fetchesIndexed = -1;
  /** The ids that a kept array may still hold. */
  readonly #unchecked = new Set<number>();

  constructor(world: World, store: ComponentStore, reference: Reference<StoredColumns>) {
    this.#world = world;
    this.#store = store;
    this.#reference = reference;
    this.#column = store.watched[reference.field];
  }

  clear(id: number, isEntityRemoved: boolean): void {
    const { fetches } = this.#column;
    if (this.#store.entities().length === 0) return;
    if (fetches !== this.#fetchesIndexed) this.#reindex();
    if (fetches > 0 && this.#reference.recheckOnReuse) this.#unchecked.add(id);
    this.#clearIndexed(id, isEntityRemoved ? id : 0);
  }

  /** Reads the whole column before a removed id is used again, once for all removals so far. */
  recheck(id: number): void {
    if (!this.#unchecked.has(id)) return;
    this.#reindex();
    for (const removed of this.#unchecked) this.#clearIndexed(removed, 0);
    this.#unchecked.clear();
  }

  #reindex(): void {
    const column = this.#column;
    if (!this.#index) {
      const index: ReverseIndex<object> = Array.isArray(column.array)
        ? new IdListIndex()
        : new IdIndex();
      // One list serves every call, since a step signals each link that is crossed.
      const changed = [0];
      this.#store.idsChanged.listen((entity) => {
        changed[0] = entity;
        index.update(column.array, changed);
      });
      this.#index = index;
    }
    this.#index.update(column.array, this.#store.entities());
    this.#fetchesIndexed = column.fetches;
  }

  /** `dying` is an entity that is losing all its components anyway. */
  #clearIndexed(id: number, dying: number): void {
    const store = this.#store;
    const entities = this.#index!.clear(this.#column.array, id);
    for (const entity of entities) {
      this.#reference.onCleared?.(store.columns, entity);
      store.referenceCleared.emit(entity);
    }
    if (!this.#reference.required) return;
    for (const entity of entities) {
      // The user's observers run here, and may remove or reuse the entities that are still to come.
      const isOrphan = store.has(entity) && (this.#column.array as Uint32Array)[entity] === 0;
      if (isOrphan && entity !== dying) removeComponent(this.#world, entity, store.component);
    }
  }
}
