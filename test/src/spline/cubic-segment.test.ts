import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { CubicSegment } from "../../../src/index.ts";
import { anyVector, casteljau, expectNear, share, steps, toArray } from "../../support/shapes.ts";
import { expectRefusal } from "../../support/refusal.ts";

const handle = fc.oneof(share, fc.constantFrom(0, 1, 1e-9, 1 - 1e-9));
const handles = fc.tuple(handle, handle, handle, handle);

describe("CubicSegment", () => {
  it("starts as all zeros", () => {
    expect(new CubicSegment().position(0.3)).toEqual({ x: 0, y: 0, z: 0 });
    expect(String(new CubicSegment())).toBe(
      "CubicSegment((0, 0, 0), (0, 0, 0), (0, 0, 0), (0, 0, 0))",
    );
  });

  it("agrees with de Casteljau in position, velocity and acceleration", () => {
    const derive = (points: number[][]) =>
      points
        .slice(1)
        .map((point, index) =>
          point.map((value, axis) => (points.length - 1) * (value - points[index][axis])),
        );
    fc.assert(
      fc.property(fc.tuple(anyVector, anyVector, anyVector, anyVector), share, (controls, t) => {
        const segment = CubicSegment.fromBezier(...controls);
        const points = controls.map(toArray);
        expectNear(segment.position(t), casteljau(points, t));
        expectNear(segment.velocity(t), casteljau(derive(points), t));
        expectNear(segment.acceleration(t), casteljau(derive(derive(points)), t));
      }),
    );
  });

  it("has the ends and velocities that fromHermite is given", () => {
    const segment = CubicSegment.fromHermite([1, 2], [3, 4], [5, 6, 7], [-8, 9]);
    expect(
      [segment.position(0), segment.velocity(0), segment.position(1), segment.velocity(1)].map(
        toArray,
      ),
    ).toEqual([
      [1, 2, 0],
      [3, 4, 0],
      [5, 6, 7],
      [-8, 9, 0],
    ]);
  });

  it("copies, clones and compares by value, and eases by what it last copied", () => {
    const linear = CubicSegment.newBezier([0, 0], [1, 1]);
    const segment = CubicSegment.newBezier([0.9, 0], [1, 0.1]);
    const clone = segment.clone();
    expect(clone.equals(segment)).toBe(true);
    expect(segment.ease(0.3)).toBeLessThan(0.1);
    expect(segment.copy(linear).ease(0.3)).toBeCloseTo(0.3, 12);
    expect(clone.equals(segment)).toBe(false);
  });
});

describe("ease", () => {
  it("is right where the curve is vertical", () => {
    expect(CubicSegment.newBezier([1, 0], [0, 1]).ease(0.500004)).toBeCloseTo(0.514998, 9);
    expect(CubicSegment.newBezier([0, 1], [0, 1]).ease(0.008)).toBeCloseTo(0.488, 9);
  });

  it("clamps, and is exactly 0 and 1 at the ends", () => {
    fc.assert(
      fc.property(handles, ([x1, y1, x2, y2]) => {
        const segment = CubicSegment.newBezier([x1, 9 * y1 - 4], [x2, 9 * y2 - 4]);
        expect([-1, 0, NaN, 1, Infinity].map((time) => segment.ease(time))).toEqual([
          0, 0, 0, 1, 1,
        ]);
      }),
    );
  });

  it("gives the y of the curve's point at that x", () => {
    fc.assert(
      fc.property(handles, share, ([x1, y1, x2, y2], t) => {
        const [x, y] = casteljau(
          [
            [0, 0],
            [x1, y1],
            [x2, y2],
            [1, 1],
          ],
          t,
        );
        const [slope] = casteljau([[x1], [x2 - x1], [1 - x2]], t);
        expect(Math.abs(CubicSegment.newBezier([x1, y1], [x2, y2]).ease(x) - y)).toBeLessThan(
          slope > 1e-5 ? 1e-9 : 1e-5,
        );
      }),
      { numRuns: 3000 },
    );
  });

  it("never falls by more than rounding, even in the finest steps", () => {
    const fine = [1e-300, 1e-16, 1e-13, 1e-9].flatMap((step) =>
      [0, 1 / 64, 0.25, 0.5, 0.75, 1].flatMap((centre) =>
        steps(20, 20).map((count) => centre + (count - 10) * step),
      ),
    );
    const times = [...steps(2000), ...fine].sort((a, b) => a - b);
    fc.assert(
      fc.property(handles, ([x1, y1, x2, y2]) => {
        const segment = CubicSegment.newBezier([x1, y1], [x2, y2]);
        const values = times.map((time) => segment.ease(time));
        expect(
          Math.max(...values.slice(1).map((value, index) => values[index] - value)),
        ).toBeLessThan(1e-14);
      }),
      { numRuns: 300, examples: [[[1, 0, 0, 1]], [[0, 1, 0, 1]]] },
    );
  });

  it("refuses a handle outside 0..1, and a segment whose x does not rise from 0 to 1", () => {
    expectRefusal(() => CubicSegment.newBezier([1.1, 0], [0, 1]), /p1\.x is 1\.1/);
    expectRefusal(() => CubicSegment.newBezier([0, 0], [0, NaN]), /p2 has y = NaN/);
    expectRefusal(() => new CubicSegment().ease(0), /does not rise/);
    expectRefusal(
      () => CubicSegment.fromBezier([0, 0], [2, 0], [-1, 1], [1, 1]).ease(0.5),
      /does not rise/,
    );
  });
});
