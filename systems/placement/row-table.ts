/*
 * One array holds every spline's pieces as rows, with distances from the start of the spline.
 * A barrier is a row that holds no distance. One stands at each event point, so a follower that
 * steps from row to row meets no event. A follower's cached row is trusted only while it holds the
 * follower's distance, so turning a spline's rows into barriers is enough to invalidate them.
 */
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { Signal } from "../../src/core/signal.ts";
import { grown } from "../../src/core/typed-arrays.ts";
import { FROM, ORIGIN, PIECE_CELLS, TO, X } from "../../src/pieces/fit-piece.ts";
import { QUARTIC, shiftQuartic } from "../../src/pieces/quartic.ts";
import { eventPointIndexOf } from "../splines/event-points.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import { splineIndexOf } from "../splines/spline-index.ts";
import { PIECE_WIDTH, completeRow, fitRotation } from "./exact-cells.ts";
import { needsDepth } from "./positions.ts";

// A row has its piece's cells, with the distance at which that piece begins as its origin.
// A planar row stops short of z. A spline has those if it can, since they are under half the size.
// These are `Z`, and `PIECE_CELLS` with four quartics more. A bundler inlines only plain numbers.
export const PLANAR_CELLS = 18;
const SPATIAL_CELLS = 43;

/** The row that `patch` writes. Row 0, before it, is always a barrier. */
const SCRATCH = 2;
/** One more than those two need, which starts planar rows where they span the fewest cache lines. */
const RESERVED = 46;

// The cells of an allocation, which is one spline's share of the table.
const START_ROW = 0;
/** 0 while its rows are not laid out, and negative while only its barriers are out of date. */
const END_ROW = 1;
const STRIDE = 2;
const SIZE = 3;
const ALLOCATION_CELLS = 4;

/** A row is named by the index of its first cell. */
export interface RowTable {
  /** What the kernel reads. `stride` is the size of every row, or 0 once there have been both sizes. */
  inputs(): { cells: Float64Array; allocations: Int32Array; stride: number };
  /** One of those has changed. Cached rows still hold. */
  readonly replaced: Signal;
  /** Every row was dropped, so no cached row may be used again. */
  readonly cleared: Signal;
  /** Whether a row starts at the distance in `distances[index]`. */
  startsAt(row: number, distances: Float64Array, index: number): boolean;
  strideOf(spline: SplineCache): number;
  /**
   * The row for the distance in `pose[0]`. Event points don't change a row's values, so a spline is laid
   * out again for them only `inStep`. Outside a step, the row may be a barrier.
   */
  find(spline: SplineCache, pose: Float64Array, inStep: boolean): number;
  /** Writes a row for one distance alone, with exact values wherever `row` has no fit, and returns it. */
  patch(spline: SplineCache, row: number, distance: number): number;
}

