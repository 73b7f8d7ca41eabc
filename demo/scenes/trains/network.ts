import { type World, addEntity } from "bitecs";
import { type Spline, addLink, addSpline, addStop } from "bitecs-splines";
import type { Section } from "./layout.ts";

const STATION_NAMES = ["Ash", "Bay", "Elm", "Fir", "Oak", "Yew"];
export const SWITCH_NAMES: readonly string[] = ["A", "B", "C"];

export const PLATFORM_LENGTH = 220;
/** How far a signal stands from the end of its block, so that a waiting train is clear of others. */
const SIGNAL_SETBACK = 150;

/** A stretch of track that one train may be on at a time. */
export interface Block {
  readonly entity: number;
  readonly spline: Spline;
  /** The distance of its signal. */
  readonly signal: number;
  /** The ways on from its end. A block with two ends in a switch, which is set for the first. */
  readonly exits: Block[];
  station?: Station;
}

export interface Station {
  readonly name: string;
  readonly block: Block;
  readonly stop: number;
  /** Where an engine stops: the far end of the platform. */
  readonly distance: number;
}

/** The track as entities: a spline for each block, links between them and a stop for each station. */
export class Network {
  /** By entity. */
  readonly blocks: Map<number, Block> = new Map();
  /** The blocks that end in a switch. */
  readonly switches: Block[];
  readonly stations: Station[] = [];
  readonly #world: World;

  constructor(world: World, sections: readonly Section[]) {
    this.#world = world;
    this.switches = sections.map(({ single }) => this.#addBlock(single));
    this.switches.forEach((single, index) => {
      for (const line of sections[index].lines) {
        const block = this.#addBlock(line);
        this.#addStation(block);
        this.#join(single, block);
        this.#join(block, this.switches[(index + 1) % sections.length]);
      }
    });
  }

  throwSwitch({ exits }: Block): void {
    exits.reverse();
  }

  #addBlock(spline: Spline): Block {
    const entity = addEntity(this.#world);
    addSpline(this.#world, entity, spline);
    const block: Block = { entity, spline, signal: spline.length - SIGNAL_SETBACK, exits: [] };
    this.blocks.set(entity, block);
    return block;
  }

  #addStation(block: Block): void {
    const stop = addEntity(this.#world);
    const distance = Math.min((block.spline.length + PLATFORM_LENGTH) / 2, block.signal - 1);
    addStop(this.#world, stop, { spline: block.entity, distance, wait: 0 });
    block.station = { name: STATION_NAMES[this.stations.length], block, stop, distance };
    this.stations.push(block.station);
  }

  #join(from: Block, to: Block): void {
    addLink(this.#world, addEntity(this.#world), { from: from.entity, to: to.entity });
    from.exits.push(to);
  }
}
