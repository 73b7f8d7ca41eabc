/* The circuit's shapes. A profile is in road widths across, and in metres up. */
import { type ExtrudeOptions, type Spline, extrudeSpline } from "bitecs-splines";
import { BufferAttribute, BufferGeometry } from "three";
import { BARRIER, BRIDGE, EDGE, TRACK, UP } from "../circuit.ts";

const OUTER = BARRIER + 0.035;
const BARRIER_HEIGHT = 0.9;
export const DECK_DEPTH = 1.3;

export interface RoadShapes {
  /** From barrier to barrier. */
  readonly surface: BufferGeometry;
  readonly barriers: readonly BufferGeometry[];
  /** The earth under the road, which goes on down through the ground. */
  readonly banks: readonly BufferGeometry[];
  readonly deck: BufferGeometry;
}

function sweep(
  path: Spline,
  profile: ExtrudeOptions["profile"],
  more: Partial<ExtrudeOptions> = {},
): BufferGeometry {
  const options = { profile, up: UP, widthScale: "width", tolerance: 0.03, ...more };
  const { positions, normals, uvs, indices } = extrudeSpline(path, options);
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("normal", new BufferAttribute(normals, 3))
    .setAttribute("uv", new BufferAttribute(uvs, 2))
    .setIndex(new BufferAttribute(indices, 1));
}

/** Three sides of a block, from its foot on the left to its foot on the right. */
function block(left: number, right: number, bottom: number, top: number, flare = 0): number[][] {
  return [
    [left - flare, bottom],
    [left, top],
    [right, top],
    [right + flare, bottom],
  ];
}

export function roadShapes(): RoadShapes {
  const solid = { closedProfile: true, caps: true };
  const [from, to] = BRIDGE;
  const onEarth = [TRACK.slice(0, from), TRACK.slice(to, TRACK.length)];
  const sides = [
    block(-OUTER, -BARRIER, -0.4, BARRIER_HEIGHT),
    block(BARRIER, OUTER, -0.4, BARRIER_HEIGHT),
  ];
  // A texture kinks across a quad that widens, so each painted line gets an edge of its own.
  const across = [-BARRIER, -EDGE, 0, EDGE, BARRIER].map((right) => [right, 0]);
  return {
    surface: sweep(TRACK, across, { tileLength: 12 }),
    barriers: sides.map((side) => sweep(TRACK, side, { tileLength: 12 })),
    banks: onEarth.map((path) => sweep(path, block(-OUTER, OUTER, -13, -0.3, 1.1), solid)),
    deck: sweep(
      TRACK.slice(from - 1, to + 1),
      block(-OUTER, OUTER, -DECK_DEPTH, -0.2, -0.1),
      solid,
    ),
  };
}
