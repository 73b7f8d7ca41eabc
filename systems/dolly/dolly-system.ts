import { type World, addComponent, query } from "bitecs";
import { UNKNOWN, aimDolly, onTrack, placeDolly, readPosition } from "./add-dolly.ts";
import { checkPlaceable, synced, trackOf } from "../runtime/sync.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import type { WorldSetup } from "../../components/world-setup.ts";
import { checkNonNegative } from "../../src/core/checks.ts";
import { nearestAround } from "../../src/queries/nearest-around.ts";

/** Moves every dolly toward its goal by `dt` seconds. Call it after whatever moves their targets. */
export function dollySystem(world: World, dt: number): void {
  const setup = synced(world);
  const { Dolly } = setup.components;
  checkNonNegative(dt, "dt");
  // A copy, because giving a loaded dolly its position runs the user's observers.
  const dollies = [...query(world, [Dolly])];
  for (const entity of dollies) checkPlaceable(setup, entity);
  for (const entity of dollies) {
    const track = trackOf(setup, Dolly.spline[entity]);
    if (!track) continue;
    if (Dolly.target[entity] === 0) Dolly.nearest[entity] = UNKNOWN;
    if (Dolly.target[entity] === 0 || follow(setup, entity, track)) glide(setup, entity, track, dt);
    placeDolly(setup, entity, track);
    addComponent(world, entity, setup.position);
  }
}

/** Aims at the target, and returns whether it could. */
function follow(setup: WorldSetup, entity: number, track: SplineCache): boolean {
  const { target, nearest } = setup.components.Dolly;
  const position = readPosition(setup, target[entity]);
  if (!position) return false;
  nearest[entity] =
    nearest[entity] === UNKNOWN
      ? track.spline.nearest(position).distance
      : nearestAround(track.spline.geometry, position, nearest[entity]);
  aimDolly(setup, entity, track);
  return true;
}

function glide({ components }: WorldSetup, entity: number, track: SplineCache, dt: number): void {
  const { goal, distance, damping } = components.Dolly;
  if (Number.isNaN(goal[entity])) return;
  const to = onTrack(track, goal[entity]);
  if (!(damping[entity] > 0)) {
    distance[entity] = to;
    return;
  }
  const from = onTrack(track, distance[entity]);
  const longWay = track.spline.isClosed && Math.abs(to - from) > track.length / 2;
  const way = to - from - (longWay ? Math.sign(to - from) * track.length : 0);
  distance[entity] = from + way * (1 - 0.5 ** (dt / damping[entity]));
}
