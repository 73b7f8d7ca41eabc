import { addEntity } from "bitecs";
import { describe, expect, it, vi } from "vitest";
import {
  Spline,
  SplineAsset,
  SplineEdit,
  addDolly,
  addSpline,
  addTrailer,
  placeAlong,
  startTimeline,
  startTween,
} from "../../../index.ts";
import { readCsv, readPaths } from "../../../src/formats/index.ts";
import { LINE, stage } from "../../support/stage.ts";
import { captureWarnings } from "../../support/warnings.ts";

// Each warning is given once, so these tests need modules that no other file has used.
vi.hoisted(() => vi.resetModules());

const POINTS = LINE.sample(4);
const TABLE = "x,y\n0,0\n1,1\n";

function calls() {
  const game = stage();
  const { world } = game;
  const spline = game.spline();
  const tween = { target: { x: 0 }, to: { x: 1 }, duration: 1 };
  return {
    setupSplines: (options) => stage(options),
    addSpline: (options) => addSpline(world, addEntity(world), LINE, options),
    addFollower: (options) => game.follower(spline, options),
    addLink: (options) => game.link(spline, spline, options),
    addTrailer: (options) =>
      addTrailer(world, addEntity(world), { leader: game.follower(spline), gap: 1, ...options }),
    addDolly: (options) => addDolly(world, addEntity(world), { spline, ...options }),
    startTween: (options) => startTween(world, { ...tween, ...options }),
    startTimeline: (options) => startTimeline(world, [tween], options),
    "a timeline step": (options) => startTimeline(world, [{ ...tween, ...options }]),
    "Spline.through": (options) => Spline.through(POINTS, options),
    "Spline.polyline": (options) => Spline.polyline(POINTS, options),
    "Spline.bSpline": (options) => Spline.bSpline(POINTS, options),
    SplineAsset: (options) => new SplineAsset(options),
    SplineEdit: (options) => new SplineEdit(SplineAsset.from(LINE), options),
    placeAlong: (options) => placeAlong(LINE, { spacing: 50, up: [0, 0, 1], ...options }),
    readCsv: (options) => readCsv(TABLE, options),
  };
}

describe("an unknown option", () => {
  it.each([
    ["setupSplines", "chanels", "channels"],
    ["addSpline", "Name", "name"],
    ["addFollower", "sped", "speed"],
    ["addFollower", "loop", "mode"],
    ["addFollower", "easing", "ease"],
    ["addLink", "wieght", "weight"],
    ["addLink", "from_distnce", "fromDistance"],
    ["addTrailer", "Gap", "gap"],
    ["addDolly", "lookahead", "lookAhead"],
    ["startTween", "easing", "ease"],
    ["startTween", "loop", "repeat"],
    ["startTimeline", "dealy", "delay"],
    ["a timeline step", "position", "at"],
    ["Spline.through", "loop", "closed"],
    ["Spline.polyline", "radius", "cornerRadius"],
    ["Spline.bSpline", "close", "closed"],
    ["SplineAsset", "point", "points"],
    ["SplineEdit", "gridsize", "gridSize"],
    ["placeAlong", "jiter", "jitter"],
    ["readCsv", "smoth", "smooth"],
  ])("of %s warns once that %s may mean %s", (call, key, meant) => {
    const warnings = captureWarnings();
    const run = calls()[call];
    run({ [key]: 1 });
    run({ [key]: 1 });
    expect(warnings).toEqual([
      `bitecs-splines: ${call} ignores the option "${key}". Did you mean "${meant}"?`,
    ]);
  });

  it("is silent when it is part of a game's own record", () => {
    const warnings = captureWarnings();
    const keys =
      "hp id x y type kind weight width model node move base size scale team tint spine decay click toString";
    const record = Object.fromEntries(keys.split(" ").map((key) => [key, 1]));
    for (const run of Object.values(calls())) run(record);
    expect(warnings).toEqual([]);
  });

  it("goes to a reader's onWarning at every call, in place of the console", () => {
    const [warnings, heard] = [captureWarnings(), []];
    const options = { closd: true, onWarning: (message) => heard.push(message) };
    for (const read of [readPaths, readPaths]) expect(read(TABLE, options)[0].closed).toBe(false);
    expect(heard).toEqual(
      Array(2).fill('readPaths ignores the option "closd". Did you mean "closed"?'),
    );
    expect(warnings).toEqual([]);
  });
});

it("warns of an onWarning that is no function, and reads the file", () => {
  const warnings = captureWarnings();
  expect(readCsv(TABLE, { onWarning: true })).toHaveLength(1);
  expect(warnings).toEqual([expect.stringContaining("readCsv ignores onWarning, as it is true")]);
});
