/*
 * One array holds every spline's pieces as rows, with distances from the start of the spline.
 * A barrier is a row that holds no distance. One stands at each end, marker and link, so a follower
 * that steps from row to row meets no event. A remembered row needs no invalidating: it is believed
 * only while it holds the follower's distance, and a retired one holds none.
 */
import { type Frame, newFrame } from "../../src/curves/frames.ts";
import {
  AXES,
  FROM,
  HEADING,
  PIECE_CELLS,
  TO,
  TURN_TOLERANCE,
  X,
  Z,
} from "../../src/pieces/fit-piece.ts";
import { QUARTIC, SAMPLES, fitSamples, shiftQuartic } from "../../src/pieces/quartic.ts";
import type { Vec3 } from "../../src/vector.ts";
import type { Track } from "../tracks/track.ts";
import type { Riders } from "./riders.ts";

/** A planar row stops short of z. A spatial one goes on past it, with three quartics for the normal. */
const NORMAL = PIECE_CELLS;
const SPATIAL_CELLS = NORMAL + 3 * QUARTIC;
/** Where along a row its normal is sampled. The ends are left out, as they may be corners. */
const NORMAL_SHARES = [1e-6, 0.15, 0.06, 0.32, 0.5, 0.68, 0.94, 0.85, 1 - 1e-6];
const AXIS_NAMES = ["x", "y", "z"] as const;
/** An edit shifts a follower's row by this many at most, as a rule. */
const NEARBY = 4;

const frame = /* @__PURE__ */ newFrame();
const places = /* @__PURE__ */ new Float64Array(SAMPLES);
const normals = /* @__PURE__ */ AXIS_NAMES.map(() => new Float64Array(SAMPLES));

export class RowTable {
  /** Row 0 is a barrier for good, and row 1 is the scratch row of `patch`. */
  cells: Float64Array = new Float64Array(0);
  stride: number = Z;
  readonly up: Vec3;

  readonly #riders: Riders;
  readonly #tenants = new Set<Track>();
  #used = 0;

  constructor(riders: Riders, up: Vec3, spatial: boolean) {
    this.#riders = riders;
    this.up = up;
    this.spatial = spatial;
  }

  get spatial(): boolean {
    return this.stride > Z;
  }

  set spatial(spatial: boolean) {
    if (spatial === this.spatial && this.#used > 0) return;
    this.stride = spatial ? SPATIAL_CELLS : Z;
    this.#startOver(2 * this.stride);
  }

  /** Turns a track's rows into barriers. They are laid out again when they are next needed. */
  retire(track: Track): void {
    for (let row = track.firstRow; row < track.endRow; row += this.stride) {
      this.cells[row + TO] = -Infinity;
    }
    track.endRow = 0;
  }

  evict(track: Track): void {
    this.retire(track);
    this.#tenants.delete(track);
  }

  /** The row for the distance in `pose[0]`. `hint` is a row that it may be near. */
  find(track: Track, pose: Float64Array, hint: number): number {
    if (track.endRow === 0) this.#layOut(track);
    const { cells, stride } = this;
    const distance = pose[0];
    if (distance >= track.length) return track.endRow;
    let low = track.firstRow + stride;
    let high = track.endRow - stride;
    const reach = NEARBY * stride;
    if (distance < cells[low + TO]) return low;
    if (hint - reach > low && hint + reach < high) {
      if (cells[hint - reach] <= distance) low = hint - reach;
      if (cells[hint + reach] > distance) high = hint + reach;
    }
    for (let rows = ((high - low) / stride + 1) | 0; rows > 1; rows -= rows >> 1) {
      const middle = low + (rows >> 1) * stride;
      if (cells[middle] <= distance) low = middle;
    }
    return low;
  }

  /** A row for the distance in `pose[0]` alone, with exact values wherever `row` has no fit. */
  patch(track: Track, row: number, pose: Float64Array): number {
    const { cells, stride } = this;
    if (this.spatial && Number.isNaN(cells[row + NORMAL + 1])) this.#fitNormal(track, row);
    cells.copyWithin(stride + X, row + X, row + stride);
    this.#shift(stride, pose[0] - cells[row], stride);
    cells[stride + FROM] = pose[0];
    this.#complete(track, stride);
    return stride;
  }

  #layOut(track: Track): void {
    const { cells: pieces, offsets, geometry, count } = track.pieces;
    const { starts } = geometry;
    const { stops } = track.course.forward;
    this.#reserve(track, count + 2 * stops.length);
    const { cells, stride } = this;
    const copied = Math.min(stride, PIECE_CELLS);
    let row = track.firstRow;
    let from = 0;
    let stop = 0;
    for (let segment = 0; segment < geometry.segmentCount; segment++) {
      for (let piece = offsets[segment]; piece < offsets[segment + 1]; piece += PIECE_CELLS) {
        const origin = starts[segment] + pieces[piece + FROM];
        const end = starts[segment] + pieces[piece + TO];
        for (; from < end; row += stride) {
          if (stops[stop].at <= from) {
            cells[row + FROM] = from;
            cells[row + TO] = -Infinity;
            row += stride;
            stop++;
          }
          for (let cell = X; cell < copied; cell++) cells[row + cell] = pieces[piece + cell];
          for (let cell = copied; cell < stride; cell++) cells[row + cell] = NaN;
          if (from !== origin) this.#shift(row, from - origin, copied);
          cells[row + FROM] = from;
          from = Math.min(end, stops[stop].at);
          cells[row + TO] = Number.isNaN(pieces[piece + X]) ? -Infinity : from;
        }
      }
    }
    // The last barrier doubles as the row of the end point, which it gives exactly.
    cells.fill(NaN, row, row + stride);
    cells[row + FROM] = track.length;
    cells[row + TO] = -Infinity;
    this.#complete(track, row);
    track.endRow = row;
  }

