import { type World, addEntity } from "bitecs";
import {
  type FollowEvent,
  type PathStopComponent,
  type SplineComponents,
  addFollower,
  addTrailer,
  getRoute,
  setDestination,
  setRoute,
  splineComponents,
  stopPlugin,
  waitingAt,
} from "bitecs-splines";
import { type Block, type Network, PLATFORM_LENGTH, type Station } from "./network.ts";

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
/** The speed at which it rolls the last of the way to a station's stop. */
const CRAWL = 12;
/** Seconds at a station. */
const DWELL = 2.5;

/** An engine, its wagons and its driver. */
export class Train {
  readonly service: Service;
  readonly engine: number;
  readonly wagons: number[] = [];
  boundFor: Station | undefined;
  lastCall: Station | undefined;
  /** The block that the signal ahead has let it into. */
  claim: Block | undefined;
  readonly #world: World;
  readonly #network: Network;
  readonly #components: SplineComponents & { PathStop: PathStopComponent };
  /** Whether it calls at the station of the block that it is on. */
  #calls = false;
  #isAtStation = false;

  constructor(world: World, network: Network, service: Service, start: Block) {
    this.service = service;
    this.#world = world;
    this.#network = network;
    this.#components = splineComponents(world, stopPlugin);
    this.engine = addEntity(world);
    addFollower(world, this.engine, { spline: start.entity, distance: start.signal });
    while (this.wagons.length < service.wagonCount) {
      const wagon = addEntity(world);
      addTrailer(world, wagon, { leader: this.wagons.at(-1) ?? this.engine, gap: COUPLING_GAP });
      this.wagons.push(wagon);
    }
  }

  /** The block that its engine is on. */
  get block(): Block {
    return this.#network.blocks.get(this.#components.PathFollower.spline[this.engine])!;
  }

  get distance(): number {
    return this.#components.PathFollower.distance[this.engine];
  }

  get activity(): string {
    if (this.#isAtStation) return `at ${this.lastCall?.name}`;
    if (this.boundFor) return `bound for ${this.boundFor.name}`;
    return !this.claim && this.distance >= this.block.signal ? "held at a signal" : "running";
  }

  holds(block: Block): boolean {
    const { spline } = this.#components.PathTrailer;
    if (block === this.block || block === this.claim) return true;
    return this.wagons.some((wagon) => spline[wagon] === block.entity);
  }

  /** Takes the shortest way to a station, without calling at others, however the switches are set. */
  sendTo(station: Station): void {
    const platform = { spline: station.block.entity, distance: station.distance - PLATFORM_LENGTH };
    setDestination(this.#world, this.engine, platform);
    [this.boundFor, this.#calls] = [station, false];
  }

  /** Sets the speed for the next step. */
  drive(dt: number, others: readonly Train[]): void {
    const { PathFollower, PathStop } = this.#components;
    const { entity, signal, station, exits } = this.block;
    if (!this.boundFor) setRoute(this.#world, this.engine, [entity, exits[0].entity]);
    this.#isAtStation = waitingAt(this.#world, this.engine) !== undefined;
    if (this.#isAtStation) this.lastCall = station;
    else if (station) PathStop.wait[station.stop] = this.#calls ? DWELL : 0;

    const speedToStopAt = (distance: number): number =>
      Math.sqrt(2 * BRAKING * Math.max(distance - this.distance, 0));
    let limit = Math.min(
      PathFollower.speed[this.engine] + ACCELERATION * dt,
      this.service.topSpeed,
    );
    const isDue = station && this.#calls && this.distance < station.distance;
    if (isDue) limit = Math.min(limit, speedToStopAt(station.distance) + CRAWL);
    if (this.#isAtStation) limit = 0;

    const next = this.#network.blocks.get(getRoute(this.#world, this.engine)![1]) ?? exits[0];
    const seesSignal = !isDue && limit > 0 && speedToStopAt(signal) <= this.service.topSpeed;
    this.claim = seesSignal && !others.some((other) => other.holds(next)) ? next : undefined;
    PathFollower.speed[this.engine] = this.claim ? limit : Math.min(limit, speedToStopAt(signal));
  }

  /** It throws the switches that it needs as it comes to them. `"end"` is its destination's platform. */
  handle({ type }: FollowEvent): void {
    const wrong = this.#network.switches.find(({ exits }) => exits[1] === this.block);
    if (type === "junction" && wrong) this.#network.throwSwitch(wrong);
    if (type === "end") this.boundFor = undefined;
    this.#calls = type === "end" || !(this.boundFor || this.service.goods);
  }
}
