import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Spline, SplineError, carveTerrain, paintTerrain } from "../../../src/index.ts";
import { bruteForce, type PlainGrid } from "./brute-force.ts";

const UPS: PlainGrid["up"][] = [
  [0, 1, 0],
  [0, -1, 0],
  [0, 0, 1],
  [0, 0, -1],
];
const SCREEN = { columns: 21, rows: 21, cellSize: 1, up: [0, 0, -1] };
const line = (...points: number[][]) => Spline.polyline(points);
const ACROSS = line([0, 10], [20, 10]);
const at = (cells: Float32Array, column: number, row: number) => cells[row * 21 + column];
const fade = (share: number) => (1 + Math.cos(Math.PI * share)) / 2;

/** Points are [along a row, across rows, height]. */
function expectBruteForce(points: number[][], closed: boolean, up: PlainGrid["up"], size: number) {
  const inWorld = points.map(([x, row, height]) => (up[1] ? [x, height, row] : [x, row, height]));
  const spline = Spline.through(inWorld, { closed });
  const origin: PlainGrid["origin"] = [-7.3, -6.1, -8.9];
  const grid = { columns: size + 3, rows: size, cellSize: 115 / size, up, origin };
  const profile = { halfWidth: 4, falloffLeft: 5, falloffRight: 11, strength: 0.9, depth: 2 };
  const heights = Float32Array.from({ length: grid.columns * size }, (_, cell) => cell % 7);
  const weights = paintTerrain(grid, spline, profile);
  const carved = carveTerrain(grid, heights, [{ spline, profile }]);
  let compared = 0;
  bruteForce(grid, spline, profile).forEach(({ weight, height, tied }, cell) => {
    if (tied) return;
    const expected = heights[cell] + (height - 2 - heights[cell]) * weight;
    expect(Math.abs(weights[cell] - weight)).toBeLessThan(1e-6);
    expect(Math.abs(carved[cell] - expected)).toBeLessThan(1e-4);
    if (weight > 0) compared++;
  });
  expect(compared).toBeGreaterThan(size / 2);
}

describe("agreement with a brute-force search", () => {
  test.each(UPS)("holds through a climbing hairpin, with up [%d, %d, %d]", (...up) => {
    // prettier-ignore
    const hairpin = [[0, 40, 0], [70, 42, 5], [85, 46, 8], [70, 50, 11], [5, 53, 20]];
    expectBruteForce(hairpin, false, up, 56);
  });

  test("holds where a closed road crosses over itself", () => {
    // prettier-ignore
    const eight = [[5, 10, 0], [95, 90, 18], [90, 12, 9], [10, 85, -4]];
    expectBruteForce(eight, true, [0, 1, 0], 64);
  });

  test("holds for random roads", () => {
    const point = fc.tuple(fc.nat(100), fc.nat(100), fc.nat(20));
    const points = fc.uniqueArray(point, { minLength: 3, maxLength: 6, selector: ([x]) => x });
    const skewed = points.map((all) => all.map(([x, y, z]) => [x, y + Math.sin(x), z]));
    fc.assert(
      fc.property(skewed, fc.boolean(), fc.constantFrom(...UPS), (road, closed, up) =>
        expectBruteForce(road, closed, up, 24),
      ),
      { numRuns: 20 },
    );
  });
});

describe("paintTerrain", () => {
  test("gives full strength up to the very edge, and nothing past it without a falloff", () => {
    const weights = paintTerrain(SCREEN, ACROSS, { halfWidth: 3, strength: 0.5 });
    weights.forEach((weight, cell) => {
      expect(weight).toBe(Math.abs(Math.floor(cell / 21) - 10) <= 3 ? 0.5 : 0);
    });
  });

  test("puts the right of an eastward road lower on a y-down screen", () => {
    const weights = paintTerrain(SCREEN, ACROSS, { halfWidth: 1, falloffLeft: 2, falloffRight: 8 });
    expect(at(weights, 5, 8)).toBeCloseTo(0.5, 6);
    expect(at(weights, 5, 7)).toBe(0);
    expect(at(weights, 5, 13)).toBeCloseTo(fade(0.25), 6);
  });

  test.each([false, true])("keeps one falloff round a sharp corner (closed: %s)", (closed) => {
    // prettier-ignore
    const points = closed ? [[10, 10], [0, 11], [0, 9]] : [[0, 9], [10, 10], [10, 10], [0, 11]];
    const spline = Spline.polyline(points, { closed });
    const weights = paintTerrain(SCREEN, spline, { halfWidth: 0, falloffLeft: 10 });
    for (const row of [6, 14]) expect(at(weights, 13, row)).toBeCloseTo(0.5, 6);
  });

  test("paints a disc for a road that is a single point from above", () => {
    const shaft = line([10, 10, 0], [10, 10, 50]);
    const weights = paintTerrain(SCREEN, shaft, { halfWidth: 5, falloffLeft: 1e-3 });
    expect(weights.reduce((sum, weight) => sum + weight)).toBe(81);
  });

  test("reads a pair as the origin's two ground axes", () => {
    const grid = { ...SCREEN, up: [0, 1, 0] };
    const road = line([100, 9, 205], [120, 9, 205]);
    const weights = paintTerrain({ ...grid, origin: [100, 200] }, road, { halfWidth: 0.5 });
    expect(at(weights, 7, 5)).toBe(1);
    expect(paintTerrain({ ...grid, origin: [100, 3, 200] }, road, { halfWidth: 0.5 })).toEqual(
      weights,
    );
  });

  test("overwrites every cell of out, even for a road off the grid", () => {
    const out = new Float32Array(441).fill(9);
    expect(paintTerrain(SCREEN, line([0, 99], [9, 99]), { halfWidth: 2 }, out)).toBe(out);
    expect(out).toEqual(new Float32Array(441));
  });
});

