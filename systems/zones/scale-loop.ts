import type { LoopSource } from "../../src/core/specialize.ts";

/** All but `order` and `others` are by entity. */
export interface ScaleInputs {
  readonly order: Int32Array;
  readonly speed: Float64Array;
  readonly distance: Float64Array;
  readonly scales: Float64Array;
  /** Where the last step left each. */
  readonly distances: Float64Array;
  readonly scaledSpeeds: Float64Array;
  readonly others: Int32Array;
}

/** Scales the first `count` of `order`. It lists in `others` those that have jumped or are on an edge, and counts them. */
export const SCALE_LOOP: LoopSource<ScaleInputs, (count: number) => number> = {
  create: (inputs) => (count) => {
    let listed = 0;
    for (let index = 0; index < count; index++) {
      const { order, speed, distance, scales, distances, scaledSpeeds, others } = inputs;
      const entity = order[index];
      const scale = scales[entity];
      scaledSpeeds[entity] = speed[entity] * scale;
      if (distance[entity] !== distances[entity] || scale !== scale) others[listed++] = entity;
    }
    return listed;
  },
  exercise: (build) => build({ scales: [NaN] })(1),
};
