import fc from "fast-check";
import { expect, test } from "vitest";
import { Spline } from "../../../src/index.ts";
import { SQUARE, expectNear, steps } from "../../support/shapes.ts";

/** The same polyline, with each side cut into `count` parts. */
const subdivided = (corners: number[][], count: number, closed: boolean) => [
  ...corners.slice(0, closed ? undefined : -1).flatMap((from, index) => {
    const to = corners[(index + 1) % corners.length];
    return steps(count)
      .slice(0, -1)
      .map((part) => from.map((value, axis) => value + part * (to[axis] - value)));
  }),
  ...(closed ? [] : corners.slice(-1)),
];

test("a corner of a grid path gets its whole radius", () => {
  const spline = Spline.polyline(subdivided(SQUARE.slice(0, 3), 10, false), { cornerRadius: 30 });
  expect(spline.length).toBeCloseTo(140 + 15 * Math.PI, 3);
  expect(1 / spline.curvature(spline.parameterAtDistance(80))).toBeCloseTo(30, 0);
});

test.each([
  [0, [30, 0]],
  [1, [30, 0]],
  [5, [50, 0]],
  [9, [100, 30]],
])("a loop that starts %i cells along a side starts there, or after the arc", (cells, start) => {
  const points = subdivided(SQUARE, 10, true);
  const turned = [...points.slice(cells), ...points.slice(0, cells)];
  const spline = Spline.polyline(turned, { cornerRadius: 30, closed: true });
  expect(spline.length).toBeCloseTo(160 + 60 * Math.PI, 2);
  expectNear(spline.evaluate(0), start);
});

test("points along the sides don't change the shape", () => {
  const coordinate = fc.integer({ min: -50, max: 50 });
  const corners = fc.array(fc.tuple(coordinate, coordinate, coordinate), {
    minLength: 3,
    maxLength: 6,
  });
  const [parts, radii] = [fc.integer({ min: 2, max: 12 }), fc.integer({ min: 1, max: 60 })];
  fc.assert(
    fc.property(corners, parts, radii, fc.boolean(), (points, count, cornerRadius, closed) => {
      const [plain, dense] = [points, subdivided(points, count, closed)].map((each) =>
        Spline.polyline(each, { cornerRadius, closed }),
      );
      expect(dense.length).toBeCloseTo(plain.length, 6);
      for (const point of dense.sample(20)) expect(plain.distanceTo(point)).toBeLessThan(1e-6);
    }),
  );
});
