import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Spline, SplineAsset, morphSplines } from "../../../src/index.ts";
import { expectRefusal } from "../../support/refusal.ts";
import {
  SQUARE,
  anySpline,
  expectNear,
  gap,
  line,
  pairs,
  share,
  steps,
} from "../../support/shapes.ts";

const polygon = (points: number[][]) => Spline.polyline(points, { closed: true });
const circle = (radiusX: number, rotation = 0) =>
  Spline.ellipse({ center: [0, 0], radiusX, rotation });
const square = polygon(SQUARE);
const shapeOf = (spline: Spline) => [
  ...spline.sample(40),
  ...spline.points.map(({ position }) => position),
];

/** Each lies on the other, and neither goes over any of it twice. */
function expectSameOutline(actual: Spline, expected: Spline, allowed = 1e-6): void {
  const strays = [
    ...shapeOf(actual).map((point) => expected.distanceTo(point)),
    ...shapeOf(expected).map((point) => actual.distanceTo(point)),
  ];
  expect(Math.max(...strays)).toBeLessThanOrEqual(allowed);
  expect(Math.abs(actual.length - expected.length)).toBeLessThanOrEqual(20 * allowed);
}

/** The same loop, started at another place. */
function restarted(loop: Spline, part: number): Spline {
  const asset = SplineAsset.from(loop);
  const start = asset.insertOn(part * loop.segmentCount);
  return new Spline([...asset.points.slice(start), ...asset.points.slice(0, start)], true);
}

