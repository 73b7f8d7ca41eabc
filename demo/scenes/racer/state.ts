import { type World, addEntity, createWorld } from "bitecs";
import {
  type PathTrackerComponent,
  type DriverComponent,
  type SplineComponents,
  type Vec3,
  type VirtualCameraComponent,
  addSpline,
  cameraPlugin,
  setupSplines,
  trackerPlugin,
  trafficPlugin,
} from "bitecs-splines";
import { TRACK, UP } from "./circuit.ts";

const CAPACITY = 64;

const column = (): Float64Array => new Float64Array(CAPACITY);

interface Components extends SplineComponents {
  readonly PathTracker: PathTrackerComponent;
  readonly Driver: DriverComponent;
  readonly VirtualCamera: VirtualCameraComponent;
}

/** The world that the cars and the cameras share. */
export class State {
  readonly world: World = createWorld();
  readonly position: Record<"x" | "y" | "z", Float64Array> = {
    x: column(),
    y: column(),
    z: column(),
  };
  /** Written for the rivals, as followers. */
  readonly quaternion: Record<"x" | "y" | "z" | "w", Float64Array> = {
    x: column(),
    y: column(),
    z: column(),
    w: column(),
  };
  readonly components: Components = setupSplines(this.world, {
    position: this.position,
    quaternion: this.quaternion,
    up: UP,
    plugins: [trackerPlugin, trafficPlugin, cameraPlugin],
  });
  readonly track: number = this.addTrack();

  addTrack(): number {
    const entity = addEntity(this.world);
    addSpline(this.world, entity, TRACK);
    return entity;
  }

  positionOf(entity: number): Vec3 {
    const { x, y, z } = this.position;
    return { x: x[entity], y: y[entity], z: z[entity] };
  }

  place(entity: number, { x, y, z }: Vec3): void {
    this.position.x[entity] = x;
    this.position.y[entity] = y;
    this.position.z[entity] = z;
  }
}
