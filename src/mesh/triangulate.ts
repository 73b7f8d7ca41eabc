import { SplineError } from "../core/spline-error.ts";
import { crossingEdge, turnOf } from "./crossings.ts";
import { type Profile, doubleArea } from "./profile.ts";

/** A turn below this share of the polygon's area is a straight line, bent by rounding. */
const STRAIGHT = 1e-12;

/** Refuses a polygon of x, y pairs whose edges cross. They may touch, as at the slit of a hollow pipe. */
export function checkSimple(points: Float64Array): void {
  const edge = crossingEdge(points);
  if (edge < 0) return;
  throw new SplineError(
    `The profile's outline crosses itself on the way from [${points[2 * edge]}, ${points[2 * edge + 1]}], so it has no inside to cap; list its points in order round it, or leave out caps.`,
  );
}

/** Whether these points, in place of a solid profile's own, leave no part of it inside out. */
export function isOutline({ facing, gap }: Profile, points: Float64Array): boolean {
  const area = doubleArea(points);
  if (!(area * facing < 0) || crossingEdge(points) >= 0) return false;
  if (gap > 0) return true;
  // A bore can swing out through the end of its slit with no edges crossing.
  const triangles = triangulate(points);
  return triangles.every(
    (point, at) =>
      at % 3 > 0 || turnOf(points, point, triangles[at + 1], triangles[at + 2]) / area > -STRAIGHT,
  );
}

/**
 * Triangles that fill a polygon of x, y pairs and wind as it does, by ear clipping. Every point is
 * used, even one on a straight side, so that a cap meets its walls edge for edge. With no area, none.
 */
export function triangulate(points: Float64Array): number[] {
  const count = points.length / 2;
  const area = doubleArea(points);
  const rounding = STRAIGHT * Math.abs(area);
  const all = Array.from({ length: count }, (_, point) => point);
  const after = all.map((point) => (point + 1) % count);
  const before = all.map((point) => (point + count - 1) % count);
  const turn = (a: number, b: number, c: number): number =>
    Math.sign(area) * turnOf(points, a, b, c);
  const isConvex = (point: number): boolean => turn(before[point], point, after[point]) > rounding;
  const coincide = (a: number, b: number): boolean =>
    points[2 * a] === points[2 * b] && points[2 * a + 1] === points[2 * b + 1];
  // If any point lies in an ear, then one of these does.
  const reflex = new Set(all.filter((point) => !isConvex(point)));
  if (reflex.size === count) return [];

  const isEar = (b: number): boolean => {
    if (reflex.has(b)) return false;
    const a = before[b];
    const c = after[b];
    for (const point of reflex) {
      if (
        turn(c, a, point) < -rounding ||
        turn(a, b, point) < -rounding ||
        turn(b, c, point) < -rounding
      )
        continue;
      if (!coincide(point, a) && !coincide(point, b) && !coincide(point, c)) return false;
    }
    return true;
  };

  const triangles: number[] = [];
  for (let left = count, tip = 0, misses = 0; left > 2;) {
    // An outline that overlaps itself may run out of ears, and is closed all the same.
    if (misses++ < left && !isEar(tip)) {
      tip = after[tip];
      continue;
    }
    const a = before[tip];
    const c = after[tip];
    triangles.push(a, tip, c);
    after[a] = c;
    before[c] = a;
    reflex.delete(tip);
    for (const point of [a, c]) {
      if (isConvex(point)) reflex.delete(point);
      else reflex.add(point);
    }
    // Skipping a point avoids a fan of slivers.
    tip = after[c];
    misses = 0;
    left--;
  }
  return triangles;
}
