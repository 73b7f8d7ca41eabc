import { expect, test } from "vitest";
import { Spline, carveTerrain, paintTerrain } from "../../../src/index.ts";
import { expectRefusal } from "../../support/refusal.ts";
import { pairs } from "../../support/shapes.ts";
import { captureWarnings } from "../../support/warnings.ts";

const grid = { columns: 41, rows: 41, cellSize: 1, up: [0, 0, 1] };
const FLARE = Spline.polyline(pairs(0, 20, 40, 20), {
  attributes: { width: [0, 5], debt: [1, -1] },
});

test("widthScale multiplies the half width, and leaves the falloffs", () => {
  const weights = paintTerrain(grid, FLARE, {
    halfWidth: 2,
    falloffLeft: 4,
    falloffRight: 6,
    widthScale: "width",
  });
  weights.forEach((weight, cell) => {
    const [x, left] = [cell % 41, Math.floor(cell / 41) - 20];
    const across = Math.min(Math.max((Math.abs(left) - x / 4) / (left > 0 ? 4 : 6), 0), 1);
    expect(weight).toBeCloseTo((1 + Math.cos(Math.PI * across)) / 2, 6);
  });
});

test("a wide stretch keeps its ground and its height where a narrow one crosses it", () => {
  // prettier-ignore
  const points = [[-50, 20, 1], [10, 20, 1], [90, 20, 1], [90, 90, 4], [20, 90, 7], [20, -50, 7]];
  const spline = Spline.polyline(points, { attributes: { width: [9, 9, 9, 1, 1, 1] } });
  const heights = carveTerrain(grid, new Float32Array(41 * 41), [
    { spline, profile: { halfWidth: 1, widthScale: "width" } },
  ]);
  heights.forEach((height, cell) => {
    const [toNarrow, toWide] = [Math.abs((cell % 41) - 20), Math.abs(Math.floor(cell / 41) - 20)];
    if (toNarrow === toWide) return;
    expect(height).toBe(toNarrow <= 1 && toNarrow < toWide ? 7 : toWide <= 9 ? 1 : 0);
  });
});

test("a wide end and a wide corner stay round beside a narrow stretch", () => {
  const end = Spline.polyline(pairs(20, 20, 90, 20, 90, 90, 14, 90, 14, -50), {
    attributes: { width: [9, 9, 0, 0, 0] },
  });
  const corner = Spline.polyline(pairs(90, 0, 20, 20, 90, 40, 14, 90, 14, -50), {
    attributes: { width: [9, 9, 9, 0, 0] },
  });
  for (const spline of [end, end.reverse(), corner]) {
    const weights = paintTerrain(grid, spline, { halfWidth: 1, widthScale: "width" });
    expect([...weights.subarray(20 * 41 + 9, 20 * 41 + 14)]).toEqual([0, 0, 1, 1, 1]);
  }
});

test("an unknown or negative attribute is refused, and out is left alone", () => {
  const out = new Float32Array(41 * 41).fill(3);
  expectRefusal(
    () => paintTerrain(grid, FLARE, { halfWidth: 1, widthScale: "wdth" }, out),
    '"wdth"',
  );
  expectRefusal(
    () => paintTerrain(grid, FLARE, { halfWidth: 1, widthScale: "debt" }, out),
    "of point 1 is -1",
  );
  expect(out.every((weight) => weight === 3)).toBe(true);
});

test("a widthScale that is no name is ignored with a warning, as a game's own record may have one", () => {
  const warnings = captureWarnings();
  expect(paintTerrain(grid, FLARE, { halfWidth: 2, widthScale: 3 } as any)).toEqual(
    paintTerrain(grid, FLARE, { halfWidth: 2 }),
  );
  expect(warnings).toEqual([expect.stringContaining("ignores widthScale, which is 3")]);
});
