import { placeAlong } from "bitecs-splines";
import {
  BackSide,
  BoxGeometry,
  CircleGeometry,
  ConeGeometry,
  CylinderGeometry,
  Group,
  IcosahedronGeometry,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  SphereGeometry,
} from "three";
import { scatter } from "../../../scatter.ts";
import { TRACK, UP, frameAt } from "../circuit.ts";
import { POSTS } from "../crew.ts";
import { type Copy, box, copies, painted, standIn } from "./parts.ts";

export const HAZE = "#d5e8f2";
export const SKY_RADIUS = 1500;

const LEAVES = [0x2f7a45, 0x3f8f4a, 0x5aa347, 0x86ad3e];
const SHIRTS = [0xe5484d, 0xf5d547, 0xf4f4f0, 0x3e8bff, 0x46c48a, 0x9b6bf2];
/** Trees keep this far from the middle of the road, and so out of the cameras' way. */
const CLEARING = 27;
const STAND = frameAt(6, -24);

function sky(): Mesh {
  const map = painted(128, (_, context) => {
    const gradient = context.createLinearGradient(0, 30, 0, 64);
    gradient.addColorStop(0, "#3f8fe0");
    gradient.addColorStop(0.6, "#8cc3f0");
    gradient.addColorStop(1, HAZE);
    context.fillStyle = gradient;
    context.fillRect(0, 0, 128, 128);
  });
  const material = new MeshBasicMaterial({ map, side: BackSide, fog: false });
  return new Mesh(new SphereGeometry(SKY_RADIUS, 16, 16), material);
}

function ground(): Mesh {
  const map = painted(64, (fill) => {
    fill("#74b054", 0, 0, 1, 1);
    fill("#6daa4f", 0, 0, 0.5, 1);
  });
  map.repeat.set(110, 110);
  const disc = new CircleGeometry(SKY_RADIUS, 24).rotateX(-Math.PI / 2);
  return new Mesh(disc, new MeshLambertMaterial({ map }));
}

function ring(count: number, make: (x: number, z: number, chance: number) => Copy): Copy[] {
  return Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * (index + scatter(index, count))) / count;
    const radius = 720 + 220 * scatter(index, 5);
    return make(radius * Math.cos(angle), radius * Math.sin(angle), scatter(index, 9));
  });
}

function horizon(): Mesh[] {
  const peaks = ring(30, (x, z, chance) => ({
    at: [x, 0, z],
    size: [150 + 90 * chance, 50 + 120 * chance, 150 + 90 * chance],
    color: chance > 0.5 ? 0x6c8ba3 : 0x5b8f6b,
  }));
  const puffs = ring(14, (x, z, chance) => ({
    at: [x, 190 + 130 * chance, z],
    size: [70 + 50 * chance, 15, 70],
    color: 0xffffff,
  }));
  const clouds = copies(new IcosahedronGeometry(1, 1), puffs);
  clouds.material = new MeshLambertMaterial({ color: 0x8a86a0, emissive: 0xe2e6ec, fog: false });
  return [copies(new ConeGeometry(1, 1, 6).translate(0, 0.5, 0), peaks), clouds];
}

function trees(): Mesh[] {
  const spots = [-75, -40, 40, 75]
    .flatMap((offset, seed) =>
      placeAlong(TRACK, { spacing: 15, up: UP, offset, jitter: 15, variants: LEAVES.length, seed }),
    )
    .filter(({ position: { x, z } }) => {
      const isByStand = Math.hypot(x - STAND.position.x, z - STAND.position.z) < 30;
      return !isByStand && TRACK.distanceTo([x, 3, z]) > CLEARING;
    });
  const list = spots.map(({ position: { x, z }, variant }) => {
    const size = 0.8 + 0.7 * scatter(x, z);
    const tree: Copy = { at: [x, 0, z], size: [size, size, size], color: LEAVES[variant] };
    return { ...tree, isFir: variant < 2 };
  });
  return [
    copies(
      new ConeGeometry(2.8, 9, 6).translate(0, 6, 0),
      list.filter(({ isFir }) => isFir),
    ),
    copies(
      new IcosahedronGeometry(3.2).translate(0, 5, 0),
      list.filter(({ isFir }) => !isFir),
    ),
    copies(
      new CylinderGeometry(0.35, 0.45, 3, 4, 1, true).translate(0, 1.5, 0),
      list.map((tree) => ({ ...tree, color: 0x6b4a32 })),
    ),
  ];
}

function grandstand(): Group {
  const rows = [0, 1, 2, 3, 4];
  const steps = rows.map((row) =>
    box([1.6, 5 + row, 44], [4 - 1.6 * row, row / 2 - 1.5, 0], 0xb9bec7),
  );
  const crowd = rows.flatMap((row) =>
    Array.from({ length: 34 }, (_, seat): Copy => ({
      at: [4 - 1.6 * row, 1.5 + row, 1.25 * seat - 21 + 0.6 * scatter(seat, row)],
      size: [0.55, 0.8 + 0.5 * scatter(row, seat), 0.6],
      color: SHIRTS[Math.floor(scatter(seat + 7, row) * SHIRTS.length)],
    })),
  );
  const stand = new Group().add(
    ...steps,
    copies(new BoxGeometry(), crowd),
    box([0.4, 13, 44], [-3.4, 2.5, 0], 0x8d96a5),
    box([9, 0.4, 46], [0.6, 9, 0], 0xd8403a),
  );
  const { x, z } = STAND.tangent;
  const level = { tangent: { x, y: 0, z }, normal: UP, binormal: { x: -z, y: 0, z: x } };
  return standIn(stand, { ...STAND, ...level });
}

/** A mast under each trackside camera, which stops short of its picture. */
function masts(): Mesh {
  const list = POSTS.map(({ position: { x, y, z } }): Copy => {
    return { at: [x, 0, z], size: [0.12, y - 1.5, 0.12], color: 0x39424f };
  });
  return copies(new CylinderGeometry(1, 1, 1, 5).translate(0, 0.5, 0), list);
}

export function createLandscape(): Group {
  return new Group().add(sky(), ground(), ...horizon(), ...trees(), grandstand(), masts());
}
