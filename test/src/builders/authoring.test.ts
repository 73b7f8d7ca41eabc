import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { CubicSegment, Spline } from "../../../src/index.ts";
import {
  SQUARE,
  anySpline,
  anyVector,
  casteljau,
  expectNear,
  expectSameShape,
  gap,
  pairs,
  steps,
  toArray,
} from "../../support/shapes.ts";
import { expectRefusal } from "../../support/refusal.ts";

const anyPositions = fc.array(anyVector, { minLength: 2, maxLength: 7 });

describe("Catmull-Rom", () => {
  it("has half the step between neighbours as its tangent, less the tension", () => {
    const tangents = (closed: boolean, tension: number) =>
      Spline.smoothTangents(SQUARE, closed, tension).map(({ tangentOut: { x, y } }) => [x, y]);
    expect(tangents(false, 0)).toEqual(pairs(50, 0, 50, 50, -50, 50, -50, 0));
    expect(tangents(true, 0.5)).toEqual(pairs(25, -25, 25, 25, -25, 25, -25, -25));
  });

  it("equals smoothTangents when alpha is 0", () => {
    fc.assert(
      fc.property(anyPositions, fc.boolean(), (positions, closed) => {
        expect(Spline.through(positions, { closed, alpha: 0, tension: 0.3 }).points).toEqual(
          Spline.smoothTangents(positions, closed, 0.3),
        );
      }),
    );
  });

  it.each([0.5, 0.8, 1])("agrees with Barry and Goldman's pyramid when alpha is %d", (alpha) => {
    const points = pairs(0, 0, 3, 40, 5, 41, 90, 10);
    const times = [0];
    for (const index of [1, 2, 3])
      times.push(times[index - 1] + gap(points[index], points[index - 1]) ** alpha);
    for (const t of steps(7)) {
      const time = times[1] + t * (times[2] - times[1]);
      const mix = (ends: number[][], from: number, to: number) =>
        casteljau(ends, (time - times[from]) / (times[to] - times[from]));
      const first = [0, 1, 2].map((index) => mix(points.slice(index, index + 2), index, index + 1));
      const second = [0, 1].map((index) => mix(first.slice(index, index + 2), index, index + 2));
      expectNear(Spline.through(points, { alpha }).evaluate(1 + t), mix(second, 1, 2));
    }
  });

  it("is not changed in shape by repeated points", () => {
    for (const closed of [false, true]) {
      const repeated = SQUARE.flatMap((point) => [point, point]);
      expectSameShape(Spline.through(repeated, { closed }), Spline.through(SQUARE, { closed }));
    }
  });

  it("refuses bad options", () => {
    expectRefusal(() => Spline.through(SQUARE, { alpha: 2 }), /alpha is 2/);
    expectRefusal(() => Spline.through(SQUARE, { tension: NaN }), /tension is NaN/);
    expectRefusal(() => Spline.through(SQUARE, true as any), /options is true/);
    expectRefusal(() => Spline.through([[0, 0]]), /at least 2/);
  });
});

describe("rounded corners", () => {
  it("are arcs of the given radius", () => {
    const spline = Spline.polyline(SQUARE, { closed: true, cornerRadius: 10 });
    expect(Math.abs(spline.length - (320 + 20 * Math.PI))).toBeLessThan(1e-5 * 20 * Math.PI);
    for (const { x, y } of spline.sample(500)) {
      const inner = [x, y].map((value) => Math.min(90, Math.max(10, value)));
      expect(Math.abs(gap([x, y], inner) - 10)).toBeLessThan(1e-4);
    }
  });

  it("shrink to fit their sides", () => {
    const circle = Spline.polyline(SQUARE, { closed: true, cornerRadius: 1e9 });
    for (const point of circle.sample(100))
      expect(Math.abs(gap(point, [50, 50]) - 50)).toBeLessThan(5e-4);
  });

  it("leave only U-turns sharp, and keep open ends", () => {
    fc.assert(
      fc.property(
        anyPositions,
        fc.boolean(),
        fc.constantFrom(0.5, 20, 500),
        (positions, closed, cornerRadius) => {
          const spline = Spline.polyline(positions, { closed, cornerRadius });
          for (let joint = closed ? 0 : 1; joint < spline.segmentCount; joint++) {
            const turn = gap(spline.tangent(joint - 1e-9), spline.tangent(joint));
            expect(Math.min(turn, 2 - turn)).toBeLessThan(1e-5);
          }
          if (closed) return;
          expectNear(spline.evaluate(0), positions[0]);
          expectNear(spline.evaluate(Infinity), positions.at(-1)!);
        },
      ),
      { numRuns: 500 },
    );
    expectRefusal(() => Spline.polyline(SQUARE, { cornerRadius: -1 }), /cornerRadius is -1/);
  });
});

