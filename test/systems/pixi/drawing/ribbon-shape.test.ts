import { existsSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Spline } from "../../../../src/index.ts";
import { readCsv } from "../../../../src/formats/index.ts";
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

/** Of all the triangles, so ground that is painted twice counts twice. */
function paintedArea({ positions, indices }: RibbonShape) {
  let total = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => positions.subarray(indices[at + corner] * 2));
    total += Math.abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
  }
  return total;
}

test.each([0.01, 1, 5, 16, 20, 27, 40, 90])(
  "a step of %f paints its own area and no more",
  (step) => {
    const spline = Spline.polyline(pairs(0, 0, 100, 0, 100, step, 200, step));
    // The two round corners stand out from the long legs by this much of a circle's segment.
    const hidden = Math.max(20 - step, 0);
    const corners = 400 * Math.acos(hidden / 20) - hidden * Math.sqrt(400 - hidden ** 2);
    const area = 8000 + corners + 40 * Math.max(step - 20, 0);
    for (const tile of [Infinity, 13]) {
      // A corner's chords cut off 0.51% of its disc.
      expect(Math.abs(paintedArea(ribbonShape(spline, 40, tile)) - area)).toBeLessThan(3.3);
    }
  },
);

test.each([
  [
    "a square smaller than its width",
    SQUARE.transform({ a: 0.1, b: 0, c: 0, d: 0.1, tx: 0, ty: 0 }),
    100 + 40 * 20 + 400 * Math.PI,
  ],
  [
    "a circle smaller than its width",
    Spline.ellipse({ center: [0, 0], radiusX: 7 }),
    27 ** 2 * Math.PI,
  ],
  [
    "a hairpin",
    Spline.polyline(pairs(0, 0, 900, 0, 900, 10, 0, 10)),
    900 * 50 + 200 + 200 * Math.PI,
  ],
  ["a way there and back", Spline.polyline(pairs(0, 0, 100, 0, 0, 0)), 4000 + 200 * Math.PI],
])("%s is painted once", (_, spline, area) => {
  expect(Math.abs(paintedArea(ribbonShape(spline, 40, 30)) - area)).toBeLessThan(7);
});

/** How many separate times a brush that follows a polyline touches a point, and the least separation. */
function passesOver(corners: number[][], closed: boolean, x: number, y: number, radius: number) {
  let [passes, separation, isPastEnd] = [0, Infinity, false];
  const legs = corners.length - (closed ? 0 : 1);
  for (let at = 0; at < legs; at++) {
    const [[ax, ay], [bx, by]] = [corners[at], corners[(at + 1) % corners.length]];
    const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2);
    const share = Math.min(Math.max(along, 0), 1);
    const gap = Math.hypot(ax + (bx - ax) * share - x, ay + (by - ay) * share - y);
    if (gap < radius && ((at === 0 && !closed) || Math.hypot(ax - x, ay - y) >= radius)) passes++;
    if (gap >= separation) continue;
    separation = gap;
    isPastEnd = !closed && ((at === 0 && along < 0) || (at === legs - 1 && along > 1));
  }
  return { passes: Math.max(passes, 1), separation, isPastEnd };
}

function faultsOf(corners: number[][], closed: boolean, most?: number) {
  const spline = Spline.polyline(corners, { closed });
  const shape = ribbonShape(spline, 40, 33);
  const faults = [];
  for (let probe = 1; probe <= 300; probe++) {
    const centre = spline.evaluate(((probe * Math.SQRT2) % 1) * spline.maxParameter);
    const x = centre.x + 44 * (((probe * Math.PI) % 1) - 0.5);
    const y = centre.y + 44 * (((probe * Math.E) % 1) - 0.5);
    const { passes, separation, isPastEnd } = passesOver(corners, closed, x, y, 20);
    const layers = layersAt(shape, x, y).length;
    const least = separation < 19.85 && !isPastEnd ? 1 : 0;
    if (layers < least || layers > (separation > 20.15 ? 0 : (most ?? passes))) {
      faults.push({ x, y, separation, layers });
    }
  }
  return faults;
}

/** Steps are far shorter than the ribbon is wide, or about as long, or far longer. */
function walks(leastX: number) {
  const step = fc
    .tuple(
      fc.integer({ min: leastX, max: 6 }),
      fc.integer({ min: -6, max: 6 }),
      fc.constantFrom(0.3, 2, 5, 30),
    )
    .filter(([x, y]) => x !== 0 || y !== 0);
  return fc.array(step, { minLength: 2, maxLength: 12, size: "max" }).map((steps) => {
    const corners = [[0, 0]];
    for (const [x, y, size] of steps)
      corners.push([corners.at(-1)![0] + x * size, corners.at(-1)![1] + y * size]);
    return corners;
  });
}

