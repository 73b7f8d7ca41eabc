import { describe, expect, test } from "vitest";
import { readTiled, type TiledOptions } from "../../../../src/formats/index.ts";
import { boundsOf, corners, expectNear, fixture } from "../figures.ts";
import { expectRefusal } from "../../../support/refusal.ts";

const POLYLINE = '<polyline points="0,0 32,0"/>';
const map = (objects: string, attributes = "", layer = "") =>
  `<map ${attributes}>\n<objectgroup ${layer}>\n${objects}</objectgroup></map>`;
const jsonMap = (...objects: object[]) => JSON.stringify({ layers: [{ name: "paths", objects }] });
const first = (text: string, options?: TiledOptions) => corners(readTiled(text, options)[0]).flat();

describe.each(["level.tmx", "level.tmj"])("%s", (file) => {
  test("rotation, and the offsets of a hidden layer and its group, apply", () => {
    expect(first(fixture(file))).toEqual([105, 67, 105, 97]);
  });

  test("only polylines and polygons count, and a polygon is closed", () => {
    const found = readTiled(fixture(file)).map((asset) => [
      asset.name,
      asset.closed,
      asset.build().length,
    ]);
    expect(found).toEqual([
      ["Café patrol", false, 30],
      ["field", true, 120],
    ]);
  });

  test("custom properties keep their types", () => {
    expect(readTiled(fixture(file))[0].properties).toEqual({
      speed: 2.5,
      loop: false,
      orders: "Walk.\nWait.",
      loot: { gold: 3 },
      waves: [4, "boss"],
    });
  });

  test("rectangles, ellipses and capsules count when asked for", () => {
    const shapes = readTiled(fixture(file), { shapes: true }).slice(2);
    const lengths = shapes.map((asset) => asset.build().length);
    expectNear(lengths, [80, 20 * Math.PI, 60 + 20 * Math.PI], 1e-4);
    expectNear(
      shapes.flatMap((asset) => boundsOf([asset])),
      [1, 2, 31, 12, 0, 0, 20, 20, 0, 0, 50, 20],
    );
  });
});

describe("projection", () => {
  const isometric = 'orientation="isometric" width="10" height="4" tilewidth="64" tileheight="32"';

  test("an isometric map fills its bounding box from the top left", () => {
    const outline = '<object><polygon points="0,0 320,0 320,128 0,128"/></object>';
    expect(first(map(outline, isometric))).toEqual([128, 0, 448, 160, 320, 224, 0, 64]);
  });

  test("rotation and offsets apply on the screen, or to what is stored", () => {
    const text = map(`<object x="32" rotation="90">${POLYLINE}</object>`, isometric, 'offsetx="5"');
    expect(first(text)).toEqual([165, 16, 149, 48]);
    expect(first(text, { project: false })).toEqual([37, 0, 37, 32]);
  });

  test("an oblique map is sheared, and a staggered one is left alone", () => {
    const sizes = 'tilewidth="32" tileheight="16" skewx="8" skewy="4"';
    const object = `<object y="16">${POLYLINE}</object>`;
    expect(first(map(object, `orientation="oblique" ${sizes}`))).toEqual([8, 16, 40, 20]);
    expect(first(map(object, `orientation="staggered" ${sizes}`))).toEqual([0, 16, 32, 16]);
  });
});

describe("templates", () => {
  const properties = (list: string) => `<properties>${list}</properties>`;
  const template = `<template><object name="guard" rotation="90">${properties('<property name="a" value="1"/><property name="b" value="1"/>')}${POLYLINE}</object></template>`;
  const text = map(
    `<object id="7" template="../guard.tx" x="5" y="6">${properties('<property name="b" value="2"/>')}</object>` +
      '<object template="../guard.tx" name="own" rotation="0"><polyline points="0,0 1,2"/></object>',
  );

  test("a missing one is named, with the way to pass it", () => {
    expectRefusal(() => readTiled(text), /line 3, object 7.*"\.\.\/guard\.tx".*templates/);
  });

  test.each([
    { "../guard.tx": template },
    { "guard.tx": new TextEncoder().encode(template) },
    () => template,
  ])("one fills in what an object leaves out (%#)", (templates) => {
    const found = readTiled(text, { templates } as TiledOptions).map((asset) => [
      asset.name,
      corners(asset).flat(),
      asset.properties,
    ]);
    expect(found).toEqual([
      ["guard", [5, 6, 5, 38], { a: "1", b: "2" }],
      ["own", [0, 0, 1, 2], { a: "1", b: "1" }],
    ]);
  });

  test("one may be JSON", () => {
    const json = '{"type":"template","object":{"polyline":[{"x":0,"y":0},{"x":1,"y":0}]}}';
    expect(first(text, { templates: () => json })).toEqual([5, 6, 6, 6]);
  });

  test("null leaves out the objects that depend on it", () => {
    expect(readTiled(text, { templates: () => null }).map(({ name }) => name)).toEqual(["own"]);
  });

  test("a broken one is named", () => {
    expectRefusal(
      () => readTiled(text, { templates: () => "<map/>" }),
      /in the template.*no object/,
    );
  });
});

