import { type World, addEntity, createWorld } from "bitecs";
import {
  type Spline,
  addDolly,
  addSpline,
  dollySystem,
  followSystem,
  setupSplines,
  snapDolly,
  stopPlugin,
} from "bitecs-splines";
import { cameraRail, sectionsOf } from "./layout.ts";
import { Network } from "./network.ts";
import { type Service, Train } from "./train.ts";

const SERVICES: readonly Service[] = [
  { name: "Express", color: 0xe5484d, topSpeed: 210, wagonCount: 3, goods: false },
  { name: "Local", color: 0x3f8cff, topSpeed: 160, wagonCount: 2, goods: false },
  { name: "Goods", color: 0xf0a030, topSpeed: 120, wagonCount: 4, goods: true },
];

/** Drivers look at their signals at least this often, in seconds. */
const LONGEST_STEP = 1 / 60;
const CAPACITY = 64;

/** A world with a network, three trains and a camera that watches one of them. */
export class Railway {
  readonly world: World = createWorld();
  readonly network: Network;
  readonly trains: Train[];
  readonly camera: number = addEntity(this.world);
  readonly #position = { x: new Float32Array(CAPACITY), y: new Float32Array(CAPACITY) };
  readonly #angle = new Float32Array(CAPACITY);
  readonly #components = setupSplines(this.world, {
    position: this.#position,
    angle: this.#angle,
    plugins: [stopPlugin],
  });

  constructor(ring: Spline) {
    const { world } = this;
    const sections = sectionsOf(ring);
    this.network = new Network(world, sections);
    this.trains = SERVICES.map(
      (service, index) => new Train(world, this.network, service, this.network.switches[index]),
    );
    const rail = addEntity(world);
    addSpline(world, rail, cameraRail(sections));
    const target = this.trains[0].engine;
    addDolly(world, this.camera, { spline: rail, target, damping: 0.35, lookAhead: 90 });
    snapDolly(world, this.camera);
  }

  get watched(): Train {
    return this.#trainOf(this.#components.Dolly.target[this.camera]);
  }

  watchNext(): void {
    const next = this.trains[(this.trains.indexOf(this.watched) + 1) % this.trains.length];
    this.#components.Dolly.target[this.camera] = next.engine;
    snapDolly(this.world, this.camera);
  }

  poseOf(entity: number): { x: number; y: number; angle: number } {
    return { x: this.#position.x[entity], y: this.#position.y[entity], angle: this.#angle[entity] };
  }

  update(seconds: number): void {
    const steps = Math.ceil(seconds / LONGEST_STEP);
    for (let step = 0; step < steps; step++) this.#step(seconds / steps);
  }

  #step(dt: number): void {
    for (const train of this.trains) {
      const others = this.trains.filter((other) => other !== train);
      train.drive(dt, others);
    }
    for (const event of followSystem(this.world, dt)) this.#trainOf(event.entity).handle(event);
    dollySystem(this.world, dt);
  }

  #trainOf(engine: number): Train {
    return this.trains.find((train) => train.engine === engine)!;
  }
}
