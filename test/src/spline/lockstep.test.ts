import { afterEach, expect, it, vi } from "vitest";
import { Spline } from "../../../src/index.ts";
import { pairs } from "../../support/shapes.ts";

const INEXACT = [
  "sin",
  "cos",
  "tan",
  "asin",
  "acos",
  "atan",
  "atan2",
  "hypot",
  "pow",
  "cbrt",
  "exp",
  "log",
] as const;

afterEach(() => vi.restoreAllMocks());

it("builds and queries a path without the Math functions that differ between engines", () => {
  const spies = INEXACT.map((name) => vi.spyOn(Math, name));
  const points = pairs(0, 0, 70, 10, 70, 10, 30, 90, -20, 40);
  for (const spline of [
    Spline.through(points, { closed: true }),
    Spline.polyline(points, { cornerRadius: 9 }),
  ]) {
    spline.frameAt(spline.parameterAtDistance(spline.length / 3), [0, 0, -1]);
    spline.nearest([5, 50]);
  }
  expect(INEXACT.filter((_, index) => spies[index].mock.calls.length > 0)).toEqual([]);
});
