import { PATH_STOP, type PathStopComponent } from "../../components/path-stop.ts";
import { type WorldSetup, perWorld, storeOf } from "../../components/world-setup.ts";
import { type AttachmentIndex, createAttachmentIndex } from "../splines/attachment-index.ts";
import { type EventPoints, lastPointAtOrBefore } from "../splines/event-points.ts";

/** A world's stops, by spline. Waits are never cached. */
export type StopIndex = AttachmentIndex<PathStopComponent>;

export const NO_STOPS: readonly number[] = [];

/** The stops where a follower is. For one that loops, both ends are one place. */
export function stopsAt(
  { forward, span }: EventPoints,
  follower: { readonly at: number; readonly loops: boolean },
): readonly number[] {
  const { at } = follower;
  if (follower.loops && (at === 0 || at === span)) return forward.seam.stops ?? NO_STOPS;
  const point = forward.points[lastPointAtOrBefore(forward.points, follower)];
  return (point.at === at && point.stops) || NO_STOPS;
}

/** The stop with the longest wait, which is the one that counts. It is 0 if none has a wait. */
export function longestStop({ wait }: PathStopComponent, stops: readonly number[]): number {
  let longest = 0;
  for (const stop of stops) if (wait[stop] > (longest && wait[longest])) longest = stop;
  return longest;
}

export const stopIndexOf: (setup: WorldSetup) => StopIndex = /* @__PURE__ */ perWorld((setup) =>
  createAttachmentIndex(setup, storeOf(setup, PATH_STOP), {
    places: ["spline", "distance", "spline", "distance"],
    addTo: (point, { entity }) => (point.stops ??= []).push(entity),
  }),
);
