import type { LoopSource } from "../../src/core/specialize.ts";
import { type Kernel, type KernelInputs, createKernel } from "./kernel.ts";

/** The kernel, with made-up inputs that between them reach every branch of it. */
export const KERNEL: LoopSource<KernelInputs, Kernel> = {
  create: createKernel,
  exercise(build): void {
    const cases = [
      { speed: [1.5], offset: [1], height: [1], w0: [1], h0: [9] },
      { distance: [1], speed: [-2] },
      { speed: [9], qx: undefined, pose: [0, 0, 0, 0, 1] },
      { direction: [-1], w0: [1], h0: [9] },
      { direction: [-1], w0: [1], h0: [-9] },
      { distance: [1], ends: [0], deadEndRows: [1] },
      { distance: [-1], flags: [1], mode: [1] },
      { h0: [NaN] },
      { w0: [NaN] },
      { w0: [1], objects: [{ z: 0 }] },
      // Writing to the string throws, as a user's setter may.
      { w0: [1], objects: [NaN], createObject: String },
      { w0: [1], objects: [] },
    ];
    for (const inputs of cases) {
      for (let bits = 0; bits < 8; bits++) {
        const round = bits & 4 ? Number : undefined;
        build({
          advances: bits & 1,
          spatial: bits & 2,
          stride: 1,
          once: 0,
          resting: 0,
          pose: [0, 0, 1, 1, 1],
          starts: [0, 1],
          ends: [1, 2],
          objects: undefined,
          roundX: round,
          roundY: round,
          roundZ: round,
          roundAngle: round,
          ...inputs,
        })(0, 1, 0);
      }
    }
  },
};
