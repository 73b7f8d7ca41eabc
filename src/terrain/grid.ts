import { checkInteger, checkObject, checkPositive, refuse } from "../core/checks.ts";
import { MAX_COORDINATE } from "../core/limits.ts";
import { SplineError } from "../core/spline-error.ts";
import { readVector, type Vec3, type VecLike } from "../core/vector.ts";
import { type OptionNames, checkNames } from "../core/option-names.ts";
import { IS_DEVELOPMENT } from "../core/warnings.ts";

/** The layout of a row-major `Float32Array`, whose cell `row * columns + column` is a point. */
export interface TerrainGrid {
  /** Cells along X. */
  readonly columns: number;
  /** Cells along Z when `up` is ±Y, and along Y when it is ±Z. */
  readonly rows: number;
  /** The gap between neighbouring cells, above 0. */
  readonly cellSize: number;
  /** ±Y or ±Z. Heights are measured along it, from 0. */
  readonly up: VecLike;
  /**
   * Where cell 0 lies, by default at zero. Its part along `up` is not used,
   * and a pair of numbers gives the two ground axes.
   */
  readonly origin?: VecLike;
}

/** A checked grid. On the ground, x runs along a row and y runs from row to row. */
export interface Ground {
  readonly columns: number;
  readonly rows: number;
  readonly cellSize: number;
  readonly originX: number;
  readonly originY: number;
  /** The world axis that is the ground's y. */
  readonly rowAxis: "y" | "z";
  /** A unit vector along an axis. */
  readonly up: Vec3;
}

const MAX_CELLS = 300_000_000;

const OPTION_NAMES: OptionNames = {
  call: "a terrain grid",
  names: "columns rows cellSize up origin",
};

export function readGrid(grid: TerrainGrid): Ground {
  if (IS_DEVELOPMENT) checkNames(grid, OPTION_NAMES);
  checkObject(grid, "grid");
  const columns = checkInteger(grid.columns, "grid.columns", 1, MAX_CELLS);
  const rows = checkInteger(grid.rows, "grid.rows", 1, MAX_CELLS);
  if (columns * rows > MAX_CELLS) {
    throw new SplineError(
      `a grid of ${columns} × ${rows} is past the limit of 300,000,000 cells; work in tiles.`,
    );
  }
  const cellSize = checkPositive(grid.cellSize, "grid.cellSize");
  const up = readUpAxis(grid.up);
  const rowAxis = up.y === 0 ? "y" : "z";
  const given = grid.origin ?? [0, 0];
  const origin = readVector(given, "grid.origin");
  const isPair = ("x" in given ? given.z : given[2]) === undefined;
  const originY = isPair ? origin.y : origin[rowAxis];
  const far = Math.max(origin.x + (columns - 1) * cellSize, originY + (rows - 1) * cellSize);
  if (far > MAX_COORDINATE) {
    refuse("grid.cellSize", cellSize, "small enough to keep every cell within the limit of ±1e12");
  }
  return { columns, rows, cellSize, originX: origin.x, originY, rowAxis, up };
}

function readUpAxis(value: VecLike): Vec3 {
  const { x, y, z } = readVector(value, "grid.up");
  if (x !== 0 || (y === 0) === (z === 0)) {
    throw new SplineError(
      `grid.up is [${x}, ${y}, ${z}]; it must lie along Y or Z, such as [0, 1, 0] or [0, 0, -1].`,
    );
  }
  return { x: 0, y: Math.sign(y), z: Math.sign(z) };
}

/** Refuses anything but an array with one number for each cell. */
export function checkCells(ground: Ground, cells: ArrayLike<number>, name: string): void {
  const { columns, rows } = ground;
  if (!ArrayBuffer.isView(cells) && !Array.isArray(cells)) refuse(name, cells, "a Float32Array");
  if (cells.length !== columns * rows) {
    throw new SplineError(
      `${name} holds ${cells.length} numbers; a grid of ${columns} × ${rows} needs ${columns * rows}.`,
    );
  }
}

/** The user's `out`, checked, or else a new array of zeros. */
export function outputCells(ground: Ground, out: Float32Array | undefined): Float32Array {
  if (out === undefined) return new Float32Array(ground.columns * ground.rows);
  if (!(out instanceof Float32Array)) refuse("out", out, "a Float32Array");
  checkCells(ground, out, "out");
  return out;
}
