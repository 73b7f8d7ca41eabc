import { type World, addComponent } from "bitecs";
import { Signal } from "../src/core/signal.ts";
import { PrivateQuery } from "./bitecs-internals.ts";
import type { StoredColumns } from "./codec.ts";
import { growColumns, isIdColumn } from "./columns.ts";
import type { ComponentDefinition } from "./definition.ts";
import { type WatchedColumn, defineWatchedFields } from "./watched-columns.ts";

/** One component in one world: its columns, the entities that have it, and news of both. */
export class ComponentStore<Columns extends StoredColumns = StoredColumns> {
  readonly definition: ComponentDefinition<Columns>;
  /** What users and bitecs hold. */
  readonly component: Columns = {} as Columns;
  /** The same arrays, for our own code. A fetch from here is not counted. */
  readonly columns: Columns;
  /** By field, each column and how often it has been fetched from `component`. */
  readonly watched: Record<string, WatchedColumn> = {};

  /** An entity gained the component. */
  readonly added: Signal<number> = new Signal();
  /** It did so by a load or a bare `addComponent`, so its data has yet to arrive. */
  readonly addedFromOutside: Signal<number> = new Signal();
  /** An entity is losing the component. Its ids and lists are cleared afterwards. */
  readonly removed: Signal<number> = new Signal();
  /** A serializer is about to read or write the columns. */
  readonly serializing: Signal = new Signal();
  /** A column was replaced by another array. */
  readonly replaced: Signal = new Signal();
  /** Emit this after writing ids to an entity that already has the component. */
  readonly idsChanged: Signal<number> = new Signal();
  /** One of an entity's ids became 0, because what it named was removed. */
  readonly referenceCleared: Signal<number> = new Signal();

  readonly #world: World;
  readonly #capacity: () => number;
  readonly #typed: WatchedColumn[] = [];
  readonly #ids: WatchedColumn[] = [];
  readonly #lists: unknown[][] = [];
  readonly #query: PrivateQuery;
  #adding = 0;
  #isDisposed = false;

  /** `capacity` gives the length that columns take when they first grow. */
  constructor(world: World, definition: ComponentDefinition<Columns>, capacity: () => number) {
    const columns = definition.createColumns() as Columns & Record<string, object>;
    this.#world = world;
    this.#capacity = capacity;
    this.definition = definition;
    this.columns = columns;
    for (const [field, array] of Object.entries(columns)) {
      const isList = Array.isArray(array);
      const isInternal = isList || definition.internalFields?.includes(field);
      const column: WatchedColumn = (this.watched[field] = {
        array,
        fetches: 0,
        onFetch: isInternal ? () => this.serializing.emit() : undefined,
        replace: (other) => {
          (columns as Record<string, object>)[field] = column.array = other;
          this.replaced.emit();
        },
      });
      if (isList) this.#lists.push(array);
      else this.#typed.push(column);
      if (isIdColumn(array)) this.#ids.push(column);
    }
    defineWatchedFields(this.component, Object.keys(columns), Object.values(this.watched));
    for (const field of definition.unsavedFields ?? []) {
      const value: unknown[] = [];
      for (const each of [columns, this.component]) Object.defineProperty(each, field, { value });
      this.#lists.push(value);
    }
    this.#query = new PrivateQuery(
      world,
      this.component,
      (entity) => this.#onRemove(entity),
      (entity) => this.#onAdd(entity),
    );
  }

  /** The entities that have the component, in no set order. The list is live. */
  entities(): readonly number[] {
    return this.#query.members();
  }

  has(entity: number): boolean {
    return this.#query.has(entity);
  }

  /** Grows the columns in one go, since a serializer's diff loses track of a column that is replaced. */
  makeRoom(entity: number): void {
    if (!(entity >= (this.#typed[0]?.array as Uint8Array)?.length)) return;
    growColumns(this.columns, Math.max(entity, this.#capacity() - 1));
    for (const [field, array] of Object.entries(this.columns)) this.watched[field].replace(array);
  }

  /** Gives the component to an entity whose columns have been written. */
  add(entity: number): void {
    this.#adding = entity;
    this.idsChanged.emit(entity);
    if (!addComponent(this.#world, entity, this.component)) this.#adding = 0;
  }

  /** The columns stay for as long as any entity has the component. */
  dispose(): void {
    this.#isDisposed = true;
    for (const value of Object.values(this)) if (value instanceof Signal) value.clear();
    if (this.entities().length > 0) return;
    this.#query.dispose();
    for (const list of this.#lists) list.length = 0;
    for (const { array, replace } of this.#typed) replace((array as Uint8Array).slice(0, 0));
  }

  #onAdd(entity: number): void {
    const isOurs = entity === this.#adding;
    this.#adding = 0;
    this.makeRoom(entity);
    this.added.emit(entity);
    if (isOurs) return;
    this.idsChanged.emit(entity);
    this.addedFromOutside.emit(entity);
  }

  #onRemove(entity: number): void {
    if (this.#isDisposed) return this.dispose();
    this.removed.emit(entity);
    this.definition.onRemove?.(this.columns, entity, this.entities());
    for (const { array } of this.#ids) (array as Uint32Array)[entity] = 0;
    // Writing past the end of a list column would stretch it.
    for (const list of this.#lists) if (list[entity]) list[entity] = undefined;
    this.idsChanged.emit(entity);
  }
}
