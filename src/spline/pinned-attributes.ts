/*
 * A point that lacks an attribute takes it from its neighbours. An edit that changes who those are
 * first pins the values at the points concerned, so that no place on the curve changes its value.
 */
import { packAttributes } from "./attributes.ts";
import { type SplinePoint, packPoints, withAttributes } from "./packed-points.ts";
import { SplineGeometry } from "./spline-geometry.ts";

export function geometryOf(points: readonly SplinePoint[], closed: boolean): SplineGeometry {
  return new SplineGeometry(packPoints(points), closed, packAttributes(points));
}

/** Every attribute's name and value, a share `t` through a segment. */
export function valuesAt(geometry: SplineGeometry, index: number, t: number): [string, number][] {
  return Array.from(geometry.attributes.keys(), (name) => [
    name,
    geometry.attributeAt(name, { index, t }),
  ]);
}

/** One of the points, or a shallow copy of it that has a value for every name on the spline. */
export function pinnedPoint(
  points: readonly SplinePoint[],
  closed: boolean,
  index: number,
): SplinePoint {
  if (points.length < 2 || !points.some((point) => point?.attributes)) return points[index];
  return withAttributes({ ...points[index] }, valuesAt(geometryOf(points, closed), index, 0));
}

/** Whether two points agree, to within rounding, on every attribute that both have. */
export function haveSameValues(a: SplinePoint, b: SplinePoint): boolean {
  const others = new Map(Object.entries(b.attributes ?? {}));
  return Object.entries(a.attributes ?? {}).every(
    ([name, value]) => Math.abs(value - (others.get(name) ?? value)) <= 1e-12 * Math.abs(value),
  );
}
