import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { nearestAround } from "../../../src/queries/nearest-around.ts";
import { POINT_STRIDE } from "../../../src/spline/packed-points.ts";
import { SplineGeometry } from "../../../src/spline/spline-geometry.ts";
import { Spline, SplineAsset } from "../../../src/index.ts";
import {
  SQUARE,
  anySpline,
  anyVector,
  gap,
  pairs,
  share,
  steps,
  toArray,
} from "../../support/shapes.ts";
import { expectRefusal } from "../../support/refusal.ts";

describe("a geometry made from a previous one", () => {
  const ring = Spline.ellipse({ center: [0, 0], radiusX: 50, radiusY: 20 });

  it.each<[string, (asset: SplineAsset) => unknown, number]>([
    ["moving the first point", (asset) => asset.moveTo(0, [70, 3]), 2],
    ["inserting a point", (asset) => asset.insertOn(4.5), 2],
    ["removing a point", (asset) => asset.removeAt(7), 1],
    ["opening the loop", (asset) => (asset.closed = false), 0],
  ])("measures only what %s changes, to the same bits", (_, edit, changed) => {
    const before = ring.geometry.segments;
    const asset = SplineAsset.from(ring);
    edit(asset);
    const fresh = asset.build().geometry;
    const reused = new SplineGeometry(fresh.packed, fresh.closed);
    reused.borrowFrom(ring.geometry);
    expect(reused.segments.filter((segment) => !before.includes(segment)).length).toBe(changed);
    expect(reused.starts).toEqual(fresh.starts);
  });

  it("names the point of a bad number", () => {
    const packed = ring.geometry.packed.slice();
    packed[3 * POINT_STRIDE + 1] = NaN;
    expectRefusal(() => new SplineGeometry(packed, true), /point 3 has y = NaN/);
    expectRefusal(() => new SplineGeometry(packed.slice(1), true), /multiple of 10/);
  });
});

describe("nearestAround", () => {
  it("keeps to its own branch where a path crosses itself", () => {
    const { geometry } = Spline.polyline(pairs(-50, 0, 50, 0, 50, 50, 0, 50, 0, -50));
    expect([40, 240].map((from) => nearestAround(geometry, { x: 1, y: 2, z: 0 }, from))).toEqual([
      expect.closeTo(51),
      expect.closeTo(248),
    ]);
  });

  it("walks across a seam, either way", () => {
    const { geometry } = Spline.polyline(SQUARE, { closed: true });
    expect(nearestAround(geometry, { x: 30, y: -5, z: 0 }, 380)).toBeCloseTo(30);
    expect(nearestAround(geometry, { x: -5, y: 30, z: 0 }, 20)).toBeCloseTo(370);
  });

  it("ends no farther off than it began, at a local minimum that it then keeps", () => {
    fc.assert(
      fc.property(anySpline, anyVector, share, (spline, aim, part) => {
        const [x, y, z] = toArray(aim);
        const separationAt = (distance: number) => gap(spline.evaluateAtDistance(distance), aim);
        const found = nearestAround(spline.geometry, { x, y, z }, part * spline.length);
        const rivals = [part * spline.length, ...steps(2, 2e-4).map((step) => found + step - 1e-4)];
        expect(separationAt(found)).toBeLessThanOrEqual(
          Math.min(...rivals.map(separationAt)) + 1e-7,
        );
        const again = nearestAround(spline.geometry, { x, y, z }, found);
        expect(separationAt(again)).toBeCloseTo(separationAt(found), 6);
      }),
      { numRuns: 3000 },
    );
  });
});
