import {
  type NumberArray,
  type Outputs,
  type PositionArrays,
  type QuaternionArrays,
  integerRangeOf,
} from "../../components/outputs.ts";
import type { PathFollowerComponent } from "../../components/path-follower.ts";
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { buildSpecialized } from "../../src/core/specialize.ts";
import { userErrorsOf } from "../runtime/user-errors.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import { KERNEL } from "./kernel-source.ts";
import { type CrowdInputs, type Kernel, type KernelInputs, createKernel } from "./kernel.ts";
import { ensurePositionObject } from "./positions.ts";
import { rowTableOf } from "./row-table.ts";

// The cells of `PoseWriter.pose`.
export const DISTANCE = 0;
export const DIRECTION = 1;
export const OFFSET = 2;
export const HEIGHT = 3;
export const DT = 4;
const ROW = 5;
const STRIDE = 6;

/** The most entities in one call of the kernel. */
const BATCH = 8192;

/**
 * This many entities of each batch get a call each. Once V8 has compiled the kernel in mid-loop, only
 * calls that never loop prompt it to compile the whole, and until then every call allocates.
 */
const SINGLES = 32;

/** The outputs, for reading axes from. An array of objects has none. */
type AxisOutputs = Outputs & { readonly position?: PositionArrays };
const NO_AXES = {} as QuaternionArrays;

/** Entities that one copy of the kernel runs over. */
export interface Crowd {
  inputs(): CrowdInputs;
  /** Each miss is an entity that the kernel left alone, or `~id` for one that moved but was not written. */
  onMisses(misses: Int32Array, count: number): void;
}

/** Writes places on splines into one set of outputs. */
export interface PoseWriter {
  /** The arguments of `write` and `advance` that are floats. */
  readonly pose: Float64Array;
  /** Call this when an array that the kernel reads has been replaced. */
  readonly discard: () => void;
  /** Runs the kernel over the first `count` of a crowd's order. */
  advance(crowd: Crowd, count: number): void;
  /** Gives `pose` a follower's distance, direction, offset and height. */
  poseLike(columns: PathFollowerComponent, follower: number): void;
  /** Writes `pose` to an entity, and returns the row that it is in. */
  write(entity: number, spline: SplineCache): number;
}

export function createPoseWriter(setup: WorldSetup, outputs: Outputs = setup.outputs): PoseWriter {
  const table = rowTableOf(setup);
  // Its own buffer gives it a fixed address.
  const pose = new Float64Array(new ArrayBuffer(7 * 8));
  const misses = new Int32Array(BATCH);
  const advancers = new Map<Crowd, Kernel>();
  const { position = NO_AXES, angle, quaternion = NO_AXES } = outputs as AxisOutputs;
  /** What the kernels were built from. */
  let inputs: KernelInputs | undefined;
  /** Only a step compiles a copy, since arrays are replaced often while a world is being filled. */
  let plainWriter: Kernel;
  let compiledWriter: Kernel | undefined;
  let inStep = false;

  const discard = (): void => (inputs = undefined);
  const createObject: KernelInputs["createObject"] = (entity) =>
    ensurePositionObject(outputs, entity);
  table.replaced.listen(discard);

  /** The user may also replace the arrays of their position and quaternion. */
  function refresh(): void {
    const { x: xs, y: ys, z: zs } = position;
    const { x: qx, y: qy, z: qz, w: qw } = quaternion;
    if (inputs && inputs.xs === xs && inputs.ys === ys && inputs.zs === zs) {
      if (inputs.qx === qx && inputs.qy === qy && inputs.qz === qz && inputs.qw === qw) return;
    }
    inputs = {
      ...table.inputs(),
      upZ: outputs.up.z,
      pose,
      misses: new Int32Array(1),
      xs,
      ys,
      zs,
      qx,
      qy,
      qz,
      qw,
      angles: angle,
      objects: Array.isArray(position) ? position : undefined,
      roundX: rounderFor(xs),
      roundY: rounderFor(ys),
      roundZ: rounderFor(zs),
      roundAngle: rounderFor(angle),
      createObject,
      onError: userErrorsOf(setup).report,
    };
    plainWriter = createKernel(inputs);
    compiledWriter = undefined;
    advancers.clear();
  }

  return {
    pose,
    discard,
    advance(crowd, count) {
      inStep = true;
      for (let from = 0, to = 0; from < count; from = to) {
        to = Math.min(from + (from % BATCH < SINGLES ? 1 : BATCH - SINGLES), count);
        refresh();
        if (!advancers.has(crowd)) {
          advancers.set(crowd, buildSpecialized(KERNEL, { ...inputs!, ...crowd.inputs(), misses }));
        }
        const missed = advancers.get(crowd)!(from, to);
        if (missed > 0) crowd.onMisses(misses, missed);
      }
      inStep = false;
    },
    poseLike({ distance, direction, offset, height }, follower) {
      pose[DISTANCE] = distance[follower];
      pose[DIRECTION] = direction[follower];
      pose[OFFSET] = offset[follower];
      pose[HEIGHT] = height[follower];
    },
    write(entity, spline) {
      if (!(pose[DISTANCE] > 0)) pose[DISTANCE] = 0;
      const row = (pose[ROW] = table.find(spline, pose, inStep));
      pose[STRIDE] = table.strideOf(spline);
      refresh();
      if (inStep) compiledWriter ??= buildSpecialized(KERNEL, inputs!);
      const writeOne = compiledWriter ?? plainWriter;
      if (writeOne(entity, entity + 1) > 0) {
        pose[ROW] = table.patch(spline, row, pose[DISTANCE]);
        writeOne(entity, entity + 1);
      }
      return row;
    },
  };
}

/** Left to itself, an integer array would cut fractions off, and wrap a value that it can't hold. */
function rounderFor(array: NumberArray | undefined): KernelInputs["roundX"] {
  const range = array && integerRangeOf(array);
  if (!range) return undefined;
  const [least, most] = range;
  return (value) => (value < least ? least : value > most ? most : Math.round(value));
}

/** The writer of the user's own outputs. */
export const poseWriterOf: (setup: WorldSetup) => PoseWriter =
  /* @__PURE__ */ perWorld(createPoseWriter);
