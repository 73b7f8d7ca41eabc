/* Memory over long play. Each scene repeats a round of work, and what it holds should not grow. */
import { setTimeout } from "node:timers/promises";
import { type World, addEntity, createWorld, getAllEntities, removeEntity } from "bitecs";
import {
  type SplineComponents,
  Spline,
  addFollower,
  addLink,
  addMarker,
  addSpline,
  addTrailer,
  followSystem,
  remainingDistance,
  setRoute,
  setSpline,
  setupSplines,
  startTween,
  tweenSystem,
} from "../../index.ts";
import { seededRandom } from "../../src/core/random.ts";
import { makeCrowd } from "../followers/crowd.ts";
import { printTable, ratio } from "../report.ts";

/** Sets a scene up at a scale, and returns one round of it. */
type Scene = (scale: number) => () => void;

const ROUNDS = 10;
const random = seededRandom(3);
const pick = <T>(list: readonly T[]): T => list[Math.floor(random() * list.length)];

function setUp(world: World, size: number): SplineComponents {
  return setupSplines(world, {
    position: { x: new Float32Array(size), y: new Float32Array(size) },
  });
}

function spawn(world: World, add: (entity: number) => void): number {
  const entity = addEntity(world);
  add(entity);
  return entity;
}

/** Taxis, a tenth of them towing, take a new route of 30 streets at each "end". A spare street comes and goes. */
const routes: Scene = (scale) => {
  const world = createWorld();
  const { PathFollower } = setUp(world, 8000 * scale);
  const line = Spline.polyline([
    [0, 0],
    [100, 0],
  ]);
  const street = (): number => spawn(world, (id) => addSpline(world, id, line));
  const streets = Array.from({ length: 2000 * scale }, street);
  const exits = new Map(streets.map((from) => [from, [pick(streets), pick(streets)]]));
  for (const [from, ways] of exits)
    for (const to of ways) addLink(world, addEntity(world), { from, to });
  const send = (taxi: number): void => {
    const route = [PathFollower.spline[taxi]];
    while (route.length < 30) route.push(pick(exits.get(route.at(-1)!)!));
    setRoute(world, taxi, route);
  };
  for (let count = 0; count < 1000 * scale; count++) {
    const leader = spawn(world, (id) =>
      addFollower(world, id, { spline: pick(streets), speed: 60 + 40 * random() }),
    );
    if (count % 10 === 0) addTrailer(world, addEntity(world), { leader, gap: 150 });
    send(leader);
  }
  return () => {
    for (let step = 0; step < 10; step++) {
      for (const { type, entity } of followSystem(world, 3)) if (type === "end") send(entity);
    }
    removeEntity(world, street());
  };
};

/** Tracks change shape and size under their followers, and markers move between them. */
const edits: Scene = (scale) => {
  const world = createWorld();
  setUp(world, 3000 * scale);
  const shapes = [8, 20, 50, 120].flatMap(
    (points) => makeCrowd({ tracks: 2, points, size: 0 }).splines,
  );
  const tracks = Array.from({ length: 20 * scale }, () =>
    spawn(world, (id) => addSpline(world, id, pick(shapes))),
  );
  const markers = tracks.map(() => addEntity(world));
  for (let count = 0; count < 2000 * scale; count++) {
    addFollower(world, addEntity(world), { spline: pick(tracks), speed: 100 });
  }
  return () => {
    for (let step = 0; step < 2; step++) {
      tracks.forEach((track, index) =>
        setSpline(world, track, shapes[(index + step) % shapes.length]),
      );
      for (const marker of markers)
        addMarker(world, marker, { spline: pick(tracks), distance: 900 * random() });
      followSystem(world, 0.1);
    }
  };
};

/** Shots get an arc, a timed follower and a tween each, and all three go at the end. */
const spawns: Scene = (scale) => {
  const world = createWorld();
  setUp(world, 2000 * scale);
  return () => {
    for (let step = 0; step < 10; step++) {
      for (let count = 0; count < 100 * scale; count++) {
        const arc = Spline.through([
          [0, 0],
          [50, 80 * random()],
          [200, 0],
        ]);
        const spline = spawn(world, (id) => addSpline(world, id, arc));
        const target = spawn(world, (id) =>
          addFollower(world, id, { spline, duration: 1, ease: "ease-in" }),
        );
        startTween(world, { target, to: { offset: 5 }, duration: 2 * random() });
      }
      tweenSystem(world, 0.25);
      for (const { entity, spline } of followSystem(world, 0.25)) {
        for (const each of [entity, spline]) removeEntity(world, each);
      }
    }
  };
};

/** One world is set up, given a 2,000-point track and followers, emptied and disposed of. */
const levels: Scene = (scale) => {
  const world = createWorld();
  const position = { x: new Float32Array(2000 * scale), y: new Float32Array(2000 * scale) };
  const [corners] = makeCrowd({ tracks: 1, points: 2000, size: 0 }).corners;
  return () => {
    const { dispose } = setupSplines(world, { position });
    const spline = spawn(world, (id) => addSpline(world, id, Spline.through(corners)));
    for (let count = 0; count < 1000 * scale; count++) {
      remainingDistance(
        world,
        spawn(world, (id) => addFollower(world, id, { spline, speed: count })),
      );
    }
    followSystem(world, 1);
    for (const entity of getAllEntities(world)) removeEntity(world, entity);
    dispose();
  };
};

async function heldMegabytes(): Promise<number> {
  // Loops that are waiting to be optimised hold their arrays until the compiler's thread is done.
  await setTimeout(100);
  for (let pass = 0; pass < 3; pass++) globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

async function soak(round: () => void): Promise<number[]> {
  const held: number[] = [];
  for (let count = 1; count <= 3 * ROUNDS + 1; count++) {
    // One more round follows the last reading, so that the scene is still alive for it.
    round();
    if (count % ROUNDS === 0) held.push(await heldMegabytes());
  }
  return held;
}

const rows: (string | number)[][] = [];
for (const [name, scene] of Object.entries({ routes, edits, spawns, levels })) {
  for (const scale of [1, 10]) {
    const held = await soak(scene(scale));
    rows.push([name, ratio(scale), ...held, ratio(held[2] / held[0])]);
  }
}
printTable(
  "Memory held by the whole process, in MB",
  [
    "Scene",
    "Size",
    ...[1, 2, 3].map((part) => `After ${part * ROUNDS} rounds`),
    "Last against first",
  ],
  rows,
);
