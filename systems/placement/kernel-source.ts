import type { LoopSource } from "../../src/core/specialize.ts";
import { type Kernel, type KernelInputs, createKernel } from "./kernel.ts";

/** The kernel, with made-up inputs that between them reach every branch of it. */
export const KERNEL: LoopSource<KernelInputs, Kernel> = {
  create: createKernel,
  exercise(build): void {
    const usual = {
      stride: 1,
      once: 0,
      resting: 0,
      pose: [0, 0, 1, 1, 1],
      starts: [0, 1],
      ends: [1, 2],
    };
    const cases = [
      { speed: [1.5], offset: [1], height: [1], w0: [1], h0: [9] },
      { speed: [-1], direction: [-1] },
      { direction: [-1], offset: [1], w0: [1], h0: [-9], qx: undefined },
      { direction: [-1], w0: [1], h0: [9] },
      { distance: [1], ends: [0], deadEnds: [1] },
      { distance: [-1], flags: [1] },
      { distance: [9], flags: [1] },
      { h0: [NaN], qx: undefined },
      { w0: [NaN] },
      { objects: [{ z: 0 }], qx: undefined },
      { objects: [NaN], createObject: Object.freeze },
      { objects: [] },
    ];
    for (const inputs of cases) {
      for (let bits = 0; bits < 8; bits++) {
        const fit = bits & 4 ? Number : undefined;
        const outputs = {
          objects: undefined,
          reportError: Number,
          fitX: fit,
          fitY: fit,
          fitZ: fit,
          fitAngle: fit,
        };
        build({ advances: bits & 1, spatial: bits & 2, ...usual, ...outputs, ...inputs })(0, 1, 0);
      }
    }
  },
};
