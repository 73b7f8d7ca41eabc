import { type World, addEntity } from "bitecs";
import {
  type Place,
  type Spline,
  addCrossing,
  addLink,
  addSpline,
  splineComponents,
} from "bitecs-splines";
import { BERTH_LENGTH, berthCount } from "./berths.ts";
import type { Section } from "./layout.ts";
import { CLEARANCE, type Stretch, stretchesOf } from "./shared-track.ts";

const STATION_NAMES = ["Ash", "Bay", "Elm", "Fir", "Oak", "Yew"];
export const SWITCH_NAMES: readonly string[] = ["A", "B", "C"];

export const PLATFORM_LENGTH = 220;
/** From an engine's centre to its front. */
export const NOSE = 30;
/** A link with this weight is open to a train with a destination, and no other picks it. */
const UNSET = Number.MIN_VALUE;

/** The track from one switch or merge to the next. */
export interface Block {
  readonly spline: Spline;
  /** In order along it. */
  readonly pieces: Piece[];
  /** The ways on from its end. A block with two ends in a switch, which is set for the first. */
  readonly exits: Block[];
  station?: Station;
}

/** A stretch of a block that is a spline entity, since a crossing holds whole splines. */
export interface Piece extends Stretch {
  readonly entity: number;
  readonly block: Block;
}

export interface Station {
  readonly name: string;
  readonly block: Block;
  /** Where an engine stops along the block: the far end of the platform. */
  readonly distance: number;
  readonly place: Place;
}

/** The track as entities: splines, links between them, and a crossing of all that is shared. */
export class Network {
  readonly blocks: Block[];
  /** By entity. */
  readonly pieces: Map<number, Piece> = new Map();
  /** The blocks that end in a switch. */
  readonly switches: Block[];
  readonly stations: Station[];
  /** The switches that trains have thrown, and that the player has not thrown since. */
  readonly resetSwitches: Set<Block> = new Set();
  readonly #world: World;
  /** For each line that a switch leads to, the link into it. */
  readonly #switchLinks = new Map<Block, number>();

  constructor(world: World, sections: readonly Section[]) {
    this.#world = world;
    this.switches = sections.map(({ single }) => blockOf(single, []));
    this.switches.forEach(({ exits }, index) => {
      const next = this.switches[(index + 1) % sections.length];
      exits.push(...sections[index].lines.map((line) => blockOf(line, [next])));
    });
    const lines = this.switches.flatMap(({ exits }) => exits);
    this.blocks = [...this.switches, ...lines];
    const stretches = stretchesOf(this.blocks);
    for (const block of this.blocks) this.#lay(block, stretches.get(block)!);
    for (const block of this.blocks) this.#joinToExits(block);
    this.stations = lines.map((line, index) => addStation(line, STATION_NAMES[index]));
  }

  throwSwitch(block: Block, by: "player" | "train" = "player"): void {
    const { exits } = block;
    if (by === "train") this.resetSwitches.add(block);
    else this.resetSwitches.delete(block);
    const { weight } = splineComponents(this.#world).PathLink;
    exits.reverse();
    exits.forEach((line, index) => (weight[this.#switchLinks.get(line)!] = index ? UNSET : 1));
  }

  /** One crossing is enough, as only those of its splines that come near each other conflict. */
  guardSharedTrack(): void {
    const shared = [...this.pieces.values()].filter(({ isShared }) => isShared);
    const splines = shared.map(({ entity }) => entity);
    addCrossing(this.#world, addEntity(this.#world), { splines, clearance: CLEARANCE });
  }

  #lay(block: Block, stretches: readonly Stretch[]): void {
    for (const stretch of stretches.flatMap(halvedIfShared)) {
      const piece = { ...stretch, block, entity: addEntity(this.#world) };
      addSpline(this.#world, piece.entity, block.spline.slice(piece.from, piece.to));
      if (block.pieces.length > 0) this.#join(block.pieces.at(-1)!, piece, 1);
      block.pieces.push(piece);
      this.pieces.set(piece.entity, piece);
    }
  }

  #joinToExits({ pieces, exits }: Block): void {
    exits.forEach((exit, index) => {
      const link = this.#join(pieces.at(-1)!, exit.pieces[0], index ? UNSET : 1);
      if (exits.length > 1) this.#switchLinks.set(exit, link);
    });
  }

  #join(from: Piece, to: Piece, weight: number): number {
    const link = addEntity(this.#world);
    addLink(this.#world, link, { from: from.entity, to: to.entity, weight });
    return link;
  }
}

/** Where an engine's nose may stand with its whole train clear of other track, furthest on first. */
export function berthsOn({ pieces }: Block): Place[] {
  return pieces.toReversed().flatMap((piece) =>
    Array.from({ length: berthCount(piece) }, (_, index) => ({
      spline: piece.entity,
      distance: piece.to - piece.from - index * BERTH_LENGTH,
    })),
  );
}

function blockOf(spline: Spline, exits: Block[]): Block {
  return { spline, pieces: [], exits };
}

/** A spline never conflicts with itself, so the two sides of a hairpin must be two splines. */
function halvedIfShared(stretch: Stretch): Stretch[] {
  if (!stretch.isShared) return [stretch];
  const middle = (stretch.from + stretch.to) / 2;
  return [
    { ...stretch, to: middle },
    { ...stretch, from: middle },
  ];
}

/** Midway along a line, or as near to that as a train can stand clear of other track. */
function addStation(block: Block, name: string): Station {
  const middle = (block.spline.length + PLATFORM_LENGTH) / 2;
  const [distance = middle] = block.pieces
    .filter((piece) => berthCount(piece) > 0)
    .map(({ from, to }) => Math.min(Math.max(middle, from + BERTH_LENGTH - NOSE), to - NOSE))
    .sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle));
  const { entity, from } = block.pieces.find(({ to }) => to >= distance)!;
  block.station = { name, block, distance, place: { spline: entity, distance: distance - from } };
  return block.station;
}
