import { query, removeEntity } from "bitecs";
import {
  type FollowEvent,
  addFollower,
  copyFollower,
  findSpline,
  followSystem,
  getSpline,
  tweenSystem,
} from "bitecs-splines";
import type { PointData } from "pixi.js";
import { type Blast, shotSystem, towerSystem } from "./combat.ts";
import { Gate } from "./gate.ts";
import { type Level, ROADS, type Road } from "./level.ts";
import { type Move, ifAffordable, spikesMove, towerMove } from "./moves.ts";
import { CREEPS, LAST_WAVE, TOWERS, WAVE_BONUS, toughness, waveKinds } from "./rules.ts";
import { addSpikes, stepOnSpikes } from "./spikes.ts";
import type { State } from "./state.ts";

/** Every step is this long, so a saved game plays out the same at any frame rate. */
export const STEP: number = 1 / 60;

/** Seconds between the creeps of a wave. */
const MARCHING_GAP = 0.7;
/** How near to the gate a tap must come. */
const GATE_REACH = 40;

/** How a game tells the player what happens. */
export interface Reporter {
  say(text: string, at: PointData): void;
  blast(blast: Blast): void;
}

/** The rules, and the moves that a player can make. It keeps nothing that `state` does not. */
export class Game {
  readonly state: State;
  readonly level: Level;
  readonly #reporter: Reporter;
  readonly #player: number;
  readonly #gate: Gate;

  constructor(state: State, reporter: Reporter) {
    const { world } = state;
    this.state = state;
    this.#reporter = reporter;
    [this.#player] = query(world, [state.Player]);
    const roads = ROADS.map((name) => [name, getSpline(world, this.#road(name))]);
    this.level = Object.fromEntries(roads) as Level;
    this.#gate = new Gate(state, this.level, this.#road("shortcut"));
  }

  get gold(): number {
    return this.state.Player.gold[this.#player];
  }

  get lives(): number {
    return this.state.Player.lives[this.#player];
  }

  get wave(): number {
    return this.state.Player.wave[this.#player];
  }

  get creepCount(): number {
    return query(this.state.world, [this.state.Creep]).length;
  }

  get phase(): "building" | "fighting" | "won" | "lost" {
    if (this.lives <= 0) return "lost";
    if (this.creepCount > 0) return "fighting";
    return this.wave === LAST_WAVE ? "won" : "building";
  }

  get gateStrength(): number {
    return this.#gate.strength;
  }

  get gate(): Gate["status"] {
    return this.#gate.status;
  }

  get gateFrame(): Gate["frame"] {
    return this.#gate.frame;
  }

  toggleGate(): void {
    this.#gate.toggle();
  }

  /** The whole wave is added at once. Each creep waits out its negative distance in the cave. */
  sendWave(): void {
    if (this.phase !== "building") return;
    const wave = ++this.state.Player.wave[this.#player];
    waveKinds(wave).forEach((kind, place) => {
      const { pace } = CREEPS[kind];
      addFollower(this.state.world, this.#newCreep(kind), {
        spline: this.#road("approach"),
        speed: pace,
        distance: -(place + 1) * MARCHING_GAP * pace,
        offset: ((place % 3) - 1) * 7,
        history: Infinity,
      });
    });
  }

  /** What a tap would do. `tool` is an index into `TOWERS`, or one past them for spikes. */
  moveAt(tool: number, at: PointData): Move {
    const { position } = this.gateFrame;
    if (Math.hypot(at.x - position.x, at.y - position.y) < GATE_REACH) {
      if (this.gate !== "broken") return { type: "gate", at: position };
      return { type: "refused", at: position, reason: "It is mended after the wave" };
    }
    const { state, level, gold } = this;
    return ifAffordable(
      tool < TOWERS.length ? towerMove(state, level, tool, at) : spikesMove(state, at),
      gold,
    );
  }

  play(move: Move): void {
    const { state } = this;
    const { Player, Tower, Position, Facing } = state;
    if ("price" in move) Player.gold[this.#player] -= move.price;
    if (move.type === "refused") this.#reporter.say(move.reason, move.at);
    else if (move.type === "gate") this.toggleGate();
    else if (move.type === "spikes") addSpikes(state, move.at);
    else if (move.type === "upgrade") Tower.level[move.tower]++;
    else {
      const { x, y } = move.at;
      const parts = { kind: move.kind, level: 1, reload: 0 };
      state.spawn([Tower, parts], [Position, { x, y }], [Facing, { angle: 0 }]);
    }
  }

  /** Builds a tower of a kind, or upgrades the one that stands there. */
  build(kind: number, at: PointData): void {
    this.play(this.moveAt(kind, at));
  }

  laySpikes(at: PointData): void {
    this.play(this.moveAt(TOWERS.length, at));
  }

  step(): void {
    if (this.phase === "lost") return;
    const { state } = this;
    const wasFighting = this.phase === "fighting";
    tweenSystem(state.world, STEP);
    for (const event of followSystem(state.world, STEP)) this.#handle(event);
    if (this.#gate.endure(STEP)) this.#reportBreach();
    for (const blast of shotSystem(state, this.#gate)) this.#reporter.blast(blast);
    this.#buryTheDead();
    towerSystem(state, STEP);
    if (wasFighting && this.creepCount === 0) {
      state.Player.gold[this.#player] += WAVE_BONUS;
      this.#gate.mend();
    }
  }

  #handle({ type, entity, spline, marker }: FollowEvent): void {
    const { world, Player } = this.state;
    if (marker !== undefined) {
      stepOnSpikes(this.state, entity, marker);
    } else if (type === "junction" && spline === this.#road("detour")) {
      if (this.#gate.weaken(1)) this.#reportBreach();
    } else if (type === "end") {
      Player.lives[this.#player] = Math.max(this.lives - 1, 0);
      this.#reporter.say("−1 life", this.state.positionOf(entity));
      removeEntity(world, entity);
    }
  }

  #reportBreach(): void {
    this.#reporter.say("The gate is broken!", this.gateFrame.position);
  }

  #buryTheDead(): void {
    const { world, Player, Creep, splines } = this.state;
    for (const creep of [...query(world, [Creep])].filter((each) => Creep.health[each] <= 0)) {
      const { bounty, splitsInto } = CREEPS[Creep.kind[creep]];
      for (const offset of splitsInto ? [-11, 11] : []) {
        const half = this.#newCreep(splitsInto!);
        copyFollower(world, half, creep);
        splines.PathFollower.offset[half] = offset;
        splines.PathFollower.speed[half] = CREEPS[splitsInto!].pace;
      }
      Player.gold[this.#player] += bounty;
      this.#reporter.say(`+${bounty}`, this.state.positionOf(creep));
      removeEntity(world, creep);
    }
  }

  #newCreep(kind: number): number {
    const health = CREEPS[kind].health * toughness(this.wave);
    return this.state.spawn([this.state.Creep, { kind, health }]);
  }

  /** Ids change in a load, and names do not. */
  #road(name: Road): number {
    const road = findSpline(this.state.world, name);
    if (road === undefined) throw new Error(`the level has no ${name}.`);
    return road;
  }
}
