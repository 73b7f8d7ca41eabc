import { checkInteger, checkObject } from "../src/core/checks.ts";
import { SplineError } from "../src/core/spline-error.ts";
import { type Vec3, type VecLike, vec3 } from "../src/core/vector.ts";
import { type OptionNames, checkNames } from "../src/core/option-names.ts";
import { IS_DEVELOPMENT } from "../src/core/warnings.ts";
import { readUp } from "../src/queries/frames.ts";
import {
  type NumberArray,
  type Outputs,
  type PositionArrays,
  type PositionObjects,
  type QuaternionArrays,
  checkAxes,
  checkNumberArray,
} from "./outputs.ts";
import { type SplinePlugin, readPlugins } from "./plugin.ts";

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
  /** How many entities our arrays hold at first, if that is more than your typed arrays do. */
  capacity?: number;
}

export interface PluginSetupOptions<Plugins extends readonly SplinePlugin[]> extends SetupOptions {
  /** Optional features, in any order. */
  plugins: Plugins;
}

export interface CheckedSetup {
  readonly outputs: Outputs;
  readonly channels: Readonly<Record<string, NumberArray>>;
  readonly plugins: readonly SplinePlugin[];
  /** The length that our columns need, going by the user's typed arrays as they are now. */
  readonly capacity: () => number;
}

const MAX_CAPACITY = 2 ** 26;

const OPTION_NAMES: OptionNames = {
  call: "setupSplines",
  names: "position angle quaternion up channels capacity plugins",
  synonyms: { rotation: "angle" },
};

export function readSetupOptions(options: SetupOptions): CheckedSetup {
  if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
  const { position, angle, quaternion, channels: given = {} } = checkObject(options, "options");
  const least = checkInteger(options.capacity ?? 1024, "capacity", 0, MAX_CAPACITY);
  if (position !== undefined && !Array.isArray(position)) {
    checkAxes(position, "position", position?.z === undefined ? "xy" : "xyz");
  }
  if (angle !== undefined) checkNumberArray(angle, "angle");
  if (quaternion !== undefined) checkAxes(quaternion, "quaternion", "xyzw");
  const channels = { ...checkObject(given, "channels") };
  for (const [name, array] of Object.entries(channels)) checkNumberArray(array, `channels.${name}`);
  const capacity = (): number => {
    const arrays = [(position as PositionArrays)?.x, angle, ...Object.values(channels)];
    const lengths = arrays.map((array) => (ArrayBuffer.isView(array) ? array.length : 0));
    return Math.min(Math.max(least, ...lengths), MAX_CAPACITY);
  };
  return {
    outputs: {
      position,
      angle,
      quaternion,
      up: chooseUp(options),
      upGiven: options.up !== undefined,
    },
    channels,
    plugins: readPlugins((options as { plugins?: unknown }).plugins),
    capacity,
  };
}

function chooseUp({ position, up }: SetupOptions): Vec3 {
  if (up !== undefined) return readUp(up, "up", vec3());
  const sample = Array.isArray(position) ? position.find(Boolean) : position;
  if (sample?.z === undefined) return vec3(0, 0, -1);
  throw new SplineError("position has a z, so up must be given; most 3D games use [0, 1, 0].");
}
