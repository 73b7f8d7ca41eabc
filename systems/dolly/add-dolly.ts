import { type World, addComponent, hasComponent } from "bitecs";
import { checkFinite, checkNonNegative, checkObject, refuse } from "../../src/core/checks.ts";
import { wrap } from "../../src/spline/spline-geometry.ts";
import { type Vec3, isCoordinate, setVec3, vec3 } from "../../src/core/vector.ts";
import { growColumns } from "../../components/columns.ts";
import { DIRECTION, DISTANCE, HEIGHT, OFFSET } from "../placement/pose-writer.ts";
import { checkPlaceable, checkTrack, makePlaceable, synced, trackOf } from "../runtime/sync.ts";
import { clampDistance } from "../splines/event-points.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import { type WorldSetup, checkEntity } from "../../components/world-setup.ts";

export interface DollyOptions {
  /** The track's entity. */
  readonly spline: number;
  /** The entity to keep up with. With none, the dolly heads for `Dolly.goal`. */
  readonly target?: number;
  /** Where it starts. The default is the nearest point to the target, or else 0. */
  readonly distance?: number;
  /** A half-life in seconds. 0, the default, keeps up at once. */
  readonly damping?: number;
  /** How far past the target's nearest point it heads. */
  readonly lookAhead?: number;
  /** Units to the right of the track. */
  readonly offset?: number;
  /** Units above the track. */
  readonly height?: number;
}

/** `Dolly.nearest` when the next search must cover the whole track. */
export const UNKNOWN = -1;

const seen = /* @__PURE__ */ vec3();

/** Makes an entity a camera on a track, and writes its position at once. `dollySystem` moves it. */
export function addDolly(world: World, entity: number, options: DollyOptions): void {
  const setup = synced(world);
  const { Dolly } = setup.components;
  checkEntity(world, entity);
  const track = checkTrack(setup, checkObject(options, "options").spline, "spline");
  const { target = 0, distance, damping = 0, lookAhead = 0, offset = 0, height = 0 } = options;
  if (target !== 0) checkPlaceable(setup, checkEntity(world, target, "target"));
  if (target === entity) refuse("target", target, "another entity than the dolly");
  if (distance !== undefined) checkFinite(distance, "distance");
  checkNonNegative(damping, "damping");
  checkFinite(lookAhead, "lookAhead");
  checkFinite(offset, "offset");
  checkFinite(height, "height");
  checkPlaceable(setup, entity);

  growColumns(Dolly, entity);
  Dolly.spline[entity] = track.entity;
  Dolly.target[entity] = target;
  Dolly.damping[entity] = damping;
  Dolly.lookAhead[entity] = lookAhead;
  Dolly.offset[entity] = offset;
  Dolly.height[entity] = height;
  const nearest = (Dolly.nearest[entity] = nearestOverall(setup, target, track));
  const start = onTrack(track, distance ?? Math.max(nearest, 0));
  Dolly.distance[entity] = start;
  Dolly.goal[entity] = nearest === UNKNOWN ? start : onTrack(track, nearest + lookAhead);
  placeDolly(setup, entity, track);
  addComponent(world, entity, setup.position);
  addComponent(world, entity, Dolly);
}

/** Cuts to the best place on the whole track, as after a respawn. With no target, that is its goal. */
export function snapDolly(world: World, entity: number): void {
  const setup = synced(world);
  const { Dolly } = setup.components;
  if (!hasComponent(world, checkEntity(world, entity), Dolly)) {
    refuse("entity", entity, "a dolly, from addDolly");
  }
  checkPlaceable(setup, entity);
  const track = trackOf(setup, Dolly.spline[entity]);
  if (!track) return;
  const nearest = (Dolly.nearest[entity] = nearestOverall(setup, Dolly.target[entity], track));
  if (nearest !== UNKNOWN) aimDolly(setup, entity, track);
  if (!Number.isNaN(Dolly.goal[entity]))
    Dolly.distance[entity] = onTrack(track, Dolly.goal[entity]);
  placeDolly(setup, entity, track);
}

/** Wraps on a closed track and clamps on an open one. */
export function onTrack({ spline, length }: SplineCache, distance: number): number {
  return spline.isClosed ? wrap(distance, length) : clampDistance(distance, length);
}

/** Where a target is, in a vector that the next call reuses, or `undefined` if it has no sound position. */
export function readPosition({ position }: WorldSetup, target: number): Vec3 | undefined {
  if (target === 0 || !position) return undefined;
  if (Array.isArray(position)) {
    const object = position[target];
    setVec3(seen, object?.x ?? NaN, object?.y ?? NaN, object?.z ?? 0);
  } else {
    setVec3(seen, position.x[target] ?? NaN, position.y[target] ?? NaN, position.z?.[target] ?? 0);
  }
  return isCoordinate(seen.x) && isCoordinate(seen.y) && isCoordinate(seen.z) ? seen : undefined;
}

/** Sets the goal from the target's nearest point. */
export function aimDolly({ components }: WorldSetup, entity: number, track: SplineCache): void {
  const { goal, nearest, lookAhead } = components.Dolly;
  goal[entity] = onTrack(track, nearest[entity] + (lookAhead[entity] || 0));
}

export function placeDolly(setup: WorldSetup, entity: number, track: SplineCache): void {
  const { Dolly } = setup.components;
  const { placer } = setup.paths;
  const { pose } = placer;
  pose[DISTANCE] = Dolly.distance[entity] = onTrack(track, Dolly.distance[entity]);
  pose[DIRECTION] = 1;
  pose[OFFSET] = Dolly.offset[entity];
  pose[HEIGHT] = Dolly.height[entity];
  makePlaceable(setup, entity);
  placer.place(entity, track, 0);
}

function nearestOverall(setup: WorldSetup, target: number, { spline }: SplineCache): number {
  const position = readPosition(setup, target);
  return position ? spline.nearest(position).distance : UNKNOWN;
}
