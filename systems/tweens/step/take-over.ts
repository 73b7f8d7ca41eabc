/* A field has one owner. This is where a tween takes a field over from another. */
import { ownerOf } from "../plain/expand.ts";
import type { FieldTrack, Playback } from "../records.ts";
import { dropFieldTrack } from "./retire.ts";
import { hasEnded, locate, readTime, sample } from "./sampling.ts";
import { reportRepeats } from "./schedule-row.ts";

/** `playToEnd` finishes an owner whose time runs out at this very instant. */
export function takeOverField(fieldTrack: FieldTrack, playToEnd: (owner: Playback) => void): void {
  const { field, track } = fieldTrack;
  while (track.row > 0 && ownerOf(field) && field.owner !== fieldTrack)
    evictOwner(field.owner!, playToEnd);
  if (track.row === 0) return;
  if (!fieldTrack.claimed)
    fieldTrack.spline = field.accessor.splineOf?.(field.holder as number) ?? 0;
  fieldTrack.claimed = true;
  field.owner = fieldTrack;
}

/** Takes a field from its owner, which first writes the value that it has at this instant. */
function evictOwner(fieldTrack: FieldTrack, playToEnd: (owner: Playback) => void): void {
  const { track, field } = fieldTrack;
  const { playback } = track;
  const { clock } = playback;
  const { playhead } = clock.host;
  readTime(track, playhead);
  if (hasEnded(playback, playhead)) return playToEnd(playback);
  if (clock.now > 0 && clock.now < Infinity && !playback.paused) {
    if (!track.firstFieldTrack!.next && playback.tracks.length === 1) reportRepeats(playback);
    sample(track, playhead, locate(track, playhead));
  }
  if (field.owner === fieldTrack) dropFieldTrack(fieldTrack);
}
