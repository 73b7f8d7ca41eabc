import fc from "fast-check";
import { Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { type ExtrudeOptions, Spline, type SplineMesh, extrudeSpline } from "../../../src/index.ts";
import { expectRefusal } from "../../support/refusal.ts";
import { anySpline, expectNear, pairs } from "../../support/shapes.ts";
import { captureWarnings } from "../../support/warnings.ts";
import {
  areaOf,
  circle,
  edgeFaults,
  expectSound,
  inwardArea,
  trianglesOf,
  vectorAt,
  verticesOf,
  volumeOf,
  windingAbout,
} from "./measure-mesh.ts";

const up = [0, 1, 0];
const FRAMES = ["up", "carried"] as const;
const ROAD = pairs(-3, 0, 3, 0);
const SLAB = pairs(-3, 0, 3, 0, 3, -1, -3, -1);
/** A concave channel, with points on its straight sides. */
const CHANNEL = pairs(
  -2,
  3,
  -1,
  3,
  -1,
  1,
  0,
  0.5,
  1,
  1,
  1,
  3,
  2,
  3,
  2,
  1,
  2,
  -0.5,
  0,
  -0.5,
  -2,
  -0.5,
);
const CHANNEL_AREA = 4 * 3.5 - 2 * 2 - 0.5;
const NORTH = Spline.polyline([
  [0, 0, 0],
  [0, 0, -50],
]);
const RING = Spline.ellipse({ center: [0, 0], radiusX: 20 });

const solid = (spline: Spline, profile: number[][], more: Partial<ExtrudeOptions> = {}) =>
  extrudeSpline(spline, { profile, up, closedProfile: true, caps: true, tolerance: 0.02, ...more });
const level = (...numbers: number[]) => pairs(...numbers).map(([x, z]) => [x, 0, z]);
const rolled = (spline: Spline, roll: (index: number) => number) =>
  new Spline(
    spline.points.map((point, index) => ({ ...point, roll: roll(index) })),
    spline.isClosed,
  );
/** For a profile of one edge. */
const ringsOf = ({ positions }: SplineMesh) => positions.length / 6;

/** Just outside a face of a solid that is nowhere inside out, the winding number is never below 0. */
function expectNowhereInsideOut(mesh: SplineMesh, most = Infinity) {
  const faces = trianglesOf(mesh);
  const large = faces.filter((face) => face.getArea() > 0.01);
  for (let probe = 0.5; probe < 20 && large.length > 0; probe++) {
    const face = large[Math.floor((probe / 20) * large.length)];
    const outside = face
      .getMidpoint(new Vector3())
      .addScaledVector(face.getNormal(new Vector3()), 1e-5);
    const winding = windingAbout(faces, outside);
    expect(winding).toBeGreaterThanOrEqual(0);
    expect(winding).toBeLessThanOrEqual(most);
  }
}

function expectSolid(mesh: SplineMesh, overlaps = false) {
  expectSound(mesh);
  expect(edgeFaults(mesh)).toEqual({ open: 0, repeated: 0 });
  expect(inwardArea(mesh)).toBe(0);
  expectNowhereInsideOut(mesh, overlaps ? Infinity : 0);
}

describe("closed forms", () => {
  test.each(FRAMES)("a torus has Pappus's area and volume, with %s frames", (frame) => {
    const mesh = solid(RING, circle(48, 2), {
      up: [0, 0, 1],
      frame,
      smooth: true,
      tolerance: 0.005,
    });
    const lap = 2 * Math.PI * 20;
    expect(areaOf(mesh) / (lap * 48 * 4 * Math.sin(Math.PI / 48))).toBeCloseTo(1, 3);
    expect(volumeOf(mesh) / (lap * 48 * 2 * Math.sin(Math.PI / 24))).toBeCloseTo(1, 3);
    expectSolid(mesh);
    verticesOf(mesh).forEach((vertex, index) => {
      const outward = vertex.clone().sub(vertex.clone().setZ(0).setLength(20));
      expect(Math.abs(outward.length() - 2)).toBeLessThan(3e-4);
      expectNear(vectorAt(mesh.normals, index), outward.normalize(), 1e-3);
    });
  });

  test.each([
    ["clockwise", CHANNEL],
    ["anticlockwise", CHANNEL.toReversed()],
    ["with its first point repeated", [...CHANNEL, CHANNEL[0]]],
  ])("a prism of a concave profile, listed %s, has its area and volume", (_, profile) => {
    const mesh = solid(
      Spline.polyline([
        [1, 2, 3],
        [13, 5, 7],
      ]),
      profile,
    );
    const perimeter = 4 + 2 * 3.5 + 2 + 2 * 2 + 2 * Math.hypot(1, 0.5);
    expect(areaOf(mesh)).toBeCloseTo(13 * perimeter + 2 * CHANNEL_AREA, 4);
    expect(volumeOf(mesh)).toBeCloseTo(13 * CHANNEL_AREA, 4);
    expectSolid(mesh);
  });

  test("caps fill any star-shaped profile exactly once", () => {
    const radii = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 3, maxLength: 24 });
    fc.assert(
      fc.property(radii, (lengths) => {
        const profile = circle(lengths.length, 1).map((point, index) =>
          point.map((part) => part * lengths[index]),
        );
        const wedge = Math.sin((2 * Math.PI) / lengths.length) / 2;
        const area = lengths.reduce(
          (sum, length, index) => sum + wedge * length * lengths.at(index - 1)!,
          0,
        );
        const mesh = solid(NORTH, profile);
        expect(areaOf(mesh) - areaOf(solid(NORTH, profile, { caps: false }))).toBeCloseTo(
          2 * area,
          4,
        );
        expect(edgeFaults(mesh)).toEqual({ open: 0, repeated: 0 });
      }),
    );
  });

  test("caps leave the bore of a hollow pipe, drawn with a slit, open", () => {
    const profile = pairs(2, 2, -2, 2, -2, -2, 2, -2, 2, 2, 1, 1, 1, -1, -1, -1, -1, 1, 1, 1);
    expect(
      areaOf(solid(NORTH, profile)) - areaOf(solid(NORTH, profile, { caps: false })),
    ).toBeCloseTo(2 * 12, 4);
  });

  test("a mitred frame has the volume of its centre line, in one ring for each corner", () => {
    const frame = Spline.polyline(level(0, 0, 40, 0, 40, 30), { closed: true });
    const mesh = solid(frame, SLAB);
    expect(volumeOf(mesh)).toBeCloseTo(120 * 6, 3);
    expect(areaOf(mesh)).toBeCloseTo(120 * 14, 2);
    expect(mesh.indices.length / 3).toBe(3 * 8);
    expectSolid(mesh);
  });

  test("a width that falls to 0 makes a wedge", () => {
    const taper = Spline.polyline(
      [
        [0, 0, 0],
        [0, 0, -50],
      ],
      { attributes: { width: [2, 0] } },
    );
    const mesh = solid(taper, SLAB, { widthScale: "width" });
    expect(volumeOf(mesh)).toBeCloseTo((12 * 50) / 2, 4);
    expectSolid(mesh);
    const wall = verticesOf(mesh).findIndex((_, index) => mesh.normals[3 * index] > 0.5);
    expectNear(vectorAt(mesh.normals, wall), new Vector3(50, 0, -6).normalize(), 1e-6);
  });
});

