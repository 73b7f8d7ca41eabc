import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { BezierCurve, bezier } from "../../../src/index.ts";
import {
  SQUARE,
  anyVector,
  casteljau,
  expectNear,
  gap,
  pairs,
  share,
  steps,
  toArray,
} from "../../support/shapes.ts";
import { expectRefusal } from "../../support/refusal.ts";

const anyControls = fc
  .oneof(
    fc.array(anyVector, { minLength: 1, maxLength: 8 }),
    fc.array(anyVector, { minLength: 60, maxLength: 70 }),
  )
  .map((points) => points.map(toArray));

describe("bezier", () => {
  it("plots at even steps, in as many dimensions as it is given", () => {
    expect(bezier(pairs(0, 0, 50, 100, 100, 0), 4)).toEqual(
      pairs(0, 0, 25, 37.5, 50, 50, 75, 37.5, 100, 0),
    );
    expect(bezier([{ x: 0, y: 0 }, [2, 4, 6]], 2)).toEqual([
      [0, 0, 0],
      [1, 2, 3],
      [2, 4, 6],
    ]);
    expect(bezier([[0.1, 0.7]], 2)).toEqual(pairs(0.1, 0.7, 0.1, 0.7, 0.1, 0.7));
  });

  it.each([200, 10_000])("does not overflow at degree %d", (degree) => {
    const foci = steps(degree, degree).map((index) => [index, index * index]);
    // The mean and the mean square of a binomial distribution.
    expectNear(
      bezier(foci, 2)[1],
      [degree / 2, (degree * degree + degree) / 4],
      1e-13 * degree * degree,
    );
  });

  it("agrees with de Casteljau, and has exact ends", () => {
    fc.assert(
      fc.property(anyControls, (foci) => {
        const plot = bezier(foci, 7);
        plot.forEach((point, step) =>
          expectNear(point, casteljau(foci, step / 7), step % 7 === 0 ? 0 : 1e-11),
        );
      }),
    );
  });

  it("refuses bad foci and a bad sharpness", () => {
    expectRefusal(() => bezier([], 4), /foci is 0/);
    expectRefusal(
      () =>
        bezier(
          [
            [0, 0],
            [NaN, 0],
          ],
          4,
        ),
      /focus 1 has x = NaN/,
    );
    expectRefusal(() => bezier(new Array(10_002).fill([0, 0]), 4), /degree 10,000/);
    for (const sharpness of [0, 2.5, NaN, 5_000_000])
      expectRefusal(() => bezier(SQUARE, sharpness), /sharpness is/);
  });
});

describe("BezierCurve", () => {
  it("measures degenerate quadratics and a point", () => {
    expect(new BezierCurve(pairs(0, 0, 30, 40, 60, 80)).length).toBeCloseTo(100, 12);
    expect(new BezierCurve(pairs(0, 0, 0, 0, 60, 80)).length).toBeCloseTo(100, 12);
    expect(new BezierCurve(new Array(4).fill([0.3, 0.7])).length).toBe(0);
  });

  it("has the slope of its position as its velocity", () => {
    fc.assert(
      fc.property(anyControls, (points) => {
        const [before, after] = [0.3 - 1e-6, 0.3 + 1e-6].map((t) => casteljau(points, t));
        expectNear(
          new BezierCurve(points).velocity(0.3),
          after.map((value, axis) => (value - before[axis]) / 2e-6),
          1e-5,
        );
      }),
    );
  });

  it("splits into two curves that make up the whole", () => {
    fc.assert(
      fc.property(anyControls, fc.oneof(share, fc.constant(1)), share, (points, cut, t) => {
        const curve = new BezierCurve(points);
        const [before, after] = curve.split(cut);
        expectNear(before.position(t), curve.position(t * cut));
        expectNear(after.position(t), curve.position(cut + t * (1 - cut)));
        expect(Math.abs(before.length + after.length - curve.length)).toBeLessThan(1e-8);
      }),
    );
  });

  it("samples evenly by distance", () => {
    fc.assert(
      fc.property(anyControls, (points) => {
        const curve = new BezierCurve(points);
        const expected = curve.toSpline(1e-6).sample(9);
        curve.sample(9).forEach((point, index) => expectNear(point, expected[index], 1e-4));
      }),
      { numRuns: 50 },
    );
  });

  it("becomes a spline within the tolerance, and a cubic exactly", () => {
    fc.assert(
      fc.property(anyControls, fc.constantFrom(10, 0.1, 1e-4), (points, tolerance) => {
        const curve = new BezierCurve(points);
        const spline = curve.toSpline(tolerance);
        expect(
          Math.max(...steps(499).map((t) => spline.distanceTo(curve.position(t)))),
        ).toBeLessThanOrEqual(tolerance);
      }),
    );
    const cubic = new BezierCurve(SQUARE).toSpline();
    expect([cubic.segmentCount, gap(cubic.evaluate(0.5), [75, 50])]).toEqual([1, 0]);
  });

  it("refuses a bad cut, count or tolerance", () => {
    const curve = new BezierCurve(SQUARE);
    expectRefusal(() => curve.split(2), /t is 2/);
    expectRefusal(() => curve.sample(0), /count is 0/);
    expectRefusal(() => curve.toSpline(0), /tolerance is 0/);
  });
});
