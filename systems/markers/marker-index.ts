import { PATH_MARKER, type PathMarkerComponent } from "../../components/path-marker.ts";
import { type WorldSetup, perWorld, storeOf } from "../../components/world-setup.ts";
import { eventLogOf } from "../runtime/event-log.ts";
import { type AttachmentIndex, createAttachmentIndex } from "../splines/attachment-index.ts";

export type MarkerIndex = AttachmentIndex<PathMarkerComponent>;

/** A world's markers, by spline. */
export const markerIndexOf: (setup: WorldSetup) => MarkerIndex = /* @__PURE__ */ perWorld(
  (setup) => {
    const store = storeOf(setup, PATH_MARKER);
    const events = eventLogOf(setup);
    store.removed.listen((entity) => events.dropEventsAt(entity));
    return createAttachmentIndex(setup, store, {
      places: ["spline", "distance", "spline", "distance"],
      addTo: (point, { entity }) => point.markers.push(entity),
    });
  },
);
