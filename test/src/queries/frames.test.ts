import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type Frame, Spline, type Vec3 } from "../../../src/index.ts";
import {
  SQUARE,
  anySpline,
  anyVector,
  dot,
  expectNear,
  gap,
  line,
  pairs,
  steps,
  toArray,
} from "../../support/shapes.ts";
import { expectRefusal } from "../../support/refusal.ts";

const SCREEN_UP = [0, 0, -1];
const anyUp = anyVector.filter((up) => gap(up, [0, 0]) > 0);
const cross = (a: Vec3, b: Vec3) => [
  a.y * b.z - a.z * b.y,
  a.z * b.x - a.x * b.z,
  a.x * b.y - a.y * b.x,
];
const loop = Spline.ellipse({ center: [0, 10], radiusX: 10, rotation: -Math.PI / 2 });

function expectOrthonormal({ tangent, normal, binormal }: Frame) {
  expectNear([dot(tangent, tangent), dot(normal, normal), dot(tangent, normal)], [1, 1, 0], 1e-12);
  expectNear(cross(tangent, normal), binormal, 1e-12);
}

it.each(["frameAt", "carriedFrameAt"] as const)(
  "%s is always orthonormal, and on the curve",
  (method) => {
    fc.assert(
      fc.property(anySpline, anyUp, (spline, up) => {
        for (const parameter of steps(6 * spline.maxParameter, spline.maxParameter)) {
          const frame = spline[method](parameter, up);
          expectOrthonormal(frame);
          expectNear(frame.position, spline.evaluate(parameter), 0);
          expectNear(frame.tangent, spline.tangent(parameter), 0);
        }
      }),
      { numRuns: 400 },
    );
  },
);

it.each([1e9, 1e-100, 1e-129, 1e-158, 1e-320])(
  "frames stay orthonormal at a scale of %d",
  (size) => {
    const spline = Spline.through(SQUARE).transform({ a: size, b: 0, c: 0, d: size, tx: 0, ty: 0 });
    for (const parameter of steps(12, 3)) {
      expectOrthonormal(spline.frameAt(parameter, [0, 1, 0]));
      expectOrthonormal(spline.carriedFrameAt(parameter, [0, 1, 0]));
    }
  },
);

describe("frameAt", () => {
  it("has right as tangent × up", () => {
    expect(line().frameAt(0.5, SCREEN_UP)).toEqual({
      position: { x: 50, y: 0, z: 0 },
      tangent: { x: 1, y: 0, z: 0 },
      normal: { x: 0, y: 0, z: -1 },
      binormal: { x: 0, y: 1, z: 0 },
    });
  });

  it("rolls the normal toward the binormal, the short way across a seam", () => {
    const rolls = [0, Math.PI, 5, 2 * Math.PI - 0.2];
    const points = Spline.polyline(SQUARE, { closed: true }).points.map((point, index) => ({
      ...point,
      roll: rolls[index],
    }));
    const spline = new Spline(points, true);
    expectNear(spline.frameAt(0.5, SCREEN_UP).normal, [0, 1, 0]);
    expectNear(spline.frameAt(3.5, SCREEN_UP).normal, [-Math.sin(0.1), 0, -Math.cos(0.1)]);
  });

  it("takes the binormal from the way out where the tangent is parallel to up", () => {
    for (const parameter of [0.25, 0.75].map((part) => part * loop.maxParameter)) {
      expectNear(
        loop.frameAt(parameter, [0, 1, 0]).binormal,
        loop.frameAt(parameter + 1e-3, [0, 1, 0]).binormal,
      );
    }
    const rising = loop.slice(0, loop.length / 4);
    expectNear(rising.frameAt(rising.maxParameter, [0, 1, 0]).binormal, [0, 0, 1]);
  });

  it("refuses an up with no length", () => {
    expectRefusal(() => loop.frameAt(0, [0, 0, 0]), /worldUp has no length/);
    expectRefusal(() => loop.carriedFrameAt(0, undefined as any), /startUp is undefined/);
  });
});

