import { type World, addComponent } from "bitecs";
import { checkObject, refuse } from "../../src/core/checks.ts";
import { growColumns } from "../../components/columns.ts";
import { checkTrack, synced } from "../runtime/sync.ts";
import { clampDistance } from "../splines/event-points.ts";
import { Marker } from "../junctions/link-index.ts";
import { checkEntity } from "../../components/world-setup.ts";

export interface MarkerOptions {
  /** The spline's entity. */
  readonly spline: number;
  /** Clamps to the spline, so `Infinity` is its end. */
  readonly distance: number;
}

/** Makes an entity a place on a spline. Each follower that arrives there fires a `"marker"` event. */
export function addMarker(world: World, entity: number, options: MarkerOptions): void {
  const setup = synced(world);
  const { fittings, components } = setup.paths;
  const { PathMarker } = components;
  checkEntity(world, entity);
  const track = checkTrack(setup, checkObject(options, "options").spline, "spline");
  const distance = checkDistance(options.distance, "distance");

  growColumns(PathMarker, entity);
  PathMarker.spline[entity] = track.entity;
  PathMarker.distance[entity] = clampDistance(distance, track.length);
  PathMarker.order[entity] = fittings.nextOrder;
  const { markers } = fittings;
  fittings.readMarker(markers.get(entity) ?? markers.add(entity, new Marker(entity)));
  addComponent(world, entity, PathMarker);
}

export function checkDistance(distance: unknown, name: string): number {
  const valid = typeof distance === "number" && !Number.isNaN(distance);
  return valid ? distance : refuse(name, distance, "a number");
}
