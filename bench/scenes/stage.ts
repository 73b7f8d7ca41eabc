import { type World, addEntity, createWorld } from "bitecs";
import {
  type FollowerSpec,
  type Spline,
  type SplineComponents,
  type SplinePlugin,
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
  readonly position: { readonly x: Float32Array; readonly y: Float32Array };
  readonly run = (): void => void followSystem(this.world, DT);

  constructor(entities: number, plugins: readonly SplinePlugin[] = []) {
    const [x, y, angle] = [0, 1, 2].map(() => new Float32Array(entities + 1));
    this.position = { x, y };
    this.components = setupSplines(this.world, { position: this.position, angle, plugins });
  }

  spline(shape: Spline, name?: string): number {
    const entity = addEntity(this.world);
    addSpline(this.world, entity, shape, { name });
    return entity;
  }

  follower(options: FollowerSpec): number {
    const entity = addEntity(this.world);
    addFollower(this.world, entity, options);
    return entity;
  }
}
