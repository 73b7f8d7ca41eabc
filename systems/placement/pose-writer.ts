import {
  type NumberArray,
  type Outputs,
  type PositionArrays,
  type QuaternionArrays,
  integerRangeOf,
} from "../../components/outputs.ts";
import {
  FollowMode,
  PATH_FOLLOWER,
  type PathFollowerComponent,
  RESTING,
} from "../../components/path-follower.ts";
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { buildSpecialized } from "../../src/core/specialize.ts";
import { X } from "../../src/pieces/fit-piece.ts";
import { type UserErrors, userErrorsOf } from "../runtime/user-errors.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import { KERNEL } from "./kernel-source.ts";
import type { Kernel, KernelInputs } from "./kernel.ts";
import { ensurePositionObject } from "./positions.ts";
import { columnsOf } from "./row-columns.ts";
import { type RowTable, rowTableOf } from "./row-table.ts";

// The cells of `PoseWriter.pose`.
export const DISTANCE = 0;
export const DIRECTION = 1;
export const OFFSET = 2;
export const HEIGHT = 3;
export const DT = 4;

/** The arrays with which the kernel moves followers. */
export interface FollowerArrays extends Pick<KernelInputs, "order" | "row" | "indexedSpline"> {
  readonly columns: PathFollowerComponent;
}

/** A kernel, and the arrays that are compiled into it. */
interface BuiltKernel {
  readonly inputs: KernelInputs;
  readonly run: Kernel;
}

/** Writes places on splines into one set of outputs. */
export class PoseWriter {
  /** The arguments of `write` and `advanceBatch` that are floats. Its own buffer gives it a fixed address. */
  readonly pose: Float64Array = new Float64Array(new ArrayBuffer(5 * 8));

  readonly #table: RowTable;
  readonly #outputs: Outputs;
  readonly #errors: UserErrors;
  #advancer: BuiltKernel | undefined;
  #writer: BuiltKernel | undefined;

  constructor(table: RowTable, outputs: Outputs, errors: UserErrors) {
    this.#table = table;
    this.#outputs = outputs;
    this.#errors = errors;
  }

  /** Moves the followers at `from..to` of their order, and returns how many it put in `misses`. */
  advanceBatch(followers: FollowerArrays, from: number, to: number, misses: Int32Array): number {
    const held = this.#advancer?.inputs;
    const isCurrent =
      this.#holdsCurrentArrays(held) &&
      held.deadEndRows === this.#table.deadEndRows &&
      held.row === followers.row;
    if (!isCurrent) this.#advancer = this.#build(true, followers, misses);
    return this.#advancer!.run(from, to, 0);
  }

  /** Call this when a follower's column has been replaced. */
  discard(): void {
    this.#advancer = undefined;
  }

  /** Writes `pose` to an entity, and returns the row that it is in. `hint` is a row that may be near. */
  write(entity: number, spline: SplineCache, hint: number): number {
    const { pose } = this;
    const table = this.#table;
    if (!(pose[DISTANCE] > 0)) pose[DISTANCE] = 0;
    const row = table.find(spline, pose, hint);
    if (!this.#holdsCurrentArrays(this.#writer?.inputs)) {
      const none = new Int32Array(1);
      const columns = PATH_FOLLOWER.createColumns();
      this.#writer = this.#build(
        false,
        { columns, order: none, row: none, indexedSpline: none },
        none,
      );
    }
    const { run } = this.#writer!;
    if (Number.isNaN(table.cells[row + X]) || run(entity, entity + 1, row) > 0) {
      run(entity, entity + 1, table.patch(spline, row, pose));
    }
    return row;
  }

  #holdsCurrentArrays(held: KernelInputs | undefined): held is KernelInputs {
    const position = this.#outputs.position as Partial<PositionArrays>;
    const { quaternion } = this.#outputs;
    return (
      held?.cells === this.#table.cells &&
      held.xs === position.x &&
      held.ys === position.y &&
      held.zs === position.z &&
      held.qx === quaternion?.x &&
      held.qy === quaternion?.y &&
      held.qz === quaternion?.z &&
      held.qw === quaternion?.w
    );
  }

  #build(advances: boolean, followers: FollowerArrays, misses: Int32Array): BuiltKernel {
    const { cells, stride, spatial, up, deadEndRows } = this.#table;
    const { order, row, indexedSpline } = followers;
    const { columns } = followers;
    const { buffer, byteOffset, length } = columns.spline;
    const { position, angle, quaternion } = this.#outputs;
    const { x: xs, y: ys, z: zs } = position as PositionArrays;
    const { x: qx, y: qy, z: qz, w: qw } = quaternion ?? ({} as QuaternionArrays);
    const inputs: KernelInputs = {
      advances,
      ...columns,
      // An untagged view, because V8 checks a tagged array's shape at each use.
      spline: new Int32Array(buffer, byteOffset, length),
      once: FollowMode.once,
      resting: RESTING,
      deadEndRows,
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
      misses,
      angles: angle,
      objects: Array.isArray(position) ? position : undefined,
      roundX: rounderFor(xs),
      roundY: rounderFor(ys),
      roundZ: rounderFor(zs),
      roundAngle: rounderFor(angle),
      createObject: (entity) => ensurePositionObject(this.#outputs, entity),
      onError: this.#errors.report,
    };
    return { inputs, run: buildSpecialized(KERNEL, inputs) };
  }
}

/** Left to itself, an integer array would cut fractions off, and wrap a value that it can't hold. */
function rounderFor(array: NumberArray | undefined): KernelInputs["roundX"] {
  const range = array && integerRangeOf(array);
  if (!range) return undefined;
  const [least, most] = range;
  return (value) => (value < least ? least : value > most ? most : Math.round(value));
}

/** The writer of the user's own outputs. */
export const poseWriterOf: (setup: WorldSetup) => PoseWriter = /* @__PURE__ */ perWorld(
  (setup) => new PoseWriter(rowTableOf(setup), setup.outputs, userErrorsOf(setup)),
);
