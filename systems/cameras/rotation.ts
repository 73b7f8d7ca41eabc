/* Rotations, as unit quaternions. One that faces a way takes −Z forward and +Y up, as in three.js. */
import type { Vec3 } from "../../src/core/vector.ts";
import { cross, normalize, scratchVector } from "../../src/core/vector-algebra.ts";

export class Quaternion {
  x = 0;
  y = 0;
  z = 0;
  w = 1;
}

/** A turn about a unit axis. Unlike a quaternion, it can be scaled, and can exceed a half turn. */
export class AxisAngle {
  readonly axis: Vec3 = scratchVector();
  /** In radians. */
  angle = 0;
}

/** The squared sine of the angle within which a direction counts as parallel to up. */
const PARALLEL = 1e-24;

const right = /* @__PURE__ */ scratchVector();
const above = /* @__PURE__ */ scratchVector();
const nudge = /* @__PURE__ */ scratchVector();
const step = /* @__PURE__ */ new Quaternion();

export function copyRotation(source: Quaternion, out: Quaternion): void {
  out.x = source.x;
  out.y = source.y;
  out.z = source.z;
  out.w = source.w;
}

/** A quaternion and its negative are one rotation. This gives `rotation` the sign that is nearer `other`. */
export function alignSign(rotation: Quaternion, other: Quaternion): void {
  const { x, y, z, w } = rotation;
  if (x * other.x + y * other.y + z * other.z + w * other.w >= 0) return;
  rotation.x = -x;
  rotation.y = -y;
  rotation.z = -z;
  rotation.w = -w;
}

/** The rotation, about the world's axes, that takes `from` to `to` the short way. */
export function rotationBetween(from: Quaternion, to: Quaternion, out: Quaternion): void {
  const w = to.w * from.w + to.x * from.x + to.y * from.y + to.z * from.z;
  const sign = w < 0 ? -1 : 1;
  out.x = sign * (to.x * from.w - to.w * from.x - to.y * from.z + to.z * from.y);
  out.y = sign * (to.y * from.w - to.w * from.y - to.z * from.x + to.x * from.z);
  out.z = sign * (to.z * from.w - to.w * from.z - to.x * from.y + to.y * from.x);
  out.w = sign * w;
}

/** The angle is from 0 to 2π, and more than π if `w` is negative. */
export function turnOf({ x, y, z, w }: Quaternion, out: AxisAngle): void {
  out.axis.x = x;
  out.axis.y = y;
  out.axis.z = z;
  normalize(out.axis);
  out.angle = 2 * Math.atan2(Math.sqrt(x * x + y * y + z * z), w);
}

/** Turns `rotation` in place, about an axis of the world. */
export function applyTurn({ axis, angle }: AxisAngle, rotation: Quaternion): void {
  const sine = Math.sin(angle / 2);
  step.x = axis.x * sine;
  step.y = axis.y * sine;
  step.z = axis.z * sine;
  step.w = Math.cos(angle / 2);
  const { x, y, z, w } = rotation;
  rotation.x = step.w * x + step.x * w + step.y * z - step.z * y;
  rotation.y = step.w * y + step.y * w + step.z * x - step.x * z;
  rotation.z = step.w * z + step.z * w + step.x * y - step.y * x;
  rotation.w = step.w * w - step.x * x - step.y * y - step.z * z;
  normalizeRotation(rotation);
}

/** Scales a quaternion to length 1. It returns false, and leaves it, if it is zero or not finite. */
export function normalizeRotation(rotation: Quaternion): boolean {
  const { x, y, z, w } = rotation;
  const size = Math.sqrt(x * x + y * y + z * z + w * w);
  if (!(size > 1e-100 && size < Infinity)) return false;
  rotation.x = x / size;
  rotation.y = y / size;
  rotation.z = z / size;
  rotation.w = w / size;
  return true;
}

/** The rotation that faces along `forward`, with its top toward `up`. Both are unit vectors. */
export function lookRotation(forward: Vec3, up: Vec3, out: Quaternion): void {
  cross(forward, up, right);
  if (right.x * right.x + right.y * right.y + right.z * right.z < PARALLEL) {
    // Any right would do. This is the one that three.js picks.
    nudge.x = up.x * up.x + up.y * up.y < PARALLEL ? 1 : 0;
    nudge.z = 1 - nudge.x;
    cross(up, nudge, right);
  }
  normalize(cross(right, forward, above));
  cross(forward, above, right);

  // Shepperd's method, on the matrix whose columns are right, above and −forward.
  const trace = right.x + above.y - forward.z;
  const largest = Math.max(trace, right.x, above.y, -forward.z);
  const size = 1 + 2 * largest - trace;
  if (largest === trace) {
    out.x = above.z + forward.y;
    out.y = -forward.x - right.z;
    out.z = right.y - above.x;
    out.w = size;
  } else if (largest === right.x) {
    out.x = size;
    out.y = above.x + right.y;
    out.z = right.z - forward.x;
    out.w = above.z + forward.y;
  } else if (largest === above.y) {
    out.x = above.x + right.y;
    out.y = size;
    out.z = above.z - forward.y;
    out.w = -forward.x - right.z;
  } else {
    out.x = right.z - forward.x;
    out.y = above.z - forward.y;
    out.z = size;
    out.w = right.y - above.x;
  }
  normalizeRotation(out);
}
