import fc from "fast-check";
import { expect, test } from "vitest";
import { Spline, SplineError, placeAlong } from "../../../src/index.ts";
import { expectNear } from "../../support/shapes.ts";
import { captureWarnings } from "../../support/warnings.ts";

const up = [0, 0, -1];
const LINE = Spline.polyline([
  [0, 0],
  [100, 0],
]);

test.each([
  [25, [0, 25, 50, 75, 100]],
  [30, [0, 30, 60, 90]],
  [500, [0]],
])("a spacing of %d on a line of 100 puts props at %j", (spacing, distances) => {
  const props = placeAlong(LINE, { spacing, up, offset: 4 });
  expect(props.map((prop) => prop.distance)).toEqual(distances);
  props.forEach(({ position, tangent, normal, binormal, variant }, index) => {
    expect(position.x).toBeCloseTo(distances[index], 9);
    expect([position.y, tangent.x, normal.z, binormal.y, variant]).toEqual([4, 1, -1, 1, 0]);
  });
});

test("no prop is doubled at a seam, whichever way the length rounds", () => {
  const circle = Spline.ellipse({ center: [0, 0], radiusX: 50 });
  for (const nudge of [1 - 1e-6, 1, 1 + 1e-6]) {
    expect(placeAlong(circle, { spacing: (circle.length / 12) * nudge, up })).toHaveLength(12);
  }
  expect(placeAlong(circle, { spacing: 1e4, up })).toHaveLength(1);
});

test("jitter keeps props on the ground and within its radius, and a seed repeats them", () => {
  fc.assert(
    fc.property(fc.integer(), fc.integer({ min: 1, max: 20 }), (seed, jitter) => {
      const options = { spacing: 1, up, offset: -3, jitter, variants: 3, seed };
      const props = placeAlong(LINE, options);
      const strays = props.map(({ position }, x) => Math.hypot(position.x - x, position.y + 3));
      expect(Math.max(...strays)).toBeLessThanOrEqual(jitter);
      expect(Math.max(...strays)).toBeGreaterThan(jitter * 0.8);
      expect(props.every(({ position }) => position.z === 0)).toBe(true);
      expect(new Set(props.map((prop) => prop.variant))).toEqual(new Set([0, 1, 2]));
      expect(placeAlong(LINE, options)).toEqual(props);
      expect(placeAlong(LINE, { ...options, seed: seed + 1 })).not.toEqual(props);
    }),
    { numRuns: 25 },
  );
});

test.each<any>([
  { spacing: 0 },
  { spacing: -1 },
  { spacing: NaN },
  { spacing: "5" },
  { spacing: 1e-9 },
  { up: undefined },
  { up: [0, 0, 0] },
  { offset: Infinity },
  { jitter: -1 },
  { variants: 0 },
  { seed: 0.5 },
])("%j is refused by name", (bad) => {
  const place = () => placeAlong(LINE, { spacing: 10, up, ...bad });
  expect(place).toThrow(SplineError);
  expect(place).toThrow(new RegExp(Object.keys(bad)[0], "i"));
});

test("carried frames keep props on the inside of a loop, where upright ones stand on top", () => {
  const loop = Spline.ellipse({ center: [0, 0], radiusX: 10, rotation: -Math.PI / 2 });
  const options = { spacing: loop.length / 10, up: [0, 1, 0] };
  for (const { position, normal } of placeAlong(loop, { ...options, frame: "carried" })) {
    expectNear(normal, [-position.x / 10, -position.y / 10, 0], 1e-3);
  }
  expectNear(placeAlong(loop, options)[5].normal, [0, 1, 0], 1e-3);
});

test("a frame of another meaning, such as a sprite's, is ignored with a warning", () => {
  const warnings = captureWarnings();
  expect(placeAlong(LINE, { spacing: 30, up, frame: 7 } as any)).toEqual(
    placeAlong(LINE, { spacing: 30, up }),
  );
  expect(warnings).toEqual([expect.stringContaining("ignores frame, which is 7")]);
});
