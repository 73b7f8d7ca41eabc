import { query } from "bitecs";
import type { Spline } from "bitecs-splines";
import { SplineOverlay, SplineRibbon } from "bitecs-splines/pixi";
import { Container, Graphics, type GraphicsContext, type PointData } from "pixi.js";
import { Stamps } from "../../stamps.ts";
import { scatter } from "../../scatter.ts";
import { woods } from "../../woods.ts";
import * as art from "./art.ts";
import { outlinedText } from "./effects.ts";
import type { Game } from "./game.ts";
import { FIELD, type Level, ROAD_WIDTH, isWithin } from "./level.ts";
import type { Move } from "./moves.ts";
import { Preview } from "./preview.ts";
import { CREEPS, GATE_STRENGTH, SPIKES, toughness } from "./rules.ts";

const FOREST = { min: { x: -700, y: -500 }, max: { x: 1500, y: 1260 } };
const CLEARING = { min: { x: -15, y: -15 }, max: { x: FIELD.max.x + 15, y: FIELD.max.y + 15 } };
const ENDINGS: Record<string, string> = { won: "The keep stands!", lost: "The keep has fallen" };

/** Draws one game. */
export class Board extends Container {
  readonly overlay: SplineOverlay;
  readonly #game: Game;
  readonly #pieces = new Stamps();
  readonly #preview = new Preview();
  readonly #banner = outlinedText("", 64);

  constructor(game: Game) {
    super();
    const { level, state } = game;
    this.#game = game;
    this.overlay = new SplineOverlay(state.world, { color: 0xffffff });
    this.#banner.position.set(FIELD.max.x / 2, FIELD.max.y / 2);
    this.addChild(
      tufts(),
      ...paving(level, ROAD_WIDTH + 8, 0x8f7a4e),
      ...paving(level, ROAD_WIDTH, 0xd2b880),
      woods(FOREST, (spot) => !isWithin(CLEARING, spot)),
      this.#pieces,
      building(art.CAVE, level.approach, 0),
      building(art.KEEP, level.homeStretch, Infinity),
      this.#preview,
      this.overlay,
      this.#banner,
    );
  }

  /** `move` is what a click would do. */
  update(move?: Move): void {
    this.#pieces.clear();
    this.#drawSpikes();
    this.#drawCreeps();
    this.#drawGate();
    this.#drawTowers();
    this.#preview.show(move, this.#game.gate);
    this.#banner.text = ENDINGS[this.#game.phase] ?? "";
    if (this.overlay.visible) this.overlay.update();
  }

  #drawSpikes(): void {
    const { state } = this.#game;
    for (const spikes of query(state.world, [state.Spikes])) {
      const at = state.positionOf(spikes);
      this.#pieces.stamp(art.SPIKE_PLATE, at);
      this.#drawBar(at, state.Spikes.charges[spikes] / SPIKES.charges);
    }
  }

  #drawCreeps(): void {
    const { state, wave } = this.#game;
    const { world, Creep, Facing, splines } = state;
    for (const creep of query(world, [Creep])) {
      if (splines.PathFollower.distance[creep] < 0) continue;
      const [at, kind] = [state.positionOf(creep), Creep.kind[creep]];
      const { pace, health } = CREEPS[kind];
      const waddle = 0.18 * Math.sin(splines.PathFollower.distance[creep] / 6);
      if (splines.PathFollower.speed[creep] < pace) this.#pieces.stamp(art.ICE, at);
      this.#pieces.stamp(art.CREEP_SHAPES[kind], at, Facing.angle[creep] + waddle);
      this.#drawBar(at, Creep.health[creep] / (health * toughness(wave)));
    }
  }

  #drawGate(): void {
    const { gate, gateStrength } = this.#game;
    const { position, tangent, binormal } = this.#game.gateFrame;
    const heading = Math.atan2(tangent.y, tangent.x);
    for (const side of [-1, 1]) {
      const reach = side * (ROAD_WIDTH / 2 + 10);
      const post = { x: position.x + binormal.x * reach, y: position.y + binormal.y * reach };
      const swing = gate === "shut" ? Math.PI / 2 : 0.15;
      if (gate !== "broken") this.#pieces.stamp(art.GATE_LEAF, post, heading - side * swing);
      this.#pieces.stamp(art.GATE_POST, post);
    }
    this.#drawBar(position, gateStrength / GATE_STRENGTH);
  }

  #drawTowers(): void {
    const { state } = this.#game;
    const { world, Tower, Shot, Facing } = state;
    for (const tower of query(world, [Tower])) {
      const { x, y } = state.positionOf(tower);
      this.#pieces.stamp(art.TOWER, { x, y });
      this.#pieces.stamp(art.GUNS[Tower.kind[tower]], { x, y }, Facing.angle[tower]);
      for (let rank = 1; rank < Tower.level[tower]; rank++) {
        this.#pieces.stamp(art.RANK, { x: x + 30 - 14 * rank, y: y + 19 });
      }
    }
    for (const shot of query(world, [Shot])) {
      const rise = Math.sin(Math.PI * Shot.flight[shot]);
      this.#pieces
        .stamp(art.SHOTS[Shot.kind[shot]], state.positionOf(shot))
        .scale.set(1 + rise / 2);
    }
  }

  /** A bar above something that is no longer whole. */
  #drawBar({ x, y }: PointData, share: number): void {
    if (share >= 1) return;
    const bar = (): Container => this.#pieces.stamp(art.BAR, { x: x - 14, y: y - 24 });
    Object.assign(bar(), { tint: 0x22262e, width: 28 });
    Object.assign(bar(), { tint: 0x7dff8a, width: 28 * share });
  }
}

function paving(level: Level, width: number, tint: number): Container[] {
  return Object.values(level).flatMap((road) => {
    // Roads may meet at an angle, where a ribbon's square end would leave a notch.
    const { x, y } = road.evaluate(0);
    const joint = new Graphics().circle(x, y, width / 2).fill(tint);
    return [joint, Object.assign(new SplineRibbon(road, { width }), { tint })];
  });
}

function building(context: GraphicsContext, road: Spline, distance: number): Graphics {
  const parameter = road.parameterAtDistance(distance);
  const { x, y } = road.tangent(parameter);
  return new Graphics({ context, position: road.evaluate(parameter), rotation: Math.atan2(y, x) });
}

function tufts(): Graphics {
  const grass = new Graphics();
  for (let tuft = 1; tuft < 150; tuft++) {
    const [x, y] = [scatter(tuft, 1) * FIELD.max.x, scatter(2, tuft) * FIELD.max.y];
    for (const lean of [-5, 0, 5]) grass.poly([x - 2, y + 2, x + lean, y - 7, x + 2, y + 2]);
  }
  return grass.fill(0x74a85e);
}
