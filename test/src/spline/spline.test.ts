import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Spline } from "../../../src/index.ts";
import {
  SQUARE,
  anySpline,
  anyVector,
  expectNear,
  gap,
  line,
  pairs,
  share,
  steps,
  toArray,
} from "../../support/shapes.ts";
import { expectRefusal } from "../../support/refusal.ts";

const square = Spline.polyline(SQUARE, { closed: true });

describe("a spline", () => {
  it("copies its points, fills in zeros, and cannot be changed", () => {
    const position = { x: 1, y: 2 };
    const spline = new Spline([{ position }, { position: [3, 4, 5], roll: 1 }]);
    position.x = 9;
    const zero = { x: 0, y: 0, z: 0 };
    expect(spline.points[0]).toEqual({
      position: { x: 1, y: 2, z: 0 },
      tangentIn: zero,
      tangentOut: zero,
      roll: 0,
    });
    expect(() => (spline.points[0].position.x = 9)).toThrow(TypeError);
    expect([
      spline.isClosed,
      spline.segmentCount,
      spline.maxParameter,
      square.segmentCount,
    ]).toEqual([false, 1, 1, 4]);
  });

  it.each<[any, RegExp]>([
    [undefined, /points is undefined; it must be an array/],
    [[{ position: [0, 0] }], /is 1; give at least 2/],
    [[{ position: [0, 0] }, { position: [0, NaN] }], /point 1 has y = NaN/],
    [[{ position: [0, 0] }, { position: [2e12, 0] }], /limit of ±1e12/],
    [[{ position: [0, 0], tangentOut: ["1", 0] }, { position: [1, 0] }], /tangentOut of point 0/],
    [[{ position: [0, 0], roll: Infinity }, { position: [1, 0] }], /roll of point 0/],
    [SQUARE, /Spline\.through takes bare positions/],
    [new Array(250_001), /limit of 250,000/],
  ])("refuses bad points, case %#", (points, message) => {
    expectRefusal(() => new Spline(points), message);
  });

  it("refuses bad arguments to its queries", () => {
    expectRefusal(() => square.evaluate("1" as any), /parameter is "1"/);
    expectRefusal(() => square.evaluateAtDistance(undefined as any), /distance is undefined/);
    expectRefusal(() => square.nearest([NaN, 0]), /target has x = NaN/);
    expectRefusal(() => square.segment(4), /index is 4/);
    expectRefusal(() => square.sample(2.5), /count is 2\.5/);
    expectRefusal(() => square.sample(5_000_001), /5000000/);
    expectRefusal(() => square.flatten(0), /tolerance is 0/);
    expectRefusal(() => Spline.through(SQUARE).flatten(1e-300), /limit of 5,000,000/);
  });

  it("spans the whole range of legal coordinates", () => {
    expect(Spline.polyline(pairs(-1e12, 0, 1e12, 0)).length).toBe(2e12);
  });

  it("clamps when open, wraps when closed, and starts at NaN", () => {
    expect([-1, 7, Infinity, NaN].map((parameter) => line().evaluate(parameter).x)).toEqual([
      0, 100, 100, 0,
    ]);
    expect(
      [-0.5, 4.5, Infinity, NaN].map((parameter) => toArray(square.evaluate(parameter))),
    ).toEqual([
      [0, 50, 0],
      [50, 0, 0],
      [0, 0, 0],
      [0, 0, 0],
    ]);
    expectNear(square.evaluateAtDistance(-425), [0, 25]);
    expect([-1, 500].map((distance) => square.parameterAtDistance(distance))).toEqual([0, 4]);
    expect([-1, 4, 5].map((parameter) => square.distanceAtParameter(parameter))).toEqual([
      0, 400, 400,
    ]);
  });

  it("is exactly on its control points", () => {
    fc.assert(
      fc.property(anySpline, (spline) => {
        spline.points.forEach(({ position }, index) =>
          expect(spline.evaluate(index)).toEqual(position),
        );
        expect(spline.evaluateAtDistance(0)).toEqual(spline.points[0].position);
        expect(spline.evaluateAtDistance(spline.length)).toEqual(
          spline.evaluate(spline.maxParameter),
        );
      }),
    );
  });

  it("fills and returns out", () => {
    const out = { x: 0, y: 0, z: 0 };
    expect(
      [square.evaluate(1, out), square.tangent(1, out), square.evaluateAtDistance(1, out)].every(
        (result) => result === out,
      ),
    ).toBe(true);
    const record = square.nearest([0, 0]);
    expect(square.nearest([50, -1], record)).toBe(record);
    const found = { parameter: 0 };
    expect([square.distanceTo([103, 50], found), found.parameter]).toEqual([3, 1.5]);
  });

  it("hands out its segments", () => {
    fc.assert(
      fc.property(anySpline, share, (spline, t) => {
        const index = spline.segmentCount - 1;
        expectNear(spline.segment(index).position(t), spline.evaluate(index + t));
      }),
    );
  });
});

