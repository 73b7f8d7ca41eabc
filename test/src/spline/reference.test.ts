import { describe, expect, it } from "vitest";
import { BezierCurve, CubicSegment, Spline, bezier } from "../../../src/index.ts";
import beziers from "../../reference/bezier.json";
import eases from "../../reference/ease.json";
import splines from "../../reference/splines.json";
import { gap } from "../../support/shapes.ts";

describe.each(splines.cases)("the reference spline $name", (reference) => {
  const spline = new Spline(reference.points, reference.closed);
  const largest = Math.max(...reference.points.flatMap(({ position }) => position.map(Math.abs)));
  const allowed = 1e-9 * reference.length + 1e-15 * largest;

  it("has the right length", () => {
    expect(Math.abs(spline.length - reference.length)).toBeLessThanOrEqual(allowed);
  });

  it("has the right position, parameter and tangent at each distance", () => {
    for (const { distance, parameter, position, tangent } of reference.atDistance) {
      expect(gap(spline.evaluateAtDistance(distance), position)).toBeLessThanOrEqual(allowed);
      expect(
        gap(spline.evaluate(spline.parameterAtDistance(distance)), position),
      ).toBeLessThanOrEqual(allowed);
      expect(Math.abs(spline.distanceAtParameter(parameter) - distance)).toBeLessThanOrEqual(
        allowed,
      );
      if (tangent) expect(gap(spline.tangent(parameter), tangent)).toBeLessThan(1e-9);
    }
  });

  it("has the right separation from each target", () => {
    for (const { target, distance: separation } of reference.nearest) {
      const nearest = spline.nearest(target);
      expect(Math.abs(nearest.separation - separation)).toBeLessThanOrEqual(allowed);
      expect(
        Math.abs(gap(spline.evaluateAtDistance(nearest.distance), target) - separation),
      ).toBeLessThanOrEqual(allowed);
      expect(spline.distanceTo(target)).toBe(nearest.separation);
    }
  });
});

it.each(eases.cases)("eases the reference curve $name", ({ p1, p2, samples, steep }) => {
  const segment = CubicSegment.newBezier(p1, p2);
  for (const [time, value] of samples) {
    expect(Math.abs(segment.ease(time) - value)).toBeLessThanOrEqual(steep ? 1e-5 : 1e-9);
  }
});

it.each(beziers.cases)(
  "plots and measures the reference Bézier $name",
  ({ points, length, samples }) => {
    const size = Math.max(...points.map((point) => gap(point, points[0])));
    const allowed = 1e-9 * size + 1e-15 * Math.max(...points.flat().map(Math.abs));
    const curve = new BezierCurve(points);
    const plot = bezier(points, 8);
    for (const [t, ...position] of samples) {
      expect(gap(curve.position(t), position)).toBeLessThanOrEqual(allowed);
      if (Number.isInteger(8 * t)) expect(gap(plot[8 * t], position)).toBeLessThanOrEqual(allowed);
    }
    if (length !== null) expect(Math.abs(curve.length - length)).toBeLessThanOrEqual(allowed);
  },
);
