import { type Spline, getRoute } from "bitecs-splines";
import { SplineOverlay, SplineRibbon } from "bitecs-splines/pixi";
import { Container, type PointData, type Texture } from "pixi.js";
import { beside } from "../../beside.ts";
import { scatter } from "../../scatter.ts";
import { Stamps } from "../../stamps.ts";
import type { Box } from "../../viewport.ts";
import { woods } from "../../woods.ts";
import * as art from "./art.ts";
import {
  type Block,
  NOSE,
  type Piece,
  PLATFORM_LENGTH,
  SWITCH_NAMES,
  type Station,
} from "./network.ts";
import type { Railway } from "./railway.ts";
import { Signs } from "./signs.ts";

const SWITCH_COLORS = [0xffe600, 0x5ff2ff, 0xff9cf0];
/** How much of the line that a switch is set for is lit. */
const LIT_LENGTH = 230;

/** Draws one railway, with signs that throw its switches and send trains to its stations. */
export class Diorama extends Container {
  /** What the map shows. */
  readonly extent: Box;
  readonly overlay: SplineOverlay;
  readonly #railway: Railway;
  readonly #signs = new Signs();
  readonly #routeLights = new Map<Block, SplineRibbon>();
  readonly #switchLights = new Map<Block, SplineRibbon>();
  readonly #lamps = new Map<Piece, PointData>();
  readonly #stock = new Stamps();

  constructor(railway: Railway, textures: readonly Texture[]) {
    super();
    const { network } = railway;
    const { blocks } = network;
    const tracks = blocks.map(({ spline }) => spline);
    this.#railway = railway;
    this.extent = boxAround(tracks, 250);
    this.overlay = new SplineOverlay(railway.world, { color: 0xffffff });
    for (const block of blocks)
      this.#routeLights.set(block, strip(block.spline, 52, 0xffffff, 0.8));
    network.switches.forEach((block, index) => {
      for (const to of block.exits) {
        const lit = to.spline.slice(0, LIT_LENGTH);
        this.#switchLights.set(to, strip(lit, art.TRACK_WIDTH + 16, SWITCH_COLORS[index], 0.7));
      }
    });

    const isWooded = (spot: PointData): boolean =>
      isInCopse(spot) && tracks.every((track) => track.distanceTo(spot) > 75);
    // Each layer is laid for all the blocks before the next, so that switches look whole.
    this.addChild(
      woods(boxAround(tracks, 900), isWooded),
      ...network.stations.flatMap(platform),
      ...this.#routeLights.values(),
      ...tracks.map((track) => strip(track, art.TRACK_WIDTH + 8, 0x9a9284)),
      ...this.#switchLights.values(),
      ...textures.flatMap((texture) =>
        tracks.map((track) => new SplineRibbon(track, { width: art.TRACK_WIDTH, texture })),
      ),
      this.#stock,
      this.overlay,
      this.#signs,
    );
    network.switches.forEach((block, index) => this.#addSigns(block, index));
    for (const block of blocks) this.#addLamps(block);
  }

  /** Presses the sign at a point, if there is one. */
  tap(point: PointData): void {
    this.#signs.tap(point);
  }

  update(zoom: number): void {
    const { world, network, watched } = this.#railway;
    const route = watched.boundFor ? getRoute(world, watched.engine)! : [];
    for (const [block, light] of this.#routeLights) {
      light.visible = block.pieces.some(({ entity }) => route.includes(entity));
    }
    for (const { exits } of network.switches) {
      for (const to of exits) this.#switchLights.get(to)!.visible = to === exits[0];
    }
    this.#signs.layOut(zoom);
    this.#stock.clear();
    this.#drawSignals();
    this.#drawTrains();
    if (this.overlay.visible) this.overlay.update();
  }

  #drawSignals(): void {
    const { trains } = this.#railway;
    for (const [piece, spot] of this.#lamps) {
      const isClear = trains.some((train) => train.isPassing(piece));
      this.#stock.stamp(art.LAMP, spot).tint = isClear ? 0x4dff7a : 0xff3020;
    }
  }

  #drawTrains(): void {
    for (const { engine, wagons, service } of this.#railway.trains) {
      const wagonShape = service.goods ? art.TRUCK : art.COACH;
      for (const entity of [engine, ...wagons]) {
        const pose = this.#railway.poseOf(entity);
        const shape = entity === engine ? art.ENGINE : wagonShape;
        this.#stock.stamp(shape, pose, pose.angle).tint = service.color;
      }
    }
  }

  /** Wherever clear track leads into shared track, on the side that has more room. */
  #addLamps({ spline, pieces, exits }: Block): void {
    const { blocks } = this.#railway.network;
    const room = (spot: PointData): number =>
      Math.min(...blocks.map((block) => block.spline.distanceTo(spot)));
    pieces.forEach((piece, index) => {
      const next = pieces[index + 1] ?? exits[0].pieces[0];
      if (piece.isShared || !next.isShared) return;
      const [left, right] = [-28, 28].map((offset) => beside(spline, piece.to, offset));
      this.#lamps.set(piece, room(left) > room(right) + 1 ? left : right);
    });
  }

  /** For a switch, and for the two lines that it chooses between. */
  #addSigns(block: Block, index: number): void {
    const railway = this.#railway;
    const lines = block.exits;
    const sides = lines.map(({ spline }, at) => outerSide(spline, lines[1 - at].spline));
    this.#signs.add({
      text: SWITCH_NAMES[index],
      background: SWITCH_COLORS[index],
      color: 0x151b24,
      centre: beside(lines[0].spline, 0, 0),
      foot: beside(lines[0].spline, 0, sides[0] * 24),
      press: () => railway.network.throwSwitch(block),
    });
    lines.forEach((line, at) => {
      const station = line.station!;
      const middle = station.distance - PLATFORM_LENGTH / 2 + NOSE;
      this.#signs.add({
        text: station.name,
        background: 0x1d3461,
        color: 0xffffff,
        centre: beside(line.spline, middle, 0),
        foot: beside(line.spline, middle, sides[at] * 48),
        press: () => railway.watched.sendTo(station),
      });
    });
  }
}

function strip(track: Spline, width: number, tint: number, alpha = 1): SplineRibbon {
  return Object.assign(new SplineRibbon(track, { width }), { tint, alpha });
}

function platform({ block, distance }: Station): SplineRibbon[] {
  const edge = block.spline.slice(distance + NOSE - PLATFORM_LENGTH, distance + NOSE);
  return [strip(edge, 86, 0x7d6f5c), strip(edge, 80, 0xd9cfb8), strip(edge, 42, 0xe8c968)];
}

/** 1 if the right of a track is the side away from its neighbour, or else −1. */
function outerSide(track: Spline, neighbour: Spline): number {
  const room = (side: number): number =>
    neighbour.distanceTo(beside(track, track.length / 2, side));
  return room(1) > room(-1) ? 1 : -1;
}

function isInCopse({ x, y }: PointData): boolean {
  const thickness = Math.sin(x / 190 + Math.sin(y / 260) * 2) * Math.sin(y / 170 + x / 420);
  return thickness > scatter(x, y) * 1.1 - 0.08;
}

function boxAround(tracks: readonly Spline[], margin: number): Box {
  const corners = tracks.map((track) => track.bounds()).flatMap(({ min, max }) => [min, max]);
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  return {
    min: { x: Math.min(...xs) - margin, y: Math.min(...ys) - margin },
    max: { x: Math.max(...xs) + margin, y: Math.max(...ys) + margin },
  };
}