describe("faces, normals and uvs", () => {
  test("a profile listed from left to right faces up, and the other way down", () => {
    const mesh = extrudeSpline(NORTH, { profile: ROAD, up, tileLength: 20 });
    expect([...mesh.positions]).toEqual([-3, 0, 0, 3, 0, 0, -3, 0, -50, 3, 0, -50]);
    expect([...mesh.normals]).toEqual([0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0]);
    expect([...mesh.uvs]).toEqual([0, 0, 0, 1, 2.5, 0, 2.5, 1]);
    for (const face of trianglesOf(mesh)) expectNear(face.getNormal(new Vector3()), up);
    const under = extrudeSpline(NORTH, { profile: ROAD.toReversed(), up });
    for (const face of trianglesOf(under)) expectNear(face.getNormal(new Vector3()), [0, -1, 0]);
    expect(inwardArea(under)).toBe(0);
  });

  test("edges are crisp and ends open, unless asked", () => {
    const crisp = extrudeSpline(NORTH, { profile: SLAB, up, closedProfile: true });
    expect(edgeFaults(crisp).open).toBe(8);
    expect(crisp.normals.every(Number.isInteger)).toBe(true);
    const smooth = extrudeSpline(NORTH, { profile: SLAB, up, closedProfile: true, smooth: true });
    expectNear(vectorAt(smooth.normals, 0), [-Math.SQRT1_2, Math.SQRT1_2, 0], 1e-6);
    expect([...smooth.uvs].filter((_, at) => at % 2 === 1).slice(0, 5)).toEqual(
      [0, 6, 7, 13, 14].map((length) => Math.fround(length / 14)),
    );
  });

  test("a corner is a crease, unless it is gentle and the mesh smooth", () => {
    const dip = (rise: number) =>
      Spline.polyline([
        [0, rise, 0],
        [0, 0, -10],
        [0, rise, -20],
      ]);
    const leans = (rise: number, smooth: boolean) => {
      const { normals } = extrudeSpline(dip(rise), { profile: ROAD, up, smooth });
      return [...normals].filter((_, at) => at % 6 === 2).map((z) => Math.round(z * 1e3) + 0);
    };
    expect(leans(1, false)).toEqual([-100, -100, 100, 100]);
    expect(leans(1, true)).toEqual([-100, 0, 100]);
    expect(leans(10, true)).toEqual([-707, -707, 707, 707]);
  });

  test("a twisted road has a helicoid's normals", () => {
    const mesh = extrudeSpline(
      rolled(NORTH, (index) => 5 * index),
      { profile: ROAD, up },
    );
    verticesOf(mesh).forEach(({ z }, index) => {
      const [angle, right] = [-z / 10, index % 2 ? 3 : -3];
      expectNear(
        vectorAt(mesh.normals, index),
        new Vector3(Math.sin(angle), Math.cos(angle), -right / 10).normalize(),
        5e-3,
      );
    });
  });

  test("u follows distance, and a lap takes a whole number of tiles", () => {
    const { positions, uvs } = extrudeSpline(RING, {
      profile: ROAD,
      up: [0, 0, 1],
      tileLength: 10,
    });
    expect([uvs[0], uvs.at(-2)]).toEqual([0, 13]);
    for (let vertex = 2; vertex < positions.length / 3 - 2; vertex++) {
      const turns =
        (Math.atan2(positions[3 * vertex + 1], positions[3 * vertex]) / (2 * Math.PI) + 1) % 1;
      expect(uvs[2 * vertex]).toBeCloseTo(13 * turns, 4);
    }
    expect(extrudeSpline(NORTH, { profile: ROAD, up }).uvs.at(-2)).toBeCloseTo(50 / 6, 5);
  });

  test.each(FRAMES)(
    "a closed spline ends on the very ring that it began with, with %s frames",
    (frame) => {
      const lap = Spline.through(
        [
          [0, 0, 0],
          [60, 25, 10],
          [70, -5, 60],
          [20, 30, 80],
          [-30, 5, 40],
        ],
        { closed: true },
      );
      const { positions, normals } = extrudeSpline(
        rolled(lap, (index) => 1.4 * index),
        { profile: ROAD, up, frame },
      );
      expect(positions.slice(-6)).toEqual(positions.slice(0, 6));
      expect(normals.slice(-6)).toEqual(normals.slice(0, 6));
    },
  );

  test("with a tileLength, a mitre skews the texture only within the corner", () => {
    const mesh = extrudeSpline(Spline.polyline(level(0, 0, 50, 0, 50, 50)), {
      profile: ROAD,
      up,
      tileLength: 10,
    });
    const [, , left, right] = verticesOf(mesh);
    expect(left.x).toBeGreaterThan(46);
    expect(right.x).toBe(left.x);
    expect(mesh.uvs[4]).toBeCloseTo(left.x / 10, 5);
  });

  test("the faces of a thin slab that twists do not cut through each other", () => {
    const thin = pairs(-3, 0, 3, 0, 3, -0.05, -3, -0.05);
    const mesh = solid(
      rolled(NORTH, (index) => 3 * index),
      thin,
      { tolerance: 0.5 },
    );
    expect(volumeOf(mesh) / (6 * 0.05 * 50)).toBeCloseTo(1, 1);
    expectSolid(mesh);
  });

  test("an open profile is capped as if its ends were joined", () => {
    const kerb = extrudeSpline(NORTH, { profile: pairs(-1, 0, -1, 1, 1, 1, 1, 0), up, caps: true });
    expect([areaOf(kerb), inwardArea(kerb), edgeFaults(kerb).open]).toEqual([204, 0, 4]);
    expect(extrudeSpline(NORTH, { profile: ROAD, up, caps: true }).indices).toHaveLength(6);
  });
});

