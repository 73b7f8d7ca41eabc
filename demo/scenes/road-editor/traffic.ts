import { addEntity, createWorld, type World } from "bitecs";
import {
  type Spline,
  addFollower,
  addSpline,
  followSystem,
  setSpline,
  setupSplines,
} from "bitecs-splines";

export const ROAD_WIDTH = 30;

const CARS = 36;
const PAINTS = [0xf2f4f7, 0xff6b5e, 0xffd45e, 0x6cc4ff, 0xc9a0ff];

/** Cars on both sides of a road. */
export class Traffic {
  readonly world: World = createWorld();
  readonly tints: number[] = [];
  readonly #components = setupSplines(this.world, { position: { x: [], y: [] }, angle: [] });
  readonly #road = addEntity(this.world);
  readonly #cars = Array.from({ length: CARS }, () => addEntity(this.world));
  /** How far along the road each car is, from 0 to 1. It outlasts a road of no length. */
  #shares = this.#cars.map((_, index) => (index + Math.random()) / CARS);
  #length = 0;

  constructor(road: Spline) {
    addSpline(this.world, this.#road, road);
    this.#cars.forEach((car, index) => {
      const direction = index % 2 === 0 ? 1 : -1;
      const offset = (direction * ROAD_WIDTH) / 4.6;
      addFollower(this.world, car, { spline: this.#road, mode: "loop", speed: 70, offset });
      this.#components.PathFollower.direction[car] = direction;
      this.tints[car] = PAINTS[index % PAINTS.length];
    });
    this.setRoad(road);
  }

  /** Each car keeps its share of the road, so they stay spread out as it shrinks and grows. */
  setRoad(road: Spline): void {
    const { distance } = this.#components.PathFollower;
    if (this.#length > 0) this.#shares = this.#cars.map((car) => distance[car] / this.#length);
    setSpline(this.world, this.#road, road);
    this.#length = road.length;
    this.#cars.forEach((car, index) => (distance[car] = this.#shares[index] * road.length));
  }

  update(dt: number): void {
    followSystem(this.world, dt);
  }
}
