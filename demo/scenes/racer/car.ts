import { addEntity } from "bitecs";
import { addTracker, attributeOf } from "bitecs-splines";
import { BARRIER, EDGE, frameAt, gapAlong, headingOf, shortTurn } from "./circuit.ts";
import type { State } from "./state.ts";

export interface Pedals {
  /** From −1, full left, to 1. */
  readonly steer: number;
  /** 1 accelerates, and −1 brakes and then reverses. */
  readonly throttle: number;
}

/** In metres and seconds. */
export const CAR_LENGTH = 4.2;
export const CAR_WIDTH = 2;
export const GRIP = 30;
const TOP_SPEED = 48;
const TOP_SPEED_OFF_TRACK = 17;
const TOP_SPEED_IN_REVERSE = 9;
const ACCELERATION = 17;
const BRAKING = 30;
const COASTING = 5;
const TIGHTEST_RADIUS = 9;
/** The wheel takes about this long to follow a key, which lets taps steer gently. */
const STEERING_TIME = 0.14;

/** The player's car. It moves freely over the map, and a tracker tells where on the road that is. */
export class Car {
  readonly entity: number;
  heading = 0;
  speed = 0;
  /** Where the wheel is, from −1 to 1. */
  wheel = 0;
  readonly #state: State;

  constructor(state: State) {
    this.#state = state;
    this.entity = addEntity(state.world);
  }

  get distance(): number {
    return this.#state.components.PathTracker.distance[this.entity];
  }

  get offset(): number {
    return this.#state.components.PathTracker.offset[this.entity];
  }

  get roadWidth(): number {
    return attributeOf(this.#state.world, this.entity, "width");
  }

  get isOffTrack(): boolean {
    return Math.abs(this.offset) > EDGE * this.roadWidth;
  }

  /** Radians that it points to the right of the road. */
  get slant(): number {
    return shortTurn(this.heading - headingOf(frameAt(this.distance).tangent));
  }

  /** Radians a second at full lock. At speed the tyres limit it, so bends need the brake. */
  get turnRate(): number {
    const speed = Math.abs(this.speed);
    return Math.min(speed / TIGHTEST_RADIUS, GRIP / speed);
  }

  /** Puts it on the grid, at a distance below 0. */
  lineUp(distance: number, offset: number): void {
    const { position, tangent } = frameAt(distance, offset);
    this.#state.place(this.entity, position);
    this.heading = headingOf(tangent);
    this.speed = this.wheel = 0;
    addTracker(this.#state.world, this.entity, { spline: this.#state.track, laps: -1 });
  }

  drive({ steer, throttle }: Pedals, dt: number): void {
    const { x, z } = this.#state.position;
    const most = this.isOffTrack ? TOP_SPEED_OFF_TRACK : TOP_SPEED;
    const wanted = throttle * (throttle > 0 ? most : TOP_SPEED_IN_REVERSE);
    const isBraking = throttle * this.speed < 0 || this.speed > most;
    const pull = ACCELERATION * (1 - (0.7 * Math.abs(this.speed)) / TOP_SPEED);
    const change = (isBraking ? BRAKING : throttle === 0 ? COASTING : pull) * dt;
    this.speed += Math.max(-change, Math.min(wanted - this.speed, change));
    this.wheel += (steer - this.wheel) * (1 - Math.exp(-dt / STEERING_TIME));
    this.heading += this.wheel * this.turnRate * Math.sign(this.speed) * dt;
    x[this.entity] += Math.cos(this.heading) * this.speed * dt;
    z[this.entity] += Math.sin(this.heading) * this.speed * dt;
  }

  /** Once the trackers have run, sets it on the road's surface, clear of rivals and the barrier. */
  settle(rivals: readonly number[], dt: number): void {
    const { PathTracker, PathFollower } = this.#state.components;
    let { distance, offset } = this;
    for (const rival of rivals) {
      const ahead = gapAlong(distance, PathTracker.distance[rival]);
      const beside = offset - PathTracker.offset[rival];
      const [overlapAlong, overlapAcross] = [
        CAR_LENGTH - Math.abs(ahead),
        CAR_WIDTH - Math.abs(beside),
      ];
      if (overlapAlong <= 0 || overlapAcross <= 0) continue;
      if (ahead > 0 && overlapAlong < overlapAcross) {
        distance -= overlapAlong;
        this.speed = Math.min(this.speed, 0.9 * PathFollower.speed[rival]);
      } else offset += (beside < 0 ? -1 : 1) * Math.min(overlapAcross, 20 * dt);
    }

    const room = BARRIER * this.roadWidth - CAR_WIDTH * 0.6;
    if (Math.abs(offset) > room) this.#scrape(Math.sign(offset), dt);
    offset = Math.max(-room, Math.min(offset, room));
    this.#state.place(this.entity, frameAt(distance, offset).position);
  }

  /** The barrier takes the speed that goes into it, and swings the car along it, so it never sticks. */
  #scrape(side: number, dt: number): void {
    const { slant } = this;
    const into = Math.sin(slant) * side * Math.sign(this.speed);
    if (into <= 0) return;
    this.speed *= Math.exp(-5 * into * dt);
    const alongRoad = Math.abs(slant) < 0.65 * Math.PI ? slant : shortTurn(slant + Math.PI);
    this.heading -= alongRoad * (1 - Math.exp(-6 * dt));
  }
}
