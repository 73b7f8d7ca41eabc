import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { addEntity } from "bitecs";
import { describe, expect, it } from "vitest";
import {
  addStop,
  addTracker,
  addZone,
  copyFollower,
  getRoute,
  moveFollower,
  setDestination,
  stopPlugin,
  trackerPlugin,
  trackerSystem,
  waitingAt,
  zoneEvents,
  zonePlugin,
} from "../../../index.ts";
import { load } from "../../support/snapshots.ts";
import { NUDGES, spoilMath } from "../../support/spoil-math.ts";
import { PLUGINS, fullStage, stage } from "../../support/stage.ts";
import { fillBusyWorld } from "../model/busy-world.ts";
import { Game } from "../model/game.ts";

const FRAME = 1 / 60;

function fixture(name: string): ArrayBuffer {
  return new Uint8Array(readFileSync(new URL(`../../fixtures/${name}`, import.meta.url))).buffer;
}

const idsOf = (game: Game, kind: string) =>
  [...game.ids].flatMap(([key, id]: [any, number]) => (key.kind === kind ? id : []));

/** Sends, knocks back and copies some followers, by the number of the step alone. */
function meddle(game: Game, step: number, keyOfCopy: object): void {
  const { world, PathFollower } = game.stage;
  const [splines, followers] = [idsOf(game, "path"), idsOf(game, "follower")];
  const id = followers[step % 17];
  const place = { spline: splines[step % 3], distance: step % 131 };
  if (step % 23 === 0 && !PathFollower.ease[id]) setDestination(world, id, place);
  if (step % 29 === 0) moveFollower(world, id, (step % 200) - 140);
  if (step % 500 === 0) copyFollower(world, game.create(keyOfCopy), id);
}

function inMidWait(): Game {
  const game = new Game([0, 0, 1], PLUGINS);
  const { world } = game;
  fillBusyWorld(game, false);
  idsOf(game, "path").forEach((spline, index) => {
    addZone(world, game.create({}), { spline, from: 11 * index, to: 90, speedScale: 0.7 });
    addZone(world, game.create({}), { spline, from: 60, speedScale: 1.3 });
    addStop(world, game.create({}), { spline, distance: [Infinity, 77, 0][index], wait: 1.1 });
    const car = idsOf(game, "follower")[index];
    addTracker(world, car, { spline });
    game.ids.set({ kind: "tracker" }, car);
  });
  for (let step = 0; step < 777; step++) {
    meddle(game, step, { kind: "follower" });
    game.play(FRAME);
  }
  expect(idsOf(game, "follower").some((id) => waitingAt(world, id))).toBe(true);
  return game;
}

/** Dollies are outside the lockstep rule, and so is the banked spline's part in positions. */
function playOn(game: Game, keys: object[]): unknown[] {
  const { PathFollower } = game.stage;
  return Array.from({ length: 1200 }, (_, step) => {
    meddle(game, step, (keys[step] ??= { kind: "follower" }));
    return {
      all: game.play(FRAME),
      distances: idsOf(game, "follower").map((id) => PathFollower.distance[id]),
    };
  });
}

describe("a world with zones, stops, destinations and trackers, saved in mid-wait", () => {
  it("carries on bit for bit under other ids", () => {
    const original = inMidWait();
    const loaded = original.reloaded(37);
    const keys = [];
    assert.deepEqual(playOn(loaded, keys), playOn(original, keys));
  });

  it.each(Object.entries(NUDGES))("does so with the inexact Math functions off %s", (_, nudge) => {
    const original = inMidWait();
    const loaded = original.reloaded(37);
    const keys = [];
    const motion = (game: Game) => playOn(game, keys).map(({ distances }: any) => distances);
    const expected = motion(original);
    spoilMath(nudge);
    assert.deepEqual(motion(loaded), expected);
  });
});

/*
 * The fixture has lines 1, 2 and 3, from x = 0 to 100, with links from 1 and then 2 on to 3, and a square, 6.
 *   7   a zone over 0..40 of 3, of scale 0.5
 *   8   a stop at 20 of 3, with a wait of 5
 *   9   at 10 a second, from 2 and with a history, bound for 50 of 3. It has stood at the stop for 2 s.
 *   10  a copy of 9 that was just made
 *   11  at rest at its destination, 30 of 1
 *   12  a tracker of 6 at (0, 10), with 2 laps
 */
it("opens the first save that had zones, stops, destinations and trackers", () => {
  const game = fullStage();
  const { world, step, placeOf, position, PathTracker } = game;
  for (let count = 0; count < 100; count++) addEntity(world);
  const id = load(game, fixture("units-1.bin"));
  expect([waitingAt(world, id(9)), getRoute(world, id(10))]).toEqual([id(8), [id(3)]]);
  moveFollower(world, id(10), -30);
  expect(placeOf(id(10))).toEqual([id(2), 90]);

  const spell = (events) =>
    [...events]
      .map(({ type, entity, time }) => [entity, type, time])
      .toSorted((a, b) => a[2] - b[2]);
  expect(spell(step(9))).toEqual([
    [id(10), "junction", 1],
    [id(9), "end", 8],
  ]);
  expect(spell(zoneEvents(world))).toEqual([
    [id(10), "enter", 1],
    [id(9), "leave", 7],
  ]);
  expect([9, 10, 11].map((each) => placeOf(id(each))[1])).toEqual([50, 20, 30]);
  [position.x[id(12)], position.y[id(12)]] = [10, 0];
  expect(spell(trackerSystem(world, 1))).toEqual([[id(12), "lap", expect.closeTo(0.5, 9)]]);
  expect(PathTracker.totalDistance[id(12)]).toBeCloseTo(1210, 9);
});

it("opens a save of the first release through savedWith, and gives its followers zones", () => {
  const game = fullStage();
  const id = load(game, fixture("world-1.0.bin"), game.savedWith([]));
  game.zone(id(1), { speedScale: 2 });
  game.step(0.75);
  expect(game.at(id(15))).toEqual([80, 0]);
});

it("saves the plugins' components in one order, whatever the order given", () => {
  const { saved, PathZone, PathStop, PathTracker }: any = stage({
    plugins: [trackerPlugin, stopPlugin, zonePlugin],
  } as any);
  expect(saved.slice(7).map((each) => [PathZone, PathStop, PathTracker].indexOf(each))).toEqual([
    0, 1, 2,
  ]);
});
