/*
 * One array holds every spline's pieces as rows, with distances from the start of the spline.
 * A barrier is a row that holds no distance. One stands at each end, marker and link, so a follower
 * that steps from row to row meets no event. A remembered row needs no invalidating: it is believed
 * only while it holds the follower's distance, and a retired one holds none.
 */
import { FROM, PIECE_CELLS, TO, X } from "../../src/pieces/fit-piece.ts";
import { QUARTIC, shiftQuartic } from "../../src/pieces/quartic.ts";
import type { Vec3 } from "../../src/core/vector.ts";
import { grownColumn } from "../../components/columns.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import { completeRow, fitRotation } from "./exact-cells.ts";
import type { FollowerIndex } from "../follow/follower-index.ts";
import { PLANAR_CELLS, SPATIAL_CELLS } from "./row-columns.ts";

/** An edit shifts a follower's row by this many at most, as a rule. */
const NEARBY = 4;

export class RowTable {
  /** Row 0 is a barrier for good, and row 1 is the scratch row of `patch`. */
  cells: Float64Array = new Float64Array(0);
  stride: number = PLANAR_CELLS;
  /** By spline, the row of its end if no link leaves there, and otherwise 0. */
  deadEnds: Int32Array = new Int32Array(64);
  readonly up: Vec3;

  readonly #riders: FollowerIndex;
  readonly #allocations = new Set<SplineCache>();
  /** By their size, the places that removed tracks have left. No rider remembers a row in one. */
  readonly #freeList = new Map<number, number[]>();
  #used = 0;

  constructor(riders: FollowerIndex, up: Vec3, spatial: boolean) {
    this.#riders = riders;
    this.up = up;
    this.spatial = spatial;
  }

  get spatial(): boolean {
    return this.stride === SPATIAL_CELLS;
  }

  set spatial(spatial: boolean) {
    if (spatial === this.spatial && this.#used > 0) return;
    this.stride = spatial ? SPATIAL_CELLS : PLANAR_CELLS;
    this.#startOver(2 * this.stride);
  }

  /** Turns a track's rows into barriers. They are laid out again when they are next needed. */
  retire(track: SplineCache): void {
    for (let row = track.firstRow; row < track.endRow; row += this.stride) {
      this.cells[row + TO] = -Infinity;
    }
    track.endRow = this.deadEnds[track.entity] = 0;
  }

  evict(track: SplineCache): void {
    this.retire(track);
    if (!this.#allocations.delete(track)) return;
    if (!this.#freeList.has(track.room)) this.#freeList.set(track.room, []);
    this.#freeList.get(track.room)!.push(track.firstRow);
  }

  /** The row for the distance in `pose[0]`. `hint` is a row that it may be near. */
  find(track: SplineCache, pose: Float64Array, hint: number): number {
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
  patch(track: SplineCache, row: number, pose: Float64Array): number {
    const { cells, stride } = this;
    if (this.spatial) fitRotation(this, track, row);
    cells.copyWithin(stride + X, row + X, row + stride);
    this.#shift(stride, pose[0] - cells[row], stride);
    cells[stride + FROM] = pose[0];
    completeRow(this, track, stride);
    return stride;
  }

  #layOut(track: SplineCache): void {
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
    completeRow(this, track, row);
    track.endRow = row;
    const { entity } = track;
    if (entity >= this.deadEnds.length) this.deadEnds = grownColumn(this.deadEnds, 2 * entity);
    this.deadEnds[entity] = stops[stops.length - 1].links.length === 0 ? row : 0;
  }

  #reserve(track: SplineCache, rows: number): void {
    if (rows * this.stride <= track.room) return;
    // Few sizes, each with some slack, let an edit stay where it is and a vacancy find a tenant.
    let size = 8;
    while (size < rows) size += size >> 2;
    const room = size * this.stride;
    this.#allocations.delete(track);
    track.firstRow = this.#freeList.get(room)?.pop() ?? this.#extend(room);
    track.room = room;
    this.#allocations.add(track);
  }

  #extend(room: number): number {
    if (this.#used + room > this.cells.length) {
      let live = room + 2 * this.stride;
      for (const tenant of this.#allocations) live += tenant.room;
      this.#startOver(live * 2);
    }
    this.#used += room;
    return this.#used - room;
  }

  /** Keeps the array if it is about the right size, as a new one means compiling the loop again. */
  #startOver(size: number): void {
    const { length } = this.cells;
    if (size > length * 1.25 || size < length / 4 || size === 2 * this.stride) {
      this.cells = new Float64Array(size);
    }
    this.cells[TO] = this.cells[this.stride + TO] = -Infinity;
    this.#used = 2 * this.stride;
    for (const track of this.#allocations) track.firstRow = track.endRow = track.room = 0;
    this.#allocations.clear();
    this.#freeList.clear();
    this.#riders.row.fill(0);
    this.deadEnds.fill(0);
  }

  #shift(row: number, by: number, cellCount: number): void {
    for (let cell = X; cell < cellCount; cell += QUARTIC) shiftQuartic(this.cells, row + cell, by);
  }
}