describe("distance", () => {
  it("advances evenly where the parameter does not", () => {
    const spline = Spline.fromBezier(pairs(0, 0, 0, 0, 0, 0, 1000, 0));
    for (const distance of steps(10, 1000))
      expectNear(spline.evaluateAtDistance(distance), [distance, 0]);
  });

  it("is exactly the chord of a straight segment, and 0 for a point", () => {
    expect(Spline.fromBezier(pairs(0, 0, 0, 0, 20, 80 / 3, 60, 80)).length).toBe(100);
    const point = Spline.fromBezier(pairs(0.3, 0.7, 0.3, 0.7, 0.3, 0.7, 0.3, 0.7), {
      closed: true,
    });
    expect(point.length).toBe(0);
    expect(toArray(point.evaluateAtDistance(5))).toEqual([0.3, 0.7, 0]);
    expect(toArray(point.tangent(0.5))).toEqual([0, 0, 1]);
  });

  it("counts both ways of a segment that doubles back, wherever it turns", () => {
    fc.assert(
      fc.property(share, (turn) => {
        // The velocity is t − turn.
        const spline = new Spline([
          { position: [0, 0], tangentOut: [-turn, 0] },
          { position: [0.5 - turn, 0], tangentIn: [turn - 1, 0] },
        ]);
        expect(Math.abs(spline.length - (turn ** 2 + (1 - turn) ** 2) / 2)).toBeLessThan(1e-10);
      }),
      { numRuns: 2000 },
    );
  });

  it("is the inverse of the parameter", () => {
    fc.assert(
      fc.property(anySpline, share, (spline, part) => {
        const distance = part * spline.length;
        const back = spline.distanceAtParameter(spline.parameterAtDistance(distance));
        expect(Math.abs(back - distance)).toBeLessThanOrEqual(1e-10 * spline.length);
        const parameter = part * spline.maxParameter;
        expectNear(
          spline.evaluateAtDistance(spline.distanceAtParameter(parameter)),
          spline.evaluate(parameter),
          1e-10 * spline.length,
        );
      }),
      { numRuns: 2000 },
    );
  });

  it("spaces samples evenly, without repeating a closed spline's start", () => {
    expect(square.sample(4).map(({ x, y }) => [x, y])).toEqual(SQUARE);
    expect(
      line()
        .sample(5)
        .map(({ x }) => x),
    ).toEqual([0, 25, 50, 75, 100]);
    expect(line().sample(1)).toEqual([{ x: 0, y: 0, z: 0 }]);
  });
});

