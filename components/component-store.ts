import { type World, addComponent } from "bitecs";
import { Signal } from "../src/core/signal.ts";
import { PrivateQuery, register, retire } from "./bitecs-internals.ts";
import type { StoredColumns } from "./codec.ts";
import { growColumns, isIdColumn } from "./columns.ts";
import type { ComponentDefinition } from "./definition.ts";
import { type WatchedColumn, watchColumns } from "./watched-columns.ts";

/** One component in one world: its columns, the entities that have it, and news of both. */
export class ComponentStore<Columns extends StoredColumns = StoredColumns> {
  readonly definition: ComponentDefinition<Columns>;
  /** What users and bitecs hold. */
  readonly component: Columns;
  /** The same arrays, for our own code. A fetch from here is not counted. */
  readonly columns: Columns;

  /** An entity gained the component. */
  readonly added: Signal<number> = new Signal();
  /** It did so by a load or a bare `addComponent`, so its data has yet to arrive. */
  readonly addedFromOutside: Signal<number> = new Signal();
  /** An entity is losing the component. Its ids and lists are cleared afterwards. */
  readonly removed: Signal<number> = new Signal();
  /** A serializer is about to read or write the columns. */
  readonly serializing: Signal = new Signal();
  /** Emit this after writing ids to an entity that already has the component. */
  readonly idsChanged: Signal<number> = new Signal();
  /** One of an entity's ids became 0, because what it named was removed. */
  readonly referenceCleared: Signal<number> = new Signal();

  readonly #world: World;
  readonly #capacity: () => number;
  readonly #watched: Map<string, WatchedColumn>;
  readonly #typedColumn: WatchedColumn | undefined;
  readonly #idColumns: WatchedColumn[];
  readonly #lists: unknown[][];
  readonly #query: PrivateQuery;
  #adding = 0;

  /** `capacity` gives the length that columns take when they first grow. */
  constructor(world: World, definition: ComponentDefinition<Columns>, capacity: () => number) {
    this.#world = world;
    this.#capacity = capacity;
    this.definition = definition;
    this.columns = definition.createColumns();
    [this.component, this.#watched] = watchColumns(this.columns);
    const watched = [...this.#watched.values()];
    this.#typedColumn = watched.find(({ array }) => !Array.isArray(array));
    this.#idColumns = watched.filter(({ array }) => isIdColumn(array));
    this.#lists = Object.values(Object.getOwnPropertyDescriptors(this.columns))
      .map(({ value }): unknown => value)
      .filter((column) => Array.isArray(column));
    for (const [field, column] of this.#watched) {
      const isInternal = Array.isArray(column.array) || definition.internalFields?.includes(field);
      if (isInternal) column.onFetch = () => this.serializing.emit();
    }
    register(world, this.component);
    this.#query = new PrivateQuery(
      world,
      this.component,
      (entity) => this.#onRemove(entity),
      (entity) => this.#onAdd(entity),
    );
  }

  /** The entities that have the component, in no set order. The list is live. */
  entities(): readonly number[] {
    return this.#query.entities();
  }

  has(entity: number): boolean {
    return this.#query.has(entity);
  }

  /** A column, and how often it has been fetched from `component`. */
  watched(field: string): Readonly<WatchedColumn> {
    return this.#watched.get(field)!;
  }

  /** Grows the columns in one go, since a serializer's diff loses track of a column that is replaced. */
  makeRoom(entity: number): void {
    if (!this.#typedColumn || entity < (this.#typedColumn.array as Uint8Array).length) return;
    growColumns(this.columns, Math.max(entity, this.#capacity() - 1));
    for (const [field, column] of this.#watched) {
      column.array = this.columns[field as keyof Columns] as object;
    }
  }

  /** Gives the component to an entity whose columns have been written. */
  add(entity: number): void {
    this.#adding = entity;
    this.idsChanged.emit(entity);
    if (!addComponent(this.#world, entity, this.component)) this.#adding = 0;
  }

  dispose(): void {
    this.#query.dispose();
    for (const value of Object.values(this)) if (value instanceof Signal) value.clear();
    retire(this.#world, this.component, () => {
      for (const list of this.#lists) list.length = 0;
      for (const column of this.#watched.values()) {
        if (!Array.isArray(column.array))
          column.onReplace((column.array as Uint8Array).slice(0, 0));
      }
    });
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
    this.removed.emit(entity);
    this.definition.onRemove?.(this.columns, entity, this.entities());
    for (const { array } of this.#idColumns) (array as Uint32Array)[entity] = 0;
    // Writing past the end of a list column would stretch it.
    for (const list of this.#lists) if (list[entity] !== undefined) list[entity] = undefined;
    this.idsChanged.emit(entity);
  }
}
