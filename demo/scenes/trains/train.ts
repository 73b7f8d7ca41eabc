import { type World, addEntity } from "bitecs";
import {
  type DriverComponent,
  type FollowEvent,
  type Place,
  type SplineComponents,
  addDriver,
  addFollower,
  addTrailer,
  getRoute,
  setDestination,
  splineComponents,
  trafficPlugin,
} from "bitecs-splines";
import { type Block, NOSE, type Network, type Piece, type Station } from "./network.ts";

export interface Service {
  readonly name: string;
  readonly color: number;
  readonly topSpeed: number;
  readonly wagonCount: number;
  /** A goods train calls only at a station that it is sent to. */
  readonly goods: boolean;
}

const COUPLING_GAP = 50;
/** The room that it leaves behind another train. */
const GAP = 40;
/** In units a second, each second. */
const ACCELERATION = 90;
const BRAKING = 130;
/** Seconds at a station. */
const DWELL = 2.5;

/** An engine, its wagons and its driver. */
export class Train {
  readonly service: Service;
  readonly engine: number;
  readonly wagons: number[] = [];
  boundFor: Station | undefined;
  lastCall: Station | undefined;
  readonly #world: World;
  readonly #network: Network;
  readonly #components: SplineComponents & { Driver: DriverComponent };
  #block: Block;
  /** Whether it has called at the station of the block that it is on. */
  #hasCalled = false;
  /** Seconds until it leaves the station that it is at, or 0. */
  #dwellLeft = 0;

  constructor(world: World, network: Network, service: Service, berth: Place) {
    this.service = service;
    this.#world = world;
    this.#network = network;
    this.#components = splineComponents(world, trafficPlugin);
    this.engine = addEntity(world);
    addFollower(world, this.engine, { ...berth, distance: Math.max(berth.distance - NOSE, 0) });
    addDriver(world, this.engine, {
      topSpeed: service.topSpeed,
      length: 2 * NOSE,
      tail: service.wagonCount * COUPLING_GAP,
      gap: GAP,
      acceleration: ACCELERATION,
      braking: BRAKING,
    });
    while (this.wagons.length < service.wagonCount) {
      const wagon = addEntity(world);
      addTrailer(world, wagon, { leader: this.wagons.at(-1) ?? this.engine, gap: COUPLING_GAP });
      this.wagons.push(wagon);
    }
    this.#block = this.#piece.block;
  }

  /** The block that its engine is on. */
  get block(): Block {
    return this.#block;
  }

  get activity(): string {
    const { PathFollower, Driver } = this.#components;
    if (this.#dwellLeft > 0) return `at ${this.lastCall?.name}`;
    if (this.boundFor) return `bound for ${this.boundFor.name}`;
    if (PathFollower.speed[this.engine] > 0) return "running";
    return Driver.ahead[this.engine] ? "behind a train" : "held at a signal";
  }

  /** The switches that are set against the way to where it was sent. */
  get switchesToThrow(): Block[] {
    const route = (this.boundFor && getRoute(this.#world, this.engine)?.slice(1)) ?? [];
    return this.#network.switches.filter(({ exits }) => route.includes(exits[1].pieces[0].entity));
  }

  /** Whether it is too fast to stop at the end of a piece, which shows that it has been let past. */
  isPassing(piece: Piece): boolean {
    if (piece !== this.#piece) return false;
    const { speed, distance } = this.#components.PathFollower;
    const room = piece.to - piece.from - distance[this.engine] - NOSE;
    return speed[this.engine] > Math.sqrt(2 * BRAKING * Math.max(room, 0)) + 1;
  }

  /** Takes the shortest way to a station, without calling at others, however the switches are set. */
  sendTo(station: Station): void {
    this.boundFor = station;
    if (this.#dwellLeft === 0) this.#chooseDestination();
  }

  /** Counts down its time at a station. */
  update(dt: number): void {
    if (this.#dwellLeft === 0) return;
    this.#dwellLeft = Math.max(this.#dwellLeft - dt, 0);
    if (this.#dwellLeft === 0) this.#chooseDestination();
  }

  handle({ type }: FollowEvent): void {
    if (this.#piece.block !== this.#block) this.#enter(this.#piece.block);
    if (type !== "end") return;
    this.lastCall = this.boundFor ?? this.#block.station;
    this.boundFor = undefined;
    this.#hasCalled = true;
    this.#dwellLeft = DWELL;
  }

  get #piece(): Piece {
    return this.#network.pieces.get(this.#components.PathFollower.spline[this.engine])!;
  }

  /** A train that was sent somewhere throws the switches that it needs. */
  #enter(block: Block): void {
    if (this.boundFor && this.#block.exits[1] === block)
      this.#network.throwSwitch(this.#block, "train");
    this.#block = block;
    this.#hasCalled = false;
    this.#chooseDestination();
  }

  /** Calls are destinations and not stops, since a stop would hold every train alike. */
  #chooseDestination(): void {
    const station = this.boundFor ?? (this.service.goods ? undefined : this.#block.station);
    // Sent to where it has just called, it must leave first.
    const isDone = this.#hasCalled && station === this.#block.station;
    setDestination(this.#world, this.engine, station && !isDone ? station.place : null);
  }
}
