import { idColumn, listColumn, numberColumn } from "./columns.ts";
import type { ComponentDefinition } from "./definition.ts";

/** A stretch of a spline that scales speeds, and reports who enters and leaves. Any field may be written. */
export interface PathZoneComponent {
  spline: Uint32Array;
  /** Both ends are included, and clamp. On a closed spline, a `from` past `to` crosses the seam. */
  from: Float64Array;
  to: Float64Array;
  /** What a follower's speed is multiplied by inside it: 0 or more. */
  speedScale: Float64Array;
  /** The most that a driver does inside it. Other followers ignore it. */
  speedLimit: Float64Array;
  /** @internal Scales multiply, and zones at one place fire, in this order. */
  order: Float64Array;
  /** @internal The followers that have entered and not left. It is written only for a serializer. */
  occupants: (number[] | undefined)[];
  /** @internal Spare, for ids that a later version may need. */
  spareIds: (number[] | undefined)[];
  /** @internal */
  stored: (number[] | undefined)[];
}

export const PATH_ZONE: ComponentDefinition<PathZoneComponent> = {
  name: "PathZone",
  createColumns: () => ({
    spline: idColumn(),
    from: numberColumn(),
    to: numberColumn(),
    speedScale: numberColumn(),
    speedLimit: numberColumn(),
    order: numberColumn(),
    occupants: listColumn("ref"),
    spareIds: listColumn("ref"),
    stored: listColumn("f64"),
  }),
  references: [
    { field: "spline", to: ["SplinePath"], required: true },
    { field: "occupants", to: ["PathFollower"] },
  ],
};
