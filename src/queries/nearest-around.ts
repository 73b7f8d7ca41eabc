import type { Vec3 } from "../core/vector.ts";
import { findLocalMinima, minima } from "./local-minima.ts";
import { NearestLocation } from "./nearest-tree.ts";
import { type SplineGeometry, wrap } from "../spline/spline-geometry.ts";
import { dot, magnitude, scratchVector, subtract } from "../core/vector-algebra.ts";

const forward = /* @__PURE__ */ new NearestLocation();
const backward = /* @__PURE__ */ new NearestLocation();
const shortcut = /* @__PURE__ */ new NearestLocation();
const offset = /* @__PURE__ */ scratchVector();
const direction = /* @__PURE__ */ scratchVector();

/**
 * Follows a moving target from the distance that was last nearest to it. It walks downhill, and so
 * does not leap where the spline crosses itself. So that it can't stick at a corner, it also moves to
 * any place that is less than half as far from the target, and within four separations along the spline.
 */
export function trackNearest(geometry: SplineGeometry, target: Vec3, fromDistance: number): number {
  // Each round more than halves the separation.
  for (let from = fromDistance; ; from = geometry.measure(shortcut).distance) {
    const distance = nearestAround(geometry, target, from);
    const separation = Math.min(forward.separation, backward.separation);
    shortcut.separation = separation / 2;
    searchWithin(geometry, target, distance, 4 * separation, shortcut);
    if (!(shortcut.separation < separation / 2) || separation < 1e-9 * geometry.length)
      return distance;
  }
}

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

/** Lowers `best` to the nearest place within `reach` along the spline of the distance `from`. */
function searchWithin(
  geometry: SplineGeometry,
  target: Vec3,
  from: number,
  reach: number,
  best: NearestLocation,
): void {
  const { length, closed } = geometry;
  const [low, high] = [from - reach, from + reach];
  searchBetween(geometry, target, Math.max(low, 0), Math.min(high, length), best);
  if (closed && low < 0) searchBetween(geometry, target, Math.max(low + length, 0), length, best);
  if (closed && high > length)
    searchBetween(geometry, target, 0, Math.min(high - length, length), best);
}

function searchBetween(
  geometry: SplineGeometry,
  target: Vec3,
  from: number,
  to: number,
  best: NearestLocation,
): void {
  const { segments, starts } = geometry;
  const consider = (): number => {
    const separation = magnitude(
      subtract(segments[forward.index].positionOf(forward, offset), target, offset),
    );
    if (separation < best.separation) Object.assign(best, forward, { separation });
    return separation;
  };
  backward.distance = to;
  const { index: lastIndex, t: lastT } = geometry.locateDistance(backward);
  for (let distance = from; distance < to;) {
    forward.distance = distance;
    const { index, t: firstT } = geometry.locateDistance(forward);
    // The separation falls no faster than the distance grows, so this far on is safe to skip.
    const skipTo = distance + consider() - best.separation;
    if (skipTo < starts[index + 1]) {
      const count = findLocalMinima(segments[index], target);
      for (let found = 0; found < count; found++) {
        forward.t = minima[found];
        if (forward.t > firstT && (index < lastIndex || forward.t < lastT)) consider();
      }
    }
    distance = Math.max(skipTo, starts[index + 1]);
  }
  Object.assign(forward, backward);
  consider();
}
