import fc from "fast-check";
import { expect } from "vitest";
import { Spline, type Vec3, type VecLike } from "../../src/index.ts";

export const toArray = (vector: VecLike): number[] =>
  "x" in vector ? [vector.x, vector.y, vector.z ?? 0] : [vector[0], vector[1], vector[2] ?? 0];

export function gap(a: VecLike, b: VecLike): number {
  const other = toArray(b);
  return Math.hypot(...toArray(a).map((value, axis) => value - other[axis]));
}

export const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;

export function expectNear(actual: VecLike, expected: VecLike, allowed = 1e-9): void {
  expect(
    gap(actual, expected),
    `${toArray(actual).join()} against ${toArray(expected).join()}`,
  ).toBeLessThanOrEqual(allowed);
}

/** `count + 1` even steps from 0 to `end`. */
export const steps = (count: number, end = 1): number[] =>
  Array.from({ length: count + 1 }, (_, index) => (end * index) / count);

export const line = (): Spline =>
  Spline.polyline([
    { x: 0, y: 0 },
    { x: 100, y: 0 },
  ]);

/** Points from a flat list of x and y. */
export const pairs = (...numbers: number[]): number[][] =>
  Array.from({ length: numbers.length / 2 }, (_, index) => numbers.slice(2 * index, 2 * index + 2));

export const SQUARE: number[][] = pairs(0, 0, 100, 0, 100, 100, 0, 100);

export const share: fc.Arbitrary<number> = fc
  .integer({ min: 0, max: 1e6 })
  .map((value) => value / 1e6);
const anywhere = fc.noBias(share).map((value) => 200 * value - 100);
// A coarse grid makes repeated points, cusps, U-turns and vertical tangents common.
const onGrid = fc.constantFrom(-60, 0, 0, 60);

export const anyVector: fc.Arbitrary<number[]> = fc.oneof(
  fc.tuple(anywhere, anywhere, anywhere),
  fc.tuple(anywhere, anywhere),
  fc.tuple(onGrid, onGrid, onGrid),
  fc.tuple(onGrid, fc.constant(0)),
);

export const anySpline: fc.Arbitrary<Spline> = fc
  .tuple(
    fc.array(
      fc.record({
        position: anyVector,
        tangentIn: anyVector,
        tangentOut: anyVector,
        roll: fc.constantFrom(0, 0, 0.4, -1.2),
      }),
      { minLength: 2, maxLength: 6 },
    ),
    fc.boolean(),
    fc.constantFrom("hermite", "hermite", "through", "polyline"),
  )
  .map(([points, closed, kind]) =>
    kind === "hermite"
      ? new Spline(points, closed)
      : Spline[kind](
          points.map(({ position }) => position),
          { closed },
        ),
  );

/** Both splines pass through the same positions at the same distances. */
export function expectSameShape(actual: Spline, expected: Spline): void {
  const allowed = 2e-9 * expected.length + 1e-12;
  expect(Math.abs(actual.length - expected.length)).toBeLessThanOrEqual(allowed);
  for (const part of steps(13)) {
    expectNear(
      actual.evaluateAtDistance(part * actual.length),
      expected.evaluateAtDistance(part * expected.length),
      allowed,
    );
  }
}

/** De Casteljau's construction, as a second method. */
export function casteljau(points: number[][], t: number): number[] {
  let level = points;
  while (level.length > 1) {
    const below = level;
    level = below
      .slice(1)
      .map((point, index) => point.map((value, axis) => below[index][axis] * (1 - t) + value * t));
  }
  return level[0];
}
