import { idColumn, listColumn, numberColumn } from "./columns.ts";
import type { ComponentDefinition } from "./definition.ts";

/** A place on a spline that fires `"marker"` events. */
export interface PathMarkerComponent {
  spline: Uint32Array;
  distance: Float64Array;
  /** @internal Markers at one place fire in this order. */
  order: Float64Array;
  /** @internal */
  stored: (number[] | undefined)[];
}

export const PATH_MARKER: ComponentDefinition<PathMarkerComponent> = {
  name: "PathMarker",
  createColumns: () => ({
    spline: idColumn(),
    distance: numberColumn(),
    order: numberColumn(),
    stored: listColumn("f64"),
  }),
  references: [{ field: "spline", to: ["SplinePath"], required: true }],
};
