import { addEntity } from "bitecs";
import {
  type CameraView,
  type Vec3,
  addDolly,
  addVirtualCamera,
  attributeOf,
  cameraSystem,
  dollySystem,
  snapDolly,
} from "bitecs-splines";
import type { Car } from "./car.ts";
import { BARRIER, TRACK, frameAt, gapAlong, shortTurn, widthAt } from "./circuit.ts";
import type { State } from "./state.ts";

export const CAMERAS = ["Chase", "Rail", "Trackside"] as const;
export type CameraName = (typeof CAMERAS)[number];

export const BLEND_TIME = 1.2;
/** In metres: behind the car, and above it. */
const CHASE_GAP = 8.5;
const CHASE_HEIGHT = 3.6;
/** The metres that a trackside lens keeps across the picture, at the car. */
const TRACKSIDE_PICTURE = 17;

export interface Post {
  readonly distance: number;
  readonly position: Vec3;
}

/** The trackside cameras, each by its point of the track, its side and its height. */
export const POSTS: readonly Post[] = [
  [0.5, 1, 7],
  [2.4, -1, 5],
  [3.7, 1, 5],
  [5.4, -1, 7],
  [7, -1, 6],
  [9, -1, 7],
  [11, -1, 6],
  [12.8, 1, 8],
  [15.2, -1, 7],
  [16.7, -1, 7],
  [18, -1, 6],
  [19.5, -1, 6],
].map(([parameter, side, height]) => {
  const distance = TRACK.distanceAtParameter(parameter);
  const { position } = frameAt(distance, side * (BARRIER * widthAt(distance) + 2));
  return { distance, position: { ...position, y: position.y + height } };
});

/** Works the cameras, which all face the player's car. A lens is a field of view, in degrees. */
export class Crew {
  choice: CameraName = "Chase";
  readonly #state: State;
  readonly #car: Car;
  readonly #chase: number;
  readonly #rail: number;
  readonly #posts: readonly number[];
  #chaseHeading = 0;
  #view: CameraView | undefined;
  /** Seconds until the view has come to the live camera. */
  #blendLeft = 0;
  #isCutDue = true;

  constructor(state: State, car: Car) {
    this.#state = state;
    this.#car = car;
    const { world, track } = state;
    const addCamera = (lens: number, aimHeight: number): number => {
      const entity = addEntity(world);
      addVirtualCamera(world, entity, {
        lookAt: car.entity,
        lookAtOffset: [0, aimHeight, 0],
        lens,
      });
      return entity;
    };
    this.#chase = addCamera(60, 2);
    this.#rail = addCamera(48, 0.6);
    addDolly(world, this.#rail, { spline: track, target: car.entity, damping: 0.15, height: 6 });
    this.#posts = POSTS.map(({ position }) => {
      const post = addCamera(40, 0.6);
      state.place(post, position);
      return post;
    });
  }

  /** Call this when the car has been put somewhere else. */
  cut(): void {
    this.#isCutDue = true;
  }

  update(dt: number): CameraView {
    const { world } = this.#state;
    this.#moveChase(dt);
    this.#moveRail(dt);
    this.#zoomPosts();
    this.#choose(dt);
    this.#isCutDue = false;
    return (this.#view = cameraSystem(world, dt, this.#view)!);
  }

  /** It swings round a little after the car does, and widens with speed. */
  #moveChase(dt: number): void {
    const { entity, heading, speed } = this.#car;
    const share = this.#isCutDue ? 1 : 1 - 0.5 ** (dt / 0.12);
    this.#chaseHeading += shortTurn(heading - this.#chaseHeading) * share;
    const { x, y, z } = this.#state.positionOf(entity);
    this.#state.place(this.#chase, {
      x: x - CHASE_GAP * Math.cos(this.#chaseHeading),
      y: y + CHASE_HEIGHT,
      z: z - CHASE_GAP * Math.sin(this.#chaseHeading),
    });
    this.#state.components.VirtualCamera.lens[this.#chase] = 56 + 0.25 * Math.abs(speed);
  }

  /** The dolly keeps just outside the barrier, however wide the road. */
  #moveRail(dt: number): void {
    const { world, components } = this.#state;
    if (this.#isCutDue) snapDolly(world, this.#rail);
    components.Dolly.offset[this.#rail] = BARRIER * attributeOf(world, this.#rail, "width") + 2;
    dollySystem(world, dt);
  }

  #zoomPosts(): void {
    const { lens } = this.#state.components.VirtualCamera;
    const car = this.#state.positionOf(this.#car.entity);
    POSTS.forEach(({ position: { x, y, z } }, index) => {
      const range = Math.hypot(car.x - x, car.y - y, car.z - z);
      lens[this.#posts[index]] = (Math.atan(TRACKSIDE_PICTURE / 2 / range) * 360) / Math.PI;
    });
  }

  #choose(dt: number): void {
    const { priority, blendTime } = this.#state.components.VirtualCamera;
    const live = this.#view?.camera ?? 0;
    this.#blendLeft = this.#isCutDue ? 0 : this.#blendLeft - dt;
    // An interrupted blend would start from a standing view, and the car would drive away from it.
    if (this.#blendLeft > 0) return;
    const next = { Chase: this.#chase, Rail: this.#rail, Trackside: this.#nearestPost() }[
      this.choice
    ];
    if (next === live) return;
    const isPostToPost = this.#posts.includes(live) && this.#posts.includes(next);
    this.#blendLeft = blendTime[next] = this.#isCutDue || isPostToPost ? 0 : BLEND_TIME;
    priority[live] = 0;
    priority[next] = 1;
  }

  #nearestPost(): number {
    const gaps = POSTS.map(({ distance }) => Math.abs(gapAlong(this.#car.distance, distance)));
    return this.#posts[gaps.indexOf(Math.min(...gaps))];
  }
}
