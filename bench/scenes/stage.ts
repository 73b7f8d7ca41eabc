import { type World, addEntity, createWorld } from "bitecs";
import {
  type FollowerOptions,
  type Spline,
  type SplineComponents,
  addFollower,
  addSpline,
  followSystem,
  setupSplines,
} from "../../index.ts";
import { DT } from "../followers/crowd.ts";

/** An empty world that writes x, y and heading, with short ways to fill it. */
export class Stage {
  readonly name = "bitecs-splines";
  readonly world: World = createWorld();
  readonly components: SplineComponents;
  readonly run = (): void => void followSystem(this.world, DT);

  constructor(entities: number) {
    const [x, y, angle] = [0, 1, 2].map(() => new Float32Array(entities + 1));
    this.components = setupSplines(this.world, { position: { x, y }, angle });
  }

  spline(shape: Spline, name?: string): number {
    const entity = addEntity(this.world);
    addSpline(this.world, entity, shape, { name });
    return entity;
  }

  follower(options: FollowerOptions): number {
    const entity = addEntity(this.world);
    addFollower(this.world, entity, options);
    return entity;
  }
}
