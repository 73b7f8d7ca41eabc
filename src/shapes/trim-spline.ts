import { refuse } from "../core/checks.ts";
import { type Spline, checkSpline } from "../spline/spline.ts";

/**
 * The open spline between two shares of the length, for drawing a path on. Shares clamp to 0..1 and
 * may come in either order. It runs the way that `spline` does, and never across a seam. Equal
 * shares give a spline of no length at that place.
 */
export function trimSpline(spline: Spline, start: number, end: number): Spline {
  const { length } = checkSpline(spline, "spline");
  const from = length * clampedShare(start, "start");
  const to = length * clampedShare(end, "end");
  return spline.slice(Math.min(from, to), Math.max(from, to));
}

function clampedShare(share: number, name: string): number {
  if (typeof share !== "number" || Number.isNaN(share)) {
    refuse(name, share, "a share of the length, from 0 to 1");
  }
  return Math.min(Math.max(share, 0), 1);
}
