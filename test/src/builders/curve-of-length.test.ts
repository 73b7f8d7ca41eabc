import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type CurveOfLengthOptions, curveOfLength } from "../../../src/index.ts";
import { expectNear, gap, share, steps } from "../../support/shapes.ts";
import { expectRefusal } from "../../support/refusal.ts";

const START = [30, -20];
const ANGLE = 2.5;
const polar = (turn: number, reach: number) => [
  START[0] + reach * Math.cos(ANGLE + turn),
  START[1] + reach * Math.sin(ANGLE + turn),
];
/** A curve of length 100, whose target is `turn` radians off its angle. */
const curve = (turn: number, reach: number, options: Partial<CurveOfLengthOptions> = {}) =>
  curveOfLength({
    start: START,
    angle: ANGLE,
    target: polar(turn, reach),
    length: 100,
    segments: 16,
    ...options,
  });
const movement = (a: number[][], b: number[][]) =>
  Math.max(...a.map((point, index) => gap(point, b[index])));
const anyTurn = share.map((part) => (2 * part - 1) * 3.14);
const ENDS = ["toward", "pinned"] as const;

describe.each(ENDS)("a curve of length with end %s", (end) => {
  it("has equal links that add up to the length", () => {
    const reaches = fc.oneof(
      share.map((part) => 120 * part),
      fc.constantFrom(0, 1e-9, 50, 100 - 1e-13, 100),
    );
    fc.assert(
      fc.property(
        anyTurn,
        reaches,
        fc.integer({ min: 2, max: 24 }),
        fc.constantFrom(undefined, 1, -1),
        (turn, reach, segments, side) => {
          const points = curve(turn, reach, { end, segments, side });
          expect([points.length, points[0]]).toEqual([segments + 1, START]);
          const misses = points
            .slice(1)
            .map((point, index) => Math.abs(gap(point, points[index]) - 100 / segments));
          expect(Math.max(...misses)).toBeLessThan(1e-10);
        },
      ),
      { numRuns: 5000 },
    );
  });

  it.each([2, 3, 4, 5, 16])("moves smoothly with the target, with %d links", (segments) => {
    for (const reach of [2, 30, 50, 80, 99, 130]) {
      const sweep = steps(600, 6.28).map((turn) => curve(turn - 3.14, reach, { end, segments }));
      expect(
        Math.max(...sweep.slice(1).map((points, index) => movement(points, sweep[index]))),
      ).toBeLessThan(10);
    }
    for (const turn of [0, 0.5, -2]) {
      const pull = steps(1000, 110).map((reach) => curve(turn, reach + 0.01, { end, segments }));
      expect(
        Math.max(...pull.slice(1).map((points, index) => movement(points, pull[index]))),
      ).toBeLessThan(4);
    }
  });

  it("changes sides behind the start, unless side holds it", () => {
    const jump = (side?: 1 | -1) =>
      movement(curve(Math.PI - 1e-4, 40, { end, side }), curve(Math.PI + 1e-4, 40, { end, side }));
    expect(jump()).toBeGreaterThan(30);
    expect(Math.max(jump(1), jump(-1))).toBeLessThan(0.1);
  });
});

describe("toward", () => {
  it("lies on a circle that leaves along the angle, and ends on the ray to the target", () => {
    fc.assert(
      fc.property(
        anyTurn.filter((turn) => Math.abs(turn) > 0.01),
        (turn) => {
          const points = curve(turn, 500);
          const radius = 100 / 16 / (2 * Math.sin(turn / 16));
          for (const point of points)
            expect(gap(point, polar(Math.PI / 2, radius))).toBeCloseTo(Math.abs(radius), 8);
          expectNear(points[16], polar(turn, 2 * radius * Math.sin(turn)));
        },
      ),
    );
  });

  it("is straight toward a target ahead", () => {
    expectNear(curve(0, 5)[16], polar(0, 100));
  });
});

describe("pinned", () => {
  it("ends exactly on a target in reach, and leaves along the angle while it is slack", () => {
    fc.assert(
      fc.property(anyTurn, share, (turn, part) => {
        const points = curve(turn, 70 * part, { end: "pinned", segments: 400 });
        expect(points[400]).toEqual(polar(turn, 70 * part));
        expectNear(points[1], polar(0, 0.25), 0.25 * 0.04);
      }),
    );
  });

  it.each([10, 16, 24])("sets off along the angle with as few as %d links", (segments) => {
    for (const reach of [10, 40, 60]) {
      for (const turn of steps(30, 3)) {
        const link = 100 / segments;
        const [, first] = curve(turn - 1.5, reach, { end: "pinned", segments });
        expect(gap(first, polar(0, link))).toBeLessThan(0.25 * link);
      }
    }
  });

  it("does not whip across as the target circles a slack chain", () => {
    const sweep = steps(600, 6).map((turn) => curve(turn - 3, 15, { end: "pinned" }));
    for (let index = 1; index < sweep.length; index++)
      expect(movement(sweep[index], sweep[index - 1])).toBeLessThan(2);
  });

  it("lies straight toward a target out of reach", () => {
    curve(2, 300, { end: "pinned" }).forEach((point, index) =>
      expectNear(point, polar(2, (100 * index) / 16)),
    );
  });
});

it.each<[any, RegExp]>([
  [{ segments: 0 }, /segments is 0/],
  [{ segments: 1, end: "pinned" }, /segments is 1/],
  [{ length: -1 }, /length is -1/],
  [{ angle: NaN }, /angle is NaN/],
  [{ end: "free" }, /end is "free"/],
  [{ side: 0 }, /side is 0/],
  [{ target: null }, /target is null/],
])("curveOfLength refuses %j", (options, message) => {
  expectRefusal(() => curve(0, 1, options), message);
});
