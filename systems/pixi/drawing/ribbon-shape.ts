import type { Spline } from "../../../src/spline/spline.ts";
import { centreLineOf } from "../../../src/ribbon/centre-line.ts";
import { cutFolds } from "../../../src/ribbon/folds.ts";
import { legsOf } from "../../../src/ribbon/patches.ts";
import { mixVertices, type Polygon } from "../../../src/ribbon/polygon.ts";
import { cutIntoTiles, fitTiles, type Trim } from "../../../src/ribbon/tiles.ts";
import { weld } from "../../../src/ribbon/weld.ts";

/** Triangles for a ribbon. */
export interface RibbonShape {
  readonly positions: Float32Array;
  readonly uvs: Float32Array;
  readonly indices: Uint32Array;
}

export interface RibbonShapeOptions {
  /** The attribute that multiplies the width. */
  readonly widthScale?: string;
  readonly trim?: Trim;
}

/** The ribbon along a spline's XY plan. A `tileLength` of `Infinity` stretches one tile over it. */
export function ribbonShape(
  spline: Spline,
  width: number,
  tileLength: number,
  { widthScale, trim }: RibbonShapeOptions = {},
): RibbonShape {
  const line = centreLineOf(spline, width, widthScale);
  const tiling = fitTiles(line, tileLength);
  const tangents = [spline.tangent(0), spline.tangent(spline.maxParameter)];
  const legs = line.stations.length > 1 ? cutFolds(line, legsOf(line, tangents)) : [];
  const polygons: Polygon[] = [];
  const toWeld: number[] = [];
  legs.forEach((leg, at) => {
    const isRagged =
      leg.isContested || legs.at(at - 1)!.isContested || legs[(at + 1) % legs.length].isContested;
    for (const polygon of leg.polygons) {
      for (const part of cutIntoTiles(polygon, tiling, trim)) {
        if (isRagged) toWeld.push(polygons.length);
        polygons.push(part);
      }
    }
  });
  const ragged = toWeld.map((index) => polygons[index]);
  weld(ragged, 4 * line.epsilon).forEach((welded, at) => {
    if (welded.length > ragged[at].length) polygons[toWeld[at]] = roundCentre(welded);
  });
  // Pixi can't upload empty buffers, and would give them no bounds.
  const start = { ...line.stations[0], u: 0, v: 0 };
  return fans(polygons.length > 0 ? polygons : [[start, start, start]]);
}

/** A fan from a corner would have flat triangles along that corner's edges, so this one starts inside. */
function roundCentre(polygon: Polygon): Polygon {
  const centre = polygon.reduce((mean, vertex, at) => mixVertices(mean, vertex, 1 / (at + 1)));
  return [centre, ...polygon, polygon[0]];
}

/** Each list of vertices as a fan of triangles from its first. Later ones are drawn on top. */
function fans(lists: readonly Polygon[]): RibbonShape {
  const count = lists.reduce((sum, { length }) => sum + length, 0);
  const positions = new Float32Array(2 * count);
  const uvs = new Float32Array(2 * count);
  const indices = new Uint32Array(3 * (count - 2 * lists.length));
  let vertex = 0;
  let slot = 0;
  for (const list of lists) {
    const first = vertex;
    for (const { x, y, u, v } of list) {
      positions[2 * vertex] = x;
      positions[2 * vertex + 1] = y;
      uvs[2 * vertex] = u;
      uvs[2 * vertex + 1] = v;
      if (vertex - first >= 2) {
        indices[slot++] = first;
        indices[slot++] = vertex - 1;
        indices[slot++] = vertex;
      }
      vertex++;
    }
  }
  return { positions, uvs, indices };
}
