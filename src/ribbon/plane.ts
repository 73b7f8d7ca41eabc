export interface Point {
  x: number;
  y: number;
}

export function gap(a: Point, b: Point): number {
  return Math.sqrt((b.x - a.x) ** 2 + (b.y - a.y) ** 2);
}

export function mix(a: Point, b: Point, share: number): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

/** Twice the signed area of a triangle. Its sign tells which side of the line from `a` to `b` has `c`. */
export function sideOf(a: Point, b: Point, c: Point): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/** How far along the segment from `a` to `b` its nearest point to `target` lies, from 0 to 1. */
export function nearestShare(a: Point, b: Point, target: Point): number {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const share = ((target.x - a.x) * dx + (target.y - a.y) * dy) / (dx * dx + dy * dy);
  return share > 0 ? Math.min(share, 1) : 0;
}

export function gapToSegment(a: Point, b: Point, target: Point): number {
  return gap(mix(a, b, nearestShare(a, b, target)), target);
}

/** Whether the segment from `a` to `b` passes right through the one from `c` to `d`. */
export function crosses(a: Point, b: Point, c: Point, d: Point): boolean {
  return sideOf(a, b, c) * sideOf(a, b, d) < 0 && sideOf(c, d, a) * sideOf(c, d, b) < 0;
}

export function gapBetweenSegments(a: Point, b: Point, c: Point, d: Point): number {
  if (crosses(a, b, c, d)) return 0;
  return Math.min(
    gapToSegment(a, b, c),
    gapToSegment(a, b, d),
    gapToSegment(c, d, a),
    gapToSegment(c, d, b),
  );
}
