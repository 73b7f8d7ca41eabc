import type { Vec3 } from "../core/vector.ts";
import {
  END_VELOCITY,
  MIDDLE_VELOCITY,
  type MeasuredSegment,
  START,
  START_VELOCITY,
} from "../spline/measured-segment.ts";

/** Ranges are halved down to this width, which is at most `MAX_DEPTH` times. */
const NARROWEST = 1e-12;
const MAX_DEPTH = 40;
/** A stack of quintics: six Bernstein coefficients each, then the start and width of its range. */
const ROW = 8;
const FROM = 6;
const WIDTH = 7;
const rows = /* @__PURE__ */ new Float64Array(ROW * (MAX_DEPTH + 1));

/** What the last call of `findLocalMinima` found, as rising values of `t`. */
export const minima: Float64Array = /* @__PURE__ */ new Float64Array(8);

/**
 * Finds every `t` inside a segment at which the separation from `target` stops falling, and gives
 * their number. They are roots of the quintic (position − target) · velocity, which has no more
 * roots in a range than its Bernstein coefficients have changes of sign, so none is missed.
 */
export function findLocalMinima({ controls }: MeasuredSegment, target: Vec3): number {
  for (let at = 0; at < WIDTH; at++) rows[at] = 0;
  rows[WIDTH] = 1;
  for (let axis = 0; axis < 3; axis++) {
    const v0 = controls[START_VELOCITY + axis];
    const v1 = controls[MIDDLE_VELOCITY + axis];
    const v2 = controls[END_VELOCITY + axis];
    const p0 = controls[START + axis] - (axis === 0 ? target.x : axis === 1 ? target.y : target.z);
    const p1 = p0 + v0 / 3;
    const p2 = p1 + v1 / 3;
    const p3 = p2 + v2 / 3;
    rows[0] += p0 * v0;
    rows[1] += 0.6 * p1 * v0 + 0.4 * p0 * v1;
    rows[2] += 0.3 * p2 * v0 + 0.6 * p1 * v1 + 0.1 * p0 * v2;
    rows[3] += 0.1 * p3 * v0 + 0.6 * p2 * v1 + 0.3 * p1 * v2;
    rows[4] += 0.4 * p3 * v1 + 0.6 * p2 * v2;
    rows[5] += p3 * v2;
  }

  let count = 0;
  // The sign just before the range in hand, which shows a root that falls exactly between two.
  let signBefore = 0;
  for (let row = 0; row >= 0 && count < minima.length;) {
    let first = 0;
    let last = 0;
    let changes = 0;
    for (let at = row; at < row + FROM; at++) {
      const sign = rows[at] > 0 ? 1 : rows[at] < 0 ? -1 : last;
      if (last === 0) first = sign;
      else if (sign !== last) changes++;
      last = sign;
    }
    if (changes > 1 && rows[row + WIDTH] > NARROWEST) {
      halve(row);
      row += ROW;
      continue;
    }
    if (signBefore < 0 && first > 0) minima[count++] = rows[row + FROM];
    if (first < 0 && last > 0) solve(row, count++);
    signBefore = last;
    row -= ROW;
  }
  return count;
}

/** Leaves the later half of a quintic in its row, and puts the earlier half in the next. */
function halve(row: number): void {
  const next = row + ROW;
  for (let level = 0; level <= 5; level++) {
    rows[next + level] = rows[row];
    for (let at = row; at < row + 5 - level; at++) rows[at] = (rows[at] + rows[at + 1]) / 2;
  }
  rows[next + WIDTH] = rows[row + WIDTH] /= 2;
  rows[next + FROM] = rows[row + FROM];
  rows[row + FROM] += rows[row + WIDTH];
}

/** Records the one root of a quintic that rises through zero, by Newton's method in a bracket. */
function solve(row: number, slot: number): void {
  let low = 0;
  let high = 1;
  let t = rows[row] / (rows[row] - rows[row + 5]);
  for (let round = 0; round < 64; round++) {
    if (!(t > low && t < high)) t = (low + high) / 2;
    const rest = 1 - t;
    const w0 = rest * rest * rest * rest;
    const w1 = 4 * rest * rest * rest * t;
    const w2 = 6 * rest * rest * t * t;
    const w3 = 4 * rest * t * t * t;
    const w4 = t * t * t * t;
    const early =
      rows[row] * w0 +
      rows[row + 1] * w1 +
      rows[row + 2] * w2 +
      rows[row + 3] * w3 +
      rows[row + 4] * w4;
    const late =
      rows[row + 1] * w0 +
      rows[row + 2] * w1 +
      rows[row + 3] * w2 +
      rows[row + 4] * w3 +
      rows[row + 5] * w4;
    const value = early * rest + late * t;
    if (value === 0) break;
    if (value > 0) high = t;
    else low = t;
    const step = value / (5 * (late - early));
    t -= step;
    if (Math.abs(step) < 1e-8 * t * rest) break;
  }
  minima[slot] = rows[row + FROM] + rows[row + WIDTH] * (t > low ? Math.min(t, high) : low);
}
