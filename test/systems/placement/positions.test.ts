import { addEntity, createWorld } from "bitecs";
import { createSnapshotDeserializer, createSnapshotSerializer } from "bitecs/serialization";
import { describe, expect, it } from "vitest";
import {
  Spline,
  addDolly,
  addFollower,
  addSpline,
  addTrailer,
  dollySystem,
  followSystem,
  setupSplines,
  startTween,
  tweenSystem,
} from "../../../index.ts";
import { expectRefusal } from "../../support/refusal.ts";
import { LINE } from "../../support/stage.ts";

it("rounds and clamps each output to what its own array can hold", () => {
  const world = createWorld();
  const position = { x: new Uint16Array(4), y: new Float64Array(4), z: new Int8Array(4) };
  const angle = new Uint8Array(4);
  setupSplines(world, { position, angle, up: [0, 0, 1] });
  const [spline, follower] = [addEntity(world), addEntity(world)];
  addSpline(
    world,
    spline,
    Spline.polyline([
      [-4, 0.25, 500],
      [70_000, -0.25, -500],
    ]),
  );
  const read = () => [position.x, position.y, position.z, angle].map((array) => array[follower]);
  addFollower(world, follower, { spline, speed: 1e6 });
  expect(read()).toEqual([0, 0.25, 127, 0]);
  followSystem(world, 1);
  expect(read()).toEqual([65_535, -0.25, -128, 0]);
});

describe("position objects, which bitecs's snapshots load as NaN", () => {
  function newGame() {
    const world = createWorld();
    const position = [];
    const list = [position, ...setupSplines(world, { position }).saved];
    return { world, position, list };
  }

  it.each(["a new world", "the same world"])("are placed again in %s", (where) => {
    const game = newGame();
    const ids = Array.from({ length: 4 }, () => addEntity(game.world));
    const [spline, engine, wagon, dolly] = ids;
    addSpline(game.world, spline, LINE);
    addFollower(game.world, engine, { spline, distance: 30, speed: 10 });
    addTrailer(game.world, wagon, { leader: engine, gap: 5 });
    addDolly(game.world, dolly, { spline, target: engine });
    followSystem(game.world, 0);
    const snapshot = createSnapshotSerializer(game.world, game.list, new ArrayBuffer(4096))();
    const { world, position, list } = where === "a new world" ? newGame() : game;
    createSnapshotDeserializer(world, list)(
      snapshot,
      new Map(world === game.world ? ids.map((id) => [id, id]) : []),
    );
    expect(position[engine]).toBeNaN();
    followSystem(world, 1);
    dollySystem(world, 1);
    expect(position.slice(2)).toEqual([40, 35, expect.closeTo(40, 9)].map((x) => ({ x, y: 0 })));
  });

  it("are refused by a loaded tween, until they are set again", () => {
    const game = newGame();
    const target = addEntity(game.world);
    game.position[target] = { x: 0, y: 0 };
    startTween(game.world, { target, to: { x: 8 }, duration: 1 });
    const { world, position, list } = newGame();
    createSnapshotDeserializer(
      world,
      list,
    )(createSnapshotSerializer(game.world, game.list, new ArrayBuffer(4096))());
    expectRefusal(() => tweenSystem(world, 0.5), "snapshots load objects as NaN, so set it again");
    position[target] = { x: 0, y: 0 };
    tweenSystem(world, 0.5);
    expect(position[target].x).toBe(4);
  });
});