describe("carveTerrain", () => {
  const hills = () => Float32Array.from({ length: 441 }, (_, cell) => 5 + Math.sin(cell));
  const road = { spline: line([0, 10, -3], [20, 10, -3]), profile: { halfWidth: 2 } };
  const river = { spline: line([10, 0, -1], [10, 20, -1]), profile: { halfWidth: 2, depth: 4 } };

  test("lets the later road win a crossing", () => {
    expect(at(carveTerrain(SCREEN, hills(), [road, river]), 10, 10)).toBe(-3);
    expect(at(carveTerrain(SCREEN, hills(), [river, road]), 10, 10)).toBe(3);
  });

  test("leaves no scar when a road goes", () => {
    const heights = hills();
    const out = carveTerrain(SCREEN, heights, [road]);
    expect(carveTerrain(SCREEN, heights, [], out)).toEqual(hills());
    expect(heights).toEqual(hills());
  });

  test("refuses to write into heights, but not beside them in one buffer", () => {
    const both = new Float32Array(882);
    const heights = both.subarray(0, 441);
    expect(() => carveTerrain(SCREEN, heights, [road], both.subarray(440, 881))).toThrow(/shares/);
    expect(at(carveTerrain(SCREEN, heights, [road], both.subarray(441)), 0, 10)).toBe(3);
  });

  test.each<[any, any, RegExp]>([
    [new Float32Array(440), [road], /heights holds 440 .* needs 441/],
    [undefined, [road], /heights is undefined/],
    [hills().fill(NaN, 7, 8), [road], /heights\[7\] is NaN/],
    [hills(), road, /roads is an object/],
    [hills(), [road, null], /roads\[1\] is null/],
    [hills(), [road, { profile: road.profile }], /roads\[1\]\.spline/],
    [hills(), [road, { ...road, profile: { halfWidth: -1 } }], /roads\[1\]\.profile\.halfWidth/],
  ])("refuses bad heights or roads before it writes (%#)", (heights, roads, message) => {
    const out = new Float32Array(441).fill(9);
    expect(() => carveTerrain(SCREEN, heights, roads, out)).toThrow(message);
    expect(out.every((height) => height === 9)).toBe(true);
  });
});

test.each<[any, any, RegExp]>([
  [{ columns: 0 }, {}, /grid\.columns is 0/],
  [{ rows: 2.5 }, {}, /grid\.rows is 2\.5/],
  [{ columns: 1e6, rows: 1e6 }, {}, /limit/],
  [{ cellSize: 0 }, {}, /grid\.cellSize/],
  [{ cellSize: 1e300 }, {}, /grid\.cellSize/],
  [{ up: [1, 0, 0] }, {}, /grid\.up/],
  [{ up: [0, 1, 1] }, {}, /grid\.up/],
  [{ up: [0, 0, 0] }, {}, /grid\.up/],
  [{ up: undefined }, {}, /grid\.up/],
  [{ origin: [NaN, 0] }, {}, /grid\.origin/],
  [{ columns: 20 }, {}, /out holds 441/],
  [{}, { halfWidth: undefined }, /profile\.halfWidth/],
  [{}, { falloffLeft: -1 }, /profile\.falloffLeft/],
  [{}, { falloffRight: "2" }, /profile\.falloffRight/],
  [{}, { strength: 1.5 }, /profile\.strength/],
  [{}, { depth: Infinity }, /profile\.depth/],
])("a grid with %j and a profile with %j are refused", (grid, profile, message) => {
  const out = new Float32Array(441).fill(9);
  const paint = () =>
    paintTerrain({ ...SCREEN, ...grid }, ACROSS, { halfWidth: 1, ...profile }, out);
  expect(paint).toThrow(SplineError);
  expect(paint).toThrow(message);
  expect(out.every((weight) => weight === 9)).toBe(true);
});
