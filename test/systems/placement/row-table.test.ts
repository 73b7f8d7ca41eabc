import { addEntity, createWorld, removeEntity } from "bitecs";
import { describe, expect, it, vi } from "vitest";
import {
  Spline,
  addFollower,
  addSpline,
  followSystem,
  setSpline,
  setupSplines,
} from "../../../index.ts";
import { LINE, stage } from "../../support/stage.ts";

const wave = (z: number) =>
  Spline.through([
    [0, 0],
    [60, 40, z],
    [120, -10, 2 * z],
    [200, 30],
  ]);
const UP = [0, 0, -1];

function exactPlace(shape: Spline, distance: number, offset: number, height: number) {
  const { position, binormal, normal } = shape.frameAt(shape.parameterAtDistance(distance), UP);
  return ["x", "y"].map((axis) =>
    expect.closeTo(position[axis] + offset * binormal[axis] + height * normal[axis], 1),
  );
}

describe("in a world with no z", () => {
  it("a spline with a z leaves the followers of flat ones with the very same bits", () => {
    const [plain, visited] = [stage(), stage()];
    const [follower] = [plain, visited].map((game) =>
      game.follower(game.spline(wave(0)), { speed: 7, offset: 5 }),
    );
    for (let step = 0; step < 20; step++) {
      const bridge = visited.spline(wave(30));
      visited.follower(bridge);
      for (const game of [plain, visited]) game.step(1);
      expect(visited.at(follower)).toEqual(plain.at(follower));
      if (step % 2) removeEntity(visited.world, bridge);
    }
  });

  it("followers keep to the exact frame as their spline gains and loses its z", () => {
    const game = stage();
    const [road, other] = [game.spline(wave(0)), game.spline(wave(0))];
    const followers = [road, road, other].map((spline, index) =>
      game.follower(spline, { speed: 3, distance: 50 * index, offset: 5, height: 9 }),
    );
    for (const z of [0, 60, 60, 0, 90]) {
      setSpline(game.world, road, wave(z));
      for (let step = 0; step < 5; step++) {
        game.step(1);
        followers.forEach((id, index) => {
          const shape = wave(index < 2 ? z : 0);
          expect(game.at(id)).toEqual(exactPlace(shape, game.PathFollower.distance[id], 5, 9));
        });
      }
    }
  });
});

it.each([undefined, UP])("markers change no bit of a position, with up %j", (up) => {
  const [plain, marked] = [stage({ up }), stage({ up })];
  const [road] = [plain, marked].map((game) => game.spline(wave(up ? 30 : 0)));
  for (let distance = 1; distance < 200; distance += 3.7) {
    marked.marker(road, distance - 0.9);
    const options = { distance, offset: 2, height: 3 };
    const [first, second] = [plain.follower(road, options), marked.follower(road, options)];
    expect(marked.at(second)).toEqual(plain.at(first));
    if (distance % 2 < 1) marked.step(0);
    expect(marked.at(second)).toEqual(plain.at(first));
  }
});

it("a follower on a spline that has shrunk is not misled by the list of its links", () => {
  const game = stage();
  const zigzag = Spline.polyline(Array.from({ length: 9 }, (_, at) => [at, at % 2]));
  const road = game.spline(zigzag);
  for (let count = 0; count < 100; count++) game.link(road, road, { weight: 0 });
  const followers = Array.from({ length: 8 }, (_, at) =>
    game.follower(road, { distance: 1.4 * at + 0.5 }),
  );
  game.step(0);
  // The links' ids are now where the later rows were, and these distances lie between them.
  setSpline(
    game.world,
    road,
    Spline.polyline([
      [0, 0],
      [200, 0],
    ]),
  );
  const distances = followers.map((id) => (game.PathFollower.distance[id] = 20.5));
  game.step(0);
  expect(followers.map((id) => game.position.x[id])).toEqual(distances);
});

it("spawning followers compiles nothing, however often the arrays grow", () => {
  const world = createWorld();
  setupSplines(world, { position: [], capacity: 0 });
  const compile = vi.spyOn(globalThis, "Function");
  for (let count = 0; count < 300; count++) {
    const spline = addEntity(world);
    addSpline(world, spline, LINE);
    addFollower(world, addEntity(world), { spline });
  }
  const whileSpawning = compile.mock.calls.length;
  followSystem(world, 1);
  const inAll = compile.mock.calls.length;
  compile.mockRestore();
  expect(whileSpawning).toBe(0);
  expect(inAll).toBeGreaterThan(0);
});
