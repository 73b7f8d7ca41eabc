import fc from "fast-check";
import { Vector3 } from "three";
import { expect, test } from "vitest";
import { type ExtrudeOptions, Spline, type SplineMesh, extrudeSpline } from "../../../src/index.ts";
import { pairs } from "../../support/shapes.ts";
import {
  edgeFaults,
  expectSound,
  leastWinding,
  separationFrom,
  trianglesOf,
  windingAbout,
} from "./measure-mesh.ts";

const slab = (half: number, depth: number) => pairs(-half, 0, half, 0, half, -depth, -half, -depth);
const BLADE = pairs(-3, 0, 3, 0, 1, -0.5);
const CAMBER = pairs(-4, 0, 0, 0.2, 4, 0, 4, -0.2, -4, -0.2);
const TROUGH = pairs(-3, 1, -2.8, 1, -2.8, 0, 2.8, 0, 2.8, 1, 3, 1, 3, -0.2, -3, -0.2);
const PIPE = pairs(2, 2, -2, 2, -2, -2, 2, -2, 2, 2, 1, 1, 1, -1, -1, -1, -1, 1, 1, 1);
const RAIL = pairs(2, 0, 3, 0, 3, 1, 2, 1);

const solid = (spline: Spline, profile: number[][], more: Partial<ExtrudeOptions> = {}) =>
  extrudeSpline(spline, { profile, up: [0, 1, 0], closedProfile: true, caps: true, ...more });
const widths = (...w: number[]) => ({ attributes: { w } });

function expectOutward(mesh: SplineMesh) {
  expectSound(mesh);
  expect(edgeFaults(mesh).open).toBe(0);
  expect(leastWinding(mesh)).toBeGreaterThanOrEqual(0);
}

// prettier-ignore
const CASES: [string, Spline, number[][], Partial<ExtrudeOptions>, number[]?][] = [
  ["a sharp mitre that narrows", Spline.polyline([[10, 0, 0], [0, 0, 0], [9, 11, 5]], widths(3, 3, 1)), slab(4, 1), { frame: "carried", widthScale: "w" }, [6.58, -1.025, 10.38]],
  ["a sharp mitre that widens", Spline.polyline([[5, 0, 0], [0, 0, 0], [11, -11, -6]], widths(1, 1, 3)), slab(4, 1), { frame: "carried", widthScale: "w" }, [6.15327, -0.0137, -5.92027]],
  ["a lap that all but stops", Spline.through([[-2, -2, 3], [-1, -1, 2], [3, 3, -3]], { closed: true }), slab(4, 0.2), {}, [4.44, 5.56, -5.75]],
  ["a tight bend over a crest", Spline.through([[4, -5, 2], [1, 4, 1], [3, -3, 2]]), slab(2, 1), { tolerance: 0.05 }, [0.372, 4.18, 0.498]],
  ["a rail beside a cusp", Spline.through([[0, 1, 0], [0, 2, -2], [0, -1, 3]], widths(3, 2, 1)), RAIL, { tolerance: 0.05, widthScale: "w" }],
  ["a blade round a small triangle", Spline.polyline([[-2, 2, -2], [-1, -1, -2], [-1, 1, 0]], { closed: true, ...widths(1, 3, 1) }), BLADE, { widthScale: "w" }],
  ["a cambered road round one", Spline.polyline([[2, 1, -1], [1, 2, 1], [-1, 0, 2]], { closed: true, ...widths(2, 2, 3) }), CAMBER, { tolerance: 0.05, widthScale: "w" }],
  ["a hollow pipe that is pinched flat", Spline.through([[-5, 10, -10], [-15, -15, 5], [15, 5, -15]], widths(1, 0, 0.1)), PIPE.toReversed(), { tolerance: 0.3, widthScale: "w" }],
];

test.each(CASES)("%s is nowhere inside out", (_, spline, profile, options, spot) => {
  const mesh = solid(spline, profile, options);
  if (spot) expect(windingAbout(trianglesOf(mesh), new Vector3(...spot))).toBeGreaterThanOrEqual(0);
  expectOutward(mesh);
});

test("a blade that twists at a loose tolerance is mended in one piece", () => {
  const { points } = Spline.polyline([
    [0, 0, 0],
    [0, 0, -50],
  ]);
  const twist = new Spline(
    points.map((point, index) => ({ ...point, roll: 3 * index })),
    false,
  );
  const mesh = solid(twist, BLADE, { tolerance: 2 });
  expectOutward(mesh);
  const caps = trianglesOf(mesh).filter(
    ({ a, b, c }) => Math.abs(a.z - b.z) + Math.abs(a.z - c.z) < 1e-3,
  );
  expect(caps).toHaveLength(2 * (BLADE.length - 2));
});

test("a loose tolerance loses no leg that curls back through its mitre's plane", () => {
  const spline = Spline.through(
    [
      [-5, 5, -5],
      [-5, -10, -10],
      [-5, 10, -5],
    ],
    widths(2, 1, 1),
  );
  const mesh = solid(spline, CAMBER, { tolerance: 5, widthScale: "w" });
  expectOutward(mesh);
  expect(separationFrom(mesh)(spline.evaluate(0))).toBeLessThan(5);
});

test("no solid is inside out, on random splines that are smaller than their profiles", () => {
  const coordinate = fc.integer({ min: -5, max: 5 });
  const point = fc.record({
    position: fc.tuple(coordinate, coordinate, coordinate),
    width: fc.integer({ min: 0, max: 3 }),
    roll: fc.constantFrom(0, 0, 0, 1, -1),
  });
  fc.assert(
    fc.property(
      fc.array(point, { minLength: 3, maxLength: 3 }),
      fc.constantFrom("polyline", "through"),
      fc.boolean(),
      fc.constantFrom("up", "carried"),
      fc.constantFrom(slab(4, 1), slab(4, 0.2), BLADE, CAMBER, TROUGH, RAIL),
      (given, kind, closed, frame, profile) => {
        const { points } = Spline[kind](
          given.map(({ position }) => position),
          { closed },
        );
        const spline = new Spline(
          points.map((one, at) => ({
            ...one,
            roll: given[at].roll,
            attributes: { w: given[at].width },
          })),
          closed,
        );
        expectOutward(solid(spline, profile, { frame, widthScale: "w", tolerance: 0.3 }));
      },
    ),
    { numRuns: 150, seed: 1 },
  );
});
