import {
  CylinderGeometry,
  Group,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  type Texture,
} from "three";
import { scatter } from "../../../scatter.ts";
import { BARRIER, BRIDGE, EDGE, frameAt, widthAt } from "../circuit.ts";
import { type Copy, box, copies, matte, painted, standIn } from "./parts.ts";
import { DECK_DEPTH, roadShapes } from "./road-shapes.ts";

const CONCRETE = 0xc9ccd1;
const STEEL = 0x27303d;

/** Sand, kerbs and asphalt, from barrier to barrier. The road runs along x. */
function surfaceTexture(): Texture {
  const verge = (BARRIER - EDGE) / (2 * BARRIER);
  const texture = painted(512, (fill) => {
    fill("#d9c391", 0, 0, 1, 1);
    fill("#454a54", 0, verge, 1, 1 - 2 * verge);
    for (let speck = 0; speck < 2500; speck++) {
      fill(
        speck % 2 ? "#ffffff0d" : "#00000012",
        scatter(speck, 1),
        scatter(speck, 2),
        0.012,
        0.004,
      );
    }
    for (let stripe = 0; stripe < 4; stripe++) {
      for (const y of [verge - 0.02, 1 - verge - 0.02]) {
        fill(stripe % 2 ? "#f4f4f0" : "#d8403a", stripe / 4, y, 1 / 4, 0.04);
      }
    }
    fill("#e8e8e2", 0, 0.496, 0.4, 0.008);
  });
  texture.anisotropy = 4;
  return texture;
}

function barrierTexture(): Texture {
  return painted(64, (fill) => {
    fill("#eef1f5", 0, 0, 1, 1);
    fill("#2f6fc4", 0, 0, 0.5, 1);
  });
}

function chequers(across: number, along: number): MeshLambertMaterial {
  const map = painted(64, (fill) => {
    fill("#f4f4f0", 0, 0, 1, 1);
    for (const at of [0, 0.5]) fill("#1b1e24", at, at, 0.5, 0.5);
  });
  map.repeat.set(across / 2, along / 2);
  return new MeshLambertMaterial({ map });
}

function startLine(): Group {
  const width = widthAt(0);
  const reach = BARRIER * width + 1;
  const line = new PlaneGeometry(width * 0.94, 2).rotateX(-Math.PI / 2).translate(0, 0.08, 0);
  const banner = box([2 * reach, 1.6, 0.5], [0, 10, 0], 0);
  banner.material = chequers(36, 2);
  const legs = [-reach, reach].map((x) => box([0.6, 14, 0.6], [x, 4, 0], STEEL));
  return standIn(new Group().add(new Mesh(line, chequers(16, 2)), banner, ...legs), frameAt(0));
}

/** Pairs of them, clear of the road that passes under. */
function piers(): Mesh {
  const [from, to] = BRIDGE;
  const list = [from + 1, from + 20, to - 20, to - 1].flatMap((distance) =>
    [-6, 6].map((offset): Copy => {
      const { x, y, z } = frameAt(distance, offset, -DECK_DEPTH / 2).position;
      return { at: [x, y / 2, z], size: [1, y, 1], color: CONCRETE };
    }),
  );
  return copies(new CylinderGeometry(0.9, 0.9, 1, 10), list);
}

export function createRoad(): Group {
  const { surface, barriers, banks, deck } = roadShapes();
  const striped = new MeshLambertMaterial({ map: barrierTexture() });
  const turf = new MeshLambertMaterial({ color: 0x69a34c });
  return new Group().add(
    new Mesh(surface, new MeshLambertMaterial({ map: surfaceTexture() })),
    ...barriers.map((barrier) => new Mesh(barrier, striped)),
    ...banks.map((bank) => new Mesh(bank, turf)),
    new Mesh(deck, matte(CONCRETE)),
    piers(),
    startLine(),
  );
}
