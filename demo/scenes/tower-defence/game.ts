import { query, removeEntity } from "bitecs";
import {
  type FollowEvent,
  addFollower,
  addMarker,
  addZone,
  copyFollower,
  findSpline,
  followSystem,
  getSpline,
  nearestPlace,
  tweenSystem,
} from "bitecs-splines";
import type { PointData } from "pixi.js";
import { type Blast, shotSystem, towerSystem } from "./combat.ts";
import { FIELD, type Level, ROADS, ROAD_WIDTH, type Road, YARD, isWithin } from "./level.ts";
import {
  CREEPS,
  GATE_STRENGTH,
  LAST_WAVE,
  OPEN_GATE_WEIGHT,
  SPIKES,
  TOP_LEVEL,
  TOWERS,
  TOWER_RADIUS,
  WAVE_BONUS,
  toughness,
  waveKinds,
} from "./rules.ts";
import type { State } from "./state.ts";

/** Every step is this long, so a saved game plays out the same at any frame rate. */
export const STEP: number = 1 / 60;

/** Seconds between the creeps of a wave. */
const MARCHING_GAP = 0.7;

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
  readonly #gate: number;

  constructor(state: State, reporter: Reporter) {
    const { world } = state;
    this.state = state;
    this.#reporter = reporter;
    [this.#player] = query(world, [state.Player]);
    [this.#gate] = query(world, [state.Gate]);
    const roads = ROADS.map((name) => [name, getSpline(world, this.#road(name))]);
    this.level = Object.fromEntries(roads) as Level;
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
    return this.state.Gate.strength[this.#gate];
  }

  get gate(): "open" | "shut" | "broken" {
    if (this.gateStrength <= 0) return "broken";
    return this.state.splines.PathLink.weight[this.#gate] > 0 ? "open" : "shut";
  }

  toggleGate(): void {
    this.state.splines.PathLink.weight[this.#gate] = this.gate === "open" ? 0 : OPEN_GATE_WEIGHT;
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

  /** Builds a tower of a kind, or upgrades the one that stands there. */
  build(kind: number, at: PointData): void {
    const { world, Tower, Position, Facing } = this.state;
    const gapTo = (id: number): number => Math.hypot(Position.x[id] - at.x, Position.y[id] - at.y);
    const [standing] = [...query(world, [Tower])].sort((a, b) => gapTo(a) - gapTo(b));
    if (gapTo(standing) < 2 * TOWER_RADIUS) {
      this.#upgrade(standing);
    } else if (!this.hasRoomForTower(at)) {
      this.#reporter.say("Build on open grass", at);
    } else if (this.#pay(TOWERS[kind].price, at)) {
      const parts = { kind, level: 1, reload: 0 };
      this.state.spawn([Tower, parts], [Position, { x: at.x, y: at.y }], [Facing, { angle: 0 }]);
    }
  }

  hasRoomForTower(at: PointData): boolean {
    const { approach, homeStretch } = this.level;
    const buildings = [approach.evaluate(0), homeStretch.evaluate(homeStretch.maxParameter)];
    return (
      isWithin(FIELD, at) &&
      buildings.every(({ x, y }) => Math.hypot(x - at.x, y - at.y) > YARD) &&
      nearestPlace(this.state.world, at)!.separation > ROAD_WIDTH / 2 + TOWER_RADIUS * 0.7
    );
  }

  /** Spikes are a marker that hurts, in a zone that slows. */
  laySpikes(at: PointData): void {
    const { world, Spikes, Position } = this.state;
    const { spline, distance, separation } = nearestPlace(world, at)!;
    if (separation > ROAD_WIDTH) {
      this.#reporter.say("Lay spikes on a road", at);
    } else if (this.#pay(SPIKES.price, at)) {
      const position = getSpline(world, spline)!.evaluateAtDistance(distance);
      const spikes = this.state.spawn([Spikes, SPIKES], [Position, { ...position }]);
      addMarker(world, spikes, { spline, distance });
      addZone(world, spikes, { spline, from: distance - 16, to: distance + 16, speedScale: 0.6 });
    }
  }

  step(): void {
    if (this.phase === "lost") return;
    const { state } = this;
    const wasFighting = this.phase === "fighting";
    tweenSystem(state.world, STEP);
    for (const event of followSystem(state.world, STEP)) this.#handle(event);
    for (const blast of shotSystem(state)) this.#reporter.blast(blast);
    this.#buryTheDead();
    towerSystem(state, STEP);
    if (wasFighting && this.creepCount === 0) {
      state.Player.gold[this.#player] += WAVE_BONUS;
      state.Gate.strength[this.#gate] = GATE_STRENGTH;
    }
  }

  #handle({ type, entity, spline, marker }: FollowEvent): void {
    const { world, Player, Gate, Creep, Spikes } = this.state;
    if (marker !== undefined) {
      Creep.health[entity] -= SPIKES.damage;
      if (--Spikes.charges[marker] === 0) removeEntity(world, marker);
    } else if (type === "junction" && spline === this.#road("detour") && this.gate === "shut") {
      if (--Gate.strength[this.#gate] > 0) return;
      this.toggleGate();
      this.#reporter.say("The gate is broken!", this.state.positionOf(entity));
    } else if (type === "end") {
      Player.lives[this.#player] = Math.max(this.lives - 1, 0);
      this.#reporter.say("−1 life", this.state.positionOf(entity));
      removeEntity(world, entity);
    }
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

  #upgrade(tower: number): void {
    const { kind, level } = this.state.Tower;
    const at = this.state.positionOf(tower);
    if (level[tower] === TOP_LEVEL) this.#reporter.say("Fully upgraded", at);
    else if (this.#pay(TOWERS[kind[tower]].price, at)) level[tower]++;
  }

  #pay(price: number, at: PointData): boolean {
    const affordable = this.gold >= price;
    if (affordable) this.state.Player.gold[this.#player] -= price;
    else this.#reporter.say(`Needs ${price} gold`, at);
    return affordable;
  }

  /** Ids change in a load, and names do not. */
  #road(name: Road): number {
    const road = findSpline(this.state.world, name);
    if (road === undefined) throw new Error(`the level has no ${name}.`);
    return road;
  }
}
