import { Matrix4, Quaternion, Vector3 } from "three";
import { addVirtualCamera, cameraPlugin, cameraSystem } from "../../../index.ts";
import { fullStage } from "../../support/stage.ts";

export const Y_UP = { up: [0, 1, 0] };

/** A stage with the camera plugin, and short ways to fill it. */
export function studio(options = {}) {
  const game = fullStage(options, [cameraPlugin]);
  const { world, position, make } = game;
  const put = (id, [x, y, z = 0]) => {
    [position.x[id], position.y[id]] = [x, y];
    if (position.z) position.z[id] = z;
  };
  const thing = (at) => make((id) => put(id, at));
  const camera = (at, more = {}) => {
    const id = thing(at);
    addVirtualCamera(world, id, more);
    return id;
  };
  return { ...game, put, thing, camera, view: (dt = 0) => cameraSystem(world, dt) };
}

export const vectorOf = ({ x, y, z }) => new Vector3(x, y, z);
export const rotationOf = ({ quaternion: { x, y, z, w } }) => new Quaternion(x, y, z, w);

/** The angle between two rotations. Unlike three's `angleTo`, it is exact for small ones. */
export function turnBetween(a: Quaternion, b: Quaternion): number {
  const { x, y, z, w } = a.clone().invert().multiply(b);
  return 2 * Math.atan2(Math.hypot(x, y, z), Math.abs(w));
}

export function lookingAt(eye, target, up = [0, 1, 0]): Quaternion {
  const [from, to, top] = [eye, target, up].map((each) => new Vector3(...each));
  return new Quaternion().setFromRotationMatrix(new Matrix4().lookAt(from, to, top));
}

export const numbersOf = ({ position: { x, y, z }, quaternion: q, angle, lens }) => [
  x,
  y,
  z,
  q.x,
  q.y,
  q.z,
  q.w,
  angle,
  lens,
];
