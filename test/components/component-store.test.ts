import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import {
  addComponent,
  addEntity,
  createWorld,
  getAllEntities,
  getWorldComponents,
  query,
  removeEntity,
} from "bitecs";
import { createSoADeserializer, createSoASerializer } from "bitecs/serialization";
import { describe, expect, it } from "vitest";
import {
  Spline,
  addDolly,
  addFollower,
  addLink,
  addMarker,
  addSpline,
  addTrailer,
  followSystem,
  getSpline,
  remainingDistance,
  setupSplines,
  startTween,
} from "../../index.ts";
import { LINE, SQUARE, column, stage } from "../support/stage.ts";

const ADDS = {
  SplinePath: (world, id) => addSpline(world, id, SQUARE),
  PathFollower: (world, id, spline) => addFollower(world, id, { spline, speed: 2, offset: 2 }),
  PathMarker: (world, id, spline) => addMarker(world, id, { spline, distance: 2 }),
  PathLink: (world, id, spline) => addLink(world, id, { from: spline, to: spline, weight: 2 }),
  PathTrailer: (world, id, _, leader) => addTrailer(world, id, { leader, gap: 2 }),
  Dolly: (world, id, spline) => addDolly(world, id, { spline, damping: 2 }),
};
const FIELDS = {
  SplinePath: "closed",
  PathFollower: "speed",
  PathMarker: "distance",
  PathLink: "weight",
  PathTrailer: "gap",
  Dolly: "damping",
};

describe.each([
  ["the user's typed arrays", () => ({ position: { x: column(), y: column() }, capacity: 2 })],
  ["capacity, where positions are objects", () => ({ position: [], capacity: 4096 })],
])("columns that are sized by %s", (_, options) => {
  it.each(Object.entries(FIELDS))(
    "send a 0 in %s.%s as a diff, though more entities are added",
    (name, field) => {
      const [world, mirrorWorld] = [createWorld(), createWorld()];
      const [ours, mirror] = [world, mirrorWorld].map(
        (each) => setupSplines(each, options())[name],
      );
      const [road, leader, first] = [addEntity(world), addEntity(world), addEntity(world)];
      addSpline(world, road, LINE);
      addFollower(world, leader, { spline: road });
      ADDS[name](world, first, road, leader);
      addComponent(mirrorWorld, addEntity(mirrorWorld), mirror);
      const diffs = createSoASerializer([ours], {
        diff: true,
        epsilon: 0,
        buffer: new ArrayBuffer(1024),
      });
      const send = () => createSoADeserializer([mirror], { diff: true })(diffs([first]));
      send();
      expect(mirror[field][first]).toBeGreaterThan(0);

      ours[field][first] = 0;
      const ids = Array.from({ length: 4000 }, () => addEntity(world));
      ADDS[name](world, ids.at(-1), road, leader);
      send();
      expect(mirror[field][first]).toBe(0);
    },
  );
});

it("grows its columns under moving followers where nothing bounds the ids", () => {
  const world = createWorld();
  const position = { x: [], y: [] };
  setupSplines(world, { position, capacity: 0 });
  const road = addEntity(world);
  addSpline(world, road, LINE);
  const followers = Array.from({ length: 60 }, () => {
    const id = addEntity(world);
    addFollower(world, id, { spline: road, speed: 1 });
    followSystem(world, 1);
    return id;
  });
  expect(followers.map((id) => position.x[id])).toEqual(followers.map((_, index) => 60 - index));
});

it("uses an array that the user puts in place of one of ours", () => {
  const game = stage();
  const follower = game.follower(game.spline(), { speed: 10 });
  game.step(1);
  const distance = (game.PathFollower.distance = game.PathFollower.distance.slice());
  game.step(1);
  expect([distance[follower], game.at(follower)]).toEqual([20, [20, 0]]);
});

it.each([
  ["speed", 30, [40, 0]],
  ["direction", -1, [0, 0]],
  ["offset", 3, [20, 3]],
])("reads the user's own array of %s too", (field, value, position) => {
  const game = stage();
  const follower = game.follower(game.spline(), { speed: 10 });
  game.step(1);
  game.PathFollower[field] = game.PathFollower[field].slice().fill(value);
  game.step(1);
  expect(game.at(follower)).toEqual(position);
});

it("lets entities be given the component first and their data afterwards", () => {
  const game = stage();
  const { world } = game;
  const roads = [addEntity(world, game.SplinePath), addEntity(world, game.SplinePath)];
  for (const road of roads) addSpline(world, road, LINE);
  const follower = addEntity(world, game.PathFollower);
  addFollower(world, follower, { spline: roads[1], speed: 4 });
  expect([game.step(1), game.at(follower)]).toEqual([[], [4, 0]]);
});

describe("dispose", () => {
  it.each(["before", "after"])(
    "leaves nothing in the world when the entities are removed %s it",
    async (when) => {
      const world = createWorld();
      const position = { x: column(), y: column() };
      const held: WeakRef<object>[] = [];
      const counts = [1, 2, 3].map(() => {
        const components = setupSplines(world, { position });
        const [road, car] = [addEntity(world), addEntity(world)];
        addSpline(world, road, Spline.polyline(LINE.sample(5)));
        addFollower(world, car, { spline: road, speed: 1 });
        for (const name of ["PathMarker", "PathLink", "PathTrailer", "Dolly"]) {
          ADDS[name](world, addEntity(world), road, car);
        }
        startTween(world, { target: car, to: { speed: 2 }, duration: 1 });
        followSystem(world, 1);
        remainingDistance(world, car);
        const { PathFollower, PathLink, SplinePath } = components;
        const arrays = [
          PathFollower.speed,
          PathLink.weight,
          SplinePath.points[road],
          SplinePath.stored[road],
        ];
        held.push(
          ...[getSpline(world, road)!, ...arrays, ...components.saved].map(
            (each) => new WeakRef(each),
          ),
        );
        if (when === "after") components.dispose();
        for (const entity of getAllEntities(world)) removeEntity(world, entity);
        if (when === "before") components.dispose();
        return getWorldComponents(world).length;
      });
      setFlagsFromString("--expose-gc");
      // A WeakRef holds its object until the task ends, and so does a compile in the background.
      const countHeld = () => {
        runInNewContext("gc")();
        return held.filter((reference) => reference.deref()).length;
      };
      await expect.poll(countHeld, { timeout: 5000 }).toBe(0);
      expect([counts[2], getAllEntities(world)]).toEqual([counts[0], []]);
    },
  );

  it("keeps what entities still have, and empties a component that only a query holds", () => {
    const game = stage();
    const follower = game.follower(game.spline(), { speed: 3 });
    game.dispose();
    expect([...query(game.world, [game.PathFollower])]).toEqual([follower]);
    expect(game.PathFollower.speed[follower]).toBe(3);
    removeEntity(game.world, follower);
    expect(game.PathFollower.speed).toHaveLength(0);
  });
});
