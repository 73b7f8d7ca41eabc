/* What a tap would do. The preview and the tap itself both ask here, so they can't differ. */
import { query } from "bitecs";
import { getSpline, nearestPlace } from "bitecs-splines";
import type { PointData } from "pixi.js";
import { FIELD, type Level, ROAD_WIDTH, YARD, isWithin } from "./level.ts";
import { SPIKES, TOP_LEVEL, TOWERS, TOWER_RADIUS } from "./rules.ts";
import type { State } from "./state.ts";

/** `at` is where it takes effect, and `kind` is an index into `TOWERS`. */
export type Move = { readonly at: PointData } & (
  | { readonly type: "build"; readonly price: number; readonly kind: number }
  | {
      readonly type: "upgrade";
      readonly price: number;
      readonly kind: number;
      readonly tower: number;
    }
  | { readonly type: "spikes"; readonly price: number }
  | { readonly type: "gate" }
  | { readonly type: "refused"; readonly reason: string }
);

/** A finger may miss a tower by a little. */
const UPGRADE_REACH = 1.3 * TOWER_RADIUS;

export function towerMove(state: State, level: Level, kind: number, at: PointData): Move {
  const nearest = nearestWith(state, state.Tower, at);
  if (nearest.gap < UPGRADE_REACH) return upgradeMove(state, nearest.entity);
  if (nearest.gap < 2 * TOWER_RADIUS) return { type: "refused", at, reason: "Too near a tower" };
  if (!isOpenGrass(state, level, at)) return { type: "refused", at, reason: "Build on open grass" };
  return { type: "build", at, kind, price: TOWERS[kind].price };
}

export function spikesMove(state: State, near: PointData): Move {
  const { spline, distance, separation } = nearestPlace(state.world, near)!;
  if (separation > ROAD_WIDTH) return { type: "refused", at: near, reason: "Lay spikes on a road" };
  const at = getSpline(state.world, spline)!.evaluateAtDistance(distance);
  if (nearestWith(state, state.Spikes, at).gap < SPIKES.reach) {
    return { type: "refused", at, reason: "There are spikes here" };
  }
  return { type: "spikes", at, price: SPIKES.price };
}

export function ifAffordable(move: Move, gold: number): Move {
  if (!("price" in move) || move.price <= gold) return move;
  return { type: "refused", at: move.at, reason: `Needs ${move.price} gold` };
}

function upgradeMove(state: State, tower: number): Move {
  const [at, kind] = [state.positionOf(tower), state.Tower.kind[tower]];
  if (state.Tower.level[tower] === TOP_LEVEL)
    return { type: "refused", at, reason: "Fully upgraded" };
  return { type: "upgrade", at, kind, tower, price: TOWERS[kind].price };
}

function isOpenGrass({ world }: State, { approach, homeStretch }: Level, at: PointData): boolean {
  const buildings = [approach.evaluate(0), homeStretch.evaluate(homeStretch.maxParameter)];
  return (
    isWithin(FIELD, at) &&
    buildings.every(({ x, y }) => Math.hypot(x - at.x, y - at.y) > YARD) &&
    nearestPlace(world, at)!.separation > ROAD_WIDTH / 2 + TOWER_RADIUS * 0.7
  );
}

function nearestWith(
  { world, Position }: State,
  component: object,
  at: PointData,
): { entity: number; gap: number } {
  let nearest = { entity: 0, gap: Infinity };
  for (const entity of query(world, [component])) {
    const gap = Math.hypot(Position.x[entity] - at.x, Position.y[entity] - at.y);
    if (gap < nearest.gap) nearest = { entity, gap };
  }
  return nearest;
}
