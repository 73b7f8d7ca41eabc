import { type World, addEntity, createWorld, removeEntity } from "bitecs";
import {
  type SetupOptions,
  type SplineComponents,
  addFollower,
  addMarker,
  addSpline,
  followSystem,
  setupSplines,
} from "../../index.ts";
import { seededRandom } from "../../src/core/random.ts";
import { type Crowd, DT, type Runner } from "./crowd.ts";

export interface GameOptions {
  readonly Numbers?: Float32ArrayConstructor | Float64ArrayConstructor;
  readonly markers?: number;
  readonly offset?: number;
  /** Writes z and a quaternion in place of a heading. */
  readonly spatial?: boolean;
}

/** A world that holds a crowd, made through the public API alone. */
export class Game implements Runner {
  readonly name = "bitecs-splines";
  readonly world: World = createWorld();
  readonly components: SplineComponents;
  readonly splines: number[];
  readonly followers: Uint32Array;
  readonly run = (): void => void followSystem(this.world, DT);

  readonly #crowd: Crowd;
  readonly #offset: number;
  readonly #x: ArrayLike<number>;
  readonly #y: ArrayLike<number>;
  readonly #angle: ArrayLike<number>;

  constructor(crowd: Crowd, options: GameOptions = {}) {
    const { Numbers = Float32Array, markers = 0, offset = 0, spatial = false } = options;
    const { world } = this;
    const column = (): Float32Array | Float64Array =>
      new Numbers(crowd.size + crowd.splines.length * (markers + 1) + 2);
    const [x, y, angle] = [column(), column(), column()];
    const outputs: SetupOptions = spatial
      ? {
          position: { x, y, z: column() },
          quaternion: { x: column(), y: column(), z: column(), w: column() },
          up: [0, 0, 1],
        }
      : { position: { x, y }, angle };
    this.components = setupSplines(world, outputs);
    this.splines = crowd.splines.map((shape) => {
      const spline = addEntity(world);
      addSpline(world, spline, shape);
      for (let index = 0; index < markers; index++) {
        const distance = (shape.length * (index + 0.5)) / markers;
        addMarker(world, addEntity(world), { spline, distance });
      }
      return spline;
    });
    this.#crowd = crowd;
    this.#offset = offset;
    [this.#x, this.#y, this.#angle] = [x, y, angle];
    this.followers = new Uint32Array(crowd.size);
    for (let follower = 0; follower < crowd.size; follower++) this.spawn(follower);
  }

  spawn(follower: number): void {
    const { track, start, speed, splines } = this.#crowd;
    this.followers[follower] = addEntity(this.world);
    addFollower(this.world, this.followers[follower], {
      spline: this.splines[track[follower]],
      distance: start[follower] * splines[track[follower]].length,
      speed: speed[follower],
      offset: this.#offset,
    });
  }

  /** Removes a random half of the followers and adds them again, ten times over. */
  churn(): this {
    const random = seededRandom(2);
    for (let round = 0; round < 10; round++) {
      const keys = Array.from(this.followers, random);
      const half = [...keys.keys()].filter((follower) => keys[follower] < 0.5);
      half.sort((a, b) => keys[a] - keys[b]);
      for (const follower of half) removeEntity(this.world, this.followers[follower]);
      this.run();
      for (const follower of half.toSorted((a, b) => a - b)) this.spawn(follower);
      this.run();
    }
    return this;
  }

  tearDown(): void {
    for (const entity of [...this.splines, ...this.followers]) removeEntity(this.world, entity);
    this.components.dispose();
  }

  read(follower: number): ReturnType<Runner["read"]> {
    const entity = this.followers[follower];
    const { length } = this.#crowd.splines[this.#crowd.track[follower]];
    const share = this.components.PathFollower.distance[entity] / length;
    return { x: this.#x[entity], y: this.#y[entity], heading: this.#angle[entity], share };
  }
}
