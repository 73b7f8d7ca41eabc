/* Finds where an outline, or the band between two rings, passes through itself. Touching is not crossing. */

/** An area or a volume below this share of the whole is 0, but for rounding. */
const ROUNDING = 1e-12;

/**
 * The first edge of a polygon that `meets` one near it, or −1. `spots` holds `count` x, y pairs for each
 * of one or more outlines, and two edges are near if the boxes round those are within `margin`.
 */
export function findPair(
  spots: Float64Array,
  count: number,
  margin: number,
  meets: (edge: number, other: number) => boolean,
): number {
  const boxes = Array.from({ length: count }, (_, edge) => {
    const box = [Infinity, Infinity, -Infinity, -Infinity, edge];
    for (let first = 0; first < spots.length; first += 2 * count) {
      for (let axis = 0; axis < 2; axis++) {
        const start = spots[first + 2 * edge + axis];
        const end = spots[first + 2 * ((edge + 1) % count) + axis];
        box[axis] = Math.min(box[axis], start, end);
        box[axis + 2] = Math.max(box[axis + 2], start + margin, end + margin);
      }
    }
    return box;
  }).sort((a, b) => a[0] - b[0]);
  for (let order = 0; order < count; order++) {
    const [, bottom, right, top, edge] = boxes[order];
    for (let later = order + 1; later < count && boxes[later][0] <= right; later++) {
      const other = boxes[later];
      if (other[1] <= top && other[3] >= bottom && meets(edge, other[4])) return edge;
    }
  }
  return -1;
}

/** Twice the area of the triangle of three points, by index. It is positive for a left turn. */
export function turnOf(points: Float64Array, a: number, b: number, c: number): number {
  const x = points[2 * a];
  const y = points[2 * a + 1];
  return (
    (points[2 * b] - x) * (points[2 * c + 1] - y) - (points[2 * b + 1] - y) * (points[2 * c] - x)
  );
}

/** An edge of a polygon of x, y pairs that crosses another, or −1. */
export function crossingEdge(points: Float64Array): number {
  const count = points.length / 2;
  const rounding = ROUNDING * points.reduce((most, value) => Math.max(most, value * value), 0);
  const straddles = (edge: number, other: number): boolean => {
    const next = (edge + 1) % count;
    const start = turnOf(points, edge, next, other);
    const end = turnOf(points, edge, next, (other + 1) % count);
    return Math.min(start, end) < -rounding && Math.max(start, end) > rounding;
  };
  return findPair(
    points,
    count,
    0,
    (edge, other) => straddles(edge, other) && straddles(other, edge),
  );
}

/** The least distance from a point of a polygon to an edge that does not end at it. */
export function narrowestGap(points: Float64Array): number {
  const count = points.length / 2;
  const distance = (point: number, edge: number): number => {
    const next = (edge + 1) % count;
    if (point === edge || point === next) return Infinity;
    const x = points[2 * point] - points[2 * edge];
    const y = points[2 * point + 1] - points[2 * edge + 1];
    const across = points[2 * next] - points[2 * edge];
    const rise = points[2 * next + 1] - points[2 * edge + 1];
    const share = Math.max(
      0,
      Math.min((x * across + y * rise) / (across * across + rise * rise), 1),
    );
    return Math.hypot(x - share * across, y - share * rise);
  };
  let gap = Infinity;
  for (let point = 0; point < count; point++)
    gap = Math.min(gap, distance(point, (point + 1) % count));
  findPair(points, count, gap, (edge, other) => {
    gap = Math.min(gap, distance(edge, other), distance(other, edge));
    return false;
  });
  return gap;
}

/** Whether the line between two vertices passes through the triangle of three more. All index x, y, z triples. */
export function pierces(
  vertices: Float64Array,
  from: number,
  to: number,
  a: number,
  b: number,
  c: number,
): boolean {
  const side = sideOf(vertices, a, b, c, to);
  return (
    side !== 0 &&
    sideOf(vertices, a, b, c, from) === -side &&
    sideOf(vertices, from, a, b, to) !== -side &&
    sideOf(vertices, from, b, c, to) !== -side &&
    sideOf(vertices, from, c, a, to) !== -side
  );
}

/** 1 if `d` is on the side from which the others run anticlockwise, −1 if on the other, or 0 in their plane. */
function sideOf(vertices: Float64Array, a: number, b: number, c: number, d: number): number {
  let volume = 0;
  let squares = 0;
  for (let x = 0, y = 1, z = 2; x < 3; y = z, z = x++) {
    const by = vertices[3 * b + y] - vertices[3 * a + y];
    const bz = vertices[3 * b + z] - vertices[3 * a + z];
    const cy = vertices[3 * c + y] - vertices[3 * a + y];
    const cz = vertices[3 * c + z] - vertices[3 * a + z];
    const dx = vertices[3 * d + x] - vertices[3 * a + x];
    volume += dx * (by * cz - bz * cy);
    squares += by * by + cy * cy + dx * dx;
  }
  return Math.abs(volume) > ROUNDING * squares * Math.sqrt(squares) ? Math.sign(volume) : 0;
}
