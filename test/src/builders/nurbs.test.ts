import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Spline } from "../../../src/index.ts";
import {
  SQUARE,
  anyVector,
  expectSameShape,
  gap,
  pairs,
  share,
  steps,
  toArray,
} from "../../support/shapes.ts";
import { expectRefusal } from "../../support/refusal.ts";

/** The Cox–de Boor recursion, as a second method. */
function basis(knots: number[], index: number, degree: number, u: number): number {
  if (degree === 0) return knots[index] <= u && u < knots[index + 1] ? 1 : 0;
  const ramp = (at: number) =>
    knots[at + degree] > knots[at] ? (u - knots[at]) / (knots[at + degree] - knots[at]) : 0;
  return (
    ramp(index) * basis(knots, index, degree - 1, u) +
    (1 - ramp(index + 1)) * basis(knots, index + 1, degree - 1, u)
  );
}

describe("Spline.nurbs", () => {
  it("draws a circle", () => {
    const circle = Spline.nurbs({
      points: pairs(1, 0, 1, 1, 0, 1, -1, 1, -1, 0, -1, -1, 0, -1, 1, -1, 1, 0),
      weights: steps(8, 8).map((index) => (index % 2 === 0 ? 1 : Math.SQRT1_2)),
      knots: [0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4],
      degree: 2,
    });
    for (const point of circle.sample(300))
      expect(Math.abs(gap(point, [0, 0]) - 1)).toBeLessThan(1e-5);
  });

  it("is a Bézier by default, a B-spline on even knots, and a polyline at degree 1", () => {
    expectSameShape(Spline.nurbs({ points: SQUARE }), Spline.fromBezier(SQUARE));
    expectSameShape(Spline.nurbs({ points: SQUARE, knots: steps(7) }), Spline.bSpline(SQUARE));
    expectSameShape(
      Spline.nurbs({ points: SQUARE, degree: 1, closed: true }),
      Spline.polyline(SQUARE, { closed: true }),
    );
  });

  it("stays within its tolerance", () => {
    const control = fc.tuple(anyVector, fc.constantFrom(1, 1, 0.3, 4, 1e-3, 1e4), share);
    fc.assert(
      fc.property(
        fc.array(control, { minLength: 6, maxLength: 9 }),
        fc.integer({ min: 1, max: 5 }),
        fc.constantFrom(1, 0.01, 1e-5),
        (controls, degree, tolerance) => {
          const points = controls.map(([point]) => toArray(point));
          const weights = controls.map(([, weight]) => weight);
          const knots = steps(points.length + degree, points.length + degree).map(
            (index) => index + 0.99 * (controls[index]?.[2] ?? 0),
          );
          const spline = Spline.nurbs({ points, weights, knots, degree, tolerance });
          for (const part of steps(211)) {
            const u = knots[degree] + part * (knots[points.length] - knots[degree]);
            const pulls = weights.map((weight, index) => weight * basis(knots, index, degree, u));
            const total = pulls.reduce((sum, pull) => sum + pull);
            const truth = [0, 1, 2].map(
              (axis) =>
                pulls.reduce((sum, pull, index) => sum + pull * points[index][axis], 0) / total,
            );
            expect(spline.distanceTo(truth)).toBeLessThanOrEqual(tolerance);
          }
        },
      ),
    );
  });

  it.each<[object, RegExp]>([
    [{ knots: [0, 0, 0, 0, 1, 0.5, 1, 1] }, /knots\[5\] is 0\.5/],
    [{ knots: [0, 1] }, /knots .* 8 numbers/],
    [{ knots: [1, 1, 1, 1, 1, 1, 1, 1] }, /above knots\[3\]/],
    [{ degree: 1, knots: [0, 0, 1, 1, 2, 2] }, /breaks the curve/],
    [{ weights: [1, 0, 1, 1] }, /weights\[1\] is 0/],
    [{ degree: 4 }, /degree is 4/],
    [{ tolerance: 0 }, /tolerance is 0/],
    [{ tolerance: 1e-300 }, /tolerance is 1e-300/],
  ])("refuses %j", (options, message) => {
    expectRefusal(() => Spline.nurbs({ points: SQUARE, ...options }), message);
  });
});
