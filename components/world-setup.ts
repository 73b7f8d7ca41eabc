import { $internal, entityExists, type InternalWorld, type World } from "bitecs";
import { refuse } from "../src/core/checks.ts";
import { SplineError } from "../src/core/spline-error.ts";
import type { Vec3 } from "../src/core/vector.ts";
import type { PathComponents } from "./layout.ts";
import type { NumberArray, PositionArrays, PositionObjects, QuaternionArrays } from "./outputs.ts";
import type { PathRuntime } from "../systems/runtime/path-runtime.ts";
import type { TweenComponent } from "./tween.ts";

/** One world's components. Their arrays are replaced as they grow, so don't keep an array. */
export interface SplineComponents extends PathComponents {
  readonly Tween: TweenComponent;
  /** The components to hand to bitecs's serializers, beside your own. */
  readonly saved: object[];
  /** Stops watching the world and frees the caches. The world may then be set up again. */
  readonly dispose: () => void;
}

/** All that the package knows of one world. */
export interface WorldSetup {
  readonly world: World;
  readonly components: SplineComponents;
  readonly position: PositionArrays | PositionObjects | undefined;
  readonly angle: NumberArray | undefined;
  readonly quaternion: QuaternionArrays | undefined;
  /** A unit vector. */
  readonly up: Vec3;
  /** Whether `up` was given, which a position with a z needs. */
  readonly upGiven: boolean;
  readonly paths: PathRuntime;
  readonly channels: Readonly<Record<string, NumberArray>>;
  /** Run by `dispose`. */
  readonly disposers: (() => void)[];
  /** bitecs's table of components, which `resetWorld` replaces. */
  readonly registry: unknown;
}

export const worldSetups: WeakMap<World, WorldSetup> = /* @__PURE__ */ new WeakMap();

export function registryOf(world: World): unknown {
  return (world as InternalWorld)[$internal]?.componentMap;
}

export function setupOf(world: World): WorldSetup {
  const setup = worldSetups.get(world);
  if (!setup) {
    throw new SplineError("this world is not set up; call setupSplines(world, options) first.");
  }
  if (setup.registry !== registryOf(world)) {
    throw new SplineError(
      "this world was reset or deleted, which dropped its observers; call setupSplines again.",
    );
  }
  return setup;
}

export function checkEntity(world: World, entity: unknown, name = "entity"): number {
  return Number.isInteger(entity) && entityExists(world, entity as number)
    ? (entity as number)
    : refuse(name, entity, "a living entity of this world, from addEntity");
}