describe("carriedFrameAt", () => {
  it("points at the centre all round an upright loop", () => {
    for (const parameter of steps(96, loop.maxParameter)) {
      const { position, normal } = loop.carriedFrameAt(parameter, [0, 1, 0]);
      expectNear(normal, [-position.x / 10, 1 - position.y / 10], 1e-5);
    }
  });

  it("starts as frameAt does, whichever up was asked for before", () => {
    fc.assert(
      fc.property(anySpline, anyUp, anyUp, (spline, ...ups) => {
        for (const up of ups)
          expectNear(spline.carriedFrameAt(0, up).normal, spline.frameAt(0, up).normal);
      }),
      { numRuns: 400 },
    );
  });

  it("falls behind a helix's own frame by the torsion", () => {
    const step = Math.PI / 64;
    const helix = new Spline(
      steps(256, 256 * step).map((angle) => {
        const tangentOut = [-Math.sin(angle) * step, Math.cos(angle) * step, step];
        return {
          position: [Math.cos(angle), Math.sin(angle), angle],
          tangentOut,
          tangentIn: tangentOut.map((value) => -value),
        };
      }),
    );
    for (const parameter of steps(37, 256)) {
      const angle = parameter * step;
      const inward = { x: -Math.cos(angle), y: -Math.sin(angle), z: 0 };
      const { normal, binormal } = helix.carriedFrameAt(parameter, [-1, 0, 0]);
      expectNear(
        [dot(inward, normal), dot(inward, binormal)],
        [Math.cos(angle / Math.SQRT2), Math.sin(angle / Math.SQRT2)],
        1e-6,
      );
    }
  });

  it("agrees with many small projections on a coarse, twisted curve", () => {
    const spline = Spline.through([
      [0, 0, 0],
      [50, 10, 0],
      [40, 60, 30],
      [-20, 30, 70],
      [0, -40, 20],
    ]);
    const project = (count: number) =>
      steps(count, 4).reduce(
        (normal, parameter) => {
          const tangent = spline.tangent(parameter);
          const [x, y, z] = toArray(normal).map(
            (value, axis) => value - dot(normal, tangent) * toArray(tangent)[axis],
          );
          const size = Math.hypot(x, y, z);
          return { x: x / size, y: y / size, z: z / size };
        },
        { x: 0, y: 0, z: 1 },
      );
    // Projection errs in step with its stride, so two runs extrapolate to the limit.
    const coarse = toArray(project(20_000));
    const limit = toArray(project(40_000)).map((value, axis) => 2 * value - coarse[axis]);
    expectNear(spline.carriedFrameAt(4, [0, 0, 1]).normal, limit, 1e-6);
  });

  it("turns no faster than the tangent and the spread twist, seam included", () => {
    fc.assert(
      fc.property(
        fc.array(anyVector, { minLength: 3, maxLength: 6 }),
        fc.boolean(),
        anyUp,
        (positions, closed, up) => {
          const spline = Spline.through(positions, { closed });
          const frames = steps(600, spline.maxParameter + 0.5).map((parameter) => ({
            ...spline.carriedFrameAt(parameter, up),
            parameter,
          }));
          const fastest = Math.max(
            ...steps(600, spline.maxParameter).map((at) => spline.curvature(at)),
          );
          frames.slice(1).forEach((frame, index) => {
            const before = frames[index];
            const turned = gap(frame.tangent, before.tangent);
            if (turned > 0.5 || fastest > 100) return;
            const twist = (Math.PI * gap(frame.position, before.position)) / (spline.length || 1);
            expect(gap(frame.normal, before.normal)).toBeLessThanOrEqual(
              1.1 * (turned + twist) + 1e-6,
            );
          });
        },
      ),
      { numRuns: 60 },
    );
  });

  it("keeps up on a flat path, through corners, U-turns and cusps", () => {
    const flat = [
      Spline.polyline(pairs(0, 0, 10, 0, 0, 0, 0, 0, 0, 10), { closed: true }),
      Spline.fromBezier(pairs(0, 0, 10, 10, 0, 10, 10, 0), { closed: true }),
      Spline.fromBezier(pairs(0, 0, 70, 0, -30, 0, 10, 0)),
    ];
    for (const spline of flat) {
      for (const parameter of steps(60, spline.maxParameter)) {
        expectNear(spline.carriedFrameAt(parameter, SCREEN_UP).normal, SCREEN_UP);
        const turned = spline.transform([1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1]);
        expectNear(turned.carriedFrameAt(parameter, [0, 1, 0]).normal, [0, 1, 0]);
      }
    }
  });
});
