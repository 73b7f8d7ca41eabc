import { readFileSync } from "node:fs";
import { addEntity, hasComponent, removeEntity } from "bitecs";
import { describe, expect, it, vi } from "vitest";
import { splineComponents } from "../../index.ts";
import { expectRefusal } from "../support/refusal.ts";
import { copyOf, load, save } from "../support/snapshots.ts";
import { SQUARE, stage } from "../support/stage.ts";
import { captureWarnings } from "../support/warnings.ts";
import { addToll, loggingPlugin, tollPlugin } from "./toll-plugin.ts";

// Each warning is given once, so these tests need modules that no other file has used.
vi.hoisted(() => vi.resetModules());

const WITH_TOLLS = { plugins: [tollPlugin] };

function tollRoad(perUnit = 0) {
  const game = stage(WITH_TOLLS);
  const road = game.spline();
  game.follower(road, { speed: 10 });
  const toll = game.make((id) => addToll(game.world, id, { spline: road, rate: 3, perUnit }));
  return { ...game, road, toll };
}

describe("set-up with plugins", () => {
  it("saves their components after the usual ones, in a set order, and names all but the hidden", () => {
    const logging = loggingPlugin([]);
    const game = stage({ plugins: [logging, tollPlugin, logging] });
    const [toll, ledger, log, ...rest] = game.saved.slice(7);
    expect([toll === game.Toll, log === game.Log, rest]).toEqual([true, true, []]);
    expect([Object.keys(ledger), game.Ledger]).toEqual([["stored"], undefined]);
    expect(game.saved[6]).toBe(game.Tween);
  });

  it("gives a plugin's components in any module, and names one that the world lacks", () => {
    const game = tollRoad();
    expect(splineComponents(game.world, tollPlugin).Toll).toBe(game.Toll);
    const { world, spline, savedWith } = stage();
    const lacks = "this world lacks tollPlugin; add it to plugins in setupSplines.";
    expectRefusal(() => splineComponents(world, tollPlugin), lacks);
    expectRefusal(() => savedWith([tollPlugin]), lacks);
    expectRefusal(() => addToll(world, addEntity(world), { spline: spline(), rate: 1 }), lacks);
    expectRefusal(() => savedWith("tollPlugin"), /an array of plugins/);
  });

  it("still lets splineComponents be mapped over worlds", () => {
    const games = [stage(), stage()];
    const found = games.map(({ world }) => world).map(splineComponents);
    expect(found.map(({ Tween }, at) => Tween === games[at].Tween)).toEqual([true, true]);
  });

  it("warns once of a plugins option that holds something else, and ignores that", () => {
    const warnings = captureWarnings();
    expect(stage({ plugins: [] }).saved).toHaveLength(7);
    expect(warnings).toEqual([]);
    for (const plugins of ["physics", null, [{ name: "physics" }]]) {
      expect(stage({ plugins }).saved).toHaveLength(7);
    }
    expect(stage({ plugins: [null, tollPlugin] }).saved).toHaveLength(9);
    expect(warnings).toEqual([expect.stringContaining("takes plugins as an array")]);
  });
});

describe("a plugin's feature", () => {
  it("runs once in each phase of a step, after the built-in ones", () => {
    const log: string[] = [];
    const game = stage({ plugins: [loggingPlugin(log)] });
    game.follower(game.spline(), { speed: 10 });
    game.step(1);
    expect(log).toEqual(["sync at 0", "beforeMove at 0", "move at 10", "afterMove at 10"]);
  });

  it.each([
    [0, 1, 6],
    [0.5, 2, 21],
  ])(
    "carries on after a load with no further call (charging %d a unit, as version %i)",
    (perUnit, version, takings) => {
      const game = tollRoad(perUnit);
      game.step(1);
      const copy = copyOf(game, WITH_TOLLS);
      copy.step(1);
      expect(copy.Toll.stored[copy.id(game.toll)][0]).toBe(version);
      expect(copy.Toll.takings[copy.id(game.toll)]).toBe(takings);
    },
  );

  it("refuses a newer version, until that entity is removed", () => {
    const game = tollRoad();
    game.Toll.stored[game.toll] = [3, 1, 1, 1];
    const copy = copyOf(game, WITH_TOLLS);
    expectRefusal(() => copy.step(1), /Toll of entity 10 .*version 3/);
    removeEntity(copy.world, 10);
    expect(copy.step(1)).toEqual([]);
  });

  it("has its references cleared with no code of its own, even before the first step", () => {
    const game = tollRoad();
    const copy = copyOf(game, WITH_TOLLS);
    removeEntity(copy.world, copy.id(game.road));
    expect(copy.spline(SQUARE)).toBe(copy.id(game.road));
    expect(hasComponent(copy.world, copy.id(game.toll), copy.Toll)).toBe(false);
  });
});

describe("savedWith", () => {
  it("opens a save that was made with fewer plugins", () => {
    const game = tollRoad();
    const richer = stage({ plugins: [loggingPlugin([]), tollPlugin] });
    const id = load(richer, save(game), richer.savedWith([tollPlugin]));
    richer.step(2);
    expect(richer.Toll.takings[id(game.toll)]).toBe(6);
  });

  it("opens a save of the first release in a world with plugins", () => {
    const game = stage(WITH_TOLLS);
    const file = readFileSync(new URL("../fixtures/world-1.0.bin", import.meta.url));
    const id = load(game, new Uint8Array(file).buffer, game.savedWith([]));
    game.step(1.5);
    expect(game.at(id(15))).toEqual([80, 0]);
  });
});