describe("as few rings as the tolerance allows", () => {
  const rings = (spline: Spline, more: Partial<ExtrudeOptions> = {}) =>
    ringsOf(extrudeSpline(spline, { profile: ROAD, up, tolerance: 0.01, ...more }));

  test("a straight has two, however many points it has and however they are spaced", () => {
    const points = Array.from({ length: 500 }, (_, index) => [index * index, 2 * index * index, 0]);
    expect([rings(Spline.polyline(points)), rings(Spline.through(points))]).toEqual([2, 2]);
    expect(
      rings(
        Spline.polyline([
          [0.1, 0.2, 0.3],
          [7.7, 3.1, 9.3],
        ]),
        { tolerance: 1e-300 },
      ),
    ).toBe(2);
  });

  test.each([0.1, 0.01, 1e-3])(
    "a circle has nearly the fewest that keep its outer edge within %d",
    (tolerance) => {
      const fewest = Math.PI / Math.acos(1 - tolerance / 23);
      const dense = Spline.through(circle(3000, 20), { closed: true });
      for (const spline of [RING, dense]) {
        const bands = rings(spline, { up: [0, 0, 1], tolerance }) - 1;
        expect(bands).toBeGreaterThanOrEqual(fewest);
        expect(bands).toBeLessThan(1.12 * fewest + 1);
      }
    },
  );

  test("a twist has nearly the fewest that keep the middles of its faces on it", () => {
    // A quad of width w that twists by a small angle is out by w × angle / 4 in the middle.
    const fewest = (6 * 1) / 4 / 0.01;
    const bands = rings(rolled(NORTH, (index) => index)) - 1;
    expect(bands).toBeGreaterThan(0.98 * fewest);
    expect(bands).toBeLessThan(1.15 * fewest);
  });

  test("a change in the rate of widening gets one, just there", () => {
    const spline = Spline.polyline(level(0, 0, 30, 0, 50, 0, 90, 0), {
      attributes: { width: [1, 1, 2, 4] },
    });
    const mesh = extrudeSpline(spline, { profile: ROAD, up, widthScale: "width" });
    expect(verticesOf(mesh).map(({ x, z }) => [x, z])).toEqual(
      pairs(0, -3, 0, 3, 30, -3, 30, 3, 90, -12, 90, 12),
    );
  });

  test("however loose the tolerance, a ring stays a solid ring", () => {
    expectSolid(solid(RING, SLAB, { up: [0, 0, 1], tolerance: 1e6 }));
  });
});

