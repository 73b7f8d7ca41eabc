/* How a tween goes live. */
import { listScript } from "../callbacks/script.ts";
import { ownerOf } from "../plain/expand.ts";
import { FROM, TO, VALUES_PER_CLIP, lacksEnd } from "../plan/clip-values.ts";
import { type FieldTrack, MOVING, type Playback, type TargetTrack } from "../records.ts";
import { addTrack, wakeTrack } from "./clock.ts";
import { beginClip, playToEnd, readField } from "./play.ts";
import { dropLostTargets } from "./retire.ts";
import { hasClipToBegin, writeFrom } from "./sampling.ts";
import { scheduleRow } from "./schedule-row.ts";
import { takeOverField } from "./take-over.ts";

/** Makes a new, loaded or finished tween live at its `time`. Those with no target left are cancelled. */
export function activate(playback: Playback): void {
  const { clock, tracks } = playback;
  playback.status = "live";
  playback.done = undefined;
  for (const track of tracks) addTrack(track);
  if (playback.script) listScript(playback.script);
  clock.host.onActivate(playback);
  dropLostTargets(playback);
  for (let index = 0; index < tracks.length; index++) {
    for (let fieldTrack = tracks[index].firstFieldTrack; fieldTrack; fieldTrack = fieldTrack.next)
      if (fieldTrack.claimed) takeOverField(fieldTrack, playToEnd);
  }
}

/** Writes each field's opening `from`, and begins the clips that have no delay. */
export function writeStart(playback: Playback): void {
  const { playhead } = playback.clock.host;
  for (const track of playback.tracks) {
    for (let fieldTrack = track.firstFieldTrack; fieldTrack; fieldTrack = fieldTrack.next) {
      if (Number.isNaN(fieldTrack.values[FROM]) || track.row === 0) continue;
      // Keyframes and paths leave their fields alone until they start.
      const shape = fieldTrack.shapes?.[0];
      playhead.time = 0;
      if (shape && !shape.inherit && (playback.paused || !hasClipToBegin(track, playhead)))
        continue;
      if (lacksEnd(fieldTrack.values, 0)) fieldTrack.values[TO] = destinationOf(fieldTrack);
      takeOverField(fieldTrack, playToEnd);
      if (fieldTrack.field.owner === fieldTrack) writeFrom(fieldTrack);
    }
    if (playback.paused) continue;
    for (playhead.time = 0; track.row > 0 && hasClipToBegin(track, playhead); playhead.time = 0) {
      beginClip(track);
    }
    // The first step could do this, but the track would have left the processor's cache by then.
    if (track.row > 0 && playback.end > 0) scheduleFirstStep(track);
  }
}

/** Schedules a new track's row, unless it has an end value to write in its first step. */
function scheduleFirstStep(track: TargetTrack): void {
  if (scheduleRow(track) === MOVING) {
    for (let fieldTrack = track.firstFieldTrack; fieldTrack; fieldTrack = fieldTrack.next)
      fieldTrack.table.setClip(fieldTrack, track.clip);
  } else if (track.begun > 0) wakeTrack(track);
}

/** Where a field is heading under the tween that owns it, or else where it is. */
function destinationOf(fieldTrack: FieldTrack): number {
  const { field, values } = fieldTrack;
  const planned = ownerOf(field)?.values.findLast(
    (end, at) => at % VALUES_PER_CLIP === TO && !Number.isNaN(end),
  );
  const value = planned ?? readField(fieldTrack);
  return Number.isFinite(value) ? (value as number) : values[FROM];
}
