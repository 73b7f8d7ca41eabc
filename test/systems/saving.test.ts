import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { addComponent, addEntity, getAllEntities, hasComponent, removeEntity } from "bitecs";
import {
  createObserverDeserializer,
  createObserverSerializer,
  createSnapshotDeserializer,
  createSoADeserializer,
  createSoASerializer,
} from "bitecs/serialization";
import { describe, expect, it } from "vitest";
import {
  SplineError,
  addFollower,
  addSpline,
  addTrailer,
  dollySystem,
  findSpline,
  getSpline,
  setRoute,
  setSpline,
  tweenSystem,
} from "../../index.ts";
import { LINE, SQUARE, stage, types } from "../support/stage.ts";
import { fillBusyWorld } from "./model/busy-world.ts";
import { Game } from "./model/game.ts";
import { seeds } from "./model/script.ts";
import { compareWithLoads, compareWithRollbacks } from "./model/twins.ts";

const UP = [0, 0, 1];
const FRAME = 1 / 60;

/** A cart at 30 that goes 10 a second, made before its line. */
function cartOnLine(): Game {
  const game = new Game();
  const [cart, line] = [game.create("cart"), game.create("line")];
  addSpline(game.world, line, LINE, { name: "line" });
  addFollower(game.world, cart, { spline: line, distance: 30, speed: 10 });
  return game;
}

function busyWorld(): Game {
  const game = new Game(UP);
  fillBusyWorld(game);
  for (let step = 0; step < 333; step++) game.play(FRAME);
  return game;
}

describe("a loaded world", () => {
  it("has its references remapped", () => {
    const loaded = cartOnLine().reloaded(5);
    loaded.stage.step(1);
    expect(loaded.id("cart")).toBe(6);
    expect(loaded.stage.at(6)).toEqual([40, 0]);
  });

  it("has its names and points", () => {
    const game = cartOnLine();
    const loaded = game.reloaded(5);
    expect(findSpline(loaded.world, "line")).toBe(loaded.id("line"));
    expect(loaded.stage.SplinePath.points[7]).toEqual(game.stage.SplinePath.points[2]);
  });

  it("stays bit for bit with the original for 10,000 steps, and seeds new followers alike", () => {
    const original = busyWorld();
    const loaded = original.reloaded(37);
    const [ring] = original.ids.keys();
    for (let step = 0; step < 10_000; step++) {
      if (step % 2500 === 0) {
        const key = { kind: "follower" };
        for (const game of [original, loaded]) {
          addFollower(game.world, game.create(key), { spline: game.id(ring), speed: 200 });
        }
      }
      assert.deepEqual(loaded.play(FRAME), original.play(FRAME));
    }
  });

  it.each(seeds(400, 10))("does so when saved at any moment of random play, with seed %i", (seed) =>
    compareWithLoads(seed, 60),
  );

  it("loses a spline that is removed before its first step, whoever gets the id", () => {
    const game = cartOnLine();
    game.ids.set("marker", game.stage.marker(game.id("line"), 35));
    const loaded = game.reloaded(5);
    const { world, spline, step, at, PathMarker } = loaded.stage;
    removeEntity(world, loaded.id("line"));
    expect(spline(SQUARE)).toBe(loaded.id("line"));
    expect(types(step(1))).toEqual(["lost"]);
    expect(at(loaded.id("cart"))).toEqual([30, 0]);
    expect(hasComponent(world, loaded.id("marker"), PathMarker)).toBe(false);
  });

  it("loses a leader that is removed before its first step, whoever gets the id", () => {
    const game = cartOnLine();
    addTrailer(game.world, game.create("wagon"), { leader: game.id("cart"), gap: 10 });
    const loaded = game.reloaded(5);
    const { world, follower, step, at } = loaded.stage;
    removeEntity(world, loaded.id("cart"));
    expect(follower(loaded.id("line"), { distance: 90 })).toBe(loaded.id("cart"));
    expect(types(step(1))).toEqual(["lost"]);
    expect(at(loaded.id("wagon"))).toEqual([20, 0]);
  });

  it("refuses a spline of a later version", () => {
    const game = cartOnLine();
    game.stage.SplinePath.stored[game.id("line")]![0] = 2;
    expect(() => game.reloaded(0).stage.step(1)).toThrow(SplineError);
  });
});

