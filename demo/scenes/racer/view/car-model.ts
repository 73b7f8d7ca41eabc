import {
  BoxGeometry,
  CircleGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  SphereGeometry,
} from "three";
import { type Triple, box, matte } from "./parts.ts";

export const PLAYER_COLOR = 0xff7a1a;
export const RIVAL_COLORS: readonly number[] = [0x2f7df6, 0x19c2a0, 0xa463f2, 0xeef1f5, 0xf0509b];

const CARBON = 0x1b1e24;

/** A box whose front is narrower and lower than its back. */
function wedge(size: Triple, centre: Triple, color: number): Mesh {
  const geometry = new BoxGeometry(...size);
  const corners = geometry.getAttribute("position");
  for (let at = 0; at < corners.count; at++) {
    if (corners.getZ(at) > 0) continue;
    corners.setXY(at, corners.getX(at) * 0.45, Math.min(corners.getY(at), -0.1 * size[1]));
  }
  return new Mesh(geometry.translate(...centre), matte(color));
}

function wheel(x: number, z: number): Mesh {
  const tyre = new Mesh(
    new CylinderGeometry(0.4, 0.4, 0.42, 12).rotateZ(Math.PI / 2),
    matte(CARBON),
  );
  tyre.position.set(x, 0.4, z);
  return tyre.add(box([0.44, 0.3, 0.3], [0, 0, 0], 0xaab2bd));
}

/** A single-seater that faces −Z. */
export class CarModel extends Group {
  readonly #frontWheels = [wheel(-0.85, -1.25), wheel(0.85, -1.25)];

  constructor(color: number) {
    super();
    const shadow = new Mesh(
      new CircleGeometry(1, 16)
        .rotateX(-Math.PI / 2)
        .scale(1.25, 1, 2.4)
        .translate(0, 0.07, 0),
      new MeshBasicMaterial({ color: 0, transparent: true, opacity: 0.3, depthWrite: false }),
    );
    this.add(
      shadow,
      wedge([0.8, 0.5, 1.8], [0, 0.5, -1.2], color),
      box([0.8, 0.5, 2.1], [0, 0.5, 0.75], color),
      wedge([1.6, 0.42, 1.5], [0, 0.43, 0.15], color),
      box([0.36, 0.36, 0.9], [0, 0.92, 0.9], color),
      new Mesh(new SphereGeometry(0.23, 8, 6).translate(0, 0.92, 0.15), matte(0xf4f4f0)),
      box([1.8, 0.07, 0.42], [0, 0.24, -1.95], color),
      box([1.6, 0.08, 0.5], [0, 1.2, 1.85], color),
      ...[-0.8, 0.8].map((x) => box([0.06, 0.5, 0.6], [x, 1.05, 1.85], CARBON)),
      box([0.3, 0.8, 0.12], [0, 0.78, 1.85], CARBON),
      wheel(-0.85, 1.3),
      wheel(0.85, 1.3),
      ...this.#frontWheels,
    );
  }

  /** From −1, full left, to 1. */
  steer(amount: number): void {
    for (const front of this.#frontWheels) front.rotation.y = -0.4 * amount;
  }
}
