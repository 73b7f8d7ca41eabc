import fc from "fast-check";
import { expect, test } from "vitest";
import { readSplines, writeSplines } from "../../../../src/formats/index.ts";
import { SplineAsset } from "../../../../src/index.ts";
import { fixture } from "../figures.ts";
import { expectRefusal } from "../../../support/refusal.ts";

const VERSION_1 = fixture("version-1.json");
const withProperties = (properties: Record<string, unknown>) =>
  new SplineAsset({
    points: [
      [0, 0],
      [1, 1],
    ],
    properties,
  });

test("a version 1 file still reads, and is what is written", () => {
  const assets = [
    new SplineAsset({
      name: "Café patrol",
      properties: { speed: 2.5, tags: ["night", null], loot: { gold: 3 } },
      points: [
        { position: [1, 2, 3], tangentIn: [4, 5, 6], tangentOut: [7, 8, 9], roll: 0.25 },
        { position: [100.5, 0], tangentIn: [-30, 0], roll: -0 },
      ],
    }),
    new SplineAsset({
      closed: true,
      points: [
        [0, 0],
        [30, 0],
        [30, 40],
      ],
    }),
  ];
  expect(readSplines(VERSION_1)).toStrictEqual(assets);
  expect(writeSplines(assets)).toBe(VERSION_1);
});

test("writing and reading loses nothing", () => {
  const number = fc.double({ min: -1e12, max: 1e12, noNaN: true });
  const vector = fc.tuple(number, number, number);
  const point = fc.record({
    position: vector,
    tangentIn: vector,
    tangentOut: vector,
    roll: number,
  });
  const options = fc.record({
    name: fc.string({ unit: "binary" }),
    closed: fc.boolean(),
    points: fc.array(point, { minLength: 2 }),
    properties: fc.dictionary(fc.string(), fc.jsonValue()),
  });
  fc.assert(
    fc.property(fc.array(options, { minLength: 1, maxLength: 3 }), (list) => {
      const assets = list.map((each) => new SplineAsset(each));
      expect(readSplines(new TextEncoder().encode(writeSplines(assets)))).toEqual(assets);
    }),
  );
});

test("a key named __proto__ stays plain data", () => {
  const text = writeSplines([withProperties(JSON.parse('{"__proto__":{"a":1}}'))]);
  expect(Object.entries(readSplines(text)[0].properties)).toEqual([["__proto__", { a: 1 }]]);
});

test("what could not be read back is refused on writing", () => {
  for (const value of [NaN, Infinity, 1n, () => 0, new Map(), new Date(0), [undefined]]) {
    expectRefusal(() => writeSplines([withProperties({ odd: value })]), /asset 0.*property "odd"/);
  }
  const cyclic = withProperties({});
  cyclic.properties.self = cyclic.properties;
  expectRefusal(() => writeSplines([cyclic]), /256/);
  expectRefusal(() => writeSplines([new SplineAsset({ points: [[0, 0]] })]), /asset 0.*points/);
});

test.each([
  ["a newer version", ['"version": 1', '"version": 2'], /version 2.*newer.*update/],
  ["no version", ['"version": 1,', ""], /"version" is undefined/],
  ["a short point", ["[30,0,0,0,", "[30,0,0,"], /spline 1: point 1.*ten numbers/],
  ["a null for a number", ["[1,2,3,", "[1,2,null,"], /spline 0 "Café patrol": point 0/],
  ["a huge coordinate", ["100.5", "2e12"], /spline 0.*1e12/],
  ["a flag that is text", ["true", '"true"'], /spline 1: closed/],
  ["broken JSON", ['"closed": true', '"closed": yes'], /line 16: the JSON is broken at "yes/],
  ["an early end", [/\]\s*\}\s*$/, ""], /early end/],
] as const)("%s is refused", (_, [from, to], message) => {
  expectRefusal(() => readSplines(VERSION_1.replace(from, to)), message);
});

test("a file with no splines says what it holds", () => {
  expectRefusal(() => readSplines(writeSplines([])), /empty/);
  expectRefusal(() => readSplines('{"layers":[]}'), /"layers"/);
});

test("comments and trailing commas pass, but not inside text", () => {
  const edited = `// Saved by hand\n${VERSION_1}`
    .replace("null]", "null, /* more, soon */ ]")
    .replace("Café patrol", "a // b,]");
  const [asset] = readSplines(edited);
  expect([asset.name, asset.properties.tags]).toEqual(["a // b,]", ["night", null]]);
});
