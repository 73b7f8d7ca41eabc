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

/** Where the line from `a` to `b` crosses the line from `c` to `d`, if it does between their ends. */
export function crossing(a: Point, b: Point, c: Point, d: Point): Point | undefined {
  const area = (b.x - a.x) * (d.y - c.y) - (b.y - a.y) * (d.x - c.x);
  const first = ((c.x - a.x) * (d.y - c.y) - (c.y - a.y) * (d.x - c.x)) / area;
  const second = ((c.x - a.x) * (b.y - a.y) - (c.y - a.y) * (b.x - a.x)) / area;
  return isWithinEnds(first) && isWithinEnds(second) ? mix(a, b, first) : undefined;
}

function isWithinEnds(share: number): boolean {
  return share >= -1e-9 && share <= 1 + 1e-9;
}