describe("the count that gives default seeds", () => {
  it.each([6006, 6020])("outlives the last spline of a loaded world, with seed %i", (seed) =>
    compareWithLoads(seed, 80),
  );

  it.each([7080, 7087])(
    "goes back in a rollback that removes newer splines, with seed %i",
    (seed) => compareWithRollbacks(seed, 80),
  );
});

describe("a load over live entities", () => {
  it.each(seeds(500, 10))("replays random play bit for bit, with seed %i", (seed) =>
    compareWithRollbacks(seed, 60),
  );

  it("replays a busy world bit for bit", () => {
    const game = busyWorld();
    const snapshot = game.save();
    const replay = () => Array.from({ length: 600 }, () => game.play(FRAME));
    const first = replay();
    const same = new Map(getAllEntities(game.world).map((id) => [id, id]));
    createSnapshotDeserializer(game.world, game.components)(snapshot, same);
    assert.deepEqual(replay(), first);
  });

  it("keeps a route when a newer spline, which the follower was on, is then removed", () => {
    const game = cartOnLine();
    const { world, spline, link, step, PathFollower } = game.stage;
    const [cart, line] = [game.id("cart"), game.id("line")];
    game.ids.set("link", link(line, line));
    setRoute(world, cart, [line]);
    const [snapshot, ids] = [game.save(), new Map(game.ids)];
    PathFollower.spline[cart] = spline(SQUARE);
    step(1);
    game.rollBack(snapshot, ids, false);
    expect(types(step(8))).toEqual(["end"]);
  });
});

describe("a mirror that is fed by the observer serializer and diffs", () => {
  it("shows what the original does, and can take over from it", () => {
    const [original, mirror] = [new Game(UP), new Game(UP)];
    const [Shared, ids] = [{}, new Map<number, number>()];
    const buffer = new ArrayBuffer(1 << 18);
    const changes = createObserverSerializer(original.world, Shared, original.stage.saved, {
      buffer,
    });
    const diffs = createSoASerializer(original.stage.saved, { diff: true, epsilon: 0, buffer });
    const takeChanges = createObserverDeserializer(mirror.world, Shared, mirror.stage.saved);
    const takeDiffs = createSoADeserializer(mirror.stage.saved, { diff: true });
    const send = () => {
      takeChanges(changes(), ids);
      takeDiffs(diffs(getAllEntities(original.world)), ids);
      mirror.ids.clear();
      for (const [key, id] of original.ids) mirror.ids.set(key, ids.get(id)!);
    };
    // The observer serializer hears only of what is added to an entity that is already shared.
    const blanks = Array.from({ length: 64 }, () => addEntity(original.world));
    for (const id of blanks) addComponent(original.world, id, Shared);
    original.create = (key) => original.ids.set(key, blanks.shift()!).get(key)!;
    for (let count = 0; count < 5; count++) addEntity(mirror.world);
    fillBusyWorld(original, false);

    const [, pit, corkscrew] = original.ids.keys();
    for (let step = 0; step < 400; step++) {
      if (step === 100) setSpline(original.world, original.id(pit), SQUARE);
      else if (step === 300) {
        removeEntity(original.world, original.id(corkscrew));
        original.ids.delete(corkscrew);
      } else original.play(0.1);
      send();
      assert.deepEqual(mirror.play(0), original.play(0));
    }
    expect(getSpline(mirror.world, mirror.id(pit))?.length).toBe(400);
    for (let step = 0; step < 200; step++) assert.deepEqual(mirror.play(0.1), original.play(0.1));
  });
});