test("a path that never crosses itself is painted exactly once, however it zigzags", () => {
  fc.assert(
    fc.property(walks(1), (corners) => {
      expect(faultsOf(corners, false, 1)).toEqual([]);
    }),
    { numRuns: 100 },
  );
});

test("any path has no hole, and is painted twice only where it leaves and comes back", () => {
  fc.assert(
    fc.property(walks(-6), fc.boolean(), (corners, closed) => {
      fc.pre(!closed || Math.hypot(...corners.at(-1)!) > 0.01);
      expect(faultsOf(corners, closed)).toEqual([]);
    }),
    { numRuns: 100 },
  );
});

test("a shaky line with 40 points to each width is painted exactly once", () => {
  const corners = Array.from({ length: 200 }, (_, at) => [at, Math.sin(at * at)]);
  expect(faultsOf(corners, false, 1)).toEqual([]);
});

test("a scribble's triangles grow with its points, and not with its crossings", () => {
  const [few, many] = [40, 400].map((length) => {
    const corners = Array.from({ length }, (_, at) =>
      [Math.sin(at * at), Math.cos(at ** 3)].map((v) => 200 * v),
    );
    return ribbonShape(Spline.polyline(corners), 40, Infinity).indices.length;
  });
  expect(many / few).toBeLessThan(15);
});

test("where a path crosses itself both strands are whole, with the later one on top", () => {
  const loop = Spline.polyline(pairs(0, 0, 300, 0, 300, 200, 100, 200, 100, -100));
  expect(layersAt(ribbonShape(loop, 40, 1000), 105, 12)).toEqual([
    { u: expect.closeTo(0.105, 5), v: expect.closeTo(0.8, 5) },
    { u: expect.closeTo(0.888, 5), v: expect.closeTo(0.625, 5) },
  ]);
});

test("inside a corner, each point shows the texture of the nearer leg", () => {
  const shape = ribbonShape(Spline.polyline(pairs(0, 0, 100, 0, 100, 16, 200, 16)), 40, 1000);
  expect([...layersAt(shape, 90, 4), ...layersAt(shape, 96, 10)]).toEqual([
    { u: expect.closeTo(0.09, 5), v: expect.closeTo(0.6, 5) },
    { u: expect.closeTo(0.11, 5), v: expect.closeTo(0.6, 5) },
  ]);
});

test("triangles meet corner to corner, so no speck shows between them", () => {
  const spline = Spline.polyline(pairs(0, 0, 100, 7, 103, 23, 110, 12, 200, 60));
  const { positions, indices } = ribbonShape(spline, 40, 17);
  const vertices = [...indices].map((index) => positions.subarray(2 * index, 2 * index + 2));
  const strays = vertices.flatMap(([ax, ay], at) => {
    const [bx, by] = vertices[at % 3 === 2 ? at - 2 : at + 1];
    const length = Math.hypot(bx - ax, by - ay);
    return vertices.filter(([x, y]) => {
      const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / length;
      const across = ((x - ax) * (by - ay) - (y - ay) * (bx - ax)) / length;
      return Math.abs(across) < 1e-4 && along > 1e-3 && along < length - 1e-3;
    });
  });
  expect(strays).toEqual([]);
});

test("a trimmed tile covers only what was kept of it", () => {
  const trim = { left: 0.25, top: 0.1, right: 0.75, bottom: 0.4 };
  const shape = ribbonShape(Spline.polyline(pairs(0, 0, 400, 0)), 20, 40, { trim });
  expect(paintedArea(shape)).toBeCloseTo(400 * 20 * 0.5 * 0.3, 3);
  expect(layersAt(shape, 55, -5)).toEqual([{ u: expect.closeTo(0.375), v: expect.closeTo(0.25) }]);
});

const scaled = (spline: Spline, width = 10) => ribbonShape(spline, width, 50, { widthScale: "w" });

test("widthScale multiplies the width, down to nothing, and the texture spans it", () => {
  const attributes = { w: [0, 4, 1, 0, 0] };
  const shape = scaled(
    Spline.polyline(pairs(0, 0, 100, 0, 200, 0, 300, 0, 400, 0), { attributes }),
  );
  expect(paintedArea(shape)).toBeCloseTo(1000 * (2 + 2.5 + 0.5), 2);
  // The width at 140 is 28.
  expect(layersAt(shape, 140, 7)).toEqual([{ u: expect.closeTo(0.8), v: expect.closeTo(0.75) }]);
});

