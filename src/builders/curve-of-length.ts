import {
  checkChoice,
  checkFinite,
  checkInteger,
  checkNonNegative,
  checkObject,
  refuse,
} from "../core/checks.ts";
import { MAX_COORDINATE, MAX_OUTPUT_POINTS } from "../core/limits.ts";
import { type VecLike, readVector } from "../core/vector.ts";
import { type OptionNames, checkNames } from "../core/option-names.ts";
import { IS_DEVELOPMENT } from "../core/warnings.ts";
import { pinnedHeadings } from "./pinned-chain.ts";
import { nearestTurn } from "../spline/spline-geometry.ts";

/** Options of `curveOfLength`. It works in the XY plane, and ignores any z. */
export interface CurveOfLengthOptions {
  readonly start: VecLike;
  /** The direction in which the curve leaves `start`, in radians from +X toward +Y. */
  readonly angle: number;
  readonly target: VecLike;
  /** What the links add up to, 0 or more. */
  readonly length: number;
  /** The number of equal links: 1 or more, or 2 or more when pinned. */
  readonly segments: number;
  /**
   * `"toward"` (default) is a circular arc that ends on the ray from `start` through `target`.
   * `"pinned"` ends on `target` itself, or lies straight toward one that is out of reach.
   */
  readonly end?: "toward" | "pinned";
  /**
   * The way to curl while `target` is anywhere behind `start`: 1 toward rising angles, and −1
   * toward falling ones. Without it, the curve takes the shorter way.
   */
  readonly side?: 1 | -1;
}

const OPTION_NAMES: OptionNames = {
  call: "curveOfLength",
  names: "start angle target length segments end side",
};

/**
 * A spine, tail or rope of fixed length: `segments + 1` points `[x, y]` with equal links between
 * them, which leave `start` along `angle` and bend toward `target`.
 */
export function curveOfLength(options: CurveOfLengthOptions): [number, number][] {
  if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
  const { angle, length, segments, end = "toward", side } = checkObject(options, "options");
  const start = readVector(options.start, "start");
  const target = readVector(options.target, "target");
  checkFinite(angle, "angle");
  if (checkNonNegative(length, "length") > MAX_COORDINATE)
    refuse("length", length, "within the limit of 1e12");
  const isPinned = checkChoice(end, "end", ["toward", "pinned"]) === "pinned";
  checkInteger(segments, "segments", isPinned ? 2 : 1, MAX_OUTPUT_POINTS - 1);
  if (side !== undefined) checkChoice(side, "side", [1, -1]);

  const reach = Math.hypot(target.x - start.x, target.y - start.y);
  const facing = Math.atan2(Math.sin(angle), Math.cos(angle));
  // A target on `start` has no bearing. Taken as behind, it closes the curve into a ring.
  const bearing = reach > 0 ? Math.atan2(target.y - start.y, target.x - start.x) : facing + Math.PI;
  let turn = nearestTurn(bearing - facing, 0);
  if (side !== undefined && turn * side <= -Math.PI / 2) turn += 2 * Math.PI * side;

  const reaches = isPinned && reach < length;
  const headings = reaches
    ? pinnedHeadings(segments, -turn, (length - reach) / length, side ?? 1)
    : undefined;
  // Past a full ring an arc would leave the ray, so one that is held to its side stays a ring.
  const halfSweep = Math.min(Math.PI, Math.max(-Math.PI, turn));
  const link = length / segments;
  const points: [number, number][] = [[start.x, start.y]];
  for (let index = 0, x = 0, y = 0; index < segments; index++) {
    const heading = isPinned
      ? bearing + (headings?.[index] ?? 0)
      : facing + (halfSweep * (2 * index + 1)) / segments;
    x += link * Math.cos(heading);
    y += link * Math.sin(heading);
    points.push([start.x + x, start.y + y]);
  }
  if (isPinned && reach <= length) points[segments] = [target.x, target.y];
  return points;
}
