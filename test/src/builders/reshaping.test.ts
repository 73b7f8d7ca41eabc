import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Spline } from "../../../src/index.ts";
import {
  SQUARE,
  anySpline,
  expectNear,
  expectSameShape,
  line,
  share,
  steps,
} from "../../support/shapes.ts";
import { expectRefusal } from "../../support/refusal.ts";

const UP = [0, 0, -1];
const square = Spline.polyline(SQUARE, { closed: true });
const banked = new Spline(
  Spline.smoothTangents(SQUARE, true).map((point, index) => ({ ...point, roll: 2 * index })),
  true,
);

describe("slice", () => {
  it("is the part between two distances, across the seam if closed", () => {
    fc.assert(
      fc.property(anySpline, share, share, (spline, a, b) => {
        const { length, isClosed } = spline;
        const [from, to] = (isClosed ? [a, b] : [a, b].sort((x, y) => x - y)).map(
          (part) => part * length,
        );
        const slice = spline.slice(from, to);
        const span = to - from + (to < from ? length : 0);
        expect(Math.abs(slice.length - span)).toBeLessThanOrEqual(1e-9 * length);
        for (const distance of steps(7, span))
          expectNear(
            slice.evaluateAtDistance(distance),
            spline.evaluateAtDistance(from + distance),
            1e-9 * length,
          );
      }),
      { numRuns: 500 },
    );
  });

  it("takes at most a lap, and clamps when open", () => {
    expect(
      [
        square.slice(0, 400),
        square.slice(50, 9000),
        square.slice(-50, 50),
        square.slice(70, 70),
      ].map(({ length }) => length),
    ).toEqual([400, 400, 100, 0]);
    expect(line().slice(-5, Infinity).length).toBe(100);
    expectRefusal(() => line().slice(60, 10), /toDistance is 10/);
    expectRefusal(() => square.slice(NaN, 10), /fromDistance is NaN/);
  });

  it("keeps the banking across a seam", () => {
    const from = 0.8 * banked.length;
    const slice = banked.slice(from, 0.3 * banked.length);
    for (const distance of steps(20, slice.length)) {
      const parameter = banked.parameterAtDistance((from + distance) % banked.length);
      expectNear(
        slice.frameAt(slice.parameterAtDistance(distance), UP).normal,
        banked.frameAt(parameter, UP).normal,
      );
    }
  });
});

describe("reverse", () => {
  it("runs the other way, and twice gives the shape back", () => {
    fc.assert(
      fc.property(anySpline, share, (spline, part) => {
        expectNear(
          spline.reverse().evaluate(part * spline.maxParameter),
          spline.evaluate((1 - part) * spline.maxParameter),
        );
        expectSameShape(spline.reverse().reverse(), spline);
      }),
    );
  });

  it("keeps the banking", () => {
    for (const parameter of steps(19, 4))
      expectNear(
        banked.reverse().frameAt(4 - parameter, UP).normal,
        banked.frameAt(parameter, UP).normal,
      );
  });
});

describe("transform", () => {
  it("moves every point by a 2D or a 4×4 matrix", () => {
    fc.assert(
      fc.property(anySpline, share, (spline, t) => {
        const { x, y, z } = spline.evaluate(t);
        expectNear(spline.transform({ a: 1, b: 2, c: 3, d: 4, tx: 5, ty: 6 }).evaluate(t), [
          x + 3 * y + 5,
          2 * x + 4 * y + 6,
          z,
        ]);
        expectNear(
          spline
            .transform(Float32Array.of(0, 0, 2, 0, 1, 0, 0, 0, 0, 3, 0, 0, 7, 8, 9, 1))
            .evaluate(t),
          [y + 7, 3 * z + 8, 2 * x + 9],
        );
      }),
    );
  });

  it("mirrors the banking", () => {
    const { x, y, z } = banked.frameAt(0.6, UP).normal;
    expectNear(
      banked.transform({ a: -1, b: 0, c: 0, d: 1, tx: 0, ty: 0 }).frameAt(0.6, UP).normal,
      [-x, y, z],
    );
  });

  it("refuses a bad matrix, and a result past the limit", () => {
    expectRefusal(() => square.transform([1, 0, 0, 1]), /16 numbers/);
    expectRefusal(() => square.transform({ a: 1 } as any), /matrix\.b is undefined/);
    expectRefusal(() => square.transform(new Array(16).fill(1)), /perspective/);
    expectRefusal(() => square.transform({ a: 1e11, b: 0, c: 0, d: 1, tx: 0, ty: 0 }), /limit/);
  });
});
