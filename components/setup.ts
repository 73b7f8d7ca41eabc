import { $internal, type InternalWorld, type World } from "bitecs";
import { checkInteger, checkObject, refuse } from "../src/core/checks.ts";
import { readUp } from "../src/queries/frames.ts";
import { SplineError } from "../src/core/spline-error.ts";
import { vec3, type Vec3, type VecLike } from "../src/core/vector.ts";
import { createPathComponents } from "./layout.ts";
import { watchPaths } from "../systems/runtime/observers.ts";
import {
  checkAxes,
  checkNumberArray,
  type NumberArray,
  type PositionArrays,
  type PositionObjects,
  type QuaternionArrays,
} from "./outputs.ts";
import { PathRuntime } from "../systems/runtime/path-runtime.ts";
import { createTweenComponent, watchTweens } from "./tween.ts";
import {
  registryOf,
  setupOf,
  worldSetups,
  type SplineComponents,
  type WorldSetup,
} from "./world-setup.ts";

export interface SetupOptions {
  /** Your position component. Followers, trailers and dollies are given it and write to it. */
  position?: PositionArrays | PositionObjects;
  /** Receives the heading in the XY plane, in radians within ±π. */
  angle?: NumberArray;
  /** Receives the rotation that takes −Z to the tangent and +Y to the normal. */
  quaternion?: QuaternionArrays;
  /** `[0, 0, -1]` by default, as on a y-down screen. Required when `position` has a `z`. */
  up?: VecLike;
  /** More arrays that entity tweens may write, by name. */
  channels?: Record<string, NumberArray>;
  /** How many entities the arrays hold at first. They grow as needed. */
  capacity?: number;
}

const MAX_CAPACITY = 2 ** 26;

/** Prepares a world for splines, followers and tweens, and returns its components. */
export function setupSplines(world: World, options: SetupOptions = {}): SplineComponents {
  checkWorld(world);
  const { position, angle, quaternion, channels = {} } = checkObject(options, "options");
  const capacity = checkInteger(options.capacity ?? 1024, "capacity", 0, MAX_CAPACITY);
  if (position !== undefined && !Array.isArray(position)) {
    checkAxes(position, "position", position?.z === undefined ? "xy" : "xyz");
  }
  if (angle !== undefined) checkNumberArray(angle, "angle");
  if (quaternion !== undefined) checkAxes(quaternion, "quaternion", "xyzw");
  for (const [name, array] of Object.entries(checkObject(channels, "channels"))) {
    checkNumberArray(array, `channels.${name}`);
  }
  const up = chooseUp(options);
  const upGiven = options.up !== undefined;
  const hasZ = Array.isArray(position) ? upGiven : position?.z !== undefined;

  const stored = { ...createPathComponents(capacity), Tween: createTweenComponent() };
  const disposers: (() => void)[] = [];
  const components: SplineComponents = {
    ...stored,
    saved: Object.values(stored),
    dispose(): void {
      for (const dispose of disposers.splice(0)) dispose();
      if (worldSetups.get(world)?.components === components) worldSetups.delete(world);
    },
  };
  const setup: WorldSetup = {
    world,
    components,
    position,
    angle,
    quaternion,
    up,
    upGiven,
    paths: new PathRuntime(components, { position, angle, quaternion }, up, hasZ),
    channels: { ...channels },
    disposers,
    registry: registryOf(world),
  };
  worldSetups.set(world, setup);
  watchPaths(setup);
  watchTweens(setup);
  return components;
}

/** The components that `setupSplines` returned for this world. */
export function splineComponents(world: World): SplineComponents {
  return setupOf(world).components;
}

function checkWorld(world: World): void {
  if (!registryOf(checkObject(world, "world"))) refuse("world", world, "from bitecs's createWorld");
  if (worldSetups.get(world)?.registry === registryOf(world)) {
    throw new SplineError(
      "this world is already set up; get its components with splineComponents(world).",
    );
  }
  if ((world as InternalWorld)[$internal].entityIndex.versioning) {
    throw new SplineError(
      "this world's ids are versioned, so they can't index arrays; make it without withVersioning.",
    );
  }
}

function chooseUp({ position, up }: SetupOptions): Vec3 {
  if (up !== undefined) return readUp(up, "up", vec3());
  const sample = Array.isArray(position) ? position.find(Boolean) : position;
  if (sample?.z === undefined) return vec3(0, 0, -1);
  throw new SplineError("position has a z, so up must be given; most 3D games use [0, 1, 0].");
}
