import fc from "fast-check";
import { expect, test } from "vitest";
import { Spline } from "../../../../src/index.ts";
import { type RibbonShape, ribbonShape } from "../../../../systems/pixi/drawing/ribbon-shape.ts";

const pairs = (...numbers: number[]) =>
  Array.from({ length: numbers.length / 2 }, (_, at) => numbers.slice(at * 2, at * 2 + 2));
const SQUARE = Spline.polyline(pairs(0, 0, 100, 0, 100, 100, 0, 100), { closed: true });

/** The texture coordinates of each triangle that covers a point. */
function layersAt({ positions, uvs, indices }: RibbonShape, x: number, y: number) {
  const layers = [];
  for (let at = 0; at < indices.length; at += 3) {
    const [first, second, third] = [indices[at] * 2, indices[at + 1] * 2, indices[at + 2] * 2];
    if (Math.max(positions[first], positions[second], positions[third]) < x) continue;
    if (Math.min(positions[first], positions[second], positions[third]) > x) continue;
    const corners = [first, second, third];
    const weights = corners.map((_, corner) => {
      const [a, b] = [corners[(corner + 1) % 3], corners[(corner + 2) % 3]];
      return (
        (positions[a] - x) * (positions[b + 1] - y) - (positions[b] - x) * (positions[a + 1] - y)
      );
    });
    const area = weights[0] + weights[1] + weights[2];
    if (Math.abs(area) < 1e-9 || weights.some((weight) => weight / area < 0)) continue;
    const blend = (axis: number) =>
      corners.reduce(
        (sum, vertex, corner) => sum + (uvs[vertex + axis] * weights[corner]) / area,
        0,
      );
    layers.push({ u: blend(0), v: blend(1) });
  }
  return layers;
}

/** Points within the half-width, but for those nearest an open end, have 1 to `most` layers. */
function expectCover(spline: Spline, width: number, tile: number, most: number, step: number) {
  const shape = ribbonShape(spline, width, tile);
  const plan = spline.transform([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]);
  const { min, max } = plan.bounds();
  const ends = plan.isClosed ? [] : plan.sample(2);
  const faults = [];
  for (let x = min.x - width + Math.E; x < max.x + width; x += step) {
    for (let y = min.y - width + Math.PI; y < max.y + width; y += step) {
      const separation = plan.distanceTo([x, y]);
      const layers = layersAt(shape, x, y).length;
      const isPastEnd = ends.some(
        (end) => Math.hypot(end.x - x, end.y - y) < separation + width / 100,
      );
      const isInside = separation < width * 0.49 && !isPastEnd;
      if (isInside ? layers < 1 || layers > most : separation > width * 0.51 && layers > 0) {
        faults.push({ x, y, separation, layers });
      }
    }
  }
  expect(faults).toEqual([]);
}

test.each([
  ["a closed square, seam included", SQUARE],
  ["a sharp corner", Spline.polyline(pairs(0, 0, 100, 0, 100, 0, 10, 60))],
  ["a circle", Spline.ellipse({ center: [0, 0], radiusX: 40 })],
  [
    "a bend tighter than it is wide",
    Spline.polyline(pairs(0, 0, 80, 0, 80, 80), { cornerRadius: 4 }),
  ],
  [
    "a path that climbs in z",
    Spline.through([
      [0, 0, 0],
      [50, 20, 90],
      [100, 0, 0],
    ]),
  ],
])("a ribbon covers its width exactly once along %s", (_, spline) => {
  expectCover(spline, 20, 7, 1, 2.3);
  expectCover(spline, 20, Infinity, 1, 2.3);
});

test("a ribbon along any tangle has no hole and no spike", () => {
  const points = fc.array(fc.tuple(fc.nat(100), fc.nat(100)), { minLength: 3, maxLength: 6 });
  fc.assert(
    fc.property(points, fc.boolean(), fc.boolean(), (positions, closed, isSmooth) => {
      const spline = Spline[isSmooth ? "through" : "polyline"](positions, { closed });
      fc.pre(spline.length > 0);
      expectCover(spline, 16, 25, Infinity, 6.1);
    }),
    { numRuns: 40 },
  );
});

test("the texture repeats by distance, not by parameter, with its top on the left", () => {
  const shape = ribbonShape(Spline.fromBezier(pairs(0, 0, 0, 0, 0, 0, 1000, 0)), 20, 40);
  for (const x of [10, 75, 530, 999]) {
    expect(layersAt(shape, x, -4)).toEqual([
      { u: expect.closeTo((x % 40) / 40, 4), v: expect.closeTo(0.3, 4) },
    ]);
  }
});

test("a closed ribbon holds a whole number of tiles", () => {
  // 400 / 35 rounds to 11 tiles, and (0, 21) is 379 round the square.
  const [{ u }] = layersAt(ribbonShape(SQUARE, 10, 35), -0.001, 21);
  expect(u).toBeCloseTo(((379 * 11) / 400) % 1, 3);
});

test.each([false, true])("a spline of no length gives finite numbers (closed: %s)", (closed) => {
  const { positions, uvs } = ribbonShape(Spline.polyline(pairs(3, 4, 3, 4), { closed }), 10, 5);
  expect([...positions, ...uvs].every(Number.isFinite)).toBe(true);
});

test("too many tiles are refused", () => {
  expect(() => ribbonShape(SQUARE, 10, 1e-6)).toThrow(/limit of 500,000/);
});
