/* Where to start a closed spline, and which way to go round it, so that a morph does not twist. */
import { add, cross, dot, scale, subtract } from "../core/vector-algebra.ts";
import { type Vec3, vec3 } from "../core/vector.ts";
import type { Spline } from "../spline/spline.ts";

const SAMPLES = 256;
/** Each round keeps two thirds, so these narrow a gap between samples to about 1e-9 of a lap. */
const ROUNDS = 40;
/** The product of two areas, each over its length squared, below which they show no winding. */
const FLAT = 1e-6;

export interface Alignment {
  /** The closed spline, or its reverse. */
  readonly loop: Spline;
  /** The share of its length that goes with the other spline's start. It may be just outside 0..1. */
  readonly offset: number;
}

/** Winds `loop` as `other` is wound, and starts it where points have the least way to travel. */
export function alignLoop(other: Spline, loop: Spline): Alignment {
  const fixed = samplesOf(other, 0);
  const agreement = dot(areaOf(fixed, other.length), areaOf(samplesOf(loop, 0), loop.length));
  // A line or a figure of eight has no winding, so both ways are tried.
  const ways = [
    ...(agreement > -FLAT ? [loop] : []),
    ...(agreement < FLAT ? [loop.reverse()] : []),
  ];
  let best = { loop, offset: 0, match: -Infinity };
  for (const way of ways) {
    const samples = samplesOf(way, 0);
    for (let shift = 0; shift < SAMPLES; shift++) {
      const match = correlation(fixed, samples, shift);
      // Rounding must not choose among the equal turns of a symmetric shape.
      if (match - 1e-12 * Math.abs(match) > best.match) {
        best = { loop: way, offset: shift / SAMPLES, match };
      }
    }
  }
  return { loop: best.loop, offset: refine(fixed, best.loop, best.offset) };
}

/** A ternary search between the samples on either side of `offset`, which wins any tie. */
function refine(fixed: readonly Vec3[], loop: Spline, offset: number): number {
  // Samples slide past corners, which changes their spread, so correlation alone would be biased.
  const matchAt = (share: number): number => {
    const samples = samplesOf(loop, share);
    return correlation(fixed, samples, 0) / (Math.sqrt(correlation(samples, samples, 0)) || 1);
  };
  let [low, high] = [offset - 1 / SAMPLES, offset + 1 / SAMPLES];
  for (let round = 0; round < ROUNDS; round++) {
    const third = (high - low) / 3;
    if (matchAt(low + third) < matchAt(high - third)) low += third;
    else high -= third;
  }
  return matchAt(low) > matchAt(offset) * (1 + 1e-12) ? low : offset;
}

/** Even steps from the share `offset`, measured from their own centre. */
function samplesOf(spline: Spline, offset: number): Vec3[] {
  const samples = Array.from({ length: SAMPLES }, (_, index) =>
    spline.evaluateAtDistance((offset + (index + 0.5) / SAMPLES) * spline.length),
  );
  const sum = samples.reduce((total, sample) => add(total, sample, 1, total), vec3());
  const center = scale(sum, 1 / SAMPLES);
  return samples.map((sample) => subtract(sample, center, sample));
}

/** The greater this is, the less the sum of the squared gaps between partners. */
function correlation(a: readonly Vec3[], b: readonly Vec3[], shift: number): number {
  let sum = 0;
  for (let index = 0; index < SAMPLES; index++) sum += dot(a[index], b[(index + shift) % SAMPLES]);
  return sum;
}

/** The normal of the outline, as long as its area over its length squared. */
function areaOf(samples: readonly Vec3[], length: number): Vec3 {
  const [sum, term] = [vec3(), vec3()];
  samples.forEach((sample, index) => {
    add(sum, cross(sample, samples[(index + 1) % SAMPLES], term), 1, sum);
  });
  return scale(sum, 0.5 / (length * length || 1));
}
