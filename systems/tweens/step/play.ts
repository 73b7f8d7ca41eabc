/*
 * Moves a live tween through its clips. Writing a field or removing an entity can run the user's
 * code, which may stop any tween, so each function checks that its track still has a row.
 */
import { BY, FROM, TO, VALUES_PER_CLIP, lacksEnd } from "../plan/clip-values.ts";
import { SLACK, endOf, firstStartOf } from "../plan/timing.ts";
import { type FieldTrack, MOVING, type Playback, type TargetTrack } from "../records.ts";
import { wakeTrack } from "./clock.ts";
import { NO_CLIP } from "./field-table.ts";
import { dropLostTargets, retire } from "./retire.ts";
import { enterClip, hasClipToBegin, locate, sample } from "./sampling.ts";
import { reportRepeats } from "./schedule-row.ts";
import { takeOverField } from "./take-over.ts";
import { BEFORE, STRIDE, TIME } from "./track-table.ts";

/** Takes a track's fields over for its next clip, and reads the values that were not given. */
export function beginClip(track: TargetTrack): void {
  const { playback, clips, begun } = track;
  let interrupts = false;
  if (begun > 0) {
    const before = clips[begun - 1];
    const start = firstStartOf(clips[begun]);
    interrupts =
      endOf(before) + (before.nest ? firstStartOf(before.nest) : 0) > start * (1 + SLACK);
    // The previous clip writes its value at this instant, so the step's length makes no difference.
    const { playhead } = playback.clock.host;
    playhead.time = start;
    playhead.reset();
    sample(track, playhead, enterClip(track, playhead));
  }
  for (let fieldTrack = track.firstFieldTrack; fieldTrack; fieldTrack = fieldTrack.next) {
    if (!fieldTrack.claimed) {
      fieldTrack.shapes?.[begun]?.inherit?.();
      takeOverField(fieldTrack, playToEnd);
    }
    if (track.row === 0) return;
    const { values } = fieldTrack;
    const at = begun * VALUES_PER_CLIP;
    // As between tweens, a missing `to` is that of the clip which it cuts short.
    if (interrupts && lacksEnd(values, at)) values[at + TO] = values[at - VALUES_PER_CLIP + TO];
    completeValues(fieldTrack, at);
    fieldTrack.clip = NO_CLIP;
  }
  track.begun = begun + 1;
  track.endValue = MOVING;
}

function completeValues(fieldTrack: FieldTrack, at: number): void {
  const { values } = fieldTrack;
  const missing = Number.isNaN(values[at + FROM]) ? FROM : lacksEnd(values, at) ? TO : undefined;
  if (missing !== undefined) {
    const value = readField(fieldTrack);
    // A field that no longer holds a number takes the end that was given.
    const given = values[at + TO] || values[at + FROM] || 0;
    values[at + missing] = Number.isFinite(value) ? (value as number) : given;
  }
  if (!Number.isNaN(values[at + BY])) values[at + TO] = values[at + FROM] + values[at + BY];
}

/** Moves a live tween to `time`, with no events. Below 0 is before every clip, and is kept as 0. */
export function jump(playback: Playback, time: number): void {
  const { clock, tracks } = playback;
  const { playhead } = clock.host;
  dropLostTargets(playback);
  for (let index = 0; index < tracks.length; index++) {
    const track = tracks[index];
    playhead.time = time;
    while (track.row > 0 && hasClipToBegin(track, playhead)) {
      beginClip(track);
      playhead.time = time;
    }
    if (track.row === 0) continue;
    const at = track.row * STRIDE;
    clock.trackTable.rows[at + TIME] = clock.trackTable.rows[at + BEFORE] = Math.max(time, 0);
    wakeTrack(track);
    if (track.begun > 0) sample(track, playhead, locate(track, playhead));
  }
  playback.reportedPlay = 0;
  if (playback.repeatTiming.repeat === 0) return;
  playhead.time = time;
  playhead.reset();
  playhead.enter(playback.repeatTiming);
  playback.reportedPlay = playhead.play;
}

/** Finishes a tween whose time has run out, and reports the repeats that it made on the way. */
export function playToEnd(playback: Playback): void {
  playback.clock.host.playhead.time = playback.reversed ? 0 : playback.end;
  reportRepeats(playback);
  finish(playback);
}

/** Jumps a live tween to the end that it is heading for. */
export function finish(playback: Playback): void {
  jump(playback, playback.reversed ? -1 : playback.end);
  retire(playback, "finished");
}

export function readField({ field, track: { playback } }: FieldTrack): unknown {
  try {
    return field.accessor.read(field);
  } catch (error) {
    return playback.clock.host.fail(playback, error);
  }
}
