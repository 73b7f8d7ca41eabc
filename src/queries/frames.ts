import { SplineError } from "../core/spline-error.ts";
import { type Vec3, type VecLike, readVector, vec3 } from "../core/vector.ts";
import { checkOut } from "../core/arguments.ts";
import { SegmentLocation } from "../spline/segment-location.ts";
import type { SplineGeometry } from "../spline/spline-geometry.ts";
import { add, copy, cross, dot, normalize, scale, scratchVector } from "../core/vector-algebra.ts";

/** A place on a spline, with three unit vectors at right angles. */
export interface Frame {
  position: Vec3;
  /** Forward. */
  tangent: Vec3;
  /** Up. */
  normal: Vec3;
  /** Right: `tangent × normal`. */
  binormal: Vec3;
}

/** The sine of the angle within which a vector counts as parallel to up. */
const PARALLEL = 1e-9;
/** A square below this has lost digits. */
const UNDERFLOW = 1e-300;

const moving = /* @__PURE__ */ new SegmentLocation();

const binormal = /* @__PURE__ */ scratchVector();
const work = /* @__PURE__ */ scratchVector();

export function newFrame(): Frame {
  return { position: vec3(), tangent: vec3(), normal: vec3(), binormal: vec3() };
}

/** Reads a user's up vector into `out`, at length 1. */
export function readUp(value: VecLike, name: string, out: Vec3): Vec3 {
  const { x, y, z } = readVector(value, name, out);
  if (x * x + y * y + z * z > 0) return normalize(out);
  throw new SplineError(
    `${name} has no length; give a direction, such as [0, 0, -1] or [0, 1, 0].`,
  );
}

/** Writes the tangent at a place, and the normal that is nearest to the unit vector `up`. */
export function uprightAxes(
  geometry: SplineGeometry,
  place: SegmentLocation,
  up: Vec3,
  outTangent: Vec3,
  outNormal: Vec3,
): void {
  moving.index = place.index;
  moving.t = place.t;
  geometry.tangentAt(moving, outTangent);
  if (!leansFrom(outTangent, up)) {
    // The first derivative that is not parallel to up shows which way the tangent will tip.
    const segment = geometry.segments[moving.index];
    const { t } = moving;
    const tips =
      !segment.straight &&
      (leansFrom(scale(segment.accelerationAt(t, work), t < 1 ? 1 : -1, work), up) ||
        leansFrom(segment.jerk(work), up));
    if (!tips) {
      const nearX = Math.abs(up.x) > 0.9;
      binormal.x = nearX ? 0 : 1;
      binormal.y = nearX ? 1 : 0;
      binormal.z = 0;
    }
  }
  normalize(cross(binormal, outTangent, outNormal));
}

/** Sets `binormal` to `vector × up`, and tells whether that has a direction to trust. */
function leansFrom(vector: Vec3, up: Vec3): boolean {
  cross(vector, up, binormal);
  return dot(binormal, binormal) > PARALLEL * PARALLEL * dot(vector, vector) + UNDERFLOW;
}

/** Two axes of a frame in the making, and the radians that it has yet to turn about the first. */
export class Axes {
  readonly tangent: Vec3 = scratchVector();
  readonly normal: Vec3 = scratchVector();
  twist = 0;
}

const upright = /* @__PURE__ */ new Axes();

/** Fills a frame from its axes, turned by their twist and by the spline's roll. */
export function fillFrame(
  geometry: SplineGeometry,
  place: SegmentLocation,
  axes: Axes,
  out: Frame,
): Frame {
  checkOut(checkOut(out).position, "out.position");
  checkOut(out.tangent, "out.tangent");
  checkOut(out.normal, "out.normal");
  checkOut(out.binormal, "out.binormal");
  const { tangent, normal } = axes;
  const angle = axes.twist + geometry.rollAt(place);
  if (angle !== 0) {
    cross(tangent, normal, binormal);
    add(scale(normal, Math.cos(angle), normal), binormal, Math.sin(angle), normal);
  }
  geometry.segments[place.index].positionOf(place, out.position);
  copy(tangent, out.tangent);
  copy(normal, out.normal);
  copy(cross(tangent, normal, binormal), out.binormal);
  return out;
}

/** The frame whose normal, before roll, is nearest to the unit vector `up`. */
export function uprightFrame(
  geometry: SplineGeometry,
  place: SegmentLocation,
  up: Vec3,
  out: Frame,
): Frame {
  uprightAxes(geometry, place, up, upright.tangent, upright.normal);
  return fillFrame(geometry, place, upright, out);
}