describe.each(FRAMES)("a solid stays watertight and faces outward, with %s frames", (frame) => {
  // prettier-ignore
  const apart = {
    "round a vertical loop": RING,
    "through a coaster's loop": Spline.through([[-60, 0, 0], [0, 0, 0], [20, 20, 4], [0, 40, 8], [-20, 20, 12], [0, 0, 16], [60, 0, 16]]),
    "through three barrel rolls": rolled(NORTH, (index) => 6 * Math.PI * index),
    "straight up": Spline.polyline([[0, 0, 0], [0, 30, 0]]),
    "up a wall and back overhead": Spline.polyline([[0, 0, 0], [30, 0, 0], [30, 30, 0], [0, 30, 10]]),
    "round corners on slopes": Spline.polyline([[0, 0, 0], [40, 10, 0], [45, 25, 40], [0, 5, 50]], { closed: true }),
    "round corners that roll": rolled(Spline.polyline(level(0, 0, 60, 0, 60, 60, 0, 70)), (index) => index / 3),
    "past repeated points": Spline.polyline(level(0, 0, 0, 0, 30, 0, 30, 0, 30, 30, 30, 30)),
    "through a jog shorter than it is wide": Spline.polyline(level(0, 0, 30, 0, 30, 1, 60, 1)),
  };
  // prettier-ignore
  const overlapping = {
    "round a corner of 170°": Spline.polyline(level(0, 0, 50, 0, 0, 9)),
    "round a bend tighter than it is wide": Spline.polyline(level(0, 0, 30, 0, 30, 30), { cornerRadius: 1 }),
    "round a U narrower than it is": Spline.polyline(level(0, 0, 30, 0, 30, 2.5, 0, 2.5)),
    "through a cusp": Spline.fromBezier(level(0, 0, 60, 60, 0, 60, 60, 0)),
    "through all but a cusp": Spline.fromBezier(level(0, 0, 60, 60, 5, 60, 60, 0)),
  };

  test.each([...Object.keys(apart), ...Object.keys(overlapping)])("%s", (name) => {
    for (const profile of [SLAB, circle(7, 2), CHANNEL]) {
      expectSolid(
        solid(apart[name] ?? overlapping[name], profile, { frame, tolerance: 0.05 }),
        name in overlapping,
      );
    }
  });

  test("along random splines, full of cusps, U-turns and vertical tangents", () => {
    fc.assert(
      fc.property(
        anySpline,
        fc.constantFrom(SLAB, circle(5, 2)),
        fc.boolean(),
        (spline, profile, smooth) => {
          const mesh = solid(spline, profile, { frame, smooth, tolerance: 0.2 });
          expectSound(mesh);
          expect(edgeFaults(mesh).open).toBe(0);
          if (spline.length > 0) expect(volumeOf(mesh)).toBeGreaterThan(0);
        },
      ),
      { numRuns: 60 },
    );
  });
});

