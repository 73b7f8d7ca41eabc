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
      watchColumn(world, store, reference, stores, anyEntity);
    }
  }
}

/** Keeps one column of ids clear. Its index is built at the first removal that it must hear of. */
function watchColumn(
  world: World,
  store: ComponentStore,
  reference: Reference<StoredColumns>,
  stores: readonly ComponentStore[],
  anyEntity: EntityWatch,
): void {
  const column = store.watched[reference.field];
  const index: ReverseIndex<object> = Array.isArray(column.array)
    ? new IdListIndex()
    : new IdIndex();
  /** The ids that a kept array may still hold. */
  const unchecked = new Set<number>();
  /** One list serves every call, since a step signals each link that is crossed. */
  const changed = [0];
  let fetchesIndexed = -1;

  function onRemoved(id: number, isEntityRemoved: boolean): void {
    if (store.entities().length === 0) return;
    if (column.fetches !== fetchesIndexed) reindex();
    if (column.fetches > 0 && reference.recheckOnReuse) unchecked.add(id);
    clear(id, isEntityRemoved ? id : 0);
  }

  /** Reads the whole column before a removed id is used again, once for all removals so far. */
  function recheck(id: number): void {
    if (!unchecked.has(id)) return;
    reindex();
    for (const removed of unchecked) clear(removed, 0);
    unchecked.clear();
  }

  function reindex(): void {
    if (fetchesIndexed < 0) {
      store.idsChanged.listen((entity) => {
        changed[0] = entity;
        index.update(column.array, changed);
      });
    }
    index.update(column.array, store.entities());
    fetchesIndexed = column.fetches;
  }

  /** `dying` is an entity that is losing all its components anyway. */
  function clear(id: number, dying: number): void {
    const entities = index.clear(column.array, id);
    for (const entity of entities) {
      reference.onCleared?.(store.columns, entity);
      store.referenceCleared.emit(entity);
    }
    if (!reference.required) return;
    for (const entity of entities) {
      // The user's observers run here, and may remove or reuse the entities that are still to come.
      const isOrphan = store.has(entity) && (column.array as Uint32Array)[entity] === 0;
      if (isOrphan && entity !== dying) removeComponent(world, entity, store.component);
    }
  }

  if (!reference.to) {
    store.added.listen(() => anyEntity.start());
    anyEntity.removed.listen((id) => onRemoved(id, true));
  }
  for (const target of stores) {
    if (!reference.to?.includes(target.definition.name)) continue;
    // Inside `removeEntity`, unlike `removeComponent`, the entity still has the component.
    target.removed.listen((id) => onRemoved(id, hasComponent(world, id, target.component)));
    if (reference.recheckOnReuse) target.added.listen(recheck);
  }
}
