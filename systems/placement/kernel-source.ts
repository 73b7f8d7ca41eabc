import type { LoopSource } from "../../src/core/specialize.ts";
import { type Kernel, type KernelInputs, createKernel } from "./kernel.ts";

/** The kernel, with made-up inputs that between them reach every branch of it. */
export const KERNEL: LoopSource<KernelInputs, Kernel> = {
  create: createKernel,
  exercise(build): void {
    const cases = [
      { speed: [1.5], offset: [1], height: [1] },
      { speed: [9] },
      { qx: undefined, distance: [0.5] },
      { objects: [{ z: 0 }], distance: [1], speed: [-2] },
      // Writing to the string throws, as a user's setter may.
      { objects: [NaN], createObject: String },
      { objects: [] },
      { distance: [-1], rests: [-2] },
      { distance: [-1], heads: [0], row: [-1] },
      { distance: [9], heads: [0] },
      { rests: [-2], speed: [-1] },
      { rests: [2], speed: [99] },
    ];
    for (let bits = 0; bits < 64; bits++) {
      const round = bits & 2 ? Number : undefined;
      const stride = bits & 4 ? 19 : 1;
      // Rising numbers, but for a heading or a rotation that is out of range or missing.
      const cells = [...Array(60).keys()].with(bits & 8 ? 13 : 23, [0, -9, NaN, 1][bits >> 4]);
      for (const inputs of cases) {
        build({
          order: bits & 1 ? [0] : undefined,
          stride: 0,
          allocations: [0, 0.5, stride],
          pose: [0, -1, 1, 1, 1, 0, stride],
          cells,
          heads: undefined,
          objects: undefined,
          roundX: round,
          roundY: round,
          roundZ: round,
          roundAngle: round,
          ...inputs,
        })(0, 1);
      }
    }
  },
};
