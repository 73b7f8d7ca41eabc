/*
 * What happens as our components come and go. `onAdd` fires before a load's data, so it only makes
 * room. `onRemove` fires before an id can be reused, so it clears every stored copy of that id.
 */
import { Not, hasComponent, observe, onAdd, onRemove, removeComponent } from "bitecs";
import { clearCell, growColumns } from "../../components/columns.ts";
import { Flag } from "../../components/layout.ts";
import type { PathRuntime } from "./path-runtime.ts";
import { Status } from "../follow/follower-index.ts";
import { refreshCaches, wasLoaded } from "./sync.ts";
import { Link, Marker } from "../junctions/link-index.ts";
import { SplineCache } from "../splines/spline-cache.ts";
import { TrailerNode } from "../trailers/trailer-graph.ts";
import type { WorldSetup } from "../../components/world-setup.ts";

/** A search reads a whole column, so those between two steps are held to under half a step's cost. */
const MAX_STRAY_SEARCHES = 8;

export function watchPaths(setup: WorldSetup): void {
  const { world, paths, disposers } = setup;
  const { SplinePath, PathFollower, PathMarker, PathLink, PathTrailer } = paths.components;
  const { fittings, trains } = paths;

  /** `admit` says whether the entity is new to the caches, which it is not after one of our adds. */
  function watch(
    component: object,
    admit: (entity: number) => unknown,
    dismiss: (entity: number) => void,
  ): void {
    disposers.push(
      observe(world, onAdd(component), (entity) => {
        growColumns(component, entity);
        if (admit(entity)) paths.unsurveyed = true;
      }),
      observe(world, onRemove(component), dismiss),
    );
  }
  const arrive = (entity: number): unknown => {
    paths.makeRoomForRider(entity);
    return paths.pendingLoads.add(entity);
  };

  watch(
    SplinePath,
    (entity) => admitSpline(paths, entity),
    (entity) => dropSpline(setup, entity),
  );
  watch(
    PathFollower,
    (entity) => !(paths.riders.status[entity] & Status.follows) && arrive(entity),
    (entity) => dropFollower(paths, entity),
  );
  watch(
    PathTrailer,
    (entity) =>
      !trains.wagons.get(entity) &&
      trains.wagons.add(entity, new TrailerNode(entity)) &&
      arrive(entity),
    (entity) => dropTrailer(paths, entity),
  );
  watch(
    PathMarker,
    (entity) => !fittings.markers.get(entity) && fittings.markers.add(entity, new Marker(entity)),
    (entity) => dropMarker(paths, entity),
  );
  watch(
    PathLink,
    (entity) => !fittings.links.get(entity) && fittings.links.add(entity, new Link(entity)),
    (entity) => dropLink(paths, entity),
  );
  watchDollies(setup);
}

function admitSpline(paths: PathRuntime, entity: number): boolean {
  const reused = paths.vacatedSplines.delete(entity);
  const loaded = !paths.tracks.get(entity);
  if (loaded) paths.tracks.add(entity, new SplineCache(entity));
  else if (reused && paths.straySearches++ < MAX_STRAY_SEARCHES) loseStrays(paths, entity);
  return loaded;
}

/**
 * A follower that was pointed at a spline since the last step is not yet on its chain, so the
 * spline's removal misses it. A step would find it lost, but not once the id is a spline again.
 */
function loseStrays({ components }: PathRuntime, entity: number): void {
  const { spline, flags } = components.PathFollower;
  for (let stray = spline.indexOf(entity); stray >= 0; stray = spline.indexOf(entity, stray)) {
    spline[stray] = 0;
    flags[stray] |= Flag.lost;
  }
}

function dropSpline({ world, paths }: WorldSetup, entity: number): void {
  const { SplinePath, PathMarker, PathLink } = paths.components;
  // What was loaded and never stepped must be filed before it can be found.
  if (wasLoaded(paths)) refreshCaches(paths);
  const track = paths.tracks.get(entity);
  if (!track) return;
  strandRiders(paths, track);
  paths.forget(track);
  paths.vacatedSplines.add(entity);
  const heir = paths.tracks.first();
  if (heir) SplinePath.followersAdded[heir.entity] = paths.followersAdded;
  for (const column of [SplinePath.points, SplinePath.stored, SplinePath.name]) {
    clearCell(column, entity);
  }

  // Inside removeEntity the entity's other components are going anyway, and must not be touched.
  const dying = hasComponent(world, entity, SplinePath) ? entity : 0;
  for (const { entity: marker } of track.markers) {
    const on = PathMarker.spline[marker] === entity;
    if (on && marker !== dying) removeComponent(world, marker, PathMarker);
  }
  for (const { entity: link } of [...track.exits, ...track.entries]) {
    const on = PathLink.from[link] === entity || PathLink.to[link] === entity;
    if (on && link !== dying) removeComponent(world, link, PathLink);
  }
}

