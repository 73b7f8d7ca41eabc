/** A column that holds entity ids, or lists of them. An id becomes 0 when what it names is removed. */
export interface Reference<Columns> {
  readonly field: string;
  /** The names of the components that it refers to. With none, it refers to any entity. */
  readonly to?: readonly string[];
  /** Whether the entity then loses its own component. */
  readonly required?: boolean;
  /** Whether to look again before a removed id is reused, for writes to an array that was kept. */
  readonly recheckOnReuse?: boolean;
  onCleared?(columns: Columns, entity: number): void;
}

/** All that set-up needs to know of one component. */
export interface ComponentDefinition<Columns> {
  /** Its key in what `setupSplines` returns. */
  readonly name: string;
  /** Whether it is only saved, and not returned by name. */
  readonly hidden?: boolean;
  /**
   * Makes empty columns. bitecs refuses a snapshot whose fields differ, so once a component is
   * released its fields and their order never change. New state goes in its `stored` list.
   */
  createColumns(): Columns;
  /** Plain arrays that it also has, which the serializers don't see. */
  readonly unsavedFields?: readonly string[];
  readonly references?: readonly Reference<Columns>[];
  /** Typed columns that, like the lists, only a serializer fetches from the component. */
  readonly internalFields?: readonly string[];
  /** Called as an entity loses the component, with the entities that still have it. */
  onRemove?(columns: Columns, entity: number, others: readonly number[]): void;
}
