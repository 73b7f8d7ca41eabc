/*
 * A plate of spikes is a marker that hurts and a zone that slows, on every road that runs over it.
 * These parts are entities with the plate's position, and the first is the plate itself.
 */
import { hasComponent, query, removeEntity } from "bitecs";
import {
  addMarker,
  addZone,
  linksTo,
  spansWithin,
  splineComponents,
  zonePlugin,
} from "bitecs-splines";
import type { PointData } from "pixi.js";
import { SPIKES } from "./rules.ts";
import type { State } from "./state.ts";

export function addSpikes(state: State, { x, y }: PointData): void {
  const { world, Spikes, Position } = state;
  spansWithin(world, { x, y }, SPIKES.reach).forEach((span, index) => {
    const part =
      index === 0
        ? state.spawn([Spikes, SPIKES], [Position, { x, y }])
        : state.spawn([Position, { x, y }]);
    addZone(world, part, { ...span, speedScale: SPIKES.slowsTo });
    // A creep that comes on to this road already on the plate has been hurt on the last one.
    if (span.from === 0 && linksTo(world, span.spline).length > 0) return;
    addMarker(world, part, { spline: span.spline, distance: (span.from + span.to) / 2 });
  });
}

/** Hurts a creep that has met a marker, unless its plate wore out earlier in the same step. */
export function stepOnSpikes(state: State, creep: number, marker: number): void {
  const { world, Creep, Spikes, Position, splines } = state;
  if (!hasComponent(world, marker, splines.PathMarker)) return;
  const { PathZone } = splineComponents(world, zonePlugin);
  // Older saves may have several plates in one place, each with no other part.
  const isOwnPlate = hasComponent(world, marker, Spikes);
  const isHere = (id: number): boolean =>
    Position.x[id] === Position.x[marker] && Position.y[id] === Position.y[marker];
  const plate = isOwnPlate ? marker : query(world, [Spikes]).find(isHere)!;
  Creep.health[creep] -= SPIKES.damage;
  if (--Spikes.charges[plate] > 0) return;
  const parts = [...query(world, [PathZone, Position])].filter(
    (id) => isHere(id) && !hasComponent(world, id, Spikes),
  );
  for (const part of [plate, ...parts]) removeEntity(world, part);
}
