import { gap, gapToSegment, nearestShare, type Point } from "./plane.ts";
import { mixVertices, type Polygon, type Vertex } from "./polygon.ts";
import { lastUpTo } from "./sorted.ts";

/** An edge of a polygon, with the corners of others that lie on it. */
interface Edge {
  readonly from: Vertex;
  readonly to: Vertex;
  shares: number[] | undefined;
}

/**
 * Adds to each edge the ends of other edges that run along it. A graphics card rounds vertices to a
 * grid, so where a corner meets the middle of an edge, specks of what lies beneath would show.
 */
export function weld(polygons: readonly Polygon[], epsilon: number): Polygon[] {
  const byLine = new Map<number, Edge[]>();
  const outlines = polygons.map((polygon) =>
    polygon.map((from, at) => {
      const edge: Edge = { from, to: polygon[(at + 1) % polygon.length], shares: undefined };
      const key = hashOfLine(edge, polygons[0][0], 1000 * epsilon);
      const edges = byLine.get(key);
      if (edges) edges.push(edge);
      else byLine.set(key, [edge]);
      return edge;
    }),
  );
  for (const edges of byLine.values()) if (edges.length > 1) markEnds(edges, epsilon);
  return outlines.map((edges, at) =>
    edges.some(({ shares }) => shares) ? edges.flatMap(verticesOf) : polygons[at],
  );
}

/** Made from a line's slant and its nearest point to `origin`, so it is the same either way along it. */
function hashOfLine({ from, to }: Edge, origin: Point, cell: number): number {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const square = dx * dx + dy * dy;
  const offset = ((from.x - origin.x) * dy - (from.y - origin.y) * dx) / square / cell;
  const foot =
    Math.imul(Math.round(offset * dy), 73_856_093) ^ Math.imul(Math.round(offset * dx), 19_349_663);
  const slant = Math.round((997 * dx * dy + 613 * dx * dx) / square);
  return (foot ^ Math.imul(slant, 83_492_791)) >> 2;
}

function markEnds(edges: readonly Edge[], epsilon: number): void {
  const { from: start, to: end } = edges[0];
  const isWide = Math.abs(end.x - start.x) > Math.abs(end.y - start.y);
  const along = (point: Point): number => (isWide ? point.x : point.y);
  const ends: Point[] = [];
  for (const { from, to } of edges) ends.push(from, to);
  ends.sort((a, b) => along(a) - along(b));
  for (const edge of edges) {
    const { from, to } = edge;
    const least = Math.min(along(from), along(to)) + epsilon;
    const most = Math.max(along(from), along(to)) - epsilon;
    let last: Point = from;
    let at = lastUpTo(ends, along, least) + 1;
    for (; at < ends.length && along(ends[at]) < most; at++) {
      if (gap(last, ends[at]) <= epsilon || gapToSegment(from, to, ends[at]) > epsilon) continue;
      (edge.shares ??= []).push(nearestShare(from, to, ends[at]));
      last = ends[at];
    }
  }
}

function verticesOf({ from, to, shares = [] }: Edge): Vertex[] {
  return [from, ...shares.sort((a, b) => a - b).map((share) => mixVertices(from, to, share))];
}