function createRowTable(setup: WorldSetup): RowTable {
  const { up } = setup.outputs;
  const splines = splineIndexOf(setup);
  const eventPoints = eventPointIndexOf(setup);
  const [replaced, cleared] = [new Signal(), new Signal()];
  /** By size, the first rows of the allocations of removed splines. No follower caches a row in one. */
  const freeList = new Map<number, number[]>();
  const flatStride = needsDepth(setup.outputs) ? SPATIAL_CELLS : PLANAR_CELLS;
  let commonStride = flatStride;
  let cells = new Float64Array(RESERVED).fill(-Infinity, TO);
  /** By spline entity. */
  let allocations = new Int32Array(0);
  let used = RESERVED;

  const strideOf = ({ flat }: SplineCache): number => (flat ? flatStride : SPATIAL_CELLS);

  function find(spline: SplineCache, pose: Float64Array, inStep: boolean): number {
    const at = ALLOCATION_CELLS * spline.entity;
    if (!allocations[at + END_ROW] || (inStep && allocations[at + END_ROW] < 0)) layOut(spline, at);
    const distance = pose[0];
    const stride = allocations[at + STRIDE];
    const endRow = Math.abs(allocations[at + END_ROW]);
    let low = allocations[at + START_ROW] + stride;
    if (distance >= cells[endRow]) return endRow;
    for (let rows = ((endRow - low) / stride) | 0; rows > 1; rows -= rows >> 1) {
      const middle = low + (rows >> 1) * stride;
      if (cells[middle] <= distance) low = middle;
    }
    return low;
  }

  function patch(spline: SplineCache, row: number, distance: number, to: number = SCRATCH): number {
    const stride = strideOf(spline);
    const origin = cells[row + ORIGIN];
    if (stride === SPATIAL_CELLS) fitRotation(cells, up, spline, row);
    cells.copyWithin(to + X, row + X, row + stride);
    for (let cell = X; cell < stride; cell += QUARTIC)
      shiftQuartic(cells, to + cell, distance - origin);
    cells[to + FROM] = cells[to + ORIGIN] = distance;
    completeRow(cells, up, spline, to, stride > PLANAR_CELLS);
    return to;
  }

  function layOut(spline: SplineCache, at: number): void {
    const { cells: pieces, offsets, geometry, count } = spline.pieces;
    const { starts } = geometry;
    const { points } = eventPoints.of(spline).forward;
    const gates = points.at(-1)!.links.map(({ entity }) => entity);
    const stride = strideOf(spline);
    const rows = count + 2 * points.length - 2;
    const startRow = allocate(at, stride, rows + Math.floor(gates.length / stride) + 1);
    const copied = Math.min(stride, PIECE_CELLS);
    let row = startRow;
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
          cells[row + ORIGIN] = origin;
          if (stride === SPATIAL_CELLS) cells[row + PIECE_WIDTH] = end - origin;
          cells[row + FROM] = from;
          from = Math.min(end, points[next].at);
          cells[row + TO] = Number.isNaN(pieces[piece + X]) ? -Infinity : from;
        }
      }
    }
    // The barriers at both ends double as the rows of the end points, for the followers that stand there.
    if (row > startRow) patch(spline, startRow + stride, 0, startRow);
    cells.fill(NaN, row, row + stride);
    cells[row + FROM] = cells[row + ORIGIN] = spline.length;
    cells[row + TO] = -Infinity;
    completeRow(cells, up, spline, row, stride > PLANAR_CELLS);
    // The links at the end come next. In falling order, they are a barrier to a row that was cached there.
    cells.fill(-Infinity, row + stride, startRow + allocations[at + SIZE]);
    cells.set(
      gates.sort((a, b) => b - a),
      row + stride,
    );
    allocations[at + END_ROW] = row;
  }

  /** Turns a spline's rows into barriers. They are laid out again when they are next needed. */
  function invalidate(at: number): void {
    const stride = allocations[at + STRIDE];
    for (let row = allocations[at + START_ROW]; row < allocations[at + END_ROW]; row += stride) {
      cells[row + TO] = -Infinity;
    }
    allocations[at + END_ROW] = -Math.abs(allocations[at + END_ROW]);
  }

  function free(at: number): void {
    const size = allocations[at + SIZE];
    if (!size) return;
    if (!freeList.has(size)) freeList.set(size, []);
    freeList.get(size)!.push(allocations[at + START_ROW]);
    allocations[at + SIZE] = allocations[at + END_ROW] = 0;
  }

  /** Returns the first row. */
  function allocate(at: number, stride: number, rows: number): number {
    if (at >= allocations.length) {
      allocations = grown(allocations, 4 * at + 1024);
      replaced.emit();
    }
    if (commonStride !== 0 && stride !== commonStride) {
      commonStride = 0;
      replaced.emit();
    }
    if (allocations[at + STRIDE] !== stride || allocations[at + SIZE] < rows * stride) {
      // Few sizes, each with some slack, let an edit stay in place and a freed allocation be reused.
      let roundedRows = 4;
      while (roundedRows < rows) roundedRows += roundedRows >> 2;
      const size = roundedRows * stride;
      // The old rows are not freed, because followers may still have them cached.
      allocations[at + SIZE] = 0;
      allocations.set([freeList.get(size)?.pop() ?? extend(size), 0, stride, size], at);
    }
    return allocations[at + START_ROW];
  }

  function extend(size: number): number {
    if (used + size > cells.length) {
      let live = RESERVED + size;
      for (let at = SIZE; at < allocations.length; at += ALLOCATION_CELLS) {
        live += allocations[at];
      }
      if (used > 2 * live) clear();
      const length = 2 * Math.max(used + size, live);
      // A new array means compiling the kernel again, so one of about the right size is kept.
      if (used + size > cells.length || length < cells.length / 4) {
        cells = grown(cells.subarray(0, used), length);
        replaced.emit();
      }
    }
    used += size;
    return used - size;
  }

  function clear(): void {
    used = RESERVED;
    allocations.fill(0);
    freeList.clear();
    cleared.emit();
  }

  eventPoints.invalidated.listen((spline) => invalidate(ALLOCATION_CELLS * spline));
  splines.reshaped.listen(({ entity }) => (allocations[ALLOCATION_CELLS * entity + END_ROW] = 0));
  splines.removed.listen(({ entity }) => free(ALLOCATION_CELLS * entity));
  // A load may put a follower back on a removed spline's id, with its old row still cached.
  splines.store.addedFromOutside.listen(() => freeList.clear());

  return {
    inputs: () => ({ cells, allocations, stride: commonStride }),
    replaced,
    cleared,
    startsAt: (row, distances, index) => cells[row] === distances[index],
    strideOf,
    find,
    patch,
  };
}

export const rowTableOf: (setup: WorldSetup) => RowTable = /* @__PURE__ */ perWorld(createRowTable);
