import { listColumn, numberColumn, textColumn } from "./columns.ts";
import type { ComponentDefinition } from "./definition.ts";

/** A spline's control points. */
export interface SplinePathComponent {
  /**
   * Ten numbers a point: position, tangentIn, tangentOut and roll.
   * Call `refreshSpline` after writing here.
   */
  readonly points: Float64Array[];
  /** 1 for a closed spline and 0 for an open one. Call `refreshSpline` after writing here. */
  closed: Uint8Array;
  /** @internal 0 for up and 1 for carried. */
  frame: Uint8Array;
  /** @internal The world's count of added followers, as this spline last saw it. */
  followersAdded: Float64Array;
  /** @internal */
  name: (string | undefined)[];
  /** @internal The version, then a plain copy of the points and their attributes. */
  stored: (number[] | undefined)[];
}

export const SPLINE_PATH: ComponentDefinition<SplinePathComponent> = {
  name: "SplinePath",
  createColumns: () =>
    ({
      closed: new Uint8Array(0),
      frame: new Uint8Array(0),
      followersAdded: numberColumn(),
      name: textColumn(),
      stored: listColumn("f64"),
    }) as SplinePathComponent,
  // The serializers can't keep a typed array for each entity.
  unsavedFields: ["points"],
  internalFields: ["followersAdded"],
  // The world's count is the largest that a spline holds, so it must outlive this one. Cell 0 takes it from the last.
  onRemove({ followersAdded }, entity, [other = 0]): void {
    if (followersAdded[entity] > followersAdded[other])
      followersAdded[other] = followersAdded[entity];
    followersAdded[entity] = 0;
  },
};
