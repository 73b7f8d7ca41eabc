import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Spline, trimSpline } from "../../../src/index.ts";
import { expectRefusal } from "../../support/refusal.ts";
import { SQUARE, anySpline, expectNear, line, share, steps } from "../../support/shapes.ts";

const square = Spline.polyline(SQUARE, { closed: true });

describe("trimSpline", () => {
  it("covers the length between two shares, clamped and in either order", () => {
    const anyShare = fc.oneof(share, fc.constantFrom(0, 1, -0.3, 1.4, Infinity, 1e-17, 1 - 1e-16));
    fc.assert(
      fc.property(anySpline, anyShare, anyShare, (spline, start, end) => {
        const [from, to] = [Math.min(start, end), Math.max(start, end)].map(
          (part) => Math.min(Math.max(part, 0), 1) * spline.length,
        );
        const trimmed = trimSpline(spline, start, end);
        expect(trimmed.isClosed).toBe(false);
        expect(trimmed.length).toBeCloseTo(to - from, 5);
        for (const distance of steps(5, to - from)) {
          const expected = spline.evaluateAtDistance(from + distance);
          expectNear(trimmed.evaluateAtDistance(distance), expected, 1e-5);
        }
      }),
      { numRuns: 300 },
    );
  });

  it("never crosses a seam", () => {
    const corners = (start: number, end: number) =>
      trimSpline(square, start, end).points.flatMap(({ position: { x, y } }) => [x, y]);
    expect(corners(0.75, 0.25)).toEqual([100, 0, 100, 100, 0, 100]);
    expect(corners(0.75, 1.25)).toEqual([0, 100, 0, 0]);
    expect(corners(0, 1)).toEqual([...SQUARE.flat(), 0, 0]);
  });

  it.each([0, 0.5, 1])("has no length from %s to itself", (part) => {
    for (const spline of [line(), square]) expect(trimSpline(spline, part, part).length).toBe(0);
  });

  it("refuses what is no spline or no share", () => {
    expectRefusal(() => trimSpline(SQUARE as any, 0, 1), /spline is an array/);
    expectRefusal(() => trimSpline(square, NaN, 1), /start is NaN/);
    expectRefusal(() => trimSpline(square, 0, "50%" as any), /end is "50%".*from 0 to 1/);
  });
});