function strandRiders(paths: PathRuntime, track: SplineCache): void {
  const { PathFollower, PathTrailer } = paths.components;
  const { entity } = track;
  while (track.firstRider) {
    const rider = track.firstRider;
    const follows = paths.riders.status[rider] & Status.follows;
    // A follower that was pointed at another spline since the last step is on that one now.
    const moved = follows && PathFollower.spline[rider] !== entity;
    paths.moveToSpline(rider, moved ? paths.built[PathFollower.spline[rider]] : undefined);
    PathFollower.lastSpline[rider] = 0;
    if (!follows) PathTrailer.spline[rider] = 0;
    else if (!moved) {
      PathFollower.spline[rider] = 0;
      PathFollower.flags[rider] |= Flag.lost;
    }
  }
  for (const follower of track.mentionedBy) {
    for (const lists of [PathFollower.route, PathFollower.trail]) {
      const list = lists[follower];
      if (list?.includes(entity)) lists[follower] = list.map((id) => (id === entity ? 0 : id));
    }
  }
}

function dropRider(paths: PathRuntime, entity: number): void {
  if (wasLoaded(paths)) refreshCaches(paths);
  paths.trains.abandon(entity);
  paths.pendingLoads.delete(entity);
  paths.moveToSpline(entity, undefined);
  paths.removedSinceStep.add(entity);
}

function dropFollower(paths: PathRuntime, entity: number): void {
  const { PathFollower } = paths.components;
  dropRider(paths, entity);
  paths.riders.remove(entity);
  paths.timings.delete(entity);
  PathFollower.spline[entity] = PathFollower.lastSpline[entity] = PathFollower.flags[entity] = 0;
  const { route, trail, legs, ease, stored } = PathFollower;
  for (const column of [route, trail, legs, ease, stored]) clearCell(column, entity);
}

function dropTrailer(paths: PathRuntime, entity: number): void {
  const { PathTrailer } = paths.components;
  const { trains } = paths;
  const wagon = trains.wagons.get(entity);
  if (!wagon) return;
  dropRider(paths, entity);
  trains.couple(wagon, 0);
  trains.wagons.delete(entity);
  PathTrailer.leader[entity] = PathTrailer.spline[entity] = PathTrailer.flags[entity] = 0;
}

function dropMarker({ fittings, components, removedSinceStep }: PathRuntime, entity: number): void {
  const marker = fittings.markers.get(entity);
  if (marker) fittings.unfileMarker(marker);
  fittings.markers.delete(entity);
  components.PathMarker.spline[entity] = 0;
  removedSinceStep.add(~entity);
}

function dropLink({ fittings, components }: PathRuntime, entity: number): void {
  const link = fittings.links.get(entity);
  if (link) fittings.unfileLink(link);
  fittings.links.delete(entity);
  components.PathLink.from[entity] = components.PathLink.to[entity] = 0;
}

/** A dolly's target may be any entity. Watching every removal is slow, so it waits for a dolly. */
function watchDollies({ world, paths, disposers }: WorldSetup): void {
  const { Dolly, SplinePath } = paths.components;
  const dollies = new Set<number>();
  let watching = false;
  const loseTarget = (entity: number): void => {
    for (const dolly of dollies) {
      if (Dolly.target[dolly] !== entity) continue;
      Dolly.target[dolly] = 0;
      Dolly.goal[dolly] = Dolly.distance[dolly];
    }
  };
  disposers.push(
    observe(world, onAdd(Dolly), (entity) => {
      growColumns(Dolly, entity);
      dollies.add(entity);
      if (!watching) disposers.push(observe(world, onRemove(Not({})), loseTarget));
      watching = true;
    }),
    observe(world, onRemove(Dolly), (entity) => {
      dollies.delete(entity);
      Dolly.spline[entity] = Dolly.target[entity] = 0;
    }),
    observe(world, onRemove(SplinePath), (entity) => {
      for (const dolly of dollies) if (Dolly.spline[dolly] === entity) Dolly.spline[dolly] = 0;
    }),
  );
}
