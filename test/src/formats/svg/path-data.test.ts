import fc from "fast-check";
import svgpath from "svgpath";
import { expect, test } from "vitest";
import { readSvgPath } from "../../../../src/formats/index.ts";
import { countPathPoints } from "../../../../src/formats/svg/path-data.ts";
import { boundsOf, corners, expectNear, totalLength } from "../figures.ts";
import { expectRefusal } from "../../../support/refusal.ts";

test("arc flags need no separators", () => {
  const spline = readSvgPath("M0 0a10 10 0 0120 0")[0].build();
  const { x, y } = spline.evaluateAtDistance(spline.length / 2);
  expectNear([spline.length, x, y], [10 * Math.PI, 10, -10], 1e-5);
});

test("a relative move after a close starts from the subpath's start", () => {
  const [triangle, line] = readSvgPath("m10 10 30 0 0 40z m5 5 10 0");
  expect([triangle.closed, triangle.points.length, triangle.build().length]).toEqual([
    true,
    3,
    120,
  ]);
  expect(corners(line).flat()).toEqual([15, 15, 25, 15]);
});

test("drawing on after a close starts a new subpath", () => {
  expect(corners(readSvgPath("M1 1h9v9zl3 4")[1]).flat()).toEqual([1, 1, 4, 5]);
});

test("subpaths and steps of no length are left out", () => {
  const assets = readSvgPath("M5 5 M6 6z M7 7h0 M0 0h0h3a5 5 0 1 1 0 0v4");
  expect(assets.map((asset) => corners(asset).flat())).toEqual([[0, 0, 3, 0, 3, 4]]);
});

test("a path that returns to its start but for rounding gets no closing edge", () => {
  expect(readSvgPath("M0 0h.1h.2v1l-.3-1z")[0].points.length).toBe(4);
});

test("a loop of one curve can build", () => {
  expectNear(boundsOf(readSvgPath("M0 0C40 0 40 0 0 0z")), [0, 0, 30, 0]);
});

test.each([
  ["S mirrors a cubic", "M0 0C0 5 5 9 10 9S20 5 20 0", "M0 0C0 5 5 9 10 9C15 9 20 5 20 0"],
  ["S does not mirror a quadratic", "M0 0Q5 5 10 0s5 5 9 0", "M0 0Q5 5 10 0C10 0 15 5 19 0"],
  ["T mirrors each T before it", "M0 0q5 5 10 0t10 0 10 0", "M0 0Q5 5 10 0 15-5 20 0 25 5 30 0"],
  ["a quadratic is the cubic with handles at two thirds", "M0 0Q3 6 9 0", "M0 0C2 4 5 4 9 0"],
  ["an arc with no radius is a line", "M0 0A0 5 0 0 1 3 4", "M0 0L3 4"],
  ["numbers may run together", "M.5.5-1e1-.5E+1", "M0.5 0.5L-10 -5"],
  [
    "leading zeros and spare commas pass",
    "M010,00, L020 5,a5 5 0 01010 0",
    "M10 0L20 5a5 5 0 0 1 10 0",
  ],
  ["a long run needs no letters", `m0 0${" 1-1 1 1".repeat(900)}`, `M0 0${"l1-1l1 1".repeat(900)}`],
])("%s", (_, data, plain) => expect(readSvgPath(data)).toEqual(readSvgPath(plain)));

test("radii that are too short grow, and huge ones give a line", () => {
  expectNear(boundsOf(readSvgPath("M0 0A-1 2 0 0 0 20 0")), [0, 0, 20, 20], 1e-5);
  expectNear([totalLength(readSvgPath("M0 0A1e20 1e20 0 0 1 30 40"))], [50]);
});

test("an arc stays on its circle", () => {
  const spline = readSvgPath("M100 0A100 100 0 1 1 0-100")[0].build();
  for (const { x, y } of spline.sample(500)) expectNear([Math.hypot(x, y)], [100], 1e-4);
  expectNear([spline.length], [150 * Math.PI], 1e-3);
});

test("any arc agrees with svgpath's own conversion to cubics", () => {
  const [size, flag] = [fc.integer({ min: 1, max: 99 }), fc.integer({ min: 0, max: 1 })];
  const arc = fc.tuple(size, size, fc.integer({ min: -400, max: 400 }), flag, flag, size, size);
  fc.assert(
    fc.property(arc, (values) => {
      const data = `M-3 50A${values.join(" ")}`;
      const cubics = readSvgPath(svgpath(data).unarc().toString());
      expectNear(boundsOf(readSvgPath(data)), boundsOf(cubics), 1e-3 * totalLength(cubics));
    }),
  );
});

test("points are counted without parsing", () => {
  expect(countPathPoints("M.5.5-1e-1-2h1 2 3c1,2,3,4,5,6a1 1 0 0120 0 1 1 0 1 0 5 5z")).toBe(8);
});

test.each([
  "M0 0L10",
  "M0 0L1 1X",
  "L1 1",
  "M0 0R1 1 2 2",
  "M0 0L1 1L. 2",
  "M0 0a1 1 0 2 0 1 1",
  "M0 0h1z 5",
])("broken data is refused, not cut short: %s", (data) =>
  expectRefusal(() => readSvgPath(data), /path data is broken near/),
);

test("data with nothing to draw, or too far to reach, is refused", () => {
  expectRefusal(() => readSvgPath("M1 1z"), /no subpath/);
  expectRefusal(() => readSvgPath("M0 0H2e12"), /1e12/);
  expectRefusal(() => readSvgPath("M0 0h1v1H1e999z"), /finite/);
});
