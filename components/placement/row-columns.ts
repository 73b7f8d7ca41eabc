/* A row has a piece's cells. A planar one stops short of z, and a spatial one adds its frame's quaternion. */
import { FROM, HEADING, PIECE_CELLS, TO, X, Y, Z } from "../../src/pieces/fit-piece.ts";
import { QUARTIC } from "../../src/pieces/quartic.ts";

export const ROTATION: number = PIECE_CELLS;
export const PLANAR_CELLS: number = Z;
export const SPATIAL_CELLS: number = ROTATION + 4 * QUARTIC;

type QuarticColumns = Readonly<Record<"c0" | "c1" | "c2" | "c3" | "c4", Float64Array>>;

/**
 * Views of the row table, each shifted to one cell and indexed by the start of a row. They all have
 * one length, so the compiler checks a row's bounds once, and not once for every cell.
 */
export interface RowColumns {
  readonly cells: Float64Array;
  readonly starts: Float64Array;
  readonly ends: Float64Array;
  readonly xOf: QuarticColumns;
  readonly yOf: QuarticColumns;
  readonly zOf: QuarticColumns;
  readonly headingOf: QuarticColumns;
  readonly iOf: QuarticColumns;
  readonly jOf: QuarticColumns;
  readonly kOf: QuarticColumns;
  readonly wOf: QuarticColumns;
}

export function columnsOf(cells: Float64Array, stride: number): RowColumns {
  const column = (at: number): Float64Array => cells.subarray(at, at + cells.length - stride + 1);
  const quartic = (at: number): QuarticColumns => ({
    c0: column(at),
    c1: column(at + 1),
    c2: column(at + 2),
    c3: column(at + 3),
    c4: column(at + 4),
  });
  return {
    cells,
    starts: column(FROM),
    ends: column(TO),
    xOf: quartic(X),
    yOf: quartic(Y),
    zOf: quartic(Z),
    headingOf: quartic(HEADING),
    iOf: quartic(ROTATION),
    jOf: quartic(ROTATION + QUARTIC),
    kOf: quartic(ROTATION + 2 * QUARTIC),
    wOf: quartic(ROTATION + 3 * QUARTIC),
  };
}
