/* Small helpers for building things out of three.js's meshes. */
import type { Frame } from "bitecs-splines";
import {
  BoxGeometry,
  type BufferGeometry,
  CanvasTexture,
  Color,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
  RepeatWrapping,
  SRGBColorSpace,
  Vector3,
} from "three";

export type Triple = readonly [x: number, y: number, z: number];

export function matte(color: number): MeshLambertMaterial {
  return new MeshLambertMaterial({ color, flatShading: true });
}

export function box(size: Triple, centre: Triple, color: number): Mesh {
  return new Mesh(new BoxGeometry(...size).translate(...centre), matte(color));
}

/** Stands an object in a frame, with its −Z forward. */
export function standIn<T extends Object3D>(object: T, frame: Frame): T {
  const [right, up, back] = [frame.binormal, frame.normal, frame.tangent].map((axis) =>
    new Vector3().copy(axis),
  );
  object.quaternion.setFromRotationMatrix(new Matrix4().makeBasis(right, up, back.negate()));
  object.position.copy(frame.position);
  return object;
}

export interface Copy {
  readonly at: Triple;
  readonly size: Triple;
  readonly color: number;
}

/** Many of one shape, in one draw call. */
export function copies(geometry: BufferGeometry, list: readonly Copy[]): InstancedMesh {
  const mesh = new InstancedMesh(geometry, matte(0xffffff), list.length);
  list.forEach(({ at, size, color }, index) => {
    mesh.setMatrixAt(index, new Matrix4().makeScale(...size).setPosition(...at));
    mesh.setColorAt(index, new Color(color));
  });
  return mesh;
}

/** Fills a rectangle of a texture, which runs from 0 to 1 each way. */
export type Fill = (color: string, x: number, y: number, width: number, height: number) => void;

export function painted(
  size: number,
  paint: (fill: Fill, context: CanvasRenderingContext2D) => void,
): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  const context = canvas.getContext("2d")!;
  paint((color, x, y, width, height) => {
    context.fillStyle = color;
    context.fillRect(x * size, y * size, width * size, height * size);
  }, context);
  const texture = new CanvasTexture(canvas);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.colorSpace = SRGBColorSpace;
  return texture;
}
