import { Prefab, type World, entityExists, hasComponent } from "bitecs";
import { refuse } from "../src/core/checks.ts";
import type { Signal } from "../src/core/signal.ts";
import { SplineError } from "../src/core/spline-error.ts";
import { belongsTo, registryOf } from "./bitecs-internals.ts";
import type { StoredColumns } from "./codec.ts";
import type { ComponentStore } from "./component-store.ts";
import type { ComponentDefinition } from "./definition.ts";
import type { EntityWatch } from "./entity-watch.ts";
import type { NumberArray, Outputs } from "./outputs.ts";
import type { SplinePlugin } from "./plugin.ts";
import type { SplineComponents } from "./spline-components.ts";

/** What `setupSplines` was given and made. Runtimes take what they need from it as they attach. */
export interface WorldSetup {
  readonly world: World;
  readonly outputs: Outputs;
  readonly channels: Readonly<Record<string, NumberArray>>;
  readonly plugins: readonly SplinePlugin[];
  readonly components: SplineComponents;
  /** By definition, in the order that they are saved. */
  readonly stores: ReadonlyMap<object, ComponentStore>;
  readonly anyEntity: EntityWatch;
  /** What `perWorld` has made, by the function that made it. */
  readonly attached: Map<object, unknown>;
  readonly disposing: Signal;
  /** The world's table of components at set-up. Another one means that it was reset. */
  readonly registry: unknown;
}

export const worldSetups: WeakMap<World, WorldSetup> = /* @__PURE__ */ new WeakMap();

export function setupOf(world: World): WorldSetup {
  const setup = worldSetups.get(world);
  if (!setup) {
    throw new SplineError("this world is not set up; call setupSplines(world, options) first.");
  }
  if (wasReset(setup)) {
    throw new SplineError(
      "this world was reset or deleted, which dropped its observers; call setupSplines again.",
    );
  }
  return setup;
}

export function wasReset({ world, registry }: WorldSetup): boolean {
  return registry !== registryOf(world);
}

/** Whether a set-up has been neither disposed of nor reset. */
export function isInUse(setup: WorldSetup): boolean {
  return worldSetups.get(setup.world) === setup && !wasReset(setup);
}

/** A function that gives a world's one instance of something, which it makes on first use. */
export function perWorld<T>(create: (setup: WorldSetup) => T): (setup: WorldSetup) => T {
  return (setup) => {
    const { attached } = setup;
    return (attached.get(create) ?? attached.set(create, create(setup)).get(create)) as T;
  };
}

export function storeOf<Columns extends StoredColumns>(
  { stores }: WorldSetup,
  definition: ComponentDefinition<Columns>,
): ComponentStore<Columns> {
  return stores.get(definition) as unknown as ComponentStore<Columns>;
}

export function checkPlugin({ plugins }: WorldSetup, plugin: SplinePlugin): void {
  if (plugins.includes(plugin)) return;
  throw new SplineError(`this world lacks ${plugin.name}; add it to plugins in setupSplines.`);
}

export function checkEntity(world: World, entity: unknown, name = "entity"): number {
  const id = entity as number;
  if (!Number.isInteger(id) || !entityExists(world, id) || !belongsTo(world, id)) {
    refuse(name, entity, "a living entity of this world, from addEntity");
  }
  if (hasComponent(world, id, Prefab)) {
    throw new SplineError(`${name} ${id} is a prefab; make this call on each instance of it.`);
  }
  return id;
}
