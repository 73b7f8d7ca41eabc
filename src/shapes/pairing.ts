/* Which part of one spline turns into which part of another. */
import { MeasuredPath, SAME_SHARE } from "./measured-path.ts";
import type { Spline } from "../spline/spline.ts";

/** A parameter on each of the two splines. */
type Pair = readonly [number, number];

/** The stretch between two pairs. On each spline, it lies within one segment. */
export type PairedPiece = readonly [from: Pair, to: Pair];

/**
 * Cuts both splines at the points of each, from the start of `a` to its end. If `b` is closed, the
 * share `offset` of its length goes with that start, or as nearly as their corners allow.
 */
export function pairPieces(a: Spline, b: Spline, offset: number): PairedPiece[] {
  const paths = [new MeasuredPath(a), new MeasuredPath(b)] as const;
  const anchors = b.isClosed ? loopAnchors(...paths, offset) : openAnchors(...paths);
  const pairs = [anchors[0]];
  for (const anchor of anchors.slice(1)) pairByLength(paths, pairs, anchor);
  const pieces = pairs.slice(1).map((to, index): PairedPiece => [pairs[index], to]);
  // Anchors begin at a corner, which may lie past the start.
  const start = a.isClosed ? pieces.findIndex(([[from]]) => from >= a.segmentCount) : -1;
  return start < 0 ? pieces : [...pieces.slice(start), ...pieces.slice(0, start)];
}

/** The ends, and between them corner to corner, or else point to point, where the counts agree. */
function openAnchors(a: MeasuredPath, b: MeasuredPath): Pair[] {
  const [ours, theirs] = [a.corners(), b.corners()];
  const end: Pair = [a.segmentCount, b.segmentCount];
  if (ours.length > 0 && ours.length === theirs.length) {
    return [[0, 0], ...ours.map((corner, index): Pair => [corner, theirs[index]]), end];
  }
  if (a.segmentCount !== b.segmentCount) return [[0, 0], end];
  return Array.from({ length: a.segmentCount + 1 }, (_, index) => [index, index]);
}

/** One lap, from corner to corner if the corners match. */
function loopAnchors(a: MeasuredPath, b: MeasuredPath, offset: number): Pair[] {
  const parameter = b.parameterAt(offset);
  const point = Math.round(parameter);
  const start = Math.abs(b.shareAt(point) - offset) < SAME_SHARE ? point : parameter;
  const anchors = (a.spline.isClosed && matchCorners(a, b, offset)) || [[0, start] as const];
  return [...anchors, [anchors[0][0] + a.segmentCount, anchors[0][1] + b.segmentCount]];
}

/** Corners match if they are as many, and none has to slide farther than their mean spacing. */
function matchCorners(a: MeasuredPath, b: MeasuredPath, offset: number): Pair[] | undefined {
  const [ours, theirs] = [a.corners(), b.corners()];
  const count = ours.length;
  if (count === 0 || count !== theirs.length) return undefined;
  const shifted = (shift: number): Pair[] =>
    ours.map((corner, index) => {
      const laps = Math.floor((index + shift) / count);
      return [corner, theirs[index + shift - laps * count] + laps * b.segmentCount];
    });
  const slideOf = (pair: Pair): number => b.shareAt(pair[1]) - a.shareAt(pair[0]) - offset;
  // Shifting by one corner adds exactly a lap to the sum of the slides.
  const pairs = shifted(-Math.round(shifted(0).reduce((sum, pair) => sum + slideOf(pair), 0)));
  return pairs.every((pair) => Math.abs(slideOf(pair)) <= 1 / count) ? pairs : undefined;
}

/** Carries `pairs` on to `end`, giving each point on the way a partner that is as far along. */
function pairByLength(paths: readonly MeasuredPath[], pairs: Pair[], end: Pair): void {
  let last = pairs.at(-1)!;
  const firsts = paths.map((path, side) => path.shareAt(last[side]));
  const spans = paths.map((path, side) => path.shareAt(end[side]) - firsts[side]);
  while (last[0] < end[0] || last[1] < end[1]) {
    const next = last.map((parameter, side) => Math.min(Math.floor(parameter) + 1, end[side]));
    const progress = paths.map((path, side) => {
      if (last[side] === end[side]) return Infinity;
      return spans[side] > 0 ? (path.shareAt(next[side]) - firsts[side]) / spans[side] : 1;
    });
    const least = Math.min(...progress);
    const [ours, theirs] = paths.map((path, side) => {
      if (progress[side] - least < SAME_SHARE) return next[side];
      const parameter = path.parameterAt(firsts[side] + least * spans[side]);
      return Math.min(Math.max(parameter, last[side]), next[side]);
    });
    pairs.push((last = [ours, theirs]));
  }
}
