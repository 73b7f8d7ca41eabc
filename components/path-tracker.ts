import { idColumn, listColumn, numberColumn } from "./columns.ts";
import type { ComponentDefinition } from "./definition.ts";

/** Where an entity that moves by itself is along a spline. `spline`, `distance` and `laps` may be written. */
export interface PathTrackerComponent {
  /** The track's entity, or 0 once it is gone. */
  spline: Uint32Array;
  /** The distance of its nearest point. On a closed spline it is less than the length. */
  distance: Float64Array;
  /** Units to the right of the track, or to the left if negative. */
  offset: Float64Array;
  /** The straight gap to its nearest point. */
  separation: Float64Array;
  /** Times that it has crossed the seam forward, less those backward. */
  laps: Int32Array;
  /** `laps × length + distance`, for ranking a race. */
  totalDistance: Float64Array;
  /** @internal The spline that it was last measured on, or 0 if it has yet to be. */
  lastSpline: Uint32Array;
  /** @internal That spline's length at the time. */
  lastLength: Float64Array;
  /** @internal Where the entity was at the time, which finds its place again after an edit. */
  lastX: Float64Array;
  /** @internal */
  lastY: Float64Array;
  /** @internal */
  lastZ: Float64Array;
  /** @internal Spare, for ids that a later version may need. */
  spareIds: (number[] | undefined)[];
  /** @internal */
  stored: (number[] | undefined)[];
}

export const PATH_TRACKER: ComponentDefinition<PathTrackerComponent> = {
  name: "PathTracker",
  createColumns: () => ({
    spline: idColumn(),
    distance: numberColumn(),
    offset: numberColumn(),
    separation: numberColumn(),
    laps: new Int32Array(0),
    totalDistance: numberColumn(),
    lastSpline: idColumn(),
    lastLength: numberColumn(),
    lastX: numberColumn(),
    lastY: numberColumn(),
    lastZ: numberColumn(),
    spareIds: listColumn("ref"),
    stored: listColumn("f64"),
  }),
  references: [
    { field: "spline", to: ["SplinePath"], recheckOnReuse: true },
    { field: "lastSpline", to: ["SplinePath"] },
  ],
};
