/*
 * One array holds every spline's pieces as rows, with distances from the start of the spline.
 * A barrier is a row that holds no distance. One stands at each event point, so a follower that
 * steps from row to row meets no event. A follower's cached row is trusted only while it holds the
 * follower's distance, so turning a spline's rows into barriers is enough to invalidate them.
 */
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { Signal } from "../../src/core/signal.ts";
import { grown } from "../../src/core/typed-arrays.ts";
import type { Vec3 } from "../../src/core/vector.ts";
import { FROM, PIECE_CELLS, TO, X } from "../../src/pieces/fit-piece.ts";
import { QUARTIC, shiftQuartic } from "../../src/pieces/quartic.ts";
import { type EventPointIndex, eventPointIndexOf } from "../splines/event-points.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import { splineIndexOf } from "../splines/spline-index.ts";
import { completeRow, fitRotation } from "./exact-cells.ts";
import { needsDepth } from "./positions.ts";
import { PLANAR_CELLS, SPATIAL_CELLS } from "./row-columns.ts";

/** An edit seldom shifts a follower by more than this many rows. */
const NEARBY = 4;

/** One spline's share of the table. A row is named by the index of its first cell. */
interface Allocation {
  readonly firstRow: number;
  readonly size: number;
  /** The row of the spline's end, or 0 while its rows are not laid out. */
  endRow: number;
}

export class RowTable {
  /** The first row is always a barrier. The second, at `stride`, is the scratch row of `patch`. */
  cells: Float64Array = new Float64Array(0);
  stride = 0;
  /** By spline, the row of its end if no link leaves there, and otherwise 0. */
  deadEndRows: Int32Array = new Int32Array(64);
  readonly up: Vec3;
  /** Every row was dropped, so no cached row may be used again. */
  readonly cleared: Signal = new Signal();

  readonly #eventPoints: EventPointIndex;
  readonly #alwaysSpatial: boolean;
  readonly #spatialSplines = new Set<SplineCache>();
  #allocations: (Allocation | undefined)[] = [];
  /** By size, the first rows of the allocations of removed splines. No follower caches a row in one. */
  readonly #freeList = new Map<number, number[]>();
  #used = 0;

  constructor(setup: WorldSetup) {
    const splines = splineIndexOf(setup);
    this.up = setup.outputs.up;
    this.#alwaysSpatial = needsDepth(setup.outputs);
    this.#eventPoints = eventPointIndexOf(setup);
    this.#eventPoints.invalidated.listen((spline) => this.#invalidate(spline));
    splines.reshaped.listen((spline) => {
      if (spline.flat) this.#spatialSplines.delete(spline);
      else this.#spatialSplines.add(spline);
      this.#chooseStride();
    });
    splines.removed.listen((spline) => {
      this.#free(spline.entity);
      this.#spatialSplines.delete(spline);
      this.#chooseStride();
    });
    this.#chooseStride();
  }

  /** Whether rows hold a z and a rotation. */
  get spatial(): boolean {
    return this.stride === SPATIAL_CELLS;
  }