describe("tangent and curvature", () => {
  it("has a direction where the speed vanishes", () => {
    const resting = Spline.fromBezier(pairs(0, 0, 0, 0, 30, 40, 30, 40));
    for (const parameter of [0, 1]) expectNear(resting.tangent(parameter), [0.6, 0.8]);
    const pausing = Spline.fromBezier(pairs(0, 0, 90, 0, 0, 0, 90, 0));
    expectNear(pausing.evaluateAtDistance(45), [45, 0]);
    expectNear(pausing.tangent(pausing.parameterAtDistance(45)), [1, 0]);
    const bent = Spline.fromBezier(pairs(0, 0, 0, 0, 0, 10, 0, 10, 5, 10, 10, 20, 10, 20));
    expectNear(bent.tangent(2), [1 / Math.sqrt(5), 2 / Math.sqrt(5)]);
  });

  it("is the way out of a corner or a cusp, and a neighbour's on a repeated point", () => {
    expect(toArray(square.tangent(1))).toEqual([0, 1, 0]);
    expectNear(Spline.fromBezier(pairs(0, 0, 10, 10, 0, 10, 10, 0)).tangent(0.5), [0, -1]);
    const repeated = Spline.polyline(pairs(0, 0, 0, 0, 5, 0, 5, 0, 5, 5, 5, 5, 5, 5));
    expect([0.5, 2.5, 4.5, 6].map((parameter) => toArray(repeated.tangent(parameter)))).toEqual([
      [1, 0, 0],
      [0, 1, 0],
      [0, 1, 0],
      [0, 1, 0],
    ]);
  });

  it("is the curvature of a parabola, and 0 on a line", () => {
    const parabola = Spline.fromBezier(pairs(0, 0, 1 / 3, 0, 2 / 3, -1 / 3, 1, -1));
    for (const x of steps(5))
      expect(parabola.curvature(x)).toBeCloseTo(2 / (1 + 4 * x * x) ** 1.5, 10);
    expect(square.curvature(1)).toBe(0);
  });

  it("is always finite, with a unit tangent", () => {
    fc.assert(
      fc.property(anySpline, (spline) => {
        for (const parameter of steps(4 * spline.maxParameter, spline.maxParameter)) {
          expect(gap(spline.tangent(parameter), [0, 0])).toBeCloseTo(1, 12);
          expect(spline.curvature(parameter)).toSatisfy(
            (value: number) => value >= 0 && value < Infinity,
          );
        }
      }),
      { numRuns: 300 },
    );
  });
});

describe("nearest", () => {
  it("is not spoiled by a repeated point", () => {
    const { position, distance, separation } = Spline.polyline(pairs(0, 0, 0, 0, 60, 80)).nearest([
      70, 10,
    ]);
    expectNear(position, [30, 40]);
    expectNear([distance, separation], [50, 50]);
  });

  it("names the seam by its start", () => {
    expect(square.nearest([-3, -4])).toMatchObject({ parameter: 0, distance: 0, separation: 5 });
  });

  it("is never beaten by dense sampling", () => {
    fc.assert(
      fc.property(anySpline, anyVector, (spline, target) => {
        const { separation, parameter } = spline.nearest(target);
        const sampled = steps(600, spline.maxParameter).map((at) =>
          gap(spline.evaluate(at), target),
        );
        expect(separation).toBeLessThanOrEqual(Math.min(...sampled) + 1e-11);
        expect(gap(spline.evaluate(parameter), target)).toBeCloseTo(separation, 9);
      }),
      { numRuns: 500 },
    );
  });

  it("finds a point of the curve itself", () => {
    fc.assert(
      fc.property(anySpline, share, (spline, part) => {
        expect(spline.distanceTo(spline.evaluate(part * spline.maxParameter))).toBeLessThanOrEqual(
          1e-9 * spline.length,
        );
      }),
      { numRuns: 3000 },
    );
  });
});

describe("outline", () => {
  it("has bounds that hold the curve and touch it", () => {
    fc.assert(
      fc.property(anySpline, (spline) => {
        const { min, max } = spline.bounds();
        const points = steps(400 * spline.maxParameter, spline.maxParameter).map((at) =>
          spline.evaluate(at),
        );
        for (const axis of ["x", "y", "z"] as const) {
          const values = points.map((point) => point[axis]);
          for (const margin of [Math.min(...values) - min[axis], max[axis] - Math.max(...values)]) {
            expect(margin).toSatisfy((value: number) => value > -1e-12 && value < 2e-3);
          }
        }
      }),
    );
  });

  it("flattens to within the tolerance", () => {
    fc.assert(
      fc.property(anySpline, fc.constantFrom(5, 0.1, 0.001), (spline, tolerance) => {
        const polyline = Spline.polyline(spline.flatten(tolerance));
        const strays = steps(300, spline.maxParameter).map((at) =>
          polyline.distanceTo(spline.evaluate(at)),
        );
        expect(Math.max(...strays)).toBeLessThanOrEqual(tolerance);
      }),
    );
  });

  it("flattens straight lines to their corners, and closes the loop", () => {
    expect(square.flatten(1e-6).map(({ x, y }) => [x, y])).toEqual([...SQUARE, [0, 0]]);
  });
});