test("widthScale is linear in the parameter, and not in distance", () => {
  // x = 100 t³, so the area is the integral of 10 (1 + 2t) × 300 t².
  const spline = new Spline([
    { position: [0, 0], tangentOut: [0, 0], attributes: { w: 1 } },
    { position: [100, 0], tangentIn: [-300, 0], attributes: { w: 3 } },
  ]);
  expect(Math.abs(paintedArea(scaled(spline)) - 2500)).toBeLessThan(2);
});

test("the width changes at once between two points that coincide", () => {
  const attributes = { w: [1, 1, 3, 3] };
  const spline = Spline.polyline(pairs(0, 0, 100, 0, 100, 0, 200, 0), { attributes });
  expect(paintedArea(scaled(spline))).toBeCloseTo(4000, 0);
});

test("a ribbon of changing width has no hole and no fold", () => {
  const scales = fc.array(fc.constantFrom(0, 0.5, 1, 2, 4), { minLength: 13, maxLength: 13 });
  fc.assert(
    fc.property(walks(1), scales, (corners, all) => {
      const spline = Spline.polyline(corners, { attributes: { w: all.slice(0, corners.length) } });
      const shape = scaled(spline);
      for (let probe = 1; probe < 100; probe++) {
        const parameter = ((probe * Math.SQRT2) % 1) * spline.maxParameter;
        const { position, binormal } = spline.frameAt(parameter, [0, 0, -1]);
        const radius = 5 * spline.attribute("w", parameter);
        const side = 1.8 * (((probe * Math.PI) % 1) - 0.5) * radius;
        const layers = layersAt(
          shape,
          position.x + binormal.x * side,
          position.y + binormal.y * side,
        );
        if (radius > 0) expect(layers).toHaveLength(1);
      }
    }),
    {
      numRuns: 60,
      // A tip that touches its neighbour, and a sharp corner after a run of slight ones.
      examples: [
        [
          pairs(0, 0, 0.3, 0, 1.5, -1.5, 1.8, -1.5, 2.1, -1.5, 2.4, -1.5, 2.7, -1.5, 3, -1.5),
          [0.5, 0, 2, 0, 0, 0, 0, 0],
        ],
        [
          pairs(31.2, 0, 31.5, -0.9, 39.5, -6.9, 69.5, -26.9, 69.8, -25.7, 70.1, -25.7),
          [0, 1, 2, 0.5, 0, 4],
        ],
      ],
    },
  );
});

test("an unknown or negative widthScale is refused", () => {
  expect(() => scaled(SQUARE)).toThrow(/they have none/);
  const spline = Spline.polyline(pairs(0, 0, 9, 0), { attributes: { w: [1, -1] } });
  expect(() => scaled(spline)).toThrow(/attributes\.w of point 1/);
});

const MONZA = new URL("../../../../../shared/files/csv/monza.csv", import.meta.url);

test.skipIf(!existsSync(MONZA))(
  "a race track's ribbon is as wide as its file says, at every row",
  () => {
    const text = readFileSync(MONZA, "utf8");
    const spline = readCsv(text, { attributes: true })[0].build();
    const { positions, uvs } = ribbonShape(spline, 2, Infinity, { widthScale: "w_tr_right_m" });
    const edges = [0, 1].map((v) =>
      [...uvs.keys()].filter((at) => at % 2 === 0 && uvs[at + 1] === v),
    );
    const rows = text
      .trim()
      .split("\n")
      .slice(1)
      .map((row) => row.split(",").map(Number));
    expect(rows.length).toBeGreaterThan(1000);
    const misses = rows.flatMap(([x, y, right], index) => {
      const tangent = spline.tangent(index);
      return edges.map((edge, v) => {
        const reach = right * (2 * v - 1);
        const [edgeX, edgeY] = [x - tangent.y * reach, y + tangent.x * reach];
        const nearest = edge.reduce(
          (least, at) =>
            Math.min(least, (positions[at] - edgeX) ** 2 + (positions[at + 1] - edgeY) ** 2),
          Infinity,
        );
        return Math.sqrt(nearest);
      });
    });
    // The corners of the mesh lean along the edge by a little.
    expect(Math.max(...misses)).toBeLessThan(0.1);
  },
);
