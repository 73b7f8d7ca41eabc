/*
 * A piece is a stretch of one segment on which position and heading are quartics in distance, so
 * that a follower needs no search, no root-finding and no atan2. Where a piece ends depends on
 * + − × ÷ and sqrt alone, for lockstep: a heading that does not fit is marked NaN, not cut finer.
 */
import type { MeasuredSegment } from "../spline/measured-segment.ts";
import { nearestTurn } from "../spline/spline-geometry.ts";
import { magnitude, scratchVector, store } from "../core/vector-algebra.ts";
import { QUARTIC, SAMPLES, fitSamples, quarticAt, slopeAt } from "./quartic.ts";

// A piece's cells: the distances at its ends, then quartics in the distance past FROM.
export const FROM = 0;
export const TO = 1;
/** Left for the row table, which copies pieces. */
export const ORIGIN = 2;
export const X = 3;
export const Y = 8;
export const HEADING = 13;
export const Z = 18;
export const PIECE_CELLS = 23;
export const AXES: readonly number[] = [X, Y, Z];

// The promised errors, less a margin for what lies between the samples.
const POSITION_TOLERANCE = 0.8e-4;
const TANGENT_TOLERANCE = 0.8e-3;
const TURN_TOLERANCE = 0.6e-3;
/** A near stop between two samples shows as a ratio of 2 or more between neighbouring speeds. */
const MAX_SPEED_RATIO = 1.8;

const vector = /* @__PURE__ */ scratchVector();
const places = /* @__PURE__ */ new Float64Array(SAMPLES);
const headings = /* @__PURE__ */ new Float64Array(SAMPLES);
const tangents = /* @__PURE__ */ new Float64Array(SAMPLES * 3);
const moves = /* @__PURE__ */ new Float64Array(SAMPLES * 3);
/** Position, velocity, acceleration and jerk at the start of the piece. */
const taylor = /* @__PURE__ */ new Float64Array(12);

/** The one piece of a straight segment. */
export function fitLine(segment: MeasuredSegment, piece: Float64Array): void {
  piece.fill(0);
  piece[TO] = segment.length;
  store(segment.positionAt(0, vector), taylor, 0);
  segment.directionAt(0, 1, vector);
  store(vector, tangents, 0);
  for (let axis = 0; axis < 3; axis++) {
    piece[AXES[axis]] = taylor[axis];
    piece[AXES[axis] + 1] = tangents[axis];
  }
  piece[HEADING] = Math.atan2(vector.y, vector.x);
}

/**
 * Fits the stretch between two values of `t`, and returns its worst error as a share of the
 * tolerance. The piece is of use only if that is 1 or less.
 */
export function fitCurve(
  segment: MeasuredSegment,
  from: number,
  to: number,
  piece: Float64Array,
): number {
  piece[FROM] = segment.distanceAt(from);
  piece[TO] = segment.distanceAt(to);
  if (!sample(segment, from, to, piece)) return Infinity;
  for (let axis = 0; axis < 3; axis++) fitAxis(axis, piece);
  const error = worstError(segment, piece);
  if (!(error <= 1)) return error > 1 ? error : Infinity;
  for (let axis = 0; axis < 3; axis++) piece[AXES[axis]] = taylor[axis];
  fitHeading(piece);
  return error;
}

/** Moves come from derivatives, since far from the origin two positions differ mostly by rounding. */
function sample(segment: MeasuredSegment, from: number, to: number, piece: Float64Array): boolean {
  store(segment.positionAt(from, vector), taylor, 0);
  store(segment.velocityAt(from, vector), taylor, 3);
  store(segment.accelerationAt(from, vector), taylor, 6);
  store(segment.jerk(vector), taylor, 9);
  let lastSpeed = 0;
  for (let index = 0; index < SAMPLES; index++) {
    const h = ((to - from) * index) / (SAMPLES - 1);
    const speed = magnitude(segment.velocityAt(from + h, vector));
    const steady = speed < lastSpeed * MAX_SPEED_RATIO && lastSpeed < speed * MAX_SPEED_RATIO;
    if (index > 0 && !steady) return false;
    lastSpeed = speed;
    places[index] = segment.distanceAt(from + h) - piece[FROM];
    store(vector, tangents, index * 3);
    for (let axis = 0; axis < 3; axis++) {
      tangents[index * 3 + axis] /= speed;
      moves[index * 3 + axis] =
        h * (taylor[3 + axis] + h * (taylor[6 + axis] / 2 + (h * taylor[9 + axis]) / 6));
    }
  }
  return true;
}

/** Hermite's cubic, so that pieces join smoothly, plus the bump that takes it through the middle. */
function fitAxis(axis: number, piece: Float64Array): void {
  const at = AXES[axis];
  const width = places[8];
  const middle = places[4];
  const start = tangents[axis];
  const end = tangents[24 + axis];
  const mean = moves[24 + axis] / width;
  const square = (3 * mean - 2 * start - end) / width;
  const cube = (start + end - 2 * mean) / (width * width);
  const arch = middle * (middle - width);
  const bump =
    (moves[12 + axis] - ((cube * middle + square) * middle + start) * middle) / (arch * arch);
  piece[at] = 0;
  piece[at + 1] = start;
  piece[at + 2] = square + bump * width * width;
  piece[at + 3] = cube - 2 * bump * width;
  piece[at + 4] = bump;
}

/** The slope is held to the unit tangent, which bounds the errors of speed and of frames at once. */
function worstError(segment: MeasuredSegment, piece: Float64Array): number {
  let position = 0;
  let tangent = 0;
  for (let index = 1; index < SAMPLES - 1; index++) {
    const u = places[index];
    let positionSquared = 0;
    let tangentSquared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const at = AXES[axis];
      const drift = (quarticAt(piece, at, u) - moves[index * 3 + axis]) / segment.length;
      const veer = slopeAt(piece, at, u) - tangents[index * 3 + axis];
      positionSquared += drift * drift;
      tangentSquared += veer * veer;
    }
    position = Math.max(position, positionSquared);
    tangent = Math.max(tangent, tangentSquared);
  }
  return Math.max(Math.sqrt(position) / POSITION_TOLERANCE, Math.sqrt(tangent) / TANGENT_TOLERANCE);
}

function fitHeading(piece: Float64Array): void {
  let leastReach = 1;
  for (let index = 0; index < SAMPLES; index++) {
    const x = tangents[index * 3];
    const y = tangents[index * 3 + 1];
    const heading = Math.atan2(y + 0, x + 0);
    headings[index] = index === 0 ? heading : nearestTurn(heading, headings[index - 1]);
    leastReach = Math.min(leastReach, x * x + y * y);
  }
  // Nearly along Z, the heading can swing right round and back between two samples.
  if (leastReach < 0.01) piece.fill(NaN, HEADING, HEADING + QUARTIC);
  else fitSamples(places, headings, TURN_TOLERANCE, piece, HEADING);
}
