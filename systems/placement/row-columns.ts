/* A row has a piece's cells. A planar one stops short of z, and a spatial one adds its frame's quaternion. */
import { FROM, HEADING, PIECE_CELLS, TO, X, Y, Z } from "../../src/pieces/fit-piece.ts";
import { QUARTIC } from "../../src/pieces/quartic.ts";

export const ROTATION: number = PIECE_CELLS;
export const PLANAR_CELLS: number = Z;
export const SPATIAL_CELLS: number = ROTATION + 4 * QUARTIC;

/** Where each quartic begins: position, heading, and the quaternion's parts. */
const QUARTICS = {
  x: X,
  y: Y,
  z: Z,
  h: HEADING,
  i: ROTATION,
  j: ROTATION + QUARTIC,
  k: ROTATION + 2 * QUARTIC,
  w: ROTATION + 3 * QUARTIC,
};

type Coefficient = `${"x" | "y" | "z" | "h" | "i" | "j" | "k" | "w"}${0 | 1 | 2 | 3 | 4}`;

/**
 * The row table's cells, and a view of them for each column, indexed by the start of a row. `x3` is
 * the cubic coefficient of x. The views have one length, so a row's bounds are checked only once.
 */
export type RowColumns = Readonly<Record<"cells" | "starts" | "ends" | Coefficient, Float64Array>>;

export function columnsOf(cells: Float64Array, stride: number): RowColumns {
  const column = (at: number): Float64Array => cells.subarray(at, at + cells.length - stride + 1);
  const coefficients = Object.entries(QUARTICS).flatMap(([name, at]) =>
    Array.from({ length: QUARTIC }, (_, power) => [name + power, column(at + power)]),
  );
  return {
    cells,
    starts: column(FROM),
    ends: column(TO),
    ...(Object.fromEntries(coefficients) as Record<Coefficient, Float64Array>),
  };
}
