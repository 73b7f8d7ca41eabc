import { type World, addEntity } from "bitecs";
import {
  type FollowEvent,
  type SplineComponents,
  addFollower,
  addTrailer,
  findRoute,
  setRoute,
  splineComponents,
} from "bitecs-splines";
import type { Block, Network, Station } from "./network.ts";

export interface Service {
  readonly name: string;
  readonly color: number;
  readonly topSpeed: number;
  readonly wagonCount: number;
  /** A goods train calls only at a station that it is sent to. */
  readonly goods: boolean;
}

const COUPLING_GAP = 50;
/** In units a second, each second. */
const ACCELERATION = 90;
const BRAKING = 130;
/** The speed at which it rolls the last of the way to a station's marker. */
const CRAWL = 12;
/** Seconds at a station. */
const DWELL = 2.5;

/** An engine, its wagons and its driver. */
export class Train {
  readonly service: Service;
  readonly engine: number;
  readonly wagons: number[] = [];
  /** The station that it was sent to, and the blocks that it has yet to enter on the way. */
  journey: { readonly to: Station; readonly blocks: Block[] } | undefined;
  lastCall: Station | undefined;
  /** The block that the signal ahead has let it into. */
  claim: Block | undefined;
  readonly #world: World;
  readonly #network: Network;
  readonly #components: SplineComponents;
  #block: Block;
  #dwell = 0;

  constructor(world: World, network: Network, service: Service, start: Block) {
    this.service = service;
    this.#world = world;
    this.#network = network;
    this.#components = splineComponents(world);
    this.#block = start;
    this.engine = addEntity(world);
    const distance = start.signal;
    addFollower(world, this.engine, { spline: start.entity, distance });
    while (this.wagons.length < service.wagonCount) {
      const wagon = addEntity(world);
      addTrailer(world, wagon, { leader: this.wagons.at(-1) ?? this.engine, gap: COUPLING_GAP });
      this.wagons.push(wagon);
    }
  }

  /** The block that its engine is on. */
  get block(): Block {
    return this.#block;
  }

  get distance(): number {
    return this.#components.PathFollower.distance[this.engine];
  }

  get activity(): string {
    if (this.#dwell > 0) return `at ${this.lastCall?.name}`;
    if (this.journey) return `bound for ${this.journey.to.name}`;
    return !this.claim && this.distance >= this.#block.signal ? "held at a signal" : "running";
  }

  holds(block: Block): boolean {
    const { spline } = this.#components.PathTrailer;
    if (block === this.#block || block === this.claim) return true;
    return this.wagons.some((wagon) => spline[wagon] === block.entity);
  }

  /** Takes the shortest way to a station, without calling at others, however the switches are set. */
  sendTo(station: Station): void {
    const here = this.#block;
    const hasPassed = station.block === here && this.distance >= station.distance;
    const from = hasPassed ? this.#network.wayOn(here) : here;
    const route = findRoute(this.#world, from.entity, station.block.entity)!;
    if (hasPassed) route.unshift(here.entity);
    setRoute(this.#world, this.engine, route);
    const blocks = route.slice(1).map((entity) => this.#network.blocks.get(entity)!);
    this.journey = { to: station, blocks };
  }

  /** Sets the speed for the next step. */
  drive(dt: number, others: readonly Train[]): void {
    const { speed } = this.#components.PathFollower;
    const { signal, station } = this.#block;
    const speedToStopAt = (distance: number): number =>
      Math.sqrt(2 * BRAKING * Math.max(distance - this.distance, 0));
    let limit = Math.min(speed[this.engine] + ACCELERATION * dt, this.service.topSpeed);

    this.#dwell -= dt;
    if (this.#dwell > 0) limit = 0;
    const isDue = station && this.distance < station.distance && this.#callsAt(station);
    if (isDue) limit = Math.min(limit, speedToStopAt(station.distance) + CRAWL);

    const next = this.journey?.blocks[0] ?? this.#network.wayOn(this.#block);
    const seesSignal = !isDue && this.#dwell <= 0 && speedToStopAt(signal) <= this.service.topSpeed;
    this.claim = seesSignal && !others.some((other) => other.holds(next)) ? next : undefined;
    speed[this.engine] = this.claim ? limit : Math.min(limit, speedToStopAt(signal));
  }

  handle({ type, spline }: FollowEvent): void {
    const block = this.#network.blocks.get(spline)!;
    if (type === "junction") {
      // A train on a route throws the switches that it needs as it comes to them.
      this.#network.setSwitch(this.#block, block);
      this.#block = block;
      this.journey?.blocks.shift();
    } else if (type === "marker" && block.station && this.#callsAt(block.station)) {
      this.lastCall = block.station;
      this.#dwell = DWELL;
      this.journey = undefined;
      setRoute(this.#world, this.engine, null);
    }
  }

  #callsAt(station: Station): boolean {
    return this.journey ? this.journey.to === station : !this.service.goods;
  }
}
