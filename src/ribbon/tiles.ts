/* Letting the sampler repeat would change the user's texture for all else, and would fail for a frame of an atlas. */
import { SplineError } from "../core/spline-error.ts";
import type { CentreLine } from "./centre-line.ts";
import { type Polygon, split } from "./polygon.ts";

/** The part of a tile that has pixels, in shares of the tile. */
export interface Trim {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export interface Tiling {
  readonly tileLength: number;
  readonly count: number;
}

const MAX_TILES = 500_000;
/** As a share of a tile. */
const EPSILON = 1e-9;

/** A `wanted` of `Infinity` stretches one over the whole line. */
export function fitTiles({ stations, isClosed }: CentreLine, wanted: number): Tiling {
  const length = stations.at(-1)!.distance;
  if (length / wanted > MAX_TILES) {
    throw new SplineError(
      `this ribbon needs ${Math.ceil(length / wanted)} tiles, past the limit of 500,000; raise tileLength.`,
    );
  }
  const fitsWhole = isClosed || wanted === Infinity;
  const count = Math.max(
    1,
    fitsWhole ? Math.round(length / wanted) : Math.ceil(length / wanted - EPSILON),
  );
  return { tileLength: fitsWhole ? length / count : wanted, count };
}

/** Cuts a polygon wherever a tile ends, so that u stays within 0..1, and drops what is trimmed away. */
export function cutIntoTiles(
  polygon: Polygon,
  { tileLength, count }: Tiling,
  trim?: Trim,
): Polygon[] {
  const parts: Polygon[] = [];
  let start = Infinity;
  for (const { u } of polygon) start = Math.min(start, u / tileLength);
  // A fan has one distance all over. At the very end of the line, it belongs to the last tile.
  const first = Math.min(Math.floor(start + EPSILON), count - 1);
  let rest = polygon;
  for (let tile = first; rest.length > 0; tile++) {
    const [later, within] = split(rest, ({ u }) => tile + 1 - u / tileLength, EPSILON);
    const part = within.map(({ x, y, u, v }) => ({ x, y, u: u / tileLength - tile, v }));
    const shown = trim ? trimmed(part, trim) : part;
    if (shown.length > 0) parts.push(shown);
    rest = later;
  }
  return parts;
}

function trimmed(polygon: Polygon, { left, top, right, bottom }: Trim): Polygon {
  let [, rest] = split(polygon, ({ u }) => u - left, EPSILON);
  [, rest] = split(rest, ({ u }) => right - u, EPSILON);
  [, rest] = split(rest, ({ v }) => v - top, EPSILON);
  return split(rest, ({ v }) => bottom - v, EPSILON)[1];
}
