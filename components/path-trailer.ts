import { idColumn, listColumn, numberColumn } from "./columns.ts";
import type { ComponentDefinition } from "./definition.ts";
import * as Flag from "./follower-flags.ts";

/** An entity that keeps its gap behind a follower or another trailer. */
export interface PathTrailerComponent {
  /** The entity ahead, or 0 once it is lost. */
  leader: Uint32Array;
  /** Distance behind the leader, along the way that it took. May be written at any time. */
  gap: Float64Array;
  /** The spline that it is on. For reading. */
  spline: Uint32Array;
  /** Its distance on that spline. For reading. */
  distance: Float64Array;
  /** @internal 1 if it is nearer the start of the way than its leader, or else −1. */
  side: Int8Array;
  /** @internal `Flag.lost`. */
  flags: Uint8Array;
  /** @internal */
  stored: (number[] | undefined)[];
}

export const PATH_TRAILER: ComponentDefinition<PathTrailerComponent> = {
  name: "PathTrailer",
  createColumns: () => ({
    leader: idColumn(),
    gap: numberColumn(),
    spline: idColumn(),
    distance: numberColumn(),
    side: new Int8Array(0),
    flags: new Uint8Array(0),
    stored: listColumn("f64"),
  }),
  references: [
    {
      field: "leader",
      to: ["PathFollower", "PathTrailer"],
      onCleared: ({ flags }, entity) => (flags[entity] |= Flag.lost),
    },
    { field: "spline", to: ["SplinePath"] },
  ],
  onRemove: ({ flags }, entity) => (flags[entity] = 0),
};
