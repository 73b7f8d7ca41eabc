import { query, removeEntity } from "bitecs";
import {
  followersIn,
  positionAhead,
  remainingDistance,
  spansWithin,
  startTween,
} from "bitecs-splines";
import type { Gate } from "./gate.ts";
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
    const from = state.positionOf(tower);
    // Of the creeps in range, the one with the least way left, whichever road it is on.
    const near = followersIn(world, spansWithin(world, from, TOWERS[kind].range));
    const [target] = near.sort((a, b) => remainingDistance(world, a) - remainingDistance(world, b));
    if (target === undefined) continue;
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
export function shotSystem(state: State, gate: Gate): Blast[] {
  const { world, Shot, Creep } = state;
  const landed = [...query(world, [Shot])].filter((shot) => Shot.flight[shot] === 1);
  return landed.map((shot) => {
    const [at, kind] = [state.positionOf(shot), Shot.kind[shot]];
    for (const creep of followersIn(world, spansWithin(world, at, TOWERS[kind].blast))) {
      Creep.health[creep] -= TOWERS[kind].damage * Shot.level[shot];
      if (TOWERS[kind].slowsTo < 1) chill(state, creep, TOWERS[kind]);
      gate.knockBack(creep, TOWERS[kind].push ?? 0);
    }
    removeEntity(world, shot);
    return { at, kind };
  });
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