  /** The row for the distance in `pose[0]`. `hint` is a row that it may be near. */
  find(spline: SplineCache, pose: Float64Array, hint: number): number {
    const allocation = this.#allocations[spline.entity];
    const { firstRow, endRow } = allocation?.endRow ? allocation : this.#layOut(spline);
    const { cells, stride } = this;
    const distance = pose[0];
    if (distance >= spline.length) return endRow;
    let low = firstRow + stride;
    let high = endRow - stride;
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
  patch(spline: SplineCache, row: number, pose: Float64Array): number {
    const { cells, stride } = this;
    if (this.spatial) fitRotation(this, spline, row);
    cells.copyWithin(stride + X, row + X, row + stride);
    this.#shift(stride, pose[0] - cells[row], stride);
    cells[stride + FROM] = pose[0];
    completeRow(this, spline, stride);
    return stride;
  }

  #layOut(spline: SplineCache): Allocation {
    const { cells: pieces, offsets, geometry, count } = spline.pieces;
    const { starts } = geometry;
    const { points } = this.#eventPoints.of(spline).forward;
    const allocation = this.#allocate(spline.entity, count + 2 * points.length);
    const { cells, stride } = this;
    const copied = Math.min(stride, PIECE_CELLS);
    let row = allocation.firstRow;
    let from = 0;
    let next = 0;
    for (let segment = 0; segment < geometry.segmentCount; segment++) {
      for (let piece = offsets[segment]; piece < offsets[segment + 1]; piece += PIECE_CELLS) {
        const origin = starts[segment] + pieces[piece + FROM];
        const end = starts[segment] + pieces[piece + TO];
        for (; from < end; row += stride) {
          if (points[next].at <= from) {
            cells[row + FROM] = from;
            cells[row + TO] = -Infinity;
            row += stride;
            next++;
          }
          for (let cell = X; cell < copied; cell++) cells[row + cell] = pieces[piece + cell];
          for (let cell = copied; cell < stride; cell++) cells[row + cell] = NaN;
          if (from !== origin) this.#shift(row, from - origin, copied);
          cells[row + FROM] = from;
          from = Math.min(end, points[next].at);
          cells[row + TO] = Number.isNaN(pieces[piece + X]) ? -Infinity : from;
        }
      }
    }
    // The last barrier doubles as the row of the end point, which it gives exactly.
    cells.fill(NaN, row, row + stride);
    cells[row + FROM] = spline.length;
    cells[row + TO] = -Infinity;
    completeRow(this, spline, row);
    allocation.endRow = row;
    const { entity } = spline;
    if (entity >= this.deadEndRows.length) this.deadEndRows = grown(this.deadEndRows, 2 * entity);
    this.deadEndRows[entity] = points[points.length - 1].links.length === 0 ? row : 0;
    return allocation;
  }

  /** Rows are planar while they can be, since those are under half the size. */
  #chooseStride(): void {
    const spatial = this.#alwaysSpatial || this.#spatialSplines.size > 0;
    const stride = spatial ? SPATIAL_CELLS : PLANAR_CELLS;
    if (stride === this.stride) return;
    this.stride = stride;
    this.#clear(2 * stride);
  }

  /** Turns a spline's rows into barriers. They are laid out again when they are next needed. */
  #invalidate(spline: number): void {
    const allocation = this.#allocations[spline];
    if (!allocation) return;
    for (let row = allocation.firstRow; row < allocation.endRow; row += this.stride) {
      this.cells[row + TO] = -Infinity;
    }
    allocation.endRow = this.deadEndRows[spline] = 0;
  }

  #free(spline: number): void {
    const allocation = this.#allocations[spline];
    if (!allocation) return;
    this.#allocations[spline] = undefined;
    if (!this.#freeList.has(allocation.size)) this.#freeList.set(allocation.size, []);
    this.#freeList.get(allocation.size)!.push(allocation.firstRow);
  }

  #allocate(spline: number, rows: number): Allocation {
    const old = this.#allocations[spline];
    if (old && rows * this.stride <= old.size) return old;
    // Few sizes, each with some slack, let an edit stay in place and a freed allocation be reused.
    let roundedRows = 8;
    while (roundedRows < rows) roundedRows += roundedRows >> 2;
    const size = roundedRows * this.stride;
    // The old rows are not freed, because followers may still have them cached.
    this.#allocations[spline] = undefined;
    const firstRow = this.#freeList.get(size)?.pop() ?? this.#extend(size);
    return (this.#allocations[spline] = { firstRow, size, endRow: 0 });
  }

  #extend(size: number): number {
    if (this.#used + size > this.cells.length) {
      const live = this.#allocations.reduce((sum, each) => sum + (each?.size ?? 0), 0);
      this.#clear(2 * (live + size + 2 * this.stride));
    }
    this.#used += size;
    return this.#used - size;
  }

  /** Keeps the array if it is about the right size, as a new one means compiling the kernel again. */
  #clear(size: number): void {
    const { length } = this.cells;
    if (size > length * 1.25 || size < length / 4 || size === 2 * this.stride) {
      this.cells = new Float64Array(size);
    }
    this.cells[TO] = this.cells[this.stride + TO] = -Infinity;
    this.#used = 2 * this.stride;
    this.#allocations = [];
    this.#freeList.clear();
    this.deadEndRows.fill(0);
    this.cleared.emit();
  }

  #shift(row: number, by: number, cellCount: number): void {
    for (let cell = X; cell < cellCount; cell += QUARTIC) shiftQuartic(this.cells, row + cell, by);
  }
}

export const rowTableOf: (setup: WorldSetup) => RowTable = /* @__PURE__ */ perWorld(
  (setup) => new RowTable(setup),
);
