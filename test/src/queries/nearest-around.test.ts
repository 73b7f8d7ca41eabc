import fc from "fast-check";
import { expect, it } from "vitest";
import { nearestAround, trackNearest } from "../../../src/queries/nearest-around.ts";
import { anySpline, anyVector, gap, share } from "../../support/shapes.ts";

it("tracking leaves no place under half as far within four separations, and leaps only for one", () => {
  let leaps = 0;
  fc.assert(
    fc.property(anySpline, anyVector, share, share, (spline, nudge, from, near) => {
      const { geometry, length } = spline;
      const anchor = spline.evaluateAtDistance(near * length);
      const target = { x: anchor.x + nudge[0] / 50, y: anchor.y + nudge[1] / 50, z: anchor.z };
      const separationAt = (distance) => gap(spline.evaluateAtDistance(distance), target);
      const nearestInReach = (distance) => {
        const reach = Math.min(4 * separationAt(distance), length);
        return Math.min(
          ...Array.from({ length: 401 }, (_, at) =>
            separationAt(distance + reach * (at / 200 - 1)),
          ),
        );
      };
      const downhill = nearestAround(geometry, target, from * length);
      const tracked = trackNearest(geometry, target, from * length);
      expect(nearestInReach(tracked)).toBeGreaterThanOrEqual(
        separationAt(tracked) / 2 - 1e-8 * length,
      );
      if (tracked === downhill) return;
      leaps++;
      expect(separationAt(tracked)).toBeLessThan(separationAt(downhill) / 2 + 1e-9 * length);
    }),
  );
  expect(leaps).toBeGreaterThan(5);
});
