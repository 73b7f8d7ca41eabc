import type { CameraView, Vec3 } from "bitecs-splines";
import { MathUtils, type PerspectiveCamera, Quaternion, Vector3 } from "three";

/** How far the car may drift from the middle of the picture, as a share of the way to its nearer edge. */
const MOST_DRIFT = 0.55;
/** On a screen that is narrower than this, the lens sets the picture's width and not its height. */
const NARROW = 0.9;

/**
 * Gives a three.js camera the view. A blend between a near camera and a far one lets the car drift, so
 * this turns toward it by as much as keeps it well inside the picture.
 */
export function frameCar(camera: PerspectiveCamera, view: CameraView, car: Vec3): void {
  const halfHeight =
    Math.tan(MathUtils.degToRad(view.lens / 2)) * Math.max(1, NARROW / camera.aspect);
  camera.fov = MathUtils.radToDeg(2 * Math.atan(halfHeight));
  camera.updateProjectionMatrix();
  camera.position.copy(view.position);

  const { x, y, z, w } = view.quaternion;
  const forward = new Vector3(0, 0, -1).applyQuaternion(new Quaternion(x, y, z, w));
  const toCar = new Vector3().subVectors(car, view.position).normalize();
  const allowed = Math.atan(MOST_DRIFT * halfHeight * Math.min(1, camera.aspect));
  const excess = forward.angleTo(toCar) - allowed;
  if (excess > 0) forward.applyAxisAngle(forward.clone().cross(toCar).normalize(), excess);
  camera.lookAt(forward.add(view.position));
  camera.updateMatrixWorld();
}