describe("the saved form", () => {
  it("keeps the order of its components and their fields, and the type of each", () => {
    const tags = (column: object) =>
      Object.getOwnPropertySymbols(column).flatMap((tag) => [tag, column[tag]]);
    const typeOf = (column: object) =>
      tags(column)
        .flatMap((tag) => (typeof tag === "symbol" ? tag.description!.replace("bitecs-", "") : []))
        .join("-") || column.constructor.name.replace("Array", "");
    const layout = stage().saved.map((component) =>
      Object.entries(component)
        .map(([field, column]) => `${field}:${typeOf(column)}`)
        .join(" "),
    );
    expect(layout).toEqual([
      "closed:Uint8 frame:Uint8 followersAdded:Float64 name:str stored:arr-f64",
      "spline:ref speed:Float64 distance:Float64 direction:Int8 mode:Uint8 offset:Float64 " +
        "height:Float64 random:Uint32 flags:Uint8 lastSpline:ref lastDistance:Float64 " +
        "time:Float64 route:arr-ref trail:arr-ref legs:arr-f64 ease:arr-str stored:arr-f64",
      "spline:ref distance:Float64 order:Float64 stored:arr-f64",
      "from:ref to:ref fromDistance:Float64 toDistance:Float64 weight:Float64 order:Float64 " +
        "stored:arr-f64",
      "leader:ref gap:Float64 spline:ref distance:Float64 side:Int8 flags:Uint8 stored:arr-f64",
      "spline:ref target:ref distance:Float64 goal:Float64 damping:Float64 lookAhead:Float64 " +
        "offset:Float64 height:Float64 nearest:Float64 stored:arr-f64",
      "stored:arr-f64 targets:arr-ref words:arr-str",
    ]);
  });

  /*
   * The file was saved one second into this game, and must never be written again.
   *
   *  1     "trunk", from (0, 0) to (100, 0)
   *  2, 3  from its end to (100, −200), and to (300, 0) with carried frames
   *  4     SQUARE
   *  5, 6  links from 1 to 2 with weight 1e9, and from 1 to 3
   *  7     a marker at 40 on 3
   *  8, 10 from 90 and from 70 on 1, at 20, routed on to 3
   *  9     50 behind 8
   *  11    crosses 1 in 4 s, by easeInQuad
   *  12    from 360 on 4, at 30, with offset 2
   *  13    from −15 on 2, at 10
   *  14    from 195 on 2, at 10
   *  15    from 95 on 1, at 10, ping-pong
   *  16    tweened from x = 0 to 80 in 4 s
   *  17    a dolly from 100 on 1 that watches 11, with damping 1
   *  19    from 25 on a line, at 10. The line was removed just before the save.
   */
  it("opens a world that the first release saved", () => {
    const { world, position, saved, step, at } = stage();
    const file = readFileSync(new URL("../fixtures/world-1.0.bin", import.meta.url));
    for (let count = 0; count < 100; count++) addEntity(world);
    const components = [{ x: position.x, y: position.y }, ...saved];
    const ids = createSnapshotDeserializer(world, components)(new Uint8Array(file).buffer);
    const oldIds = new Map([...ids].map(([then, now]) => [now, then]));

    const events = step(1.5).map(({ entity, type, time }) => [oldIds.get(entity)!, type, time]);
    dollySystem(world, 1);
    tweenSystem(world, 1.5);
    expect(events.toSorted((a, b) => Number(a[0]) - Number(b[0]))).toEqual([
      [8, "marker", 1.5],
      [10, "junction", 0.5],
      [12, "lap", 1 / 3],
      [13, "enter", 0.5],
      [19, "lost", 0],
    ]);
    const eased = (time: number) => 100 * (time / 4) ** 2;
    const places = {
      8: [140, 0],
      9: [90, 0],
      10: [120, 0],
      11: [eased(2.5), 0],
      12: [35, 2],
      13: [100, -10],
      14: [100, -200],
      15: [80, 0],
      16: [50, 0],
      17: [((100 + eased(1)) / 2 + eased(2.5)) / 2, 0],
      19: [35, 0],
    };
    for (const [then, place] of Object.entries(places)) {
      expect(at(ids.get(Number(then))!)).toEqual(place.map((value) => expect.closeTo(value, 9)));
    }
    expect(findSpline(world, "trunk")).toBe(ids.get(1));
  });
});
