import { hasComponent, query } from "bitecs";
import {
  type Frame,
  type Span,
  addZone,
  followersIn,
  moveFollower,
  splineComponents,
  zonePlugin,
} from "bitecs-splines";
import { type Level, ROAD_WIDTH } from "./level.ts";
import { BATTERING, GATE_STRENGTH, OPEN_GATE_WEIGHT } from "./rules.ts";
import type { State } from "./state.ts";

/** How near to a shut gate the middle of a creep can come. */
const STANDOFF = 20;

/**
 * One entity is the link to the shortcut and a zone before the gate. Shutting it closes the link,
 * and halts in the zone any creep that is already past the fork.
 */
export class Gate {
  readonly frame: Frame;
  readonly #state: State;
  readonly #entity: number;
  readonly #doorstep: Span;

  constructor(state: State, level: Level, shortcut: number) {
    const { world } = state;
    const distance = gateDistance(level);
    this.frame = level.shortcut.frameAt(level.shortcut.parameterAtDistance(distance), [0, 0, -1]);
    this.#state = state;
    [this.#entity] = query(world, [state.Gate]);
    this.#doorstep = { spline: shortcut, from: Math.max(distance - STANDOFF, 0), to: distance };
    // Older saves have no such zone.
    if (!hasComponent(world, this.#entity, splineComponents(world, zonePlugin).PathZone)) {
      addZone(world, this.#entity, { ...this.#doorstep, speedScale: this.#isShut ? 0 : 1 });
    }
  }

  get strength(): number {
    return this.#state.Gate.strength[this.#entity];
  }

  get status(): "open" | "shut" | "broken" {
    if (this.strength <= 0) return "broken";
    return this.#isShut ? "shut" : "open";
  }

  toggle(): void {
    this.#setShut(this.status === "open");
  }

  mend(): void {
    this.#state.Gate.strength[this.#entity] = GATE_STRENGTH;
  }

  /** Wears a shut gate down, and tells whether that broke it. */
  weaken(damage: number): boolean {
    if (!this.#isShut) return false;
    this.#state.Gate.strength[this.#entity] = Math.max(this.strength - damage, 0);
    if (this.strength > 0) return false;
    this.#setShut(false);
    return true;
  }

  /** Creeps that stand before a shut gate batter it. Tells whether they broke it. */
  endure(dt: number): boolean {
    return this.weaken(followersIn(this.#state.world, this.#doorstep).length * BATTERING * dt);
  }

  /** Knocks a creep back, but not through a shut gate. */
  knockBack(creep: number, push: number): void {
    const { world, splines } = this.#state;
    const { spline, distance } = splines.PathFollower;
    for (let left = push; left > 0; left -= STANDOFF / 2) {
      const beyond = distance[creep] - this.#doorstep.to;
      const isAgainst = spline[creep] === this.#doorstep.spline && beyond > 0 && beyond < STANDOFF;
      if (isAgainst && this.#isShut) return;
      moveFollower(world, creep, -Math.min(left, STANDOFF / 2));
    }
  }

  get #isShut(): boolean {
    return this.#state.splines.PathLink.weight[this.#entity] === 0;
  }

  #setShut(isShut: boolean): void {
    const { PathLink, PathZone } = splineComponents(this.#state.world, zonePlugin);
    PathLink.weight[this.#entity] = isShut ? 0 : OPEN_GATE_WEIGHT;
    PathZone.speedScale[this.#entity] = isShut ? 0 : 1;
  }
}

/** The first place on the shortcut that is clear of the other roads, or else the clearest. */
function gateDistance({ shortcut, ...others }: Level): number {
  let best = { distance: shortcut.length / 2, room: 0 };
  for (
    let distance = 0;
    distance < shortcut.length && best.room <= ROAD_WIDTH * 1.15;
    distance += 5
  ) {
    const spot = shortcut.evaluateAtDistance(distance);
    const room = Math.min(...Object.values(others).map((road) => road.distanceTo(spot)));
    if (room > best.room) best = { distance, room };
  }
  return best.distance;
}