describe("chains of cubics", () => {
  it("closes ends that are apart with a line, and merges ends that meet", () => {
    const open = Spline.fromBezier(SQUARE);
    const closed = Spline.fromBezier(SQUARE, { closed: true });
    expect([closed.segmentCount, closed.length]).toEqual([2, open.length + 100]);
    const drop = pairs(0, 0, 50, 50, -50, 50, 0, 0);
    expectSameShape(Spline.fromBezier(drop, { closed: true }), Spline.fromBezier(drop));
  });

  it("rebuilds a spline from its segments", () => {
    fc.assert(
      fc.property(anySpline, (spline) => {
        const segments = Array.from({ length: spline.segmentCount }, (_, index) =>
          spline.segment(index),
        );
        const rebuilt = Spline.fromSegments(segments, { closed: spline.isClosed });
        expect(rebuilt.segmentCount).toBe(spline.segmentCount);
        expectSameShape(rebuilt, spline);
      }),
    );
  });

  it("refuses a wrong count, and segments that do not meet", () => {
    const segment = CubicSegment.newBezier([0, 0], [1, 1]);
    expectRefusal(() => Spline.fromBezier([...SQUARE, [0, 0]]), /3n \+ 1/);
    expectRefusal(
      () => Spline.fromSegments([segment, segment]),
      /segment 1 starts 1\.41.*must meet/,
    );
    expectRefusal(() => Spline.fromSegments([{} as any]), /segment 0 .* a CubicSegment/);
    expectRefusal(() => Spline.bSpline(SQUARE.slice(1)), /at least 4/);
  });

  it("draws a B-spline by its basis", () => {
    for (const t of steps(5)) {
      const basis = [
        (1 - t) ** 3,
        3 * t ** 3 - 6 * t * t + 4,
        -3 * t ** 3 + 3 * t * t + 3 * t + 1,
        t ** 3,
      ];
      const expected = [0, 1].map((axis) =>
        basis.reduce((sum, weight, index) => sum + (weight * SQUARE[index][axis]) / 6, 0),
      );
      expectNear(Spline.bSpline(SQUARE).evaluate(t), expected);
      expectNear(Spline.bSpline(SQUARE, { closed: true }).evaluate(1 + t), expected);
    }
  });
});

describe("ellipses and arcs", () => {
  it("starts an ellipse on its own +X, and turns toward +Y", () => {
    const ellipse = Spline.ellipse({
      center: [5, 6, 7],
      radiusX: 30,
      radiusY: 10,
      rotation: Math.PI / 2,
    });
    expect(toArray(ellipse.evaluate(0))).toEqual([5, 36, 7]);
    expectNear(ellipse.tangent(0), [-1, 0]);
    for (const { x, y } of ellipse.sample(200))
      expect(Math.abs(Math.hypot((x - 5) / 10, (y - 6) / 30) - 1)).toBeLessThan(1e-6);
  });

  it.each([0, 0.1, -2, 2 * Math.PI, 9])("sweeps an arc of %d radians", (sweep) => {
    const arc = Spline.arc({ center: [0, 0], radius: 1, startAngle: 1, endAngle: 1 + sweep });
    expect(Math.abs(arc.length - Math.abs(sweep))).toBeLessThan(1e-5);
    for (const part of steps(50))
      expectNear(
        arc.evaluateAtDistance(part * arc.length),
        [Math.cos(1 + part * sweep), Math.sin(1 + part * sweep)],
        1e-5,
      );
  });

  it("refuses a bad radius, and a sweep past the limit", () => {
    expectRefusal(() => Spline.ellipse({ center: [0, 0], radiusX: 0 }), /radiusX is 0/);
    expectRefusal(
      () => Spline.arc({ center: [0, 0], radius: 1, startAngle: 0, endAngle: 1e300 }),
      /limit of 250,000/,
    );
  });
});
