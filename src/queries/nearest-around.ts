import type { Vec3 } from "../core/vector.ts";
import { findLocalMinima, minima } from "./local-minima.ts";
import { NearestLocation } from "./nearest-tree.ts";
import { type SplineGeometry, wrap } from "../spline/spline-geometry.ts";
import { dot, magnitude, scratchVector, subtract } from "../core/vector-algebra.ts";

const forward = /* @__PURE__ */ new NearestLocation();
const backward = /* @__PURE__ */ new NearestLocation();
const offset = /* @__PURE__ */ scratchVector();
const direction = /* @__PURE__ */ scratchVector();

/**
 * The distance, within 0..length, of the locally nearest point to `target` that is reached by
 * walking downhill from `fromDistance`. The walk crosses the seam of a closed spline.
 */
export function nearestAround(
  geometry: SplineGeometry,
  target: Vec3,
  fromDistance: number,
): number {
  forward.distance = geometry.closed ? wrap(fromDistance, geometry.length) : fromDistance;
  geometry.locateDistance(forward);
  backward.index = forward.index;
  backward.t = forward.t;
  descend(geometry, target, forward, 1);
  descend(geometry, target, backward, -1);
  return geometry.measure(backward.separation < forward.separation ? backward : forward).distance;
}

/** Moves `place` one way along the spline for as long as that brings it nearer to `target`. */
function descend(
  geometry: SplineGeometry,
  target: Vec3,
  place: NearestLocation,
  side: 1 | -1,
): void {
  const { segments, segmentCount, closed } = geometry;
  const exit = side > 0 ? 1 : 0;
  for (let walked = 0; walked <= segmentCount; walked++) {
    const segment = segments[place.index];
    if (place.t !== exit && segment.directionOf(place, side, direction)) {
      subtract(segment.positionOf(place, offset), target, offset);
      if (side * dot(offset, direction) >= 0) break;
      const count = findLocalMinima(segment, target);
      let ahead = side > 0 ? 0 : count - 1;
      // Rounding may put the minimum that the walk stands on just behind it.
      while (ahead >= 0 && ahead < count && side * (minima[ahead] - place.t) < -1e-7) ahead += side;
      if (ahead >= 0 && ahead < count) {
        place.t = minima[ahead];
        break;
      }
      // With no minimum ahead the way is all downhill, unless the slope here was only rounding.
      if (
        magnitude(offset) <
        magnitude(subtract(segment.positionAt(exit, direction), target, direction))
      )
        break;
    }
    place.t = exit;
    const next = place.index + side;
    if (!closed && (next < 0 || next === segmentCount)) break;
    place.index = (next + segmentCount) % segmentCount;
    place.t = 1 - exit;
  }
  place.separation = magnitude(
    subtract(segments[place.index].positionOf(place, offset), target, offset),
  );
}
