import type { SavedShape } from "../../../components/tween-codec.ts";
import { COLOR, SHORTEST } from "../plan/clip-values.ts";

/**
 * Replaces the share of the way in `cell[0]` with the value there. `cell[1]` and `cell[2]` hold the
 * two ends, and may be overwritten. The cell stands in for float arguments.
 */
export type ShapeFunction = (cell: Float64Array) => void;

/** A way from a clip's `from` to its `to` that is no straight line: keyframes, a path or a spring. */
export interface Shape {
  readonly evaluate: ShapeFunction;
  /** What a snapshot holds of it, if it can be saved. */
  readonly saved?: SavedShape;
  /** Only a spring has this. It is called just before the spring takes its field over. */
  readonly inherit?: () => void;
}

const TURN = 2 * Math.PI;

/** The way from one value to another, which for an angle may be the short way round. */
export function changeOf(from: number, to: number, blend: number): number {
  const change = to - from;
  const isLong = blend === SHORTEST && Math.abs(change) > Math.PI;
  return isLong ? change - TURN * Math.round(change / TURN) : change;
}

export function mixColors(cell: Float64Array): void {
  let color = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    const first = (cell[1] >>> shift) & 255;
    const byte = first + (((cell[2] >>> shift) & 255) - first) * cell[0];
    color |= Math.min(Math.max(Math.round(byte), 0), 255) << shift;
  }
  cell[0] = color >>> 0;
}

export function mix(cell: Float64Array, blend: number): void {
  if (blend === COLOR) mixColors(cell);
  else cell[0] = cell[1] + changeOf(cell[1], cell[2], blend) * cell[0];
}