describe("morphSplines", () => {
  it("is each shape at 0 and 1, and leaves them with no jump", () => {
    fc.assert(
      fc.property(anySpline, anySpline, (a, b) => {
        const morph = morphSplines(a, b);
        expect(morph(0)).toBe(a);
        expect(morph(1)).toBe(b);
        for (const nudge of [-1e-12, 1e-12]) {
          expectSameOutline(morph(nudge), a);
          expectSameOutline(morph(1 + nudge), b);
        }
        if (b.isClosed || !a.isClosed) expectNear(morph(1e-12).evaluate(0), a.evaluate(0), 1e-6);
        expect(morph(0.5).isClosed).toBe(a.isClosed && b.isClosed);
      }),
      { numRuns: 150 },
    );
  });

  it("does not twist a loop that starts elsewhere, or runs the other way", () => {
    const loops = fc.constantFrom(
      square,
      polygon(pairs(0, 0, 90, 0, 90, 20, 20, 20, 20, 70, 0, 70)),
      Spline.through(pairs(0, 0, 80, -10, 120, 50, 40, 30, -10, 70), { closed: true }),
      Spline.through(pairs(-90, -30, -90, 30, 90, -30, 90, 30), { closed: true }),
      Spline.through([...pairs(0, 0, 80, 0), [80, 10, 60], [0, 40, 70]], { closed: true }),
    );
    fc.assert(
      fc.property(loops, share, share, fc.boolean(), (loop, first, second, isReversed) => {
        const other = restarted(isReversed ? loop.reverse() : loop, second);
        const moved = (spline: Spline, size: number) =>
          spline.transform([
            size,
            0,
            0,
            0,
            0,
            size,
            0,
            0,
            0,
            0,
            size,
            0,
            500 * (size - 1),
            0,
            0,
            1,
          ]);
        const halfway = morphSplines(restarted(loop, first), moved(other, 3))(0.5);
        expectSameOutline(halfway, moved(loop, 2), 1e-3);
      }),
      { numRuns: 60 },
    );
  });

  it("goes on past both ends, for an easing that overshoots", () => {
    const morph = morphSplines(circle(50), circle(100, 2).reverse());
    for (const part of [-0.5, 0.3, 1.5])
      expectSameOutline(morph(part), circle(50 + 50 * part), 1e-3 * 50);
  });

  it("takes corners to corners when there are as many", () => {
    const wide = polygon(pairs(300, 20, 300, 0, 100, 0, 0, 0, 0, 20));
    expectSameOutline(
      morphSplines(square, wide)(0.5),
      polygon(pairs(0, 0, 200, 0, 200, 60, 0, 60)),
    );
    const tick = morphSplines(
      Spline.polyline(pairs(0, 0, 10, 10, 90, -70)),
      Spline.polyline(pairs(0, 0, 40, 40, 80, 80, 90, 70)),
    );
    expectSameOutline(tick(0.5), Spline.polyline(pairs(0, 0, 45, 45, 90, 0)));
  });

  it("takes the points of an open curve to as many others", () => {
    const chart = (...heights: number[]) => Spline.through(heights.map((y, x) => [10 * x, y]));
    const { points } = morphSplines(chart(0, 90, 0, 0), chart(0, 10, 20, 80))(0.5);
    pairs(0, 0, 10, 50, 20, 10, 30, 40).forEach((point, at) =>
      expectNear(points[at].position, point),
    );
  });

  it("keeps smooth shapes smooth", () => {
    const blob = Spline.through(pairs(0, 0, 80, -10, 120, 50, 40, 30, -10, 70), { closed: true });
    const halfway = morphSplines(blob, circle(60))(0.5);
    halfway.points.forEach((_, joint) =>
      expect(gap(halfway.tangent(joint - 1e-9), halfway.tangent(joint))).toBeLessThan(1e-6),
    );
  });

  it("opens a loop where the other shape is open", () => {
    const cup = Spline.polyline(pairs(49, 100, 0, 100, 0, 0, 100, 0, 100, 100, 51, 100));
    for (const morph of [morphSplines(square, cup), morphSplines(cup, square.reverse())]) {
      expectNear(morph(0.5).evaluate(0), [49.5, 100], 0.01);
      expectNear(morph(0.5).evaluate(Infinity), [50.5, 100], 0.01);
    }
  });

  it("grows a shape from a point", () => {
    const morph = morphSplines(polygon(pairs(0, 0, 0, 0)), square);
    expectSameOutline(morph(0.25), polygon(pairs(0, 0, 25, 0, 25, 25, 0, 25)));
  });

  it("blends roll and attributes, and keeps an attribute that one shape lacks", () => {
    const a = Spline.polyline(pairs(0, 0, 100, 0), { attributes: { width: [0, 8], heat: [1, 3] } });
    const b = new Spline(
      Spline.polyline(pairs(0, 10, 50, 10, 100, 10), {
        attributes: { width: [4, 20, 4] },
      }).points.map((point) => ({ ...point, roll: 1 })),
    );
    const morph = morphSplines(a, b);
    expect(morph(0.25).points.map(({ roll, attributes }) => [roll, attributes])).toEqual([
      [0.25, { width: 1, heat: 1 }],
      [0.25, { width: 8, heat: 2 }],
      [0.25, { width: 7, heat: 3 }],
    ]);
    expect(morph(-0.5).attribute("width", 0)).toBe(0);
  });

  it("keeps the banking of a loop that rolls right over", () => {
    const rolled = new Spline(
      square.points.map((point, index) => ({ ...point, roll: (index * Math.PI) / 2 })),
      true,
    );
    const nearly = morphSplines(restarted(square, 0.6), rolled)(1 - 1e-12);
    for (const part of steps(7, 3.5)) {
      const { position, normal } = rolled.frameAt(part + 0.2, [0, 0, 1]);
      expectNear(
        nearly.frameAt(nearly.nearest(position).parameter, [0, 0, 1]).normal,
        normal,
        1e-6,
      );
    }
  });

  it("refuses what is no spline or no share", () => {
    expectRefusal(() => morphSplines(line(), "M0 0" as any), /b is "M0 0"; it must be a Spline/);
    expectRefusal(() => morphSplines(line(), square)(NaN), /share is NaN/);
  });
});
