import { query, removeEntity } from "bitecs";
import { positionAhead, remainingDistance, startTween } from "bitecs-splines";
import { CREEPS, FLIGHT_TIME, THAW_TIME, TOWERS, type TowerKind } from "./rules.ts";
import type { State } from "./state.ts";

export interface Blast {
  readonly at: { x: number; y: number };
  /** An index into `TOWERS`. */
  readonly kind: number;
}

/** Each tower aims at where its target will be when a shot lands, and fires if it is loaded. */
export function towerSystem(state: State, dt: number): void {
  const { world, Tower, Shot, Position, Facing } = state;
  for (const tower of query(world, [Tower])) {
    const kind = Tower.kind[tower];
    Tower.reload[tower] -= dt;
    const target = chooseTarget(state, tower);
    if (target === undefined) continue;
    const from = state.positionOf(tower);
    const { x, y } = positionAhead(world, target, FLIGHT_TIME);
    Facing.angle[tower] = Math.atan2(y - from.y, x - from.x);
    if (Tower.reload[tower] > 0) continue;

    Tower.reload[tower] = TOWERS[kind].reload;
    const level = Tower.level[tower];
    const shot = state.spawn([Position, from], [Shot, { kind, level, flight: 0 }]);
    startTween(world, { target: shot, to: { x, y, flight: 1 }, duration: FLIGHT_TIME });
  }
}

/** Bursts the shots that have landed. */
export function shotSystem(state: State): Blast[] {
  const { world, Shot, Creep } = state;
  const landed = [...query(world, [Shot])].filter((shot) => Shot.flight[shot] === 1);
  return landed.map((shot) => {
    const [at, kind] = [state.positionOf(shot), Shot.kind[shot]];
    for (const creep of creepsWithin(state, at, TOWERS[kind].blast)) {
      Creep.health[creep] -= TOWERS[kind].damage * Shot.level[shot];
      if (TOWERS[kind].slowsTo < 1) chill(state, creep, TOWERS[kind]);
    }
    removeEntity(world, shot);
    return { at, kind };
  });
}

/** Of the creeps in range, the one with the least way left to the keep, whichever road it is on. */
function chooseTarget(state: State, tower: number): number | undefined {
  const { range } = TOWERS[state.Tower.kind[tower]];
  let target: number | undefined;
  let least = Infinity;
  for (const creep of creepsWithin(state, state.positionOf(tower), range)) {
    const left = remainingDistance(state.world, creep);
    if (left < least) [target, least] = [creep, left];
  }
  return target;
}

function creepsWithin(state: State, centre: Blast["at"], radius: number): number[] {
  const creeps = [...query(state.world, [state.Marching])];
  return creeps.filter((creep) => state.separation(creep, centre) <= radius);
}

/** A second hit takes `speed` over from the first one's tween, so chills never add up. */
function chill({ world, Creep }: State, creep: number, { slowsTo }: TowerKind): void {
  const { pace } = CREEPS[Creep.kind[creep]];
  startTween(world, {
    target: creep,
    from: { speed: pace * slowsTo },
    to: { speed: pace },
    duration: THAW_TIME,
    ease: "easeInQuint",
  });
}
