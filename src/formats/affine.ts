/** A 2D transform, with the fields in the order of SVG's `matrix()`. */
export type Affine = readonly [a: number, b: number, c: number, d: number, tx: number, ty: number];

export const IDENTITY: Affine = [1, 0, 0, 1, 0, 0];

export function translation(x: number, y: number): Affine {
  return x === 0 && y === 0 ? IDENTITY : [1, 0, 0, 1, x, y];
}

/** Clockwise when y points down. Quarter turns are exact, so that a grid stays a grid. */
export function rotation(degrees: number): Affine {
  const radians = ((degrees % 360) * Math.PI) / 180;
  const snap = (value: number): number => (degrees % 90 === 0 ? Math.round(value) : value);
  const [cos, sin] = [snap(Math.cos(radians)), snap(Math.sin(radians))];
  return [cos, sin, -sin, cos, 0, 0];
}

/** The transform that applies `inner` first, and then `outer`. */
export function compose(outer: Affine, inner: Affine): Affine {
  if (outer === IDENTITY) return inner;
  if (inner === IDENTITY) return outer;
  const [a, b, c, d, tx, ty] = outer;
  return [
    a * inner[0] + c * inner[1],
    b * inner[0] + d * inner[1],
    a * inner[2] + c * inner[3],
    b * inner[2] + d * inner[3],
    a * inner[4] + c * inner[5] + tx,
    b * inner[4] + d * inner[5] + ty,
  ];
}

/** `matrix`, with (x, y) as its fixed point in place of the origin. */
export function about(x: number, y: number, matrix: Affine): Affine {
  return compose(translation(x, y), compose(matrix, translation(-x, -y)));
}

/** Whether it squashes the plane into a line or a point. */
export function isSingular([a, b, c, d]: Affine): boolean {
  return a * d === b * c && Number.isFinite(a * d);
}