test("every stored point is kept, and an object of one point is passed over", () => {
  const objects =
    '<object><polyline points="0,0"/></object><object><polyline points="0,0 0,0 1,1"/></object>';
  expect(first(map(objects))).toEqual([0, 0, 0, 0, 1, 1]);
});

test("a property named __proto__ is plain data, in every form", () => {
  const polyline = [
    { x: 0, y: 0 },
    { x: 1, y: 0 },
  ];
  const member = '<properties><property name="a" type="int" value="1"/></properties>';
  for (const text of [
    map(
      `<object><properties><property name="__proto__" type="class">${member}</property></properties>${POLYLINE}</object>`,
    ),
    jsonMap({ polyline, properties: [{ name: "__proto__", value: { a: 1 } }] }),
    jsonMap({ polyline, properties: JSON.parse('{"__proto__":{"a":1}}') }),
  ]) {
    const [{ properties }] = readTiled(text);
    expect(Object.entries(properties)).toEqual([["__proto__", { a: 1 }]]);
    expect(Object.getPrototypeOf(properties)).toBe(Object.prototype);
  }
});

describe("a fault names its object:", () => {
  test.each([
    [
      "decimal commas",
      map('<object id="4"><polyline points="0,0 1,5,2,5"/></object>'),
      /line 3, object 4: point 1/,
    ],
    [
      "no commas",
      map('<object id="4"><polyline points="0 0 1 1"/></object>'),
      /line 3, object 4: point 0/,
    ],
    [
      "a position",
      map(`<object name="a" x="left">${POLYLINE}</object>`),
      /object "a": x is "left"/,
    ],
    ["an offset", map(`<object>${POLYLINE}</object>`, "", 'offsetx=""'), /line 2, layer: offsetx/],
    [
      "a point in JSON",
      jsonMap({
        id: 4,
        polyline: [
          { x: 0, y: 0 },
          { x: null, y: 0 },
        ],
      }),
      /layer "paths", object 4: x of point 1 is null/,
    ],
    ["a huge coordinate", map(`<object id="4" x="2e12">${POLYLINE}</object>`), /object 4.*1e12/],
  ])("%s", (_, text, message) => expectRefusal(() => readTiled(text), message));
});

test("a file with no path says what it holds", () => {
  const objects = '<object width="1" height="1"/><object><point/></object>';
  expectRefusal(() => readTiled(map(objects)), /1 rectangle, 1 point.*shapes: true/);
  expectRefusal(() => readTiled("<tileset/>"), /"tileset"/);
  expectRefusal(() => readTiled('{"tiles":[]}'), /"tiles"/);
  expectRefusal(() => readTiled("1,2"), /neither XML nor JSON/);
});

test("bad options are refused", () => {
  for (const options of [null, { shapes: 1 }, { project: "no" }, { templates: "a.tx" }]) {
    expectRefusal(() => readTiled(fixture("level.tmx"), options as any), /must be/);
  }
});

test("a list inside a class reads the same from JSON as from XML", () => {
  const items =
    '<item type="int" value="1"/><item type="list"><item type="bool" value="true"/></item>';
  const inClass = (members: string) =>
    `<property name="a" type="class"><properties>${members}</properties></property>`;
  const xml = inClass(inClass(`<property name="b" type="list">${items}</property>`));
  const b = [
    { type: "int", value: 1 },
    { type: "list", value: [{ type: "bool", value: true }] },
  ];
  const object = {
    polyline: [
      { x: 0, y: 0 },
      { x: 1, y: 0 },
    ],
    properties: [{ name: "a", type: "class", value: { a: { b } } }],
  };
  for (const text of [
    map(`<object><properties>${xml}</properties>${POLYLINE}</object>`),
    JSON.stringify({ layers: [{ objects: [object] }] }),
  ]) {
    expect(readTiled(text)[0].properties).toEqual({ a: { a: { b: [1, [true]] } } });
  }
});

test("an empty name and a size of 0 give way to the template's", () => {
  const templates = () => '<template><object name="yard" width="3" height="4"/></template>';
  const object = { template: "a.tx", name: "", width: 0, height: 0 };
  for (const text of [
    map('<object template="a.tx" name="" width="0" height="0"/>'),
    JSON.stringify({ layers: [{ objects: [object] }] }),
  ]) {
    const [asset] = readTiled(text, { templates, shapes: true });
    expect([asset.name, asset.build().length]).toEqual(["yard", 14]);
  }
});
