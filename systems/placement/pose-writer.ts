import { X } from "../../src/pieces/fit-piece.ts";
import { buildSpecialized } from "../../src/core/specialize.ts";
import { Flag, FollowMode, type PathFollowerComponent } from "../../components/layout.ts";
import {
  type Outputs,
  type PositionArrays,
  type QuaternionArrays,
  integerRangeOf,
} from "../../components/outputs.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import { type Kernel, type KernelInputs, createKernel } from "./kernel.ts";
import type { FollowerIndex } from "../follow/follower-index.ts";
import { columnsOf } from "./row-columns.ts";
import type { RowTable } from "./row-table.ts";

/** The most followers in one `advanceBatch`. */
export const BATCH = 8192;

// The cells of `PoseWriter.pose`.
export const DISTANCE = 0;
export const DIRECTION = 1;
export const OFFSET = 2;
export const HEIGHT = 3;
export const DT = 4;

/** Writes places on tracks into one set of outputs. */
export class PoseWriter {
  /** Passing a fraction to a function makes garbage. Its own buffer gives this a fixed address. */
  readonly pose: Float64Array = new Float64Array(new ArrayBuffer(5 * 8));
  /** What the last `advanceBatch` missed. `place` overwrites the first cell, so read them in order. */
  readonly misses: Int32Array = new Int32Array(BATCH);

  readonly #table: RowTable;
  readonly #riders: FollowerIndex;
  readonly #PathFollower: PathFollowerComponent;
  readonly #outputs: Outputs;
  #inputs: KernelInputs | undefined;
  #sweeper: Kernel | undefined;
  #writer: Kernel | undefined;

  constructor(
    table: RowTable,
    riders: FollowerIndex,
    PathFollower: PathFollowerComponent,
    outputs: Outputs,
  ) {
    this.#table = table;
    this.#riders = riders;
    this.#PathFollower = PathFollower;
    this.#outputs = outputs;
  }

  /** Moves the followers at `from..to` of the riders' order, and returns how many it missed. */
  advanceBatch(from: number, to: number): number {
    this.#dropStaleKernels();
    return (this.#sweeper ??= buildSpecialized(createKernel, this.#gather(true)))(from, to, 0);
  }

  /** Writes `pose` to an entity, and returns the row that it is in. `hint` is one that may be near. */
  place(entity: number, track: SplineCache, hint: number): number {
    const { pose } = this;
    const table = this.#table;
    if (!(pose[DISTANCE] > 0)) pose[DISTANCE] = 0;
    const row = table.find(track, pose, hint);
    this.#dropStaleKernels();
    const kernel = (this.#writer ??= buildSpecialized(createKernel, this.#gather(false)));
    if (Number.isNaN(table.cells[row + X]) || kernel(entity, entity + 1, row) > 0) {
      kernel(entity, entity + 1, table.patch(track, row, pose));
    }
    return row;
  }

  /** A kernel holds its arrays for good, so it is dropped when one has been replaced. */
  #dropStaleKernels(): void {
    const held = this.#inputs;
    const position = this.#outputs.position as Partial<PositionArrays>;
    const quaternion = this.#outputs.quaternion;
    const current =
      held?.cells === this.#table.cells &&
      held.deadEnds === this.#table.deadEnds &&
      held.row === this.#riders.row &&
      held.distance === this.#PathFollower.distance &&
      held.xs === position.x &&
      held.ys === position.y &&
      held.zs === position.z &&
      held.qx === quaternion?.x &&
      held.qy === quaternion?.y &&
      held.qz === quaternion?.z &&
      held.qw === quaternion?.w;
    if (!current) this.#sweeper = this.#writer = undefined;
  }

  #gather(advances: boolean): KernelInputs {
    const { cells, stride, spatial, up, deadEnds } = this.#table;
    const { order, row, indexedSpline } = this.#riders;
    const { spline, speed, distance, direction, offset, height, mode, flags } = this.#PathFollower;
    const { position, angle, quaternion } = this.#outputs;
    const { x: xs, y: ys, z: zs } = position as PositionArrays;
    const { x: qx, y: qy, z: qz, w: qw } = quaternion ?? ({} as QuaternionArrays);
    return (this.#inputs = {
      advances,
      // Tagging id columns unsettles V8's idea of a Uint32Array, which then costs a check at each use.
      spline: new Int32Array(spline.buffer, spline.byteOffset, spline.length),
      speed,
      distance,
      direction,
      offset,
      height,
      mode,
      flags,
      once: FollowMode.once,
      resting: Flag.arrived | Flag.ended,
      deadEnds,
      ...columnsOf(cells, stride),
      stride,
      spatial,
      upZ: up.z,
      order,
      row,
      indexedSpline,
      xs,
      ys,
      zs,
      qx,
      qy,
      qz,
      qw,
      pose: this.pose,
      misses: this.misses,
      angles: angle,
      objects: Array.isArray(position) ? position : undefined,
      whole: integerRangeOf(xs) !== undefined,
    });
  }
}
