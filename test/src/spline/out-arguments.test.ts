import { expect, it } from "vitest";
import { BezierCurve, CubicSegment, Spline } from "../../../src/index.ts";
import { SQUARE } from "../../support/shapes.ts";
import { expectRefusal } from "../../support/refusal.ts";

const square = Spline.polyline(SQUARE, { closed: true });
const curve = new BezierCurve(SQUARE);
const UP = [0, 0, -1];

it.each<[string, (out: any) => unknown]>([
  ["evaluate", (out) => square.evaluate(0, out)],
  ["evaluateAtDistance", (out) => square.evaluateAtDistance(0, out)],
  ["tangent", (out) => square.tangent(0, out)],
  ["frameAt", (out) => square.frameAt(0, UP, out)],
  ["carriedFrameAt", (out) => square.carriedFrameAt(0, UP, out)],
  ["nearest", (out) => square.nearest([0, 0], out)],
  ["bounds", (out) => square.bounds(out)],
  ["segment", (out) => square.segment(0, out)],
  ["CubicSegment.position", (out) => new CubicSegment().position(0, out)],
  ["BezierCurve.position", (out) => curve.position(0, out)],
  ["BezierCurve.velocity", (out) => curve.velocity(0, out)],
])("%s refuses an out that is no object", (_, call) => {
  for (const out of [null, 3]) expectRefusal(() => call(out), /out is/);
});

it("leaves a record that lacks a vector as it was", () => {
  const out: any = { position: { x: 7, y: 7, z: 7 }, min: { x: 7, y: 7, z: 7 } };
  const before = structuredClone(out);
  expectRefusal(() => square.frameAt(0, UP, out), /out\.tangent is undefined/);
  expectRefusal(() => square.bounds(out), /out\.max is undefined/);
  expect(out).toEqual(before);
});

it("makes a segment that was filled forget the easing that it was", () => {
  const out = CubicSegment.newBezier([0.25, 0.1], [0.25, 1]);
  out.ease(0.5);
  expect(square.segment(1, out)).toBe(out);
  expect(out.position(0.5)).toEqual({ x: 100, y: 50, z: 0 });
  expectRefusal(() => out.ease(0.5), /does not rise/);
});
