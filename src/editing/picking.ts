import type { SplinePoint } from "../spline/packed-points.ts";
import { Spline } from "../spline/spline.ts";
import { add, gapBetween } from "../core/vector-algebra.ts";
import type { Vec3 } from "../core/vector.ts";

/** A control point, or the Bézier handle at the tip of one of its tangents. */
export interface Grip {
  readonly part: "point" | "tangentIn" | "tangentOut";
  readonly index: number;
}

/** What `SplineEdit.pick` found: something to drag, or a place on the curve. */
export type SplinePick = Grip | { readonly part: "curve"; readonly parameter: number };

/** The points of a spline or of an asset. */
export interface ControlPoints {
  readonly points: readonly SplinePoint[];
  readonly closed: boolean;
}

/** Takes a position to the space in which the user points at it. */
export type Projection = (position: Vec3) => Vec3;

export function gripPosition(point: SplinePoint, part: Grip["part"]): Vec3 {
  return part === "point" ? { ...point.position } : add(point.position, point[part], 1 / 3);
}

/** The tangents of a point that shape the curve: an open end has only one. */
export function handlesOf({ points, closed }: ControlPoints, index: number): Grip["part"][] {
  const parts: Grip["part"][] = [];
  if (closed || index > 0) parts.push("tangentIn");
  if (closed || index < points.length - 1) parts.push("tangentOut");
  return parts;
}

/** The nearest point or handle within `radius`. A handle within `shortest` of its own point is skipped. */
export function pickGrip(
  outline: ControlPoints,
  target: Vec3,
  radius: number,
  project: Projection,
  hasHandles: (index: number) => boolean,
  shortest: number = radius,
): Grip | undefined {
  let best: Grip | undefined;
  let least = Infinity;
  const consider = (part: Grip["part"], index: number, position: Vec3): void => {
    const gap = gapBetween(position, target);
    if (gap > radius || gap >= least) return;
    least = gap;
    best = { part, index };
  };
  const centres = outline.points.map(({ position }) => project(position));
  centres.forEach((centre, index) => consider("point", index, centre));
  outline.points.forEach((point, index) => {
    if (!hasHandles(index)) return;
    for (const part of handlesOf(outline, index)) {
      const tip = project(gripPosition(point, part));
      if (gapBetween(tip, centres[index]) > shortest) consider(part, index, tip);
    }
  });
  return best;
}

/** The nearest place on the curve within `radius`. */
export function pickCurve(
  { points, closed }: ControlPoints,
  target: Vec3,
  radius: number,
  project: Projection,
): SplinePick | undefined {
  if (points.length < 2) return undefined;
  let best: SplinePick | undefined;
  let least = radius;
  for (let index = 0; index < points.length - (closed ? 0 : 1); index++) {
    const from = points[index];
    const to = points[(index + 1) % points.length];
    const hull = [
      from.position,
      gripPosition(from, "tangentOut"),
      gripPosition(to, "tangentIn"),
      to.position,
    ].map((corner) => project(corner));
    if (isClearOf(hull, target, least)) continue;
    const { separation, parameter } = Spline.fromBezier(hull).nearest(target);
    if (separation > least) continue;
    least = separation;
    best = { part: "curve", parameter: index + parameter };
  }
  return best;
}

const AXES = ["x", "y", "z"] as const;

/** Whether the box round some corners stays more than `margin` from the target. */
export function isClearOf(corners: readonly Vec3[], target: Vec3, margin: number): boolean {
  return AXES.some(
    (axis) =>
      corners.every((corner) => corner[axis] < target[axis] - margin) ||
      corners.every((corner) => corner[axis] > target[axis] + margin),
  );
}
