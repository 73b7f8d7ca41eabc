import { checkFinite, checkInteger, checkObject, checkPositive, refuse } from "../core/checks.ts";
import { type Vec3, type VecLike, vec3 } from "../core/vector.ts";
import { type Sampler, approximate, readTolerance } from "./approximation.ts";
import { readPositions } from "../core/arguments.ts";
import { readClosed } from "./cubic-chains.ts";
import { SegmentChain } from "./segment-chain.ts";
import type { SplineGeometry } from "../spline/spline-geometry.ts";
import { add, copy, scale, scratchVector, subtract } from "../core/vector-algebra.ts";
import { CLOSED_SYNONYMS, type OptionNames, checkNames } from "../core/option-names.ts";
import { IS_DEVELOPMENT } from "../core/warnings.ts";

/** Options of `Spline.nurbs`. */
export interface NurbsOptions {
  /** Two or more control points. */
  readonly points: readonly VecLike[];
  /** One for each point, above 0. All 1 by default. */
  readonly weights?: ArrayLike<number>;
  /**
   * `points.length + degree + 1` numbers that never fall. By default they are even, with the ends
   * repeated so that the curve runs from the first point to the last.
   */
  readonly knots?: ArrayLike<number>;
  /** From 1 to 100, and below the number of points. 3 by default, or as near as fits. */
  readonly degree?: number;
  /** How far the spline may be from the true curve. A millionth of the curve's size by default. */
  readonly tolerance?: number;
  /** Whether to close the result, as `Spline.fromBezier` does. False by default. */
  readonly closed?: boolean;
}

/** Each point of the curve costs the square of the degree. */
const MAX_DEGREE = 100;

const OPTION_NAMES: OptionNames = {
  call: "Spline.nurbs",
  names: "points weights knots degree tolerance closed",
  synonyms: CLOSED_SYNONYMS,
};

export function nurbsGeometry(options: NurbsOptions): SplineGeometry {
  if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
  const points = readPositions(checkObject(options, "options").points, 2);
  const count = points.length;
  const { degree = Math.min(3, count - 1) } = options;
  checkInteger(degree, "degree", 1, Math.min(MAX_DEGREE, count - 1));
  const weights = readNumbers(options.weights, "weights", count, checkPositive, () => 1);
  const knots = readNumbers(options.knots, "knots", count + degree + 1, checkFinite, (index) =>
    Math.min(Math.max(index, degree), count),
  );
  checkKnots(knots, degree, count);
  const tolerance = readTolerance(options.tolerance, points);
  const closed = readClosed(options);

  let chain: SegmentChain | undefined;
  for (let span = degree; span < count; span++) {
    if (knots[span] === knots[span + 1]) continue;
    const sample = spanSampler(points, weights, knots, degree, span);
    if (!chain) {
      const start = vec3();
      sample(0, start, vec3());
      chain = new SegmentChain(start);
    }
    approximate(chain, sample, 0, 1, tolerance);
  }
  return chain!.finish(closed);
}

function readNumbers(
  list: ArrayLike<number> | undefined,
  name: string,
  length: number,
  check: (value: unknown, name: string) => number,
  fallback: (index: number) => number,
): number[] {
  if (list !== undefined && list?.length !== length) refuse(name, list, `${length} numbers`);
  return Array.from({ length }, (_, index) =>
    list ? check(list[index], `${name}[${index}]`) : fallback(index),
  );
}

function checkKnots(knots: readonly number[], degree: number, count: number): void {
  const start = knots[degree];
  const end = knots[count];
  knots.forEach((knot, index) => {
    if (knot < knots[index - 1]) refuse(`knots[${index}]`, knot, "at least the knot before it");
    if (knot > start && knot < end && knot === knots[index - degree]) {
      refuse(
        `knots[${index}]`,
        knot,
        `larger, since an inner knot given ${degree + 1} times breaks the curve`,
      );
    }
  });
  if (start === end) refuse(`knots[${count}]`, end, `above knots[${degree}]`);
}

/**
 * De Boor's algorithm on one span, with `t` from 0 to 1. It blends points by their weights at
 * each level, which keeps every one of them inside the hull however uneven the weights are.
 */
function spanSampler(
  points: readonly Vec3[],
  weights: readonly number[],
  knots: readonly number[],
  degree: number,
  span: number,
): Sampler {
  const first = span - degree;
  const width = knots[span + 1] - knots[span];
  const blended = Array.from({ length: degree + 1 }, scratchVector);
  const masses = blended.map(() => 0);
  return (t, position, velocity) => {
    for (let at = 0; at <= degree; at++) {
      copy(points[first + at], blended[at]);
      masses[at] = weights[first + at];
    }
    for (let level = 1; level <= degree; level++) {
      for (let at = degree; at >= level; at--) {
        const low = knots[first + at];
        const share = (knots[span] - low + t * width) / (knots[span + at + 1 - level] - low);
        const mass = masses[at - 1] * (1 - share) + masses[at] * share;
        const pull = (masses[at] * share) / mass;
        subtract(blended[at], blended[at - 1], velocity);
        if (pull < 1) add(blended[at - 1], velocity, pull, blended[at]);
        if (level === degree)
          scale(velocity, degree * (masses[at - 1] / mass) * (masses[at] / mass), velocity);
        masses[at] = mass;
      }
    }
    copy(blended[degree], position);
  };
}