  #reserve(track: Track, rows: number): void {
    if (rows * this.stride <= track.room) return;
    // Some slack lets an edit stay where it is.
    const room = Math.ceil(rows * 1.05) * this.stride;
    this.#tenants.delete(track);
    if (this.#used + room > this.cells.length) {
      let live = room + 2 * this.stride;
      for (const tenant of this.#tenants) live += tenant.room;
      this.#startOver(live * 2);
    }
    this.#tenants.add(track);
    track.firstRow = this.#used;
    track.room = room;
    this.#used += room;
  }

  /** Keeps the array if it is about the right size, as a new one means compiling the loop again. */
  #startOver(size: number): void {
    const { length } = this.cells;
    if (size > length * 1.25 || size < length / 4 || size === 2 * this.stride) {
      this.cells = new Float64Array(size);
    }
    this.cells[TO] = this.cells[this.stride + TO] = -Infinity;
    this.#used = 2 * this.stride;
    for (const track of this.#tenants) track.firstRow = track.endRow = track.room = 0;
    this.#tenants.clear();
    this.#riders.row.fill(0);
  }

  #shift(row: number, by: number, cellCount: number): void {
    for (let cell = X; cell < cellCount; cell += QUARTIC) shiftQuartic(this.cells, row + cell, by);
  }

  /** Replaces each NaN quartic of a row with the exact value at the row's start. */
  #complete(track: Track, row: number): void {
    const { cells, spatial } = this;
    const unfitted = Number.isNaN(cells[row + X]);
    const lacksNormal = spatial && Number.isNaN(cells[row + NORMAL]);
    const lacksHeading = Number.isNaN(cells[row + HEADING]);
    if (!lacksNormal && !lacksHeading) return;
    const { position, tangent, normal } = this.#frameAt(track, cells[row + FROM]);
    const write = (at: number, value: number, slope = 0): void => {
      cells.fill(0, row + at, row + at + QUARTIC);
      cells[row + at] = value;
      cells[row + at + 1] = slope;
    };
    if (lacksHeading) write(HEADING, Math.atan2(tangent.y, tangent.x));
    for (let axis = 0; axis < (spatial ? 3 : 2); axis++) {
      const name = AXIS_NAMES[axis];
      if (unfitted) write(AXES[axis], position[name], tangent[name]);
      if (lacksNormal) write(NORMAL + axis * QUARTIC, normal[name]);
    }
  }

  /** Done on first use, because an edit anywhere changes every carried frame. */
  #fitNormal(track: Track, row: number): void {
    const { cells } = this;
    const width = cells[row + TO] - cells[row + FROM];
    let fits = width > 0;
    for (let sample = 0; fits && sample < SAMPLES; sample++) {
      places[sample] = width * NORMAL_SHARES[sample];
      const { normal } = this.#frameAt(track, cells[row + FROM] + places[sample]);
      for (let axis = 0; axis < 3; axis++) normals[axis][sample] = normal[AXIS_NAMES[axis]];
    }
    for (let axis = 0; axis < 3; axis++) {
      fits &&= fitSamples(
        places,
        normals[axis],
        TURN_TOLERANCE,
        cells,
        row + NORMAL + axis * QUARTIC,
      );
    }
    if (fits) return;
    // It still comes out as NaN, but is not tried again.
    cells[row + NORMAL] = NaN;
    cells[row + NORMAL + 1] = 0;
  }

  #frameAt({ spline, carried }: Track, distance: number): Frame {
    const parameter = spline.parameterAtDistance(distance);
    return carried
      ? spline.carriedFrameAt(parameter, this.up, frame)
      : spline.frameAt(parameter, this.up, frame);
  }
}
