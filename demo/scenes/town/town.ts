import { type World, createWorld } from "bitecs";
import {
  type SplineAsset,
  followSystem,
  setupSplines,
  stopPlugin,
  trafficPlugin,
  trafficSystem,
} from "bitecs-splines";
import type { PointData } from "pixi.js";
import { extentOf } from "../../extent.ts";
import type { Box } from "../../viewport.ts";
import { type Car, Fleet } from "./fleet.ts";
import { Lights } from "./lights.ts";
import { type Lane, Roads } from "./roads.ts";
import { checkSize } from "./size-limits.ts";

/** Entities: a crossroads takes about 45, and cars come after them all. */
export const CAPACITY = 100_000;

/** In seconds. Longer steps are safe, but make the braking coarse. */
const LONGEST_STEP = 1 / 10;
/** What a town with no streets shows. */
const BARE_GROUND: Box = { min: { x: -200, y: -150 }, max: { x: 200, y: 150 } };

/** A world of streets, lights and cars. Making one throws if the streets can't be built. */
export class Town {
  readonly world: World = createWorld();
  readonly streets: readonly SplineAsset[];
  readonly extent: Box;
  readonly roads: Roads;
  readonly lights: Lights;
  readonly fleet: Fleet;
  /** One lane of each stretch that is closed. It is a new list after each change. */
  closures: readonly Lane[] = [];
  readonly #position = { x: new Float32Array(CAPACITY), y: new Float32Array(CAPACITY) };
  readonly #angle = new Float32Array(CAPACITY);

  constructor(streets: readonly SplineAsset[], random: () => number = Math.random) {
    const { world } = this;
    checkSize(streets);
    const plugins = [stopPlugin, trafficPlugin];
    setupSplines(world, { position: this.#position, angle: this.#angle, plugins });
    this.streets = streets;
    this.roads = new Roads(world, streets);
    const { lanes, turns, crossings } = this.roads;
    if (streets.length > 0 && lanes.length === 0) throw new Error("there is no room for a lane.");
    this.extent =
      lanes.length > 0 ? extentOf([...lanes, ...turns].map(({ spline }) => spline)) : BARE_GROUND;
    this.lights = new Lights(world, crossings);
    this.fleet = new Fleet(world, this.roads, random);
  }

  update(seconds: number): void {
    const steps = Math.ceil(seconds / LONGEST_STEP);
    for (let step = 0; step < steps; step++) this.#step(seconds / steps);
  }

  poseOf({ entity }: Car): { x: number; y: number; angle: number } {
    return { x: this.#position.x[entity], y: this.#position.y[entity], angle: this.#angle[entity] };
  }

  carNear(point: PointData, reach: number): Car | undefined {
    let nearest: Car | undefined;
    for (const car of this.fleet.cars.values()) {
      const { x, y } = this.poseOf(car);
      const separation = Math.hypot(x - point.x, y - point.y);
      if (separation <= reach) [nearest, reach] = [car, separation];
    }
    return nearest;
  }

  /** Closes or reopens the street at a point, both ways, from one crossing to the next. */
  toggleClosure(point: PointData, reach: number): void {
    const place = this.roads.placeNear(point, reach);
    if (!place) return;
    const lane = this.roads.laneOf(place.spline)!;
    const opposite = this.roads.oppositeOf(lane);
    this.roads.setClosed(opposite ? [lane, opposite] : [lane], !lane.isClosed);
    this.closures = [...this.closures, lane].filter(({ isClosed }) => isClosed);
    this.fleet.replanForClosures();
  }

  /** The same town with other streets. Its cars start afresh, and what was closed stays closed. */
  rebuiltWith(streets: readonly SplineAsset[]): Town {
    const town = new Town(streets);
    for (const { middle } of this.closures) {
      const place = town.roads.placeNear(middle, 1);
      if (place && !town.roads.laneOf(place.spline)!.isClosed) town.toggleClosure(middle, 1);
    }
    return town;
  }

  #step(dt: number): void {
    this.lights.update(dt);
    this.fleet.update(dt);
    trafficSystem(this.world, dt);
    for (const { type, entity } of followSystem(this.world, dt)) {
      if (type === "end") this.fleet.arrive(this.fleet.cars.get(entity)!);
    }
  }
}
