/*
 * The parts of a spline inside a sphere. On one segment, the square of the separation less that of the
 * radius is a polynomial of degree 6. In Bernstein form it lies between its coefficients, and has no
 * more roots than they have changes of sign, so halving soon isolates each (Lane and Riesenfeld, 1981).
 */
import type { Vec3 } from "../core/vector.ts";
import { add, dot, load, magnitude, scratchVector, subtract } from "../core/vector-algebra.ts";
import {
  END,
  END_VELOCITY,
  type MeasuredSegment,
  START,
  START_VELOCITY,
  lastAtOrBelow,
} from "../spline/measured-segment.ts";
import type { SplineGeometry } from "../spline/spline-geometry.ts";
import { type Range, joinRanges } from "./ranges.ts";

const CUBIC_BINOMIALS = [1, 3, 3, 1];
const SEXTIC_BINOMIALS = [1, 6, 15, 20, 15, 6, 1];
/** Where the curve only grazes the sphere, halving stops at this width of parameter. */
const NARROWEST = 2 ** -40;

const work = /* @__PURE__ */ scratchVector();

export function rangesWithin(geometry: SplineGeometry, center: Vec3, radius: number): Range[] {
  const { segments, starts, segmentCount, length } = geometry;
  const ranges: Range[] = [];
  for (let index = 0; index < segmentCount;) {
    const segment = segments[index];
    const start = starts[index];
    // The separation changes no faster than the distance, so this far on stays on the same side.
    const outside = magnitude(subtract(load(segment.controls, START, work), center, work)) - radius;
    const skipTo = lastAtOrBelow(starts, start + 0.999 * Math.abs(outside), segmentCount);
    if (skipTo > index && outside !== 0) {
      if (outside < 0) ranges.push({ from: start, to: starts[skipTo] });
      index = skipTo;
      continue;
    }
    const end = starts[++index];
    const distanceAt = (t: number): number =>
      t === 1 ? end : Math.min(start + segment.distanceAt(t), end);
    findInside(squareExcess(segment, center, radius), 0, 1, (from, to) => {
      ranges.push({ from: distanceAt(from), to: distanceAt(to) });
    });
  }
  return joinRanges(ranges, length, geometry.closed);
}

/** The Bernstein coefficients of `|position − center|² − radius²`. */
function squareExcess({ controls }: MeasuredSegment, center: Vec3, radius: number): number[] {
  const first = subtract(load(controls, START), center);
  const last = subtract(load(controls, END), center);
  const points = [
    first,
    add(first, load(controls, START_VELOCITY, work), 1 / 3),
    add(last, load(controls, END_VELOCITY, work), -1 / 3),
    last,
  ];
  return SEXTIC_BINOMIALS.map((binomial, degree) => {
    let sum = 0;
    for (let i = Math.max(degree - 3, 0); i <= Math.min(degree, 3); i++) {
      sum += CUBIC_BINOMIALS[i] * CUBIC_BINOMIALS[degree - i] * dot(points[i], points[degree - i]);
    }
    return sum / binomial - radius * radius;
  });
}

/** Reports, by rising parameter, each stretch of `from..to` on which the polynomial is not above 0. */
function findInside(
  coefficients: readonly number[],
  from: number,
  to: number,
  report: (from: number, to: number) => void,
): void {
  const startsInside = coefficients[0] <= 0;
  const endsInside = coefficients[6] <= 0;
  let changes = 0;
  for (let at = 0; at < 6; at++) changes += +(coefficients[at] <= 0 !== coefficients[at + 1] <= 0);
  if (changes === 0) {
    if (startsInside) report(from, to);
  } else if (changes === 1) {
    const root = from + (to - from) * findRoot(coefficients);
    report(startsInside ? from : root, startsInside ? root : to);
  } else if (to - from <= NARROWEST) {
    if (startsInside || endsInside) report(from, to);
  } else {
    const [left, right] = halve(coefficients);
    findInside(left, from, (from + to) / 2, report);
    findInside(right, (from + to) / 2, to, report);
  }
}

/** The one root in 0..1, by bisection. It errs toward the inside. */
function findRoot(coefficients: readonly number[]): number {
  let inside = coefficients[0] <= 0 ? 0 : 1;
  let outside = 1 - inside;
  for (let round = 0; round < 53; round++) {
    const t = (inside + outside) / 2;
    let value = 0;
    for (let at = 0, power = 1; at <= 6; at++, power *= t) {
      value = value * (1 - t) + SEXTIC_BINOMIALS[at] * coefficients[at] * power;
    }
    if (value <= 0) inside = t;
    else outside = t;
  }
  return inside;
}

/** De Casteljau's algorithm. */
function halve(coefficients: readonly number[]): [number[], number[]] {
  const left: number[] = [];
  const right = [...coefficients];
  for (let last = 6; last >= 0; last--) {
    left.push(right[0]);
    for (let at = 0; at < last; at++) right[at] = (right[at] + right[at + 1]) / 2;
  }
  return [left, right];
}
