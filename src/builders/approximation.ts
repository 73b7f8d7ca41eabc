import { checkPositive, refuse } from "../core/checks.ts";
import { type Vec3, vec3 } from "../core/vector.ts";
import type { SegmentChain } from "./segment-chain.ts";
import {
  add,
  gapBetween,
  magnitude,
  scale,
  scratchVector,
  subtract,
} from "../core/vector-algebra.ts";

/** Writes a smooth curve's position and velocity at `t`. */
export type Sampler = (t: number, position: Vec3, velocity: Vec3) => void;

const CHECKS = 8;

/** How far the farthest point is from the first. */
export function reachOf(points: readonly Vec3[]): number {
  return points.reduce((reach, point) => Math.max(reach, gapBetween(point, points[0])), 0);
}

/** A user's tolerance for a curve with these control points, or else a millionth of their reach. */
export function readTolerance(tolerance: number | undefined, points: readonly Vec3[]): number {
  const reach = reachOf(points);
  const rounding = 1e-14 * (reach + magnitude(points[0]));
  if (tolerance === undefined) return Math.max(1e-6 * reach, rounding);
  return checkPositive(tolerance, "tolerance") >= rounding
    ? tolerance
    : refuse("tolerance", tolerance, `at least ${rounding}, the rounding of these coordinates`);
}

/** Draws a curve from `from`, where the pen is, to `to`, halving each cubic that strays too far. */
export function approximate(
  chain: SegmentChain,
  sample: Sampler,
  from: number,
  to: number,
  tolerance: number,
): void {
  const truth = scratchVector();
  const work = scratchVector();
  const leaving = vec3();
  const arriving = vec3();
  const end = vec3();
  sample(from, truth, leaving);
  sample(to, end, arriving);
  scale(leaving, to - from, leaving);
  scale(arriving, to - from, arriving);
  const chord = subtract(end, chain.end);
  for (let check = 1; check < CHECKS; check++) {
    const t = check / CHECKS;
    const rest = 1 - t;
    sample(from + (to - from) * t, truth, work);
    add(chain.end, chord, t * t * (3 - 2 * t), work);
    add(add(work, leaving, t * rest * rest, work), arriving, -t * t * rest, work);
    // Half of the tolerance is kept for what happens between the checks.
    if (gapBetween(work, truth) <= tolerance / 2) continue;
    const centre = (from + to) / 2;
    if (centre === from || centre === to)
      refuse("tolerance", tolerance, "larger, or the curve less extreme");
    approximate(chain, sample, from, centre, tolerance);
    return approximate(chain, sample, centre, to, tolerance);
  }
  chain.curveTo(leaving, end, arriving);
}
