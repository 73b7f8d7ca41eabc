import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readObj, readPaths } from "../../../../src/formats/index.ts";
import { Spline } from "../../../../src/index.ts";
import { expectRefusal } from "../../../support/refusal.ts";
import { fixture, positions, totalLength, withWarnings } from "../figures.ts";

/** Vertex n lies at x = n. */
const VERTICES = [1, 2, 3, 4, 5, 6].map((x) => `v ${x} 0 0\n`).join("");
/** Each path's vertices, with a ! after a closed one. */
const chains = (lines: string) =>
  readObj(VERTICES + lines).map(
    (asset) =>
      positions(asset)
        .map(([x]) => x)
        .join("") + (asset.closed ? "!" : ""),
  );

test("a model gives each object's paths in 3D, under its name", () => {
  const { assets, warnings } = withWarnings(readObj, fixture("rails.obj"));
  expect(assets.map((asset) => [asset.name, asset.closed, asset.build().length])).toEqual([
    ["Café loop", true, 120],
    ["Fork", false, 1.5],
    ["Fork", false, 1.5],
    ["Fork", false, 2],
  ]);
  expect(warnings).toEqual([]);
});

test("smooth passes a curve through the points, and is off by default in readPaths too", () => {
  const loop = [
    [0, 0, 0],
    [30, 0, 0],
    [30, 0, 40],
  ];
  const text = fixture("rails.obj");
  expect(readObj(text, { smooth: true })[0].points).toEqual(
    Spline.through(loop, { closed: true }).points,
  );
  expect(readPaths(text)[0].points).toEqual(Spline.polyline(loop, { closed: true }).points);
  expect([text, text].flatMap(readObj)).toHaveLength(8);
  expectRefusal(() => readObj(text, { smooth: 1 } as any), /must be/);
});

describe("edges are chained", () => {
  test.each([
    ["in any order, the way that the first runs", "l 3 2\nl 4 5\nl 1 2\nl 3 4", ["54321"]],
    ["into a loop that starts with the first", "l 2 3\nl 1 2\nl 1 3", ["231!"]],
    ["into a loop from one list", "l 1 2 3 1", ["123!"]],
    ["up to a fork", "l 1 2 3\nl 2 4 5", ["12", "23", "245"]],
    ["up to a fork that they come back to", "l 1 2 3 4 2", ["12", "2342"]],
    ["within an object only", "o a\nl 1 2\no a\nl 2 3\nl 3 4", ["12", "234"]],
    ["across groups", "g a\nl 1 2\ng b\nl 2 3", ["123"]],
    ["past a repeated vertex", "l 1 2 2 3\nl 4 4", ["123"]],
    ["by index, not by position", "v 2 0 0\nl 1 2\nl 7 3", ["12", "23"]],
    ["whatever faces touch them", "f 2 5 6\np 2\nl 1 2 3", ["123"]],
  ])("%s", (_, lines, expected) => expect(chains(lines)).toEqual(expected));

  test("so that every edge is used once, and paths stop only where two don't meet", () => {
    const vertex = fc.integer({ min: 1, max: 6 });
    const edge = fc.tuple(vertex, vertex).filter(([a, b]) => a !== b);
    const key = (a: number, b: number) => `${Math.min(a, b)}${Math.max(a, b)}`;
    fc.assert(
      fc.property(fc.array(edge, { minLength: 1, maxLength: 8 }), (edges) => {
        const degree = (at: number) => edges.flat().filter((each) => each === at).length;
        const used = chains(edges.map((pair) => `l ${pair.join(" ")}\n`).join("")).flatMap(
          (chain) => {
            const stops = Array.from(chain.replace("!", chain[0]), Number);
            const isInner = (at: number) =>
              chain.endsWith("!") || (at > 0 && at < stops.length - 1);
            expect(stops.map((each) => degree(each) === 2)).toEqual(
              stops.map((_, at) => isInner(at)),
            );
            return stops.slice(1).map((each, at) => key(each, stops[at]));
          },
        );
        expect(used.sort()).toEqual(edges.map(([a, b]) => key(a, b)).sort());
      }),
    );
  });
});

test.each([
  ["negative references, from the last vertex so far", "l -6 -5\nv 3 0 0\nl 2 -1\nv 9 9 9"],
  ["texture and normal references", "vt 0 0\nvn 0 0 1\nl 1/1 2/1/1 3//1"],
  ["vertices further down", "l 1 2 7\nv 3 0 0"],
  ["continued lines", "l 1 \\\n 2\\ \n\\\n7\nv 3 \\\n0 0\nf 1 2 \\\n 3"],
  ["comments, even one that ends in a backslash", "# C:\\models\\\nl 1 2 3 # 4"],
  ["blanks and tabs", "\n \t\n\t l\t1  2 3 \t"],
  ["weights and colours", "v 2 0 0 1\nv 3e0 -0 +.0 0.5 0.5 0.5\nl 1 7 8"],
  ["a broken vertex that no line uses", "v nan nan nan\nl 1 2 3"],
])("it takes %s", (_, lines) => {
  const { assets, warnings } = withWarnings(readPaths, VERTICES + lines);
  expect([assets.map(positions), warnings]).toEqual([
    [
      [
        [1, 0, 0],
        [2, 0, 0],
        [3, 0, 0],
      ],
    ],
    [],
  ]);
});

test("a path with no object takes its group's name", () => {
  const lines = "l 1 2\ng rail#1 # note\nl 3 4\no top \\\n deck\ng other\nl 5 6";
  expect(readObj(VERTICES + lines).map(({ name }) => name)).toEqual(["", "rail#1", "top deck"]);
});

test.each([
  ["curv 0 1 1 2 3 4", /^line 8: free-form curves/],
  ["call more.obj", /^line 8.*never opened/],
  ["3 4", /^line 8.*no OBJ statement/],
])("%j is left out with a warning", (line, warning) => {
  const { assets, warnings } = withWarnings(readObj, `${VERTICES}l 1 2\n${line}\n${line}`);
  expect([totalLength(assets), warnings]).toEqual([1, [expect.stringMatching(warning)]]);
});

test.each([
  ["l 1 7", /line 7.*vertex 7.*6 in the file/],
  ["l 1 -7\nv 0 0 0", /line 7.*vertex -7.*6 above/],
  ["l 0 1", /line 7.*"0".*from 1/],
  ["l 1 2.5", /line 7.*"2.5"/],
  ["l 1", /line 7.*fewer than two/],
  ["v 1 2\nl 1 7", /line 7: z is missing/],
  ["v 1,5 2 3\nl 1 7", /line 7: x is "1,5"/],
  ["v 1 2e12 3\nl 1 7", /line 7.*1e12/],
  ["f 1 2 3", /no line.*6 vertices, and faces/],
  ["", /no line.*6 vertices/],
  ["cstype bspline\ncurv 0 1 1 2 3 4", /line 8.*not as NURBS/],
])("%j is refused", (lines, message) => {
  for (const read of [readObj, readPaths]) expectRefusal(() => read(VERTICES + lines), message);
});

test("a table whose labels are OBJ's keywords is still a table", () => {
  for (const text of ["name x y z\nv 1 2 3\nl 4 5 6", "s x y z\nv 1 2 3\nw 4 5 6"]) {
    expect(positions(readPaths(text)[0]).flat()).toEqual([1, 2, 3, 4, 5, 6]);
  }
  expectRefusal(() => readObj("x,y\n1,2"), /no vertex.*readPaths/);
});
