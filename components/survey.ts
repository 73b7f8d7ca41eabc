/* bitecs has no hook after a load, so the caches are checked against the components before use. */
import { type World, addComponent, entityExists } from "bitecs";
import { refuse } from "../src/core/checks.ts";
import { SplineGeometry } from "../src/spline/spline-geometry.ts";
import { Spline } from "../src/spline/spline.ts";
import { SplineError } from "../src/core/spline-error.ts";
import { Flag, STORED_VERSION } from "./layout.ts";
import { type PositionArrays, checkFits } from "./outputs.ts";
import type { Paths } from "./paths.ts";
import { Status } from "./placement/riders.ts";
import type { Track } from "./tracks/track.ts";
import { type WorldState, stateOf } from "./world-state.ts";

/** The world's state, with anything that was loaded into it taken in. */
export function surveyed(world: World): WorldState {
  const state = stateOf(world);
  if (wasLoaded(state.paths) || state.paths.arrivals.size > 0) survey(state);
  return state;
}

/** A load over live entities adds no component, but it does replace the oldest spline's list. */
export function wasLoaded({ unsurveyed, tracks, components }: Paths): boolean {
  const oldest = tracks.first();
  if (unsurveyed || !oldest) return unsurveyed;
  return oldest.stored !== components.SplinePath.stored[oldest.entity];
}

/** Costs a glance at each spline, marker, link and trailer, and nothing for a settled follower. */
export function survey(state: WorldState): void {
  refreshCaches(state.paths);
  if (state.paths.arrivals.size > 0) equipArrivals(state);
}

/** The part of a survey that leaves the world alone, and so may run inside `removeEntity`. */
export function refreshCaches(paths: Paths): void {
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
  paths.fittings.survey();
  paths.trains.survey();
  paths.unsurveyed = false;
  if (paths.arrivals.size > 0) fileArrivals(paths);
}

/** The track of a spline entity, if it is one. */
export function trackOf(state: WorldState, entity: number): Track | undefined {
  const { tracks, built, components } = state.paths;
  const track = tracks.get(entity);
  if (track && track.stored !== components.SplinePath.stored[entity]) survey(state);
  return track && built[entity];
}

export function checkTrack(state: WorldState, entity: number, name: string): Track {
  return trackOf(state, entity) ?? refuse(name, entity, "an entity with a spline, from addSpline");
}

export function checkVersion(stored: readonly number[], what: string): void {
  if (stored[0] === STORED_VERSION) return;
  throw new SplineError(
    `a loaded ${what} is of version ${stored[0]}, which this release can't read; update bitecs-splines.`,
  );
}

/** Refuses an entity that the user's arrays have no place for. */
export function checkPlaceable(state: WorldState, entity: number): void {
  const { position, angle, quaternion } = state;
  if (!position) {
    throw new SplineError("this world has no position to write to; give one to setupSplines.");
  }
  if (Array.isArray(position) && position[entity]?.z !== undefined && !state.upGiven) {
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
export function makePlaceable({ position, upGiven }: WorldState, entity: number): void {
  if (Array.isArray(position)) position[entity] ??= upGiven ? { x: 0, y: 0, z: 0 } : { x: 0, y: 0 };
}

function loadTrack(paths: Paths, track: Track): void {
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
    paths.arrivals.add(rider);
  }
}

/** A rollback winds the count back, on the splines that are newer than its snapshot too. */
function recountFollowers(paths: Paths, count: number): void {
  const { followersAdded } = paths.components.SplinePath;
  paths.followersAdded = count;
  for (const { entity } of paths.tracks.list) {
    if (followersAdded[entity] > count) followersAdded[entity] = count;
  }
}

/** Riders that a load has taken off a spline that it did not hold, or brought back from being lost. */
function findDisplaced({ riders, trains, arrivals, components }: Paths): void {
  const { order, status, home } = riders;
  const { lastSpline } = components.PathFollower;
  for (let index = 0; index < riders.count; index++) {
    const entity = order[index];
    if (status[entity] & Status.follows && home[entity] !== lastSpline[entity])
      arrivals.add(entity);
  }
  for (const { entity } of trains.wagons.list) {
    if (home[entity] !== components.PathTrailer.spline[entity]) arrivals.add(entity);
  }
}

function fileArrivals(paths: Paths): void {
  const { built, components } = paths;
  const { flags, spline, lastSpline, route, trail } = components.PathFollower;
  for (const entity of paths.arrivals) {
    if (paths.trains.wagons.get(entity)) {
      paths.rehome(entity, built[components.PathTrailer.spline[entity]]);
      continue;
    }
    paths.rehome(entity, built[lastSpline[entity]] ?? built[spline[entity]]);
    paths.riders.enlist(entity);
    if (flags[entity] & Flag.routed) paths.mention(entity, route[entity]);
    if (flags[entity] & Flag.trailed) paths.mention(entity, trail[entity]);
  }
}

function equipArrivals(state: WorldState): void {
  const { world, position, paths } = state;
  const arrivals = [...paths.arrivals];
  for (const entity of arrivals) checkPlaceable(state, entity);
  for (const entity of arrivals) makePlaceable(state, entity);
  // Adding a component runs the user's observers, which may call us or remove entities.
  paths.arrivals.clear();
  for (const entity of arrivals) {
    if (entityExists(world, entity)) addComponent(world, entity, position);
  }
}