describe("sharp turns", () => {
  test.each([100, 140, 150, 152, 170, 179.999, 180])(
    "a turn of %d° throws no spike, and loses no volume",
    (degrees) => {
      const angle = (degrees * Math.PI) / 180;
      const spline = Spline.polyline(
        level(-50, 0, 0, 0, 40 * Math.cos(angle), 40 * Math.sin(angle)),
      );
      const mesh = solid(spline, SLAB);
      for (const vertex of verticesOf(mesh))
        expect(spline.distanceTo(vertex)).toBeLessThan(4 * 3 + 0.1);
      expect(volumeOf(mesh) / (90 * 6)).toBeCloseTo(1, 3);
      expectSolid(mesh, degrees > 151);
    },
  );

  test("a flat road faces up all through a bend that is tighter than it is wide", () => {
    const spline = Spline.polyline(level(0, 0, 30, 0, 30, 30, 0, 10), { cornerRadius: 1 });
    for (const face of trianglesOf(extrudeSpline(spline, { profile: ROAD, up }))) {
      expect(face.getNormal(new Vector3()).y).toBeCloseTo(1, 9);
    }
  });
});

describe("bad input", () => {
  test.each([
    [{ profile: undefined }, "profile points is undefined"],
    [{ profile: [[0, 0]] }, "at least 2"],
    [{ profile: circle(10_001, 1) }, "limit of 10,000"],
    [{ profile: pairs(1, 1, 1, 1) }, "all the same"],
    [{ profile: pairs(0, 0, NaN, 1) }, "profile point 1 has x = NaN"],
    [{ profile: pairs(0, 0, 2, 2, 2, 0, 0, 1), caps: true }, "crosses itself"],
    [{ up: undefined }, "up is undefined"],
    [{ up: [0, 0, 0] }, "up has no length"],
    [{ frame: "frenet" }, 'one of "up", "carried"'],
    [{ smooth: 1 }, "smooth is 1"],
    [{ caps: "yes" }, 'caps is "yes"'],
    [{ closedProfile: null }, "closedProfile is null"],
    [{ tolerance: 0 }, "tolerance is 0"],
    [{ tileLength: -1 }, "tileLength is -1"],
    [{ tileLength: 1e-300 }, "1e30 tiles"],
    [{ widthScale: 2 }, "the name of an attribute"],
    [{ widthScale: "width" }, '"width"'],
    [{ widthScale: "debt" }, "attributes.debt of point 1 is -1"],
  ])("is refused, with its cause (%#)", (options: any, message) => {
    const spline = Spline.polyline(level(0, 0, 9, 0), { attributes: { debt: [1, -1] } });
    expectRefusal(() => extrudeSpline(spline, { profile: ROAD, up, ...options }), message);
  });

  test.each([
    ["a tolerance of 1e-12", RING, { tolerance: 1e-12 }],
    ["the least tolerance", RING, { tolerance: Number.MIN_VALUE }],
    ["a fine profile", RING, { profile: circle(10_000, 1), tolerance: 1e-4 }],
    ["a roll of 1e12", rolled(NORTH, (index) => 1e12 * index), {}],
    [
      "many corners",
      Spline.polyline(Array.from({ length: 2000 }, (_, x) => [9 * x, 9 * (x % 2)])),
      { profile: circle(2000, 1) },
    ],
  ])("%s is past the limit", (_, spline, options) => {
    expectRefusal(
      () => extrudeSpline(spline, { profile: ROAD, up: [0, 0, 1], ...options }),
      "limit of 5,000,000",
    );
  });

  test("a spline of no length gives an empty mesh", () => {
    const mesh = solid(Spline.polyline(level(1, 1, 1, 1)), SLAB);
    expect(Object.values(mesh).map(({ length }) => length)).toEqual([0, 0, 0, 0]);
  });

  test("a likely slip gets a warning", () => {
    const warnings = captureWarnings();
    extrudeSpline(NORTH, { profile: SLAB, up, closed: true } as any);
    expect(warnings).toEqual([expect.stringContaining('Did you mean "closedProfile"?')]);
  });
});
