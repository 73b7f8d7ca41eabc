import type { World } from "bitecs";
import { checkOut } from "../../src/core/arguments.ts";
import { checkNonNegative } from "../../src/core/checks.ts";
import type { Vec3 } from "../../src/core/vector.ts";
import { scratchVector } from "../../src/core/vector-algebra.ts";
import { userErrorsOf } from "../runtime/user-errors.ts";
import { cameraSetup } from "./camera-plugin.ts";
import { directorOf } from "./director.ts";
import { Quaternion } from "./rotation.ts";

/** What to show. During a blend, all but `camera` lie between two cameras. */
export interface CameraView {
  /** The live camera's entity. */
  camera: number;
  position: Vec3;
  /** The heading in the XY plane, in radians within ±π. */
  angle: number;
  /** The rotation that takes −Z to the way that it faces, and +Y to its top, as for a three.js camera. */
  quaternion: { x: number; y: number; z: number; w: number };
  lens: number;
}

/**
 * Aims every camera, and moves the view on by `dt` seconds. Call it after whatever moves the cameras and
 * their targets. It fills `out` if given, and returns `undefined` while no camera has a position.
 */
export function cameraSystem(world: World, dt: number, out?: CameraView): CameraView | undefined {
  checkNonNegative(dt, "dt");
  const setup = cameraSetup(world);
  if (out !== undefined) {
    checkOut(checkOut(out).position, "out.position");
    checkOut(out.quaternion, "out.quaternion");
  }
  const { live, view } = directorOf(setup).step(dt);
  userErrorsOf(setup).throwFirst("cameraSystem");
  if (!live) return undefined;
  out ??= { camera: 0, position: scratchVector(), angle: 0, quaternion: new Quaternion(), lens: 1 };
  const { position, quaternion } = out;
  out.camera = live.entity;
  // Adding 0 turns −0 into 0, so that results compare as users expect.
  position.x = view.position.x + 0;
  position.y = view.position.y + 0;
  position.z = view.position.z + 0;
  out.angle = view.angle + 0;
  quaternion.x = view.quaternion.x + 0;
  quaternion.y = view.quaternion.y + 0;
  quaternion.z = view.quaternion.z + 0;
  quaternion.w = view.quaternion.w + 0;
  out.lens = view.lens;
  return out;
}
