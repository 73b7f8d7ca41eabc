import { addEntity, createWorld, removeEntity, type World } from "bitecs";
import { type Spline, addFollower, addSpline, setSpline, setupSplines } from "bitecs-splines";
import { Color } from "pixi.js";

export const MOST_CARS = 1_000_000;

const CAPACITY = MOST_CARS + 2;
const SLOWEST = 50;
const FASTEST = 150;
const PALETTE = Array.from({ length: 64 }, (_, index) =>
  new Color({ h: (185 + index * 3.7) % 360, s: 100, l: 68 }).toNumber(),
);

/** A world with one track and its cars. The faster a car, the further right and the warmer it is. */
export class Race {
  readonly world: World = createWorld();
  readonly tints: Uint32Array = new Uint32Array(CAPACITY);
  readonly scales: Float32Array = new Float32Array(CAPACITY);
  readonly #components = setupSplines(this.world, {
    position: { x: new Float32Array(CAPACITY), y: new Float32Array(CAPACITY) },
    angle: new Float32Array(CAPACITY),
    capacity: CAPACITY,
  });
  readonly #track = addEntity(this.world);
  readonly #cars: number[] = [];
  #length: number;
  #spread = 0;

  constructor(track: Spline) {
    addSpline(this.world, this.#track, track);
    this.#length = track.length;
  }

  setCarCount(count: number): void {
    while (this.#cars.length > count) removeEntity(this.world, this.#cars.pop()!);
    while (this.#cars.length < count) {
      const car = addEntity(this.world);
      const pace = Math.random();
      const speed = SLOWEST + pace * (FASTEST - SLOWEST);
      addFollower(this.world, car, {
        spline: this.#track,
        mode: "loop",
        speed,
        distance: Math.random() * this.#length,
        offset: this.#laneFor(speed),
      });
      this.tints[car] = PALETTE[Math.floor(pace * PALETTE.length)];
      this.#cars.push(car);
    }
  }

  /** Each car keeps its share of the lap. */
  setTrack(track: Spline): void {
    const { PathFollower } = this.#components;
    const shares = this.#cars.map((car) => PathFollower.distance[car] / this.#length);
    setSpline(this.world, this.#track, track);
    this.#length = track.length;
    this.#cars.forEach((car, index) => (PathFollower.distance[car] = shares[index] * track.length));
  }

  /** Spreads the cars over this width. At 0 they all drive on the centre line. */
  setSpread(width: number): void {
    const { PathFollower } = this.#components;
    this.#spread = width;
    for (const car of this.#cars) PathFollower.offset[car] = this.#laneFor(PathFollower.speed[car]);
  }

  #laneFor(speed: number): number {
    return ((speed - SLOWEST) / (FASTEST - SLOWEST) - 0.5) * this.#spread;
  }
}
