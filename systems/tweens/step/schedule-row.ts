import { firstStartOf } from "../plan/timing.ts";
import { MOVING, type Playback, type TargetTrack } from "../records.ts";
import { locate, slackAtStart } from "./sampling.ts";
import { STRIDE, TIME } from "./track-table.ts";

/** Keeps an endless tween's time finite through absurd steps. */
const LATEST = 1e300;

/**
 * Finds how far a track can run from its time without meeting a boundary, and reports the repeats
 * so far. It leaves the playhead at the track's place, and returns what `rest` would be.
 */
export function scheduleRow(track: TargetTrack): number {
  const { playback, row, clips, begun } = track;
  const { clock } = playback;
  const { playhead } = clock.host;
  const at = row * STRIDE + TIME;
  playhead.time = clock.trackTable.rows[at] = Math.min(clock.trackTable.rows[at], LATEST);
  playhead.reset();
  if (track.indexInPlayback === 0) reportRepeats(playback);
  const low = Math.max(playhead.low, slackAtStart(playback));
  let high = Math.min(playhead.high, playback.end);
  if (begun < clips.length)
    high = Math.min(high, playback.timing.start + firstStartOf(clips[begun]));

  const rest = begun > 0 ? locate(track, playhead) : 0;
  playhead.low = Math.max(playhead.low, low);
  playhead.high = Math.min(playhead.high, high);
  clock.trackTable.setBoundaries(row, playhead, rest === MOVING ? clips[track.clip] : undefined);
  return rest;
}

/** Reports the repeats that began between the last report and the playhead's time. */
export function reportRepeats(playback: Playback): void {
  const { clock, repeatTiming } = playback;
  if (repeatTiming.repeat === 0) return;
  const { playhead } = clock.host;
  playhead.reset();
  playhead.enter(repeatTiming);
  const count = Math.abs(playhead.play - playback.reportedPlay);
  playback.reportedPlay = playhead.play;
  if (count > 0) clock.events.add("repeat", playback.handle!, count);
}
