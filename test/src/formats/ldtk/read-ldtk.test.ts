import { expect, test } from "vitest";
import { readLdtk, readPaths } from "../../../../src/formats/index.ts";
import { expectRefusal } from "../../../support/refusal.ts";
import { corners, fixture, withWarnings } from "../figures.ts";

const field = (name: string, type: string, value: unknown) => ({
  __identifier: name,
  __type: type,
  __value: value,
});
const points = (name: string, ...cells: unknown[]) => field(name, "Array<Point>", cells);
const PATROL = points("way", { cx: 2, cy: 0 });

/** A level with one entity, at (5, 5) in it. */
function level(own: object = {}, fieldInstances: unknown[] = [PATROL], layer: object = {}) {
  const entityInstances = [{ __identifier: "Bat", iid: "b", __grid: [0, 0], fieldInstances }];
  return {
    identifier: "L",
    layerInstances: [{ __gridSize: 10, entityInstances, ...layer }],
    ...own,
  };
}
const away = (name: string) =>
  level({ layerInstances: null, externalRelPath: `game/${name}.ldtkl` });
const read = (json: object) => readPaths(JSON.stringify(json));
const starts = (json: object) => read(json).map((asset) => [asset.name, ...corners(asset)[0]]);

test("a field runs from its entity's cell through its own, in world pixels", () => {
  const [asset, ...rest] = readLdtk(fixture("level.ldtk"));
  expect([asset.name, asset.closed, asset.build().length, rest]).toEqual([
    "Café/Guard/patrol",
    false,
    112,
    [],
  ]);
  expect(corners(asset)).toEqual([
    [283, -90],
    [331, -90],
    [331, -26],
  ]);
  expect(asset.properties).toEqual({ speed: 2.5, post: { cx: 0, cy: 1 } });
  expect([fixture("level.ldtk"), fixture("level.ldtk")].flatMap(readLdtk)).toHaveLength(2);
});

test("each world has its own layout, and only a linear one's -1 means no place", () => {
  const levels = [level({ worldX: -1, worldY: -1 })];
  const worlds = ["Free", "LinearVertical"].map((name) => ({
    identifier: name,
    worldLayout: name,
    levels,
  }));
  expect(starts({ levels: [], worlds })).toEqual([
    ["Free/L/Bat/way", 4, 4],
    ["LinearVertical/L/Bat/way", 5, 5],
  ]);
  // Before version 1.0, linear layouts gave true places.
  const old = { worldLayout: "LinearHorizontal", levels: [level({ worldX: 300, worldY: 0 })] };
  expect(starts(old)).toEqual([["L/Bat/way", 305, 5]]);
});

test("the file of one level is read by itself", () => {
  expect(starts(level({ worldX: -1, worldY: -1 }))).toEqual([["L/Bat/way", 5, 5]]);
  expect(starts(level({ worldX: -1, worldY: 20 }))).toEqual([["L/Bat/way", 4, 25]]);
});

test("levels in other files are named, and never opened", () => {
  expectRefusal(
    () => read({ levels: [away("a"), away("b")] }),
    /never opened \("game\/a.ldtkl", "game\/b.ldtkl"\)/,
  );
  const { assets, warnings } = withWarnings(
    readLdtk,
    JSON.stringify({ levels: [away("a"), level()] }),
  );
  expect([assets.length, warnings]).toEqual([1, [expect.stringContaining("game/a.ldtkl")]]);
});

test("each of an entity's paths has its own copy of the other fields, whatever their names", () => {
  const fields = [
    PATROL,
    points("home", null, { cx: 0, cy: 3 }),
    field("__proto__", "Array<Int>", [1]),
  ];
  const [way, home] = read(level({}, fields));
  expect(corners(home)).toEqual([
    [5, 5],
    [5, 35],
  ]);
  expect(Object.entries(home.properties)).toEqual([
    ["way", [{ cx: 2, cy: 0 }]],
    ["__proto__", [1]],
  ]);
  expect(way.properties["__proto__"]).not.toBe(home.properties["__proto__"]);
});

test.each([
  [
    level({}, [points("way"), field("at", "Point", { cx: 1, cy: 1 })]),
    /no entity with a point.*1 "Bat"/,
  ],
  [{ jsonVersion: "1.5.3", levels: [] }, /0 levels and no entities/],
  [
    level({}, [points("way", { cx: "1", cy: 0 })]),
    /level "L", entity "Bat" with iid "b": the column of a point of "way"/,
  ],
  [level({}, [PATROL], { __gridSize: 0 }), /level "L".*__gridSize/],
  [level({}, [PATROL], { __gridSize: 1e12 }), /level "L".*1e12/],
  [level({ worldX: "far" }), /level "L": worldX/],
  [{ name: "game" }, /"name".*readPaths/],
])("a broken or pathless file is refused (%#)", (json, message) => {
  expectRefusal(() => readLdtk(JSON.stringify(json)), message);
});

test.each([
  [() => [field("way", "Array<Point>", Array(250_000).fill({ cx: 0, cy: 0 }))], /250,000/],
  [() => Array(1200).fill(PATROL), /5,000,000 properties/],
])("a file past a limit is refused (%#)", (fields, message) => {
  const text = JSON.stringify(level({}, fields()));
  expectRefusal(() => readLdtk(text), message);
});
