/* bitecs has no hook after a load, so the caches are checked against the components before use. */
import { type World, addComponent, entityExists } from "bitecs";
import { refuse } from "../../src/core/checks.ts";
import { SplineGeometry } from "../../src/spline/spline-geometry.ts";
import { Spline } from "../../src/spline/spline.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import { Flag, STORED_VERSION } from "../../components/layout.ts";
import { type PositionArrays, checkFits } from "../../components/outputs.ts";
import type { PathRuntime } from "./path-runtime.ts";
import { Status } from "../follow/follower-index.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import { type WorldSetup, setupOf } from "../../components/world-setup.ts";

/** The world's setup, with anything that was loaded into it taken in. */
export function synced(world: World): WorldSetup {
  const setup = setupOf(world);
  if (wasLoaded(setup.paths) || setup.paths.pendingLoads.size > 0) sync(setup);
  return setup;
}

/** A load over live entities adds no component, but it does replace the oldest spline's list. */
export function wasLoaded({ unsurveyed, tracks, components }: PathRuntime): boolean {
  const oldest = tracks.first();
  if (unsurveyed || !oldest) return unsurveyed;
  return oldest.stored !== components.SplinePath.stored[oldest.entity];
}

/** Costs a glance at each spline, marker, link and trailer, and nothing for a settled follower. */
export function sync(setup: WorldSetup): void {
  refreshCaches(setup.paths);
  if (setup.paths.pendingLoads.size > 0) equipArrivals(setup);
}

/** The part of a sync that leaves the world alone, and so may run inside `removeEntity`. */
export function refreshCaches(paths: PathRuntime): void {
  const { stored, followersAdded } = paths.components.SplinePath;
  const tracks = paths.tracks.list;
  let loadedCount = -1;
  for (let index = 0; index < tracks.length; index++) {
    const { entity } = tracks[index];
    if (followersAdded[entity] > paths.followersAdded)
      paths.followersAdded = followersAdded[entity];
    if (tracks[index].stored === stored[entity]) continue;
    loadTrack(paths, tracks[index]);
    loadedCount = Math.max(loadedCount, followersAdded[entity]);
  }
  if (loadedCount >= 0) {
    recountFollowers(paths, loadedCount);
    findDisplaced(paths);
  }
  paths.fittings.sync();
  paths.trains.sync();
  paths.unsurveyed = false;
  if (paths.pendingLoads.size > 0) fileArrivals(paths);
}

/** The track of a spline entity, if it is one. */
export function trackOf(setup: WorldSetup, entity: number): SplineCache | undefined {
  const { tracks, built, components } = setup.paths;
  const track = tracks.get(entity);
  if (track && track.stored !== components.SplinePath.stored[entity]) sync(setup);
  return track && built[entity];
}

export function checkTrack(setup: WorldSetup, entity: number, name: string): SplineCache {
  return trackOf(setup, entity) ?? refuse(name, entity, "an entity with a spline, from addSpline");
}

export function checkVersion(stored: readonly number[], what: string): void {
  if (stored[0] === STORED_VERSION) return;
  throw new SplineError(
    `a loaded ${what} is of version ${stored[0]}, which this release can't read; update bitecs-splines.`,
  );
}

/** Refuses an entity that the user's arrays have no place for. */
export function checkPlaceable(setup: WorldSetup, entity: number): void {
  const { position, angle, quaternion } = setup;
  if (!position) {
    throw new SplineError("this world has no position to write to; give one to setupSplines.");
  }
  if (Array.isArray(position) && position[entity]?.z !== undefined && !setup.upGiven) {
    throw new SplineError(`position[${entity}] has a z, so setupSplines must be given up.`);
  }
  const { x, y, z } = position as PositionArrays;
  checkFits(x, "position.x", entity);
  checkFits(y, "position.y", entity);
  checkFits(z, "position.z", entity);
  checkFits(angle, "angle", entity);
  if (!quaternion) return;
  checkFits(quaternion.x, "quaternion.x", entity);
  checkFits(quaternion.y, "quaternion.y", entity);
  checkFits(quaternion.z, "quaternion.z", entity);
  checkFits(quaternion.w, "quaternion.w", entity);
}

/** Gives an entity its object, where positions are objects and it has none. */
export function makePlaceable({ position, upGiven }: WorldSetup, entity: number): void {
  if (Array.isArray(position)) position[entity] ??= upGiven ? { x: 0, y: 0, z: 0 } : { x: 0, y: 0 };
}

function loadTrack(paths: PathRuntime, track: SplineCache): void {
  const { SplinePath } = paths.components;
  const { entity } = track;
  const stored = SplinePath.stored[entity]!;
  checkVersion(stored, "spline");
  const packed = Float64Array.from(stored).slice(1);
  const spline = new Spline(new SplineGeometry(packed, SplinePath.closed[entity] !== 0));
  paths.reshape(track, spline, SplinePath.frame[entity] !== 0);
  SplinePath.points[entity] = packed.slice();
  track.stored = stored;
  // They may have been loaded too, and nothing else would show it.
  for (let rider = track.firstRider; rider; rider = paths.riders.after(rider)) {
    paths.pendingLoads.add(rider);
  }
}

/** A rollback winds the count back, on the splines that are newer than its snapshot too. */
function recountFollowers(paths: PathRuntime, count: number): void {
  const { followersAdded } = paths.components.SplinePath;
  paths.followersAdded = count;
  for (const { entity } of paths.tracks.list) {
    if (followersAdded[entity] > count) followersAdded[entity] = count;
  }
}

/** FollowerIndex that a load has taken off a spline that it did not hold, or brought back from being lost. */
function findDisplaced({ riders, trains, pendingLoads, components }: PathRuntime): void {
  const { order, status, indexedSpline } = riders;
  const { lastSpline } = components.PathFollower;
  for (let index = 0; index < riders.count; index++) {
    const entity = order[index];
    if (status[entity] & Status.follows && indexedSpline[entity] !== lastSpline[entity])
      pendingLoads.add(entity);
  }
  for (const { entity } of trains.wagons.list) {
    if (indexedSpline[entity] !== components.PathTrailer.spline[entity]) pendingLoads.add(entity);
  }
}

function fileArrivals(paths: PathRuntime): void {
  const { built, components } = paths;
  const { flags, spline, lastSpline, route, trail } = components.PathFollower;
  for (const entity of paths.pendingLoads) {
    if (paths.trains.wagons.get(entity)) {
      paths.moveToSpline(entity, built[components.PathTrailer.spline[entity]]);
      continue;
    }
    paths.moveToSpline(entity, built[lastSpline[entity]] ?? built[spline[entity]]);
    paths.riders.add(entity);
    if (flags[entity] & Flag.routed) paths.mention(entity, route[entity]);
    if (flags[entity] & Flag.trailed) paths.mention(entity, trail[entity]);
  }
}

function equipArrivals(setup: WorldSetup): void {
  const { world, position, paths } = setup;
  const pendingLoads = [...paths.pendingLoads];
  for (const entity of pendingLoads) checkPlaceable(setup, entity);
  for (const entity of pendingLoads) makePlaceable(setup, entity);
  // Adding a component runs the user's observers, which may call us or remove entities.
  paths.pendingLoads.clear();
  for (const entity of pendingLoads) {
    if (entityExists(world, entity)) addComponent(world, entity, position);
  }
}
