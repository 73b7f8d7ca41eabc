import { checkPositive, refuse } from "../core/checks.ts";
import { MAX_OUTPUT_POINTS } from "../core/limits.ts";
import { type Vec3, vec3 } from "../core/vector.ts";
import {
  END_VELOCITY,
  MIDDLE_VELOCITY,
  type MeasuredSegment,
  START_VELOCITY,
} from "../spline/measured-segment.ts";
import type { SegmentLocation } from "../spline/segment-location.ts";
import { cross, load, magnitude, scratchVector } from "../core/vector-algebra.ts";

/** An axis-aligned box. */
export interface Bounds {
  min: Vec3;
  max: Vec3;
}

const point = /* @__PURE__ */ scratchVector();
const other = /* @__PURE__ */ scratchVector();

/** The tight box: the ends of the segments, and every place where a coordinate turns back. */
export function boundsOf(segments: readonly MeasuredSegment[]): Bounds {
  const min = load(segments[0].controls, 0);
  const max = { ...min };
  const include = (segment: MeasuredSegment, t: number): void => {
    if (!(t > 0 && t <= 1)) return;
    const { x, y, z } = segment.positionAt(t, point);
    min.x = Math.min(min.x, x);
    min.y = Math.min(min.y, y);
    min.z = Math.min(min.z, z);
    max.x = Math.max(max.x, x);
    max.y = Math.max(max.y, y);
    max.z = Math.max(max.z, z);
  };
  for (const segment of segments) {
    include(segment, 1);
    for (let axis = 0; axis < 3 && !segment.straight; axis++) {
      const start = segment.controls[START_VELOCITY + axis];
      const middle = segment.controls[MIDDLE_VELOCITY + axis];
      const end = segment.controls[END_VELOCITY + axis];
      // The roots of the velocity in t / (1 − t), by the form of the formula that does not cancel.
      const root = -middle - (middle < 0 ? -1 : 1) * Math.sqrt(middle * middle - start * end);
      include(segment, root / (root + end));
      include(segment, start / (start + root));
    }
  }
  return { min, max };
}

/** A polyline through every control point, from the start to the end. */
export function flattenSegments(segments: readonly MeasuredSegment[], tolerance: number): Vec3[] {
  checkPositive(tolerance, "tolerance");
  // A chord over a step h of the parameter strays by at most h² / 8 of the largest acceleration.
  const steps = segments.map((segment) => {
    if (segment.straight) return segment.length > 0 ? 1 : 0;
    const largest = Math.max(
      magnitude(segment.accelerationAt(0, point)),
      magnitude(segment.accelerationAt(1, point)),
    );
    return Math.max(1, Math.ceil(Math.sqrt(largest / 8 / tolerance)));
  });
  if (steps.reduce((sum, count) => sum + count) >= MAX_OUTPUT_POINTS) {
    refuse("tolerance", tolerance, "large enough to keep within the limit of 5,000,000 points");
  }
  const points = [segments[0].positionAt(0, vec3())];
  steps.forEach((count, index) => {
    for (let step = 1; step <= count; step++)
      points.push(segments[index].positionAt(step / count, vec3()));
  });
  if (points.length === 1) points.push({ ...points[0] });
  return points;
}

/** Unsigned. Where the speed vanishes it has no finite value, so it is read just beside `t`. */
export function curvatureOf(segment: MeasuredSegment, place: SegmentLocation): number {
  const { t } = place;
  if (segment.straight) return 0;
  const beside = segment.restsAt(place) ? t + (t < 0.5 ? 1e-6 : -1e-6) : t;
  const speed = magnitude(segment.velocityAt(beside, point));
  return (
    magnitude(cross(point, segment.accelerationAt(beside, other), other)) / speed / speed / speed ||
    0
  );
}
