import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { encloses, extentOf, longerSide } from "../../demo/extent.ts";
import { laidFlat } from "../../demo/plan-view.ts";
import { readPlan, writePlan } from "../../demo/scenes/road-editor/plan-text.ts";
import {
  type Plan,
  assetsOf,
  planOf,
  startingPlan,
  withPath,
} from "../../demo/scenes/road-editor/plan.ts";
import { Traffic } from "../../demo/scenes/road-editor/traffic.ts";
import { Work } from "../../demo/scenes/road-editor/work.ts";
import { Spline, SplineAsset, splineComponents } from "../../index.ts";
import { readSplines, writeSplines } from "../../src/formats/index.ts";

/** Paths that all but fit, as the first river does, are left where they are. */
const MAP_AND_RIM = { min: { x: -10, y: -10 }, max: { x: 1210, y: 910 } };

const line = (length: number) =>
  Spline.polyline([
    [0, 0],
    [length, 0],
  ]);
const numbersOf = ({ points }: SplineAsset) => JSON.stringify(points);
const onMap = ({ road, river, placement }: Plan) =>
  extentOf([road, river].map(({ spline }) => laidFlat(spline, placement)));

/** A bend of any size, anywhere, with heights. */
const anyPath = fc
  .tuple(fc.integer({ min: -3, max: 5 }), fc.integer({ min: -5000, max: 5000 }))
  .map(([power, start]) => {
    const corners = [
      [0, 0, 0],
      [1, 0.1, 0.3],
      [0.7, 0.6, 0.9],
    ];
    const points = corners.map((corner) => corner.map((part) => (start + part) * 10 ** power));
    return Object.assign(SplineAsset.from(Spline.through(points)), { properties: { speed: 2 } });
  });
const anyName = fc.constantFrom("level.tmx", "survey.csv", "track.obj");

describe("a path from a file", () => {
  test("fills the map, and keeps its numbers through a reload, a download and opening that", () => {
    fc.assert(
      fc.property(anyPath, anyName, (asset, fileName) => {
        const plan = readPlan(writePlan(withPath(startingPlan(), "road", asset, fileName)));
        const road = laidFlat(plan.road.spline, plan.placement).bounds();
        expect(encloses(MAP_AND_RIM, road)).toBe(true);
        expect(longerSide(road)).toBeGreaterThan(600);
        const downloaded = readSplines(writeSplines(assetsOf(plan, "json")));
        expect(numbersOf(downloaded[0])).toBe(numbersOf(asset));
        expect(downloaded[0].properties.speed).toBe(2);
        const reopened = planOf(downloaded, "roads.json");
        expect(reopened.road.spline.bounds()).toEqual(plan.road.spline.bounds());
        expect(numbersOf(assetsOf(reopened, "json")[0])).toBe(numbersOf(asset));
      }),
    );
  });

  test("keeps its numbers when the other path is opened, and both lie on the map", () => {
    fc.assert(
      fc.property(anyPath, anyPath, anyName, anyName, (road, river, first, second) => {
        const plan = withPath(
          withPath(startingPlan(), "road", road, first),
          "river",
          river,
          second,
        );
        expect(assetsOf(plan, "json").map(numbersOf)).toEqual([road, river].map(numbersOf));
        expect(encloses(MAP_AND_RIM, onMap(plan))).toBe(true);
        expect(encloses(MAP_AND_RIM, onMap(planOf([road, river], first)))).toBe(true);
      }),
    );
  });
});

test("an edited river keeps its numbers beside a road of its size, and else its place on the map", () => {
  const plan = { ...startingPlan(), river: { spline: line(900) } };
  const beside = (length: number) =>
    withPath(plan, "road", SplineAsset.from(line(length)), "a.svg");
  expect(beside(2000).river.spline.length).toBeCloseTo(900, 9);
  const { river, placement } = beside(0.01);
  expect(laidFlat(river.spline, placement).bounds().max.x).toBeCloseTo(900, 6);
});

describe("the work", () => {
  let items: Map<string, string>;
  const open = () => new Work((message) => expect.unreachable(message));
  const lengths = ({ plan }: Work) =>
    [plan.road, plan.river].map(({ spline }) => Math.round(spline.length));
  function edited() {
    const work = open();
    work.edit("road", line(10));
    work.edit("river", line(20));
    return work;
  }

  beforeEach(() => {
    items = new Map();
    const getItem = (key: string) => items.get(key) ?? null;
    vi.stubGlobal("localStorage", { getItem, setItem: items.set.bind(items) });
  });
  afterEach(() => void vi.unstubAllGlobals());

  test("comes back whole from a new start with one undo", () => {
    const work = edited();
    work.replace(startingPlan);
    work.undo();
    expect(lengths(open())).toEqual([10, 20]);
  });

  test("comes back after a reload, however many paths were tried since", () => {
    const work = edited();
    work.replace(startingPlan);
    for (let length = 100; length < 130; length++) {
      work.replace((plan) => withPath(plan, "road", SplineAsset.from(line(length)), "a.svg"));
    }
    const reloaded = open();
    reloaded.undo();
    expect(lengths(reloaded)).toEqual([10, 20]);
    reloaded.redo();
    expect(lengths(reloaded)[0]).toBe(129);
  });

  test("is kept by a tab that has not yet heard of another's edit", () => {
    const [first, second] = [open(), open()];
    first.edit("road", line(10));
    second.edit("river", line(20));
    expect(lengths(open())).toEqual([10, 20]);
    first.edit("river", line(30));
    first.undo();
    expect(lengths(open())).toEqual([10, 20]);
  });

  test("goes on when storage is full, and says how to keep it", () => {
    const messages: string[] = [];
    const work = new Work((message) => messages.push(message));
    localStorage.setItem = () => {
      throw new Error("full");
    };
    work.edit("road", line(10));
    work.edit("river", line(20));
    expect(lengths(work)).toEqual([10, 20]);
    expect(messages[0]).toMatch(/could not be saved.*Download JSON/);
  });
});

test.each([30, 0])("cars are spread out again after a road of length %d", (length) => {
  const traffic = new Traffic(line(3600));
  traffic.setRoad(line(length));
  for (let step = 0; step < 50; step++) traffic.update(0.1);
  traffic.setRoad(line(3600));
  const { distance } = splineComponents(traffic.world).PathFollower;
  const places = Object.keys(traffic.tints).map((car) => distance[Number(car)]);
  const sorted = [0, ...places.sort((a, b) => a - b), 3600];
  // Each side starts with a car in every other hundred.
  expect(Math.max(...sorted.slice(1).map((place, index) => place - sorted[index]))).toBeLessThan(
    301,
  );
});
