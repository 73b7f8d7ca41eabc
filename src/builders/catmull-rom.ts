import { checkFinite, checkObject, refuse } from "../core/checks.ts";
import type { Vec3, VecLike } from "../core/vector.ts";
import { checkFlag, readPositions } from "../core/arguments.ts";
import { readAttributeLists } from "../spline/attributes.ts";
import { POINT_STRIDE, TANGENT_IN, TANGENT_OUT } from "../spline/packed-points.ts";
import { SplineGeometry } from "../spline/spline-geometry.ts";
import {
  add,
  gapBetween,
  magnitude,
  scale,
  scratchVector,
  store,
  subtract,
} from "../core/vector-algebra.ts";
import { type OptionNames, checkNames } from "../core/option-names.ts";
import { IS_DEVELOPMENT } from "../core/warnings.ts";

/** Options of `Spline.through`. */
export interface ThroughOptions {
  /** Whether the last point leads back to the first. False by default. */
  readonly closed?: boolean;
  /** 0 (default) is Catmull-Rom, 1 gives straight lines, and below 0 swings wider. */
  readonly tension?: number;
  /** From 0 (uniform) through 0.5 (centripetal, the default) to 1 (chordal). */
  readonly alpha?: number;
  /** Numbers that vary along the path, such as `{width: [8, 12, 8]}`: one for each position. */
  readonly attributes?: Readonly<Record<string, ArrayLike<number>>>;
}

const OPTION_NAMES: OptionNames = {
  call: "Spline.through",
  names: "closed tension alpha attributes",
  synonyms: { loop: "closed", curviness: "tension", curveType: "alpha" },
};

/** Packed points with uniform Catmull-Rom tangents. */
export function uniformTangents(
  points: readonly Vec3[],
  closed: boolean,
  tension: number,
): Float64Array {
  const factor = (1 - checkFinite(tension, "tension")) / 2;
  const packed = new Float64Array(points.length * POINT_STRIDE);
  const tangent = scratchVector();
  points.forEach((point, index) => {
    const previous = closed ? points.at(index - 1)! : (points[index - 1] ?? point);
    const next = points[index + 1] ?? (closed ? points[0] : point);
    const at = index * POINT_STRIDE;
    store(point, packed, at);
    store(scale(subtract(next, previous, tangent), factor, tangent), packed, at + TANGENT_OUT);
    store(scale(tangent, -1, tangent), packed, at + TANGENT_IN);
  });
  return packed;
}

export function throughGeometry(
  positions: readonly VecLike[],
  options: ThroughOptions,
): SplineGeometry {
  if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
  const { closed = false, tension = 0, alpha = 0.5 } = checkObject(options, "options");
  if (checkFinite(alpha, "alpha") < 0 || alpha > 1) refuse("alpha", alpha, "from 0 to 1");
  const points = readPositions(positions, 2);
  const packed = uniformTangents(points, checkFlag(closed, "closed"), tension);
  if (alpha > 0) weighBySpacing(packed, points, closed, 1 - tension, alpha);
  return new SplineGeometry(packed, closed, readAttributeLists(options.attributes, points.length));
}

/**
 * Rewrites the tangents so that each segment takes a time of its chord to the power `alpha`.
 * Repeated points count as one: the curve rests between them, and is smooth across them.
 */
function weighBySpacing(
  packed: Float64Array,
  points: readonly Vec3[],
  closed: boolean,
  slack: number,
  alpha: number,
): void {
  const count = points.length;
  const moving: number[] = [];
  for (let index = 0; index < (closed ? count : count - 1); index++) {
    const next = (index + 1) % count;
    if (gapBetween(points[index], points[next]) > 0) moving.push(index);
    else {
      packed.fill(0, index * POINT_STRIDE + TANGENT_OUT, (index + 1) * POINT_STRIDE);
      packed.fill(0, next * POINT_STRIDE + TANGENT_IN, next * POINT_STRIDE + TANGENT_OUT);
    }
  }
  // Unlike Math.pow, a square root is the same in every engine.
  const timeFor = (chord: Vec3): number =>
    alpha === 0.5 ? Math.sqrt(magnitude(chord)) : magnitude(chord) ** alpha;
  const before = scratchVector();
  const after = scratchVector();
  // An open end, or one that only repeats, keeps its uniform tangent.
  for (let joint = closed ? 0 : 1; joint < moving.length; joint++) {
    const from = moving.at(joint - 1)!;
    const arrival = (from + 1) % count;
    const departure = moving[joint];
    const timeBefore = timeFor(subtract(points[arrival], points[from], before));
    const timeAfter = timeFor(subtract(points[(departure + 1) % count], points[departure], after));
    const blend = add(
      scale(before, timeAfter / timeBefore, before),
      after,
      timeBefore / timeAfter,
      before,
    );
    const factor = slack / (timeBefore + timeAfter);
    store(scale(blend, -factor * timeBefore, after), packed, arrival * POINT_STRIDE + TANGENT_IN);
    store(scale(blend, factor * timeAfter, after), packed, departure * POINT_STRIDE + TANGENT_OUT);
  }
}
