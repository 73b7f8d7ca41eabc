import type { LoopSource } from "../../src/core/specialize.ts";

/** All but `ids`, `wait`, `step` and `others` are by follower. */
export interface WaitInputs {
  readonly ids: Int32Array;
  readonly flags: Uint8Array;
  readonly rests: Int8Array;
  readonly time: Float64Array;
  readonly holders: Int32Array;
  readonly wait: Float64Array;
  readonly distance: Float64Array;
  readonly lastDistance: Float64Array;
  readonly spline: Uint32Array;
  readonly indexedSpline: Int32Array;
  readonly mode: Uint8Array;
  readonly modes: Uint8Array;
  /** Its one cell is `dt`. */
  readonly step: Float64Array;
  readonly others: Int32Array;
}

/**
 * Adds a step to the time of each follower that is pinned, unchanged and not yet due. It lists the rest in
 * `others`, and counts them. A copy can import nothing, so `Flag.paused` is 64 here, and `Rest.timed` is 4.
 */
export const WAIT_LOOP: LoopSource<WaitInputs, (count: number) => number> = {
  create: (inputs) => (count) => {
    const dt = inputs.step[0];
    let listed = 0;
    for (let index = 0; index < count; index++) {
      const { ids, flags, rests, time, holders, wait, distance, lastDistance } = inputs;
      const { spline, indexedSpline, mode, modes, others } = inputs;
      const entity = ids[index];
      const stood = time[entity] + dt;
      if (
        flags[entity] & 64 &&
        rests[entity] === 4 &&
        Math.abs(stood) < wait[holders[entity]] &&
        distance[entity] === lastDistance[entity] &&
        spline[entity] === indexedSpline[entity] &&
        mode[entity] === modes[entity]
      ) {
        time[entity] = stood;
      } else {
        others[listed++] = entity;
      }
    }
    return listed;
  },
  exercise(build): void {
    for (const flags of [[0], [64]]) build({ flags, rests: [4], wait: [1] })(1);
  },
};
