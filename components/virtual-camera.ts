import { idColumn, listColumn, numberColumn } from "./columns.ts";
import type { ComponentDefinition } from "./definition.ts";

/** A point of view. Every field may be read and written at any time. */
export interface VirtualCameraComponent {
  /** The entity that it faces, or 0 to face the way that its own entity does. */
  lookAt: Uint32Array;
  /** Added to the position of `lookAt`, along the world's axes. What is not finite counts as 0. */
  lookAtOffsetX: Float64Array;
  lookAtOffsetY: Float64Array;
  lookAtOffsetZ: Float64Array;
  /** The highest is live. NaN counts as 0. */
  priority: Float64Array;
  /** Seconds in which it turns half of the way to its aim. 0, NaN or less turns at once. */
  aimDamping: Float64Array;
  /** Your own number, such as a zoom or a field of view. What is not finite is ignored. */
  lens: Float64Array;
  /** Seconds that the view takes to come to it, read as a blend starts. 0, NaN or less is a cut. */
  blendTime: Float64Array;
  /** @internal The easings that go with `stored`: see systems/cameras/camera-codec.ts. */
  eases: (string[] | undefined)[];
  /** @internal Spare, for ids that a later version may need. */
  spareIds: (number[] | undefined)[];
  /** @internal */
  stored: (number[] | undefined)[];
}

/** No entity has this id, so its lists can be those of the camera that was last removed. */
export const LAST_REMOVED = 0;

export const VIRTUAL_CAMERA: ComponentDefinition<VirtualCameraComponent> = {
  name: "VirtualCamera",
  createColumns: () => ({
    lookAt: idColumn(),
    lookAtOffsetX: numberColumn(),
    lookAtOffsetY: numberColumn(),
    lookAtOffsetZ: numberColumn(),
    priority: numberColumn(),
    aimDamping: numberColumn(),
    lens: numberColumn(),
    blendTime: numberColumn(),
    eases: listColumn<string>("str"),
    spareIds: listColumn("ref"),
    stored: listColumn("f64"),
  }),
  references: [{ field: "lookAt" }],
  // Its lists also hold the view, which must outlast a load whose cameras all go before our next call.
  onRemove({ stored, eases }, entity) {
    if (!stored[entity]) return;
    stored[LAST_REMOVED] = stored[entity];
    eases[LAST_REMOVED] = eases[entity];
  },
};
