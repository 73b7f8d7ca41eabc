import type { LoopSource } from "../../src/core/specialize.ts";

/** All but `order` and `others` are by entity. */
export interface ScaleInputs {
  readonly order: Int32Array;
  readonly spline: Uint32Array;
  readonly speed: Float64Array;
  readonly distance: Float64Array;
  readonly scales: Float64Array;
  /** Where the last step left each. */
  readonly distances: Float64Array;
  readonly scaledSpeeds: Float64Array;
  readonly others: Int32Array;
}

/** Scales the first `count` of `order`. It lists in `others` those that have jumped, are on an edge or are lost, and counts them. */
export const SCALE_LOOP: LoopSource<ScaleInputs, (count: number) => number> = {
  create: (inputs) => (count) => {
    let listed = 0;
    for (let index = 0; index < count; index++) {
      const { order, spline, speed, distance, scales, distances, scaledSpeeds, others } = inputs;
      const entity = order[index];
      const scale = scales[entity];
      scaledSpeeds[entity] = speed[entity] * scale;
      const isOdd =
        distance[entity] !== distances[entity] || scale !== scale || spline[entity] === 0;
      if (isOdd) others[listed++] = entity;
    }
    return listed;
  },
  exercise: (build) => build({})(1),
};
