import { type World, addComponent } from "bitecs";
import * as Flag from "../../components/follower-flags.ts";
import { FollowMode, PATH_FOLLOWER_CODEC } from "../../components/path-follower.ts";
import { type WorldSetup, checkEntity } from "../../components/world-setup.ts";
import {
  checkAmount,
  checkChoice,
  checkFinite,
  checkPositive,
  refuse,
  checkObject,
} from "../../src/core/checks.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import { type OptionNames, checkNames } from "../../src/core/option-names.ts";
import { IS_DEVELOPMENT, warnOnce } from "../../src/core/warnings.ts";
import type { EasingSpec } from "../../src/easing/easing.ts";
import { checkPlaceable, ensurePositionObject } from "../placement/positions.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import { userErrorsOf } from "../runtime/user-errors.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import { splineIndexOf } from "../splines/spline-index.ts";
import { type TimedMotion, timeAt, timedEasingOf } from "../timed/timed-motion.ts";
import { timedIndexOf } from "../timed/timed-index.ts";
import { trailerGraphOf } from "../trailers/trailer-graph.ts";
import { extensions } from "./extensions.ts";
import { followerIndexOf } from "./follower-index.ts";
import { followerMoverOf } from "./follower-mover.ts";
import { distanceOn } from "./journey.ts";
import { seedCounterOf } from "./seed-counter.ts";

export interface FollowerOptions {
  /** The spline's entity. */
  readonly spline: number;
  /** Units a second, 0 by default. With a `duration` it is the rate of time, 1 by default. */
  readonly speed?: number;
  /** Where it starts. A `"once"` follower given a negative distance waits at the start until that is made up. */
  readonly distance?: number;
  /** What it does at an end. The default is `"loop"` on a closed spline and `"once"` on an open one. */
  readonly mode?: keyof typeof FollowMode | (typeof FollowMode)[keyof typeof FollowMode];
  /** 1 (the default) faces the end of the spline, and −1 its start. */
  readonly direction?: 1 | -1;
  /** Units to the right of the path. */
  readonly offset?: number;
  /** Units above the path. */
  readonly height?: number;
  /** A whole number that decides its picks at junctions. By default, the count of followers added before it. */
  readonly seed?: number;
  /** Seconds in which to cross the spline, in place of a steady speed. Such a follower takes no links. */
  readonly duration?: number;
  /** The easing of a follower with a `duration`. The default is `"linear"`. */
  readonly ease?: EasingSpec;
}

/** `FollowerOptions`, for a follower that `moveFollower` may knock back past a link. */
export interface FollowerSpec extends FollowerOptions {
  /** How far back it remembers the links that it took. The default is 0. */
  readonly history?: number;
}

const MODES = ["once", "loop", "pingPong"] as const;

const OPTION_NAMES: OptionNames = {
  call: "addFollower",
  names: "spline speed distance mode direction offset height seed duration ease history",
  synonyms: {
    easing: "ease",
    loop: "mode",
    repeat: "mode",
    yoyo: "mode",
    pingPong: "mode",
    progress: "distance",
  },
};

/** With a `history`, the follower remembers its way for `moveFollower`. */
export function addFollower(world: World, entity: number, options: FollowerSpec): void;
/** Puts an entity on a spline, and writes its position at once. On a follower, it starts over. */
export function addFollower(world: World, entity: number, options: FollowerOptions): void;
export function addFollower(world: World, entity: number, options: FollowerSpec): void {
  const setup = loadedSetup(world);
  const seeds = seedCounterOf(setup);
  checkEntity(world, entity);
  if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
  const spline = splineIndexOf(setup).check(checkObject(options, "options").spline, "spline");
  const motion = readTimedMotion(options);
  const mode = readMode(options.mode, spline);
  const { speed = motion ? 1 : 0, distance = 0, offset = 0, height = 0 } = options;
  const { direction = 1, seed = seeds.peek() } = options;
  checkFinite(speed, "speed");
  checkFinite(distance, "distance");
  checkFinite(offset, "offset");
  checkFinite(height, "height");
  if (direction !== 1 && direction !== -1) refuse("direction", direction, "1 or -1");
  if (!Number.isSafeInteger(seed)) refuse("seed", seed, "a whole number");
  const history = readHistory(options);
  checkPlaceable(setup.outputs, entity);
  checkNotTrailer(setup, entity);
  const start = distanceOn(spline, mode, distance);
  const time = motion ? timeAt(motion, start, spline.length) : 0;

  const followers = followerIndexOf(setup);
  const { store, columns } = followers;
  store.makeRoom(entity);
  columns.spline[entity] = columns.lastSpline[entity] = spline.entity;
  columns.distance[entity] = columns.lastDistance[entity] = start;
  columns.speed[entity] = speed;
  columns.direction[entity] = direction;
  columns.mode[entity] = mode;
  columns.offset[entity] = offset;
  columns.height[entity] = height;
  columns.random[entity] = seed;
  columns.flags[entity] = motion ? Flag.timed : 0;
  columns.time[entity] = time;
  columns.stored[entity] &&= undefined;
  if (motion) {
    const { duration, easing } = motion;
    PATH_FOLLOWER_CODEC.write(columns, entity, { duration, ease: easing.curve.description });
    timedIndexOf(setup).set(entity, motion);
  }
  if (history > 0) extensions.keepHistory?.(setup, entity, history);
  seeds.increment(spline.entity);
  followers.add(entity);
  ensurePositionObject(setup.outputs, entity);
  followerMoverOf(setup).place(entity, spline);
  addComponent(world, entity, setup.outputs.position);
  store.add(entity);
  userErrorsOf(setup).throwFirst();
}

export function checkNotTrailer(setup: WorldSetup, entity: number): void {
  if (trailerGraphOf(setup).has(entity)) {
    throw new SplineError(`entity ${entity} is a trailer; remove its PathTrailer first.`);
  }
}

function readTimedMotion({ duration, ease }: FollowerOptions): TimedMotion | undefined {
  if (duration === undefined && ease === undefined) return undefined;
  return { duration: checkPositive(duration, "duration"), easing: timedEasingOf(ease ?? "linear") };
}

function readHistory({ history = 0 }: FollowerSpec): number {
  if (typeof history === "number") return checkAmount(history, "history");
  if (IS_DEVELOPMENT) warnOnce('addFollower ignores a "history" that is not a number.');
  return 0;
}

function readMode(mode: FollowerOptions["mode"], { shape }: SplineCache): number {
  if (mode === undefined) return shape.isClosed ? FollowMode.loop : FollowMode.once;
  const name = typeof mode === "number" ? (MODES[mode] ?? mode) : mode;
  return FollowMode[checkChoice(name, "mode", MODES)];
}
