import { idColumn, listColumn, numberColumn } from "./columns.ts";
import type { ComponentDefinition } from "./definition.ts";

/** A camera on a track. Every field may be read and written at any time. */
export interface DollyComponent {
  /** The track's entity, or 0 once it is gone. */
  spline: Uint32Array;
  /** The entity that it watches, or 0 to head for `goal`. */
  target: Uint32Array;
  /** Where it is on the track. */
  distance: Float64Array;
  /** The distance that it heads for. With a target, each step sets this. */
  goal: Float64Array;
  /** Seconds in which it closes half of the way to its goal. 0 follows at once. */
  damping: Float64Array;
  /** Distance past the target's nearest point. */
  lookAhead: Float64Array;
  /** Units to the right of the track. */
  offset: Float64Array;
  /** Units above the track. */
  height: Float64Array;
  /** @internal The distance of the target's last nearest point. */
  nearest: Float64Array;
  /** @internal */
  stored: (number[] | undefined)[];
}

export const DOLLY: ComponentDefinition<DollyComponent> = {
  name: "Dolly",
  createColumns: () => ({
    spline: idColumn(),
    target: idColumn(),
    distance: numberColumn(),
    goal: numberColumn(),
    damping: numberColumn(),
    lookAhead: numberColumn(),
    offset: numberColumn(),
    height: numberColumn(),
    nearest: numberColumn(),
    stored: listColumn("f64"),
  }),
  references: [
    { field: "spline", to: ["SplinePath"] },
    {
      field: "target",
      onCleared: ({ goal, distance }, entity) => (goal[entity] = distance[entity]),
    },
  ],
};
