import { type World, addComponent } from "bitecs";
import {
  checkChoice,
  checkFinite,
  checkObject,
  checkPositive,
  refuse,
} from "../../src/core/checks.ts";
import { wrap } from "../../src/spline/spline-geometry.ts";
import { type EasingSpec, easingCurve } from "../../src/easing/easing.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import { Flag, FollowMode, STORED_VERSION } from "../../components/layout.ts";
import type { PathRuntime } from "../runtime/path-runtime.ts";
import { DIRECTION, DISTANCE, HEIGHT, OFFSET } from "../placement/pose-writer.ts";
import { Status } from "./follower-index.ts";
import {
  checkPlaceable,
  checkTrack,
  checkVersion,
  makePlaceable,
  synced,
} from "../runtime/sync.ts";
import { TimedCrossing } from "../timed/timed-crossing.ts";
import { clampDistance } from "../splines/event-points.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import { checkEntity } from "../../components/world-setup.ts";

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
  /** The easing of a crossing with a `duration`. The default is `"linear"`. */
  readonly ease?: EasingSpec;
}

const MODES = ["once", "loop", "pingPong"] as const;

/** Puts an entity on a spline, and writes its position at once. On a follower, it starts over. */
export function addFollower(world: World, entity: number, options: FollowerOptions): void {
  const setup = synced(world);
  const { paths } = setup;
  const { PathFollower, SplinePath } = paths.components;
  checkEntity(world, entity);
  const track = checkTrack(setup, checkObject(options, "options").spline, "spline");
  const timing = readTiming(options);
  const mode = readMode(options.mode, track);
  const { speed = timing ? 1 : 0, distance = 0, offset = 0, height = 0 } = options;
  const { direction = 1, seed = paths.followersAdded } = options;
  checkFinite(speed, "speed");
  checkFinite(distance, "distance");
  checkFinite(offset, "offset");
  checkFinite(height, "height");
  if (direction !== 1 && direction !== -1) refuse("direction", direction, "1 or -1");
  if (!Number.isSafeInteger(seed)) refuse("seed", seed, "a whole number");
  checkPlaceable(setup, entity);
  if (paths.trains.wagons.get(entity)) {
    throw new SplineError(`entity ${entity} is a trailer; remove its PathTrailer first.`);
  }

  const start = distanceOn(track, mode, distance);
  paths.makeRoomForRider(entity);
  PathFollower.spline[entity] = PathFollower.lastSpline[entity] = track.entity;
  PathFollower.distance[entity] = PathFollower.lastDistance[entity] = start;
  PathFollower.speed[entity] = speed;
  PathFollower.direction[entity] = direction;
  PathFollower.mode[entity] = mode;
  PathFollower.offset[entity] = offset;
  PathFollower.height[entity] = height;
  PathFollower.random[entity] = seed;
  PathFollower.flags[entity] = timing ? Flag.timed : 0;
  PathFollower.time[entity] = timing?.timeAt(start, track.length) ?? 0;
  if (timing) {
    const { description } = timing.curve;
    PathFollower.stored[entity] = timing.stored;
    PathFollower.ease[entity] = description === undefined ? [] : [description];
    paths.timings.set(entity, timing);
  }
  SplinePath.followersAdded[track.entity] = ++paths.followersAdded;
  paths.moveToSpline(entity, track);
  paths.riders.add(entity);
  makePlaceable(setup, entity);
  placeFollower(paths, entity, track);
  addComponent(world, entity, setup.position);
  addComponent(world, entity, PathFollower);
}

export function checkFollower({ riders }: PathRuntime, entity: number): void {
  if (typeof entity === "number" && riders.status[entity] & Status.follows) return;
  refuse("entity", entity, "a follower, from addFollower");
}

/** A distance that a user gave, brought on to the track. NaN is the start. */
export function distanceOn({ length }: SplineCache, mode: number, distance: number): number {
  if (distance >= 0 && distance <= length) return distance;
  if (mode === FollowMode.loop) return wrap(distance, length);
  return distance < 0 && mode !== FollowMode.pingPong ? distance : clampDistance(distance, length);
}

/** Writes a follower's position from its fields, and remembers its row for the next step. */
export function placeFollower(paths: PathRuntime, entity: number, track: SplineCache): void {
  const { placer, riders, table } = paths;
  const { distance, direction, offset, height, flags } = paths.components.PathFollower;
  const { pose } = placer;
  pose[DISTANCE] = distance[entity];
  pose[DIRECTION] = direction[entity];
  pose[OFFSET] = offset[entity];
  pose[HEIGHT] = height[entity];
  const row = placer.place(entity, track, riders.row[entity]);
  // The kernel knows only of distances, so a follower with more to keep up gets no row.
  const needsCare =
    flags[entity] & (Flag.timed | Flag.arrived) ||
    riders.status[entity] & Status.leads ||
    (flags[entity] & Flag.routed && table.cells[row] === distance[entity]);
  riders.row[entity] = needsCare ? 0 : row;
}

/** The timing of a follower that has `Flag.timed`. An easing that could not be saved loads as linear. */
export function timingOf({ timings, components }: PathRuntime, entity: number): TimedCrossing {
  const known = timings.get(entity);
  const stored = components.PathFollower.stored[entity]!;
  if (known?.stored === stored) return known;
  checkVersion(stored, "follower");
  const [description] = components.PathFollower.ease[entity]!;
  const keeps = known && known.curve.description === description;
  const timing = new TimedCrossing(
    stored,
    keeps ? known.curve : easingCurve(description ?? "linear"),
  );
  timings.set(entity, timing);
  return timing;
}

function readTiming({ duration, ease }: FollowerOptions): TimedCrossing | undefined {
  if (duration === undefined && ease === undefined) return undefined;
  const stored = [STORED_VERSION, checkPositive(duration, "duration")];
  return new TimedCrossing(stored, easingCurve(ease ?? "linear"));
}

function readMode(mode: FollowerOptions["mode"], { spline }: SplineCache): number {
  if (mode === undefined) return spline.isClosed ? FollowMode.loop : FollowMode.once;
  const name = typeof mode === "number" ? (MODES[mode] ?? mode) : mode;
  return FollowMode[checkChoice(name, "mode", MODES)];
}
