import type { World } from "bitecs";
import { checkObject, refuse } from "../src/core/checks.ts";
import { Signal } from "../src/core/signal.ts";
import { SplineError } from "../src/core/spline-error.ts";
import { hasVersionedIds, registryOf } from "./bitecs-internals.ts";
import type { StoredColumns } from "./codec.ts";
import { ComponentStore } from "./component-store.ts";
import type { ComponentDefinition } from "./definition.ts";
import { DOLLY } from "./dolly.ts";
import { EntityWatch } from "./entity-watch.ts";
import { PATH_FOLLOWER } from "./path-follower.ts";
import { PATH_LINK } from "./path-link.ts";
import { PATH_MARKER } from "./path-marker.ts";
import { PATH_TRAILER } from "./path-trailer.ts";
import { type ComponentsOf, type SplinePlugin, isPlugin } from "./plugin.ts";
import { clearReferencesOnRemoval } from "./references.ts";
import { type PluginSetupOptions, type SetupOptions, readSetupOptions } from "./setup-options.ts";
import type { SplineComponents } from "./spline-components.ts";
import { SPLINE_PATH } from "./spline-path.ts";
import { TWEEN, clearTweenTargetsOnRemoval } from "./tween.ts";
import { type WorldSetup, checkPlugin, setupOf, storeOf, worldSetups } from "./world-setup.ts";

/** In the order of `saved`, which snapshots depend on. A new component belongs in a plugin. */
const BUILT_IN: readonly ComponentDefinition<StoredColumns>[] = [
  SPLINE_PATH,
  PATH_FOLLOWER,
  PATH_MARKER,
  PATH_LINK,
  PATH_TRAILER,
  DOLLY,
  TWEEN,
];

/** Prepares a world with plugins, and returns their components along with the usual ones. */
export function setupSplines<const Plugins extends readonly SplinePlugin[]>(
  world: World,
  options: PluginSetupOptions<Plugins>,
): SplineComponents & ComponentsOf<Plugins>;
/** Prepares a world for splines, followers and tweens, and returns its components. */
export function setupSplines(world: World, options?: SetupOptions): SplineComponents;
export function setupSplines(world: World, options: SetupOptions = {}): SplineComponents {
  checkWorld(world);
  const { outputs, channels, plugins, capacity } = readSetupOptions(options);
  const stores = new Map(
    definitionsWith(plugins).map((each) => [each, new ComponentStore(world, each, capacity)]),
  );
  const components = {
    saved: [] as object[],
    savedWith: (some) => savedWith(setup, some),
    dispose: () => dispose(setup),
  } as SplineComponents;
  for (const [{ name, hidden }, { component }] of stores) {
    components.saved.push(component);
    if (!hidden) Object.assign(components, { [name]: component });
  }
  const setup: WorldSetup = {
    world,
    outputs,
    channels,
    plugins,
    components,
    stores,
    anyEntity: new EntityWatch(world),
    attached: new Map(),
    disposing: new Signal(),
    registry: registryOf(world),
  };
  // Only followers come in crowds, so the other components stay empty until they are used.
  storeOf(setup, PATH_FOLLOWER).makeRoom(0);
  clearReferencesOnRemoval(world, [...stores.values()], setup.anyEntity);
  clearTweenTargetsOnRemoval(storeOf(setup, TWEEN), setup.anyEntity);
  worldSetups.set(world, setup);
  return components;
}

/** The world's components, with the types of a plugin's. It refuses a plugin that the world lacks. */
export function splineComponents<Components extends object>(
  world: World,
  plugin: SplinePlugin<Components>,
): SplineComponents & Components;
/** The components that `setupSplines` returned for this world. */
export function splineComponents(world: World): SplineComponents;
export function splineComponents(world: World, plugin?: unknown): SplineComponents {
  const setup = setupOf(world);
  // `worlds.map(splineComponents)` passes an index here.
  if (isPlugin(plugin)) checkPlugin(setup, plugin);
  return setup.components;
}

function savedWith(setup: WorldSetup, plugins: readonly SplinePlugin[]): object[] {
  if (!Array.isArray(plugins) || !plugins.every(isPlugin)) {
    refuse("plugins", plugins, "an array of plugins");
  }
  for (const plugin of plugins) checkPlugin(setup, plugin);
  const used = setup.plugins.filter((plugin) => plugins.includes(plugin));
  return definitionsWith(used).map((each) => storeOf(setup, each).component);
}

function definitionsWith(plugins: readonly SplinePlugin[]): ComponentDefinition<StoredColumns>[] {
  return BUILT_IN.concat(...plugins.map((plugin) => plugin.definitions));
}

function dispose(setup: WorldSetup): void {
  const { world, disposing, attached, anyEntity, stores } = setup;
  disposing.emit();
  disposing.clear();
  attached.clear();
  anyEntity.dispose();
  for (const store of [...stores.values()].reverse()) store.dispose();
  if (worldSetups.get(world) === setup) worldSetups.delete(world);
}

function checkWorld(world: World): void {
  if (!registryOf(checkObject(world, "world"))) refuse("world", world, "from bitecs's createWorld");
  if (worldSetups.get(world)?.registry === registryOf(world)) {
    throw new SplineError(
      "this world is already set up; get its components with splineComponents(world).",
    );
  }
  if (hasVersionedIds(world)) {
    throw new SplineError(
      "this world's ids are versioned, so they can't index arrays; make it without withVersioning.",
    );
  }
}
