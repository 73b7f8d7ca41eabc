import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Spline } from "../../../src/index.ts";
import { seededRandom } from "../../../src/core/random.ts";
import { SQUARE, anySpline, anyVector, expectNear, gap, steps } from "../../support/shapes.ts";
import { expectRefusal } from "../../support/refusal.ts";

describe("Spline.fit", () => {
  it("passes within the tolerance of any positions, and keeps the ends", () => {
    const strokes = fc.oneof(
      fc.array(anyVector, { minLength: 2, maxLength: 30 }),
      anySpline.map((spline) => spline.sample(200)),
    );
    fc.assert(
      fc.property(
        strokes,
        fc.constantFrom(0.001, 0.5, 10, 1000),
        fc.boolean(),
        (positions, tolerance, closed) => {
          const spline = Spline.fit(positions, { tolerance, closed });
          expect(
            Math.max(...positions.map((position) => spline.distanceTo(position))),
          ).toBeLessThanOrEqual(tolerance);
          expect(spline.isClosed).toBe(closed);
          expectNear(spline.evaluate(0), positions[0], 0);
          if (!closed) expectNear(spline.evaluate(Infinity), positions.at(-1)!, 0);
        },
      ),
      { numRuns: 400 },
    );
  });

  it("needs few points for a shaky stroke, and strays nowhere from it", () => {
    const random = seededRandom(1);
    const stroke = steps(1000, 1000).map((x) => [
      x + random() - 0.5,
      50 * Math.sin(x / 50) + 2 * random() - 1,
    ]);
    const spline = Spline.fit(stroke, { tolerance: 2 });
    const polyline = Spline.polyline(stroke);
    expect(spline.points.length).toBeLessThanOrEqual(15);
    expect(
      Math.max(...spline.sample(3000).map((point) => polyline.distanceTo(point))),
    ).toBeLessThanOrEqual(2);
  });

  it("is smooth all round a loop", () => {
    const spline = Spline.fit(
      Spline.ellipse({ center: [0, 0], radiusX: 100, radiusY: 60 }).sample(300),
      { tolerance: 0.2, closed: true },
    );
    expect(spline.points.length).toBeLessThanOrEqual(8);
    spline.points.forEach((_, joint) =>
      expect(gap(spline.tangent(joint - 1e-9), spline.tangent(joint))).toBeLessThan(1e-6),
    );
  });

  it.each([4, 400])("finds the corners of a square of %d points", (count) => {
    const spline = Spline.fit(Spline.polyline(SQUARE, { closed: true }).sample(count), {
      tolerance: 1,
      closed: true,
    });
    expect(spline.points.map(({ position: { x, y } }) => [x, y])).toEqual(SQUARE);
    expect(spline.length).toBeCloseTo(400, 9);
  });

  it("refuses a missing or zero tolerance", () => {
    expectRefusal(() => Spline.fit(SQUARE, { tolerance: 0 }), /tolerance is 0/);
    expectRefusal(() => Spline.fit(SQUARE, {} as any), /tolerance is undefined/);
  });
});
