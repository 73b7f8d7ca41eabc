import { idColumn, listColumn, numberColumn } from "./columns.ts";
import type { ComponentDefinition } from "./definition.ts";

/** A place where followers stand for a while. Any field may be written at any time. */
export interface PathStopComponent {
  spline: Uint32Array;
  /** It clamps, so `Infinity` is the end. */
  distance: Float64Array;
  /** Seconds that each follower stands. `Infinity` holds them, and 0 lets them through. */
  wait: Float64Array;
  /** @internal Of equal stops at one place, `waitingAt` names the first in this order. */
  order: Float64Array;
  /** @internal Spare, for ids that a later version may need. */
  spareIds: (number[] | undefined)[];
  /** @internal */
  stored: (number[] | undefined)[];
}

export const PATH_STOP: ComponentDefinition<PathStopComponent> = {
  name: "PathStop",
  createColumns: () => ({
    spline: idColumn(),
    distance: numberColumn(),
    wait: numberColumn(),
    order: numberColumn(),
    spareIds: listColumn("ref"),
    stored: listColumn("f64"),
  }),
  references: [{ field: "spline", to: ["SplinePath"], required: true }],
};
