import type { Point } from "./plane.ts";

/** A corner of a part of a ribbon. `v` runs from 0 at the left edge to 1 at the right. */
export interface Vertex extends Point {
  /** The distance along the ribbon, until it is cut into tiles. Then 0 to 1 within a tile. */
  readonly u: number;
  readonly v: number;
}

/** Convex. An empty one stands for nothing. */
export type Polygon = readonly Vertex[];

const NOTHING: Polygon = [];

export function mixVertices(a: Vertex, b: Vertex, share: number): Vertex {
  return {
    x: a.x + (b.x - a.x) * share,
    y: a.y + (b.y - a.y) * share,
    u: a.u + (b.u - a.u) * share,
    v: a.v + (b.v - a.v) * share,
  };
}

/**
 * The parts of a polygon where `level` is below 0, and above it. Levels within `epsilon` count as 0,
 * so no sliver is cut off, and a polygon that is level all over counts as above.
 */
export function split(
  polygon: Polygon,
  level: (vertex: Vertex) => number,
  epsilon: number,
): [below: Polygon, above: Polygon] {
  let hasBelow = false;
  let hasAbove = false;
  for (const vertex of polygon) {
    const height = level(vertex);
    hasBelow ||= height < -epsilon;
    hasAbove ||= height > epsilon;
  }
  if (!hasBelow) return [NOTHING, polygon];
  if (!hasAbove) return [polygon, NOTHING];

  const below: Vertex[] = [];
  const above: Vertex[] = [];
  let from = polygon.at(-1)!;
  let start = level(from);
  for (const to of polygon) {
    const end = level(to);
    if (Math.min(start, end) < -epsilon && Math.max(start, end) > epsilon) {
      const cut = mixVertices(from, to, start / (start - end));
      below.push(cut);
      above.push(cut);
    }
    if (end <= epsilon) below.push(to);
    if (end >= -epsilon) above.push(to);
    from = to;
    start = end;
  }
  return [below, above];
}
