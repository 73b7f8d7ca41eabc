/*
 * A camera in a snapshot, version 1. Each also carries the world's shot, since any of them may be the
 * one that is left.
 *
 * stored: version, order, role, hasPose, hadTarget, its pose, and then the shot:
 *           hasView, the view, elapsed, duration, the pose that the blend leaves, its arc,
 *           the number of windings, and the axis of each.
 *         A pose is a position, a quaternion, an angle and a lens.
 * eases:  the camera's easing, and the blend's. A function is "".
 */
import type { Codec } from "../../components/codec.ts";
import type { VirtualCameraComponent } from "../../components/virtual-camera.ts";
import { easingCurve } from "../../src/easing/easing.ts";
import type { EasingCurve } from "../../src/easing/easing-curve.ts";
import { Camera } from "./camera.ts";
import type { CameraPose } from "./pose.ts";
import type { Quaternion } from "./rotation.ts";
import { Shot } from "./shot.ts";

const STANDBY = 0;
const LIVE = 1;
const OUTGOING = 2;

/** A shot that was read names no camera but this one. `null` is a camera from a bare `addComponent`. */
export type SavedCamera = readonly [camera: Camera, shot: Shot];

/** Stands for an easing that was a function. It is linear. */
const UNSAVED: EasingCurve = { ease() {}, easeRun: undefined, description: undefined };

export const CAMERA_CODEC: Codec<VirtualCameraComponent, SavedCamera | null> = {
  readers: [readVersion1],
  write(columns, entity, saved) {
    if (!saved) return;
    const [camera, { view, hasView, live, outgoing, blend }] = saved;
    const role = camera === live ? LIVE : camera === outgoing ? OUTGOING : STANDBY;
    columns.stored[entity] = camera.stored = [
      [1, camera.order, role, +camera.hasPose, +camera.hadTarget, ...listPose(camera.pose)],
      [+hasView, ...listPose(view), blend.elapsed, blend.duration, ...listPose(blend.from)],
      [...listRotation(blend.arc), blend.windings.length / 3],
      blend.windings,
    ].flat();
    columns.eases[entity] = [camera.curve.description ?? "", blend.curve.description ?? ""];
  },
};

function listRotation({ x, y, z, w }: Quaternion): number[] {
  return [x, y, z, w];
}

function listPose({ position: { x, y, z }, quaternion, angle, lens }: CameraPose): number[] {
  return [x, y, z, ...listRotation(quaternion), angle, lens];
}

function readVersion1(
  columns: VirtualCameraComponent,
  entity: number,
): SavedCamera | null | undefined {
  const stored = columns.stored[entity];
  if (!stored) return null;
  const eases = columns.eases[entity];
  if (eases?.length !== 2) return undefined;
  let numbersRead = 1;
  let isSound = true;
  const number = (least = -Number.MAX_VALUE, most = Number.MAX_VALUE): number => {
    const value = stored[numbersRead++];
    isSound &&= value >= least && value <= most;
    return isSound ? value : 0;
  };
  const flag = (): boolean => number(0, 1) === 1;
  const readRotation = (out: Quaternion): void => {
    [out.x, out.y, out.z, out.w] = [number(), number(), number(), number()];
    isSound &&= Math.abs(Math.hypot(out.x, out.y, out.z, out.w) - 1) < 1e-6;
  };
  const readPose = (out: CameraPose): void => {
    for (const axis of ["x", "y", "z"] as const) out.position[axis] = number(-1e100, 1e100);
    readRotation(out.quaternion);
    [out.angle, out.lens] = [number(), number()];
  };
  const [curve, blendCurve] = eases.map((ease) => (ease === "" ? UNSAVED : easingCurve(ease)));

  const camera = new Camera(entity, number(0), curve);
  const role = number(STANDBY, OUTGOING);
  [camera.hasPose, camera.hadTarget, camera.stored] = [flag(), flag(), stored];
  readPose(camera.pose);

  const shot = new Shot();
  const { blend } = shot;
  if (role === LIVE) shot.live = camera;
  if (role === OUTGOING) shot.outgoing = camera;
  shot.hasView = flag();
  readPose(shot.view);
  [blend.elapsed, blend.duration, blend.curve] = [number(0), number(0, Infinity), blendCurve];
  readPose(blend.from);
  readRotation(blend.arc);
  const length = 3 * Math.floor(number(0, stored.length));
  blend.windings = Array.from({ length }, () => number(-2, 2));
  isSound &&= role === STANDBY || (camera.hasPose && shot.hasView);
  return isSound ? [camera, shot] : undefined;
}
