import type { Vec3 } from "../../src/core/vector.ts";
import { copy, scratchVector } from "../../src/core/vector-algebra.ts";
import { Quaternion, copyRotation } from "./rotation.ts";

/** What one camera shows, or the view does. */
export class CameraPose {
  readonly position: Vec3 = scratchVector();
  readonly quaternion: Quaternion = new Quaternion();
  /** Kept beside the quaternion, so that a 2D game gets the very angle that it gave. */
  angle = 0;
  lens = 1;
}

export function copyPose(source: CameraPose, out: CameraPose): void {
  copy(source.position, out.position);
  copyRotation(source.quaternion, out.quaternion);
  out.angle = source.angle;
  out.lens = source.lens;
}

/** Sets a pose's angle to its quaternion's heading in the XY plane. One that faces along Z has 0. */
export function deriveAngle(pose: CameraPose): void {
  const { x, y, z, w } = pose.quaternion;
  const forwardX = -2 * (x * z + w * y);
  const forwardY = 2 * (w * x - y * z);
  const hasHeading = Math.abs(forwardX) + Math.abs(forwardY) > 1e-14;
  pose.angle = hasHeading ? Math.atan2(forwardY, forwardX) : 0;
}
