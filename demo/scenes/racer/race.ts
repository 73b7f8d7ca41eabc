import { addEntity } from "bitecs";
import {
  addDriver,
  addFollower,
  addTracker,
  attributeOf,
  followSystem,
  trackerSystem,
  trafficSystem,
} from "bitecs-splines";
import { autopilot } from "./autopilot.ts";
import { CAR_LENGTH, Car, type Pedals } from "./car.ts";
import { onLap, widthAt } from "./circuit.ts";
import { State } from "./state.ts";

/** The autopilot drives in a `"preview"`, and once the player has `"finished"`. */
export type Phase = "preview" | "countdown" | "racing" | "finished";

export const LAPS = 3;
const COUNTDOWN = 3;
const LONGEST_STEP = 1 / 60;

/** From the front of the grid. Some are quick on the straights, and others in the bends. */
const RIVALS = [
  { topSpeed: 41, lateralAcceleration: 23 },
  { topSpeed: 45, lateralAcceleration: 18 },
  { topSpeed: 40, lateralAcceleration: 17 },
  { topSpeed: 35, lateralAcceleration: 19 },
  { topSpeed: 36, lateralAcceleration: 13 },
];
/** In road widths from the middle. */
const LANE = 0.27;

const gridDistance = (slot: number): number => -7 - 6 * slot;
const laneOf = (slot: number): number => (slot % 2 === 0 ? -LANE : LANE);

/** The rules of a race. Rivals are drivers, and a tracker on every car gives its lap and its place. */
export class Race {
  readonly state: State = new State();
  readonly car: Car = new Car(this.state);
  readonly rivals: readonly number[] = RIVALS.map(() => addEntity(this.state.world));
  phase: Phase = "preview";
  /** Seconds since the start, and below 0 in the countdown. */
  time = 0;
  /** In seconds, once the player has driven a lap. */
  bestLap: number | undefined;
  /** Drivers on one spline keep in single file, so each lane is a spline of its own. */
  readonly #lanes = [this.state.track, this.state.addTrack()];
  /** When the player first reached the line for each lap. */
  #crossings: number[] = [];
  #finalPlace = 0;

  constructor() {
    this.#lineUp();
  }

  /** From 1 to `LAPS`. */
  get lap(): number {
    const laps = Math.max(this.state.components.PathTracker.laps[this.car.entity], 0);
    return this.phase === "preview" ? (laps % LAPS) + 1 : Math.min(laps + 1, LAPS);
  }

  get place(): number {
    if (this.phase === "finished") return this.#finalPlace;
    const { totalDistance } = this.state.components.PathTracker;
    const own = totalDistance[this.car.entity];
    return 1 + this.rivals.filter((rival) => totalDistance[rival] > own).length;
  }

  /** Gives the player the car, on the grid. */
  start(): void {
    this.#lineUp();
    this.phase = "countdown";
    this.time = -COUNTDOWN;
    this.#crossings = [];
  }

  update(pedals: Pedals, dt: number): void {
    const steps = Math.ceil(dt / LONGEST_STEP);
    for (let step = 0; step < steps; step++) this.#step(pedals, dt / steps);
  }

  #lineUp(): void {
    const { world, track } = this.state;
    this.rivals.forEach((rival, slot) => {
      const distance = onLap(gridDistance(slot));
      const offset = laneOf(slot) * widthAt(distance);
      addFollower(world, rival, { spline: this.#lanes[slot % 2], mode: "loop", distance, offset });
      const body = { length: CAR_LENGTH, gap: 3, acceleration: 10, braking: 20 };
      addDriver(world, rival, { ...RIVALS[slot], ...body });
      addTracker(world, rival, { spline: track, laps: -1 });
    });
    const distance = gridDistance(RIVALS.length);
    this.car.lineUp(distance, laneOf(RIVALS.length) * widthAt(distance));
  }

  #step(pedals: Pedals, dt: number): void {
    const { car, rivals } = this;
    const { world, components } = this.state;
    this.time += dt;
    if (this.time < 0) return;
    if (this.phase === "countdown") this.phase = "racing";

    rivals.forEach((rival, slot) => {
      components.PathFollower.offset[rival] = laneOf(slot) * attributeOf(world, rival, "width");
    });
    trafficSystem(world, dt);
    followSystem(world, dt);
    car.drive(this.phase === "racing" ? pedals : autopilot(car), dt);
    for (const { type, entity, time } of trackerSystem(world, dt)) {
      if (type === "lap" && entity === car.entity) this.#crossLine(this.time - dt + time);
    }
    car.settle(rivals, dt);
  }

  #crossLine(time: number): void {
    const laps = this.state.components.PathTracker.laps[this.car.entity];
    // Backing over the line and crossing it again is no new lap.
    if (this.phase !== "racing" || laps !== this.#crossings.length) return;
    if (laps > 0) this.bestLap = Math.min(this.bestLap ?? Infinity, time - this.#crossings.at(-1)!);
    this.#crossings.push(time);
    if (laps < LAPS) return;
    this.#finalPlace = this.place;
    this.phase = "finished";
  }
}
