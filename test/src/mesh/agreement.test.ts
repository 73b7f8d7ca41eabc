/* The mesh, the ground, followers and props all describe one road. */
import { existsSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readCsv } from "../../../src/formats/index.ts";
import { Spline, carveTerrain, extrudeSpline, placeAlong } from "../../../src/index.ts";
import { share } from "../../support/shapes.ts";
import { stage } from "../../support/stage.ts";
import { separationFrom } from "./measure-mesh.ts";

const up = [0, 1, 0];
const profile = [
  [-4, 0],
  [4, 0],
];
const tolerance = 0.05;

function banked(positions: number[][], closed: boolean, roll: (index: number) => number): Spline {
  const { points } = Spline.through(positions, { closed });
  return new Spline(
    points.map((point, index) => ({ ...point, roll: roll(index) })),
    closed,
  );
}

// prettier-ignore
const TRACKS = {
  "a banked circuit": banked([[0, 0, 0], [60, 15, 10], [70, -5, 60], [20, 20, 80], [-30, 5, 40]], true, Math.sin),
  "a loop that goes straight up and down": Spline.ellipse({ center: [0, 0], radiusX: 30, radiusY: 20 }),
  "a corkscrew loop": banked([[-60, 0, 0], [0, 0, 0], [20, 20, 4], [0, 40, 8], [-20, 20, 12], [0, 0, 16], [60, 0, 16]], false, (index) => index / 2),
  "rounded corners over hills": Spline.polyline([[0, 0, 0], [60, 20, 0], [60, 0, 60], [0, 30, 70]], { cornerRadius: 15 }),
};

describe.each(["up", "carried"] as const)("with %s frames", (frame) => {
  test.each(Object.keys(TRACKS))("followers and props lie on %s", (name) => {
    const spline = TRACKS[name];
    const separation = separationFrom(extrudeSpline(spline, { profile, up, frame, tolerance }));
    const game = stage({ up });
    const track = game.spline(spline, { frame });
    for (const offset of [-4, -1.5, 0, 4]) {
      const follower = game.follower(track, { offset, speed: spline.length / 101 });
      for (let step = 0; step < 100; step++) {
        game.step(1);
        const [x, y, z] = game.at(follower);
        expect(separation({ x, y, z })).toBeLessThanOrEqual(tolerance);
      }
      for (const { position } of placeAlong(spline, {
        spacing: spline.length / 67,
        up,
        frame,
        offset,
      })) {
        expect(separation(position)).toBeLessThanOrEqual(tolerance);
      }
    }
  });

  test("props lie on both legs of a sharp corner on a slope, right up to it on the outside", () => {
    const spline = Spline.polyline([
      [0, 0, 0],
      [40, 15, 0],
      [40, 30, 40],
    ]);
    const separation = separationFrom(extrudeSpline(spline, { profile, up, frame, tolerance }));
    for (const { position } of placeAlong(spline, { spacing: 0.25, up, frame, offset: -4 })) {
      expect(separation(position)).toBeLessThanOrEqual(tolerance);
    }
  });

  test("every point of a random road, of changing roll and width, is within the tolerance", () => {
    const point = fc.tuple(share, share, share, share);
    fc.assert(
      fc.property(fc.array(fc.noBias(point), { minLength: 2, maxLength: 4 }), (draws) => {
        const positions = draws.map(([y, z], index) => [80 * index, 40 * y, 40 * z]);
        const spline = new Spline(
          Spline.through(positions).points.map((each, index) => ({
            ...each,
            roll: draws[index][2] - 0.5,
            attributes: { width: 0.5 + draws[index][3] },
          })),
        );
        const separation = separationFrom(
          extrudeSpline(spline, { profile, up, frame, tolerance, widthScale: "width" }),
        );
        let worst = 0;
        for (const side of [-4, 0, 1, 4]) {
          for (const { position, binormal, distance } of placeAlong(spline, {
            spacing: 1.3,
            up,
            frame,
          })) {
            const offset = side * spline.attribute("width", spline.parameterAtDistance(distance));
            for (const axis of "xyz") position[axis] += offset * binormal[axis];
            worst = Math.max(worst, separation(position));
          }
        }
        expect(worst).toBeLessThanOrEqual(tolerance);
      }),
      { numRuns: 15 },
    );
  });
});

const MONZA = new URL("../../../../shared/files/csv/monza.csv", import.meta.url);

describe.skipIf(!existsSync(MONZA))("Monza's widths (../shared/files)", () => {
  const SIDES = [
    ["w_tr_right_m", 1, 2],
    ["w_tr_left_m", -1, 3],
  ] as const;
  const above = [0, 0, 1];

  /** The track, and a function that gives a point to the right of one of the file's rows. */
  function load() {
    const text = readFileSync(MONZA, "utf8");
    const rows = text
      .trim()
      .split("\n")
      .slice(1)
      .map((row) => row.split(",").map(Number));
    const [asset] = readCsv(text, { attributes: true, closed: true, smooth: true });
    const spline = asset.build();
    const beside = (index: number, offset: number) => {
      const { x, y } = spline.tangent(index);
      return { x: rows[index][0] + offset * y, y: rows[index][1] - offset * x, z: 0 };
    };
    expect(spline.segmentCount).toBe(rows.length);
    return { spline, rows, beside };
  }

  test.each(SIDES)("a mesh reaches %s at every row, and no further", (widthScale, side, column) => {
    const { spline, rows, beside } = load();
    const half =
      side > 0
        ? [
            [0, 0],
            [1, 0],
          ]
        : [
            [-1, 0],
            [0, 0],
          ];
    const separation = separationFrom(
      extrudeSpline(spline, { profile: half, up: above, widthScale, tolerance: 0.01 }),
    );
    rows.forEach((row, index) => {
      expect(separation(beside(index, side * row[column]))).toBeLessThanOrEqual(0.01);
      expect(separation(beside(index, side * (row[column] + 0.05)))).toBeGreaterThan(0.035);
    });
  });

  test.each(SIDES)("a carved road reaches %s, and no further", (widthScale, side, column) => {
    const { spline, rows, beside } = load();
    const road = { spline, profile: { halfWidth: 1, depth: 2, widthScale } };
    for (let index = 0; index < rows.length; index += 23) {
      const heights = [-0.01, 0.01].map((past) => {
        const origin = beside(index, side * (rows[index][column] + past));
        return carveTerrain(
          { columns: 1, rows: 1, cellSize: 1, up: above, origin },
          [5],
          [road],
        )[0];
      });
      expect(heights).toEqual([-2, 5]);
    }
  });
});
