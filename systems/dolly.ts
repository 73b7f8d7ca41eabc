import { type World, addComponent, query } from "bitecs";
import { UNKNOWN, aimDolly, onTrack, placeDolly, sight } from "../components/dolly.ts";
import { checkPlaceable, surveyed, trackOf } from "../components/survey.ts";
import type { Track } from "../components/tracks/track.ts";
import type { WorldState } from "../components/world-state.ts";
import { checkNonNegative } from "../src/core/checks.ts";
import { nearestAround } from "../src/queries/nearest-around.ts";

/** Moves every dolly toward its goal by `dt` seconds. Call it after whatever moves their targets. */
export function dollySystem(world: World, dt: number): void {
  const state = surveyed(world);
  const { Dolly } = state.components;
  checkNonNegative(dt, "dt");
  // A copy, because giving a loaded dolly its position runs the user's observers.
  const dollies = [...query(world, [Dolly])];
  for (const entity of dollies) checkPlaceable(state, entity);
  for (const entity of dollies) {
    const track = trackOf(state, Dolly.spline[entity]);
    if (!track) continue;
    if (Dolly.target[entity] === 0) Dolly.nearest[entity] = UNKNOWN;
    if (Dolly.target[entity] === 0 || follow(state, entity, track)) glide(state, entity, track, dt);
    placeDolly(state, entity, track);
    addComponent(world, entity, state.position);
  }
}

/** Aims at the target, and returns whether it could. */
function follow(state: WorldState, entity: number, track: Track): boolean {
  const { target, nearest } = state.components.Dolly;
  const position = sight(state, target[entity]);
  if (!position) return false;
  nearest[entity] =
    nearest[entity] === UNKNOWN
      ? track.spline.nearest(position).distance
      : nearestAround(track.spline.geometry, position, nearest[entity]);
  aimDolly(state, entity, track);
  return true;
}

function glide({ components }: WorldState, entity: number, track: Track, dt: number): void {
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
