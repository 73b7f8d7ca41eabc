/* Every use of what bitecs does not document. Check this file when bitecs is upgraded. */
import {
  $internal,
  type ComponentData,
  type InternalWorld,
  type Query,
  type QueryTerm,
  type World,
  type WorldContext,
  registerComponent,
  registerQuery,
} from "bitecs";

function contextOf(world: World): WorldContext {
  return (world as InternalWorld)[$internal];
}

/** bitecs's table of components, which `resetWorld` replaces. What is not a world has none. */
export function registryOf(world: World): object | undefined {
  return contextOf(world)?.componentMap;
}

export function hasVersionedIds(world: World): boolean {
  return contextOf(world).entityIndex.versioning;
}

/** Unlike `entityExists`, this is false for the entities of another world with the same index. */
export function belongsTo(world: World, entity: number): boolean {
  return contextOf(world).entityComponents.has(entity);
}

/** The symbol under which the serializers look for a column's type. Importing it would bundle them. */
export function serializerTag(type: "ref" | "str" | "arr" | "f64"): symbol {
  return Symbol.for(`bitecs-${type}`);
}

/** A query with observers, which the user's `removeQuery` can't reach. */
export class PrivateQuery {
  readonly #context: WorldContext;
  readonly #query: Query;

  constructor(
    world: World,
    term: QueryTerm,
    onRemove: (entity: number) => void,
    onAdd?: (entity: number) => void,
  ) {
    // A copy, because `resetWorld` replaces the tables that the query is in.
    this.#context = { ...contextOf(world) };
    // Queries are shared by their terms, and nobody else gives one term twice.
    this.#query = registerQuery(world, [term, term]);
    this.#query.removeObservable.subscribe(onRemove);
    if (onAdd) this.#query.addObservable.subscribe(onAdd);
  }

  /** The live list of its entities, less any whose removal is being observed. */
  entities(): readonly number[] {
    const { toRemove, remove, dense } = this.#query;
    while (toRemove.dense.length > 0) {
      const entity = toRemove.dense[0];
      remove(entity);
      toRemove.remove(entity);
    }
    return dense as number[];
  }

  has(entity: number): boolean {
    return this.#query.has(entity) && !this.#query.toRemove.has(entity);
  }

  dispose(): void {
    dropQuery(this.#context, this.#query);
  }
}

function dropQuery(context: WorldContext, query: Query): void {
  for (const set of [context.queries, context.notQueries, context.dirtyQueries]) set.delete(query);
  for (const each of query.allComponents) context.componentMap.get(each)?.queries.delete(query);
  for (const [hash, other] of context.queriesHashMap) {
    if (other === query) context.queriesHashMap.delete(hash);
  }
}

/** By registry, the components that were disposed of, each with a function that empties it. */
const retired: WeakMap<object, Map<ComponentData, () => void>> = /* @__PURE__ */ new WeakMap();

/** Registers a component, in the bit of a retired one if there is one to spare. */
export function register(world: World, component: object): void {
  const context = contextOf(world);
  const spares = retired.get(context.componentMap);
  const spare = [...(spares ?? [])].find(([data, empty]) => unregister(context, data, empty))?.[0];
  const { bitflag, entityMasks } = context;
  const generations = entityMasks.length;
  const data = registerComponent(world, component);
  if (!spare) return;
  spares!.delete(spare);
  data.generationId = spare.generationId;
  data.bitflag = spare.bitflag;
  context.bitflag = bitflag;
  entityMasks.length = generations;
}

/**
 * bitecs keeps every component for good. This drops one now if no entity has it, and otherwise at
 * a later `register`, so that setting a world up again and again leaves nothing behind.
 */
export function retire(world: World, component: object, empty: () => void): void {
  const context = contextOf(world);
  const data = context?.componentMap.get(component);
  if (!data) return;
  const spares = retired.get(context.componentMap) ?? new Map<ComponentData, () => void>();
  retired.set(context.componentMap, spares.set(data, empty));
  unregister(context, data, empty);
}

/** Returns whether the component's bit is free. */
function unregister(context: WorldContext, data: ComponentData, empty: () => void): boolean {
  const { ref, generationId, bitflag, queries } = data;
  if (context.entityMasks[generationId].some((mask) => mask & bitflag)) return false;
  empty();
  // A query that requires it can never match again, but one with `Not` or `Or` can.
  for (const query of queries) if (query.masks[generationId] & bitflag) dropQuery(context, query);
  if (queries.size === 0 && context.componentMap.get(ref) === data)
    context.componentMap.delete(ref);
  return queries.size === 0;
}
