/* Finds where a track is at the playhead's time, and writes that to its fields. */
import { type Playhead, SLACK, firstStartOf } from "../plan/timing.ts";
import { type FieldTrack, MOVING, type Playback, type TargetTrack } from "../records.ts";
import { BEFORE, RATE, STRIDE, TIME } from "./track-table.ts";

/** Puts the playhead at a live track's time, which in mid-step is its time at the clock's `now`. */
export function readTime({ row, playback }: TargetTrack, playhead: Playhead): void {
  const { now, trackTable } = playback.clock;
  const { rows, dt } = trackTable;
  const at = row * STRIDE;
  const partWay = now < dt && rows[at + BEFORE] !== rows[at + TIME];
  playhead.time = partWay ? rows[at + BEFORE] + now * rows[at + RATE] : rows[at + TIME];
}

/** Whether the playhead is at the end that the tween is heading for. */
export function hasEnded(playback: Playback, { time }: Playhead): boolean {
  if (playback.paused) return false;
  if (playback.reversed) return time <= slackAtStart(playback);
  return time * (1 + SLACK) >= playback.end && playback.end < Infinity;
}

/** In reverse, a time this small counts as 0. It allows for the rounding of the larger times before. */
export function slackAtStart({ end }: Playback): number {
  return SLACK * Math.min(end, 100);
}

/** Whether a track's next clip is to begin by the playhead's time. Clips begin only in the first play. */
export function hasClipToBegin(
  { playback, clips, begun }: TargetTrack,
  { time }: Playhead,
): boolean {
  return (
    begun < clips.length && playback.timing.start + firstStartOf(clips[begun]) <= time * (1 + SLACK)
  );
}

/**
 * Takes a playhead that has entered the tween's timing into the track's current clip, among those
 * that have begun. It returns what `TargetTrack.endValue` would be there.
 */
export function enterClip(track: TargetTrack, playhead: Playhead): number {
  const { clips, begun } = track;
  let index = track.clip;
  // A nested clip may be out of its turn though a later one is not, so the search goes past it.
  while (
    index + 1 < begun &&
    (clips[index + 1].nest || playhead.passedTo(clips[index + 1], clips[index]))
  )
    index++;
  while (index > 0 && !playhead.passedTo(clips[index], clips[index - 1])) index--;
  track.clip = index;
  playhead.enter(clips[index]);
  if (playhead.moving) return MOVING;
  const { sign, probe, origin } = playhead;
  return 2 * index + (sign * (probe - origin) > clips[index].duration / 2 ? 1 : 0);
}

/** Finds a track's place at the playhead's time. It returns what `TargetTrack.endValue` would be there. */
export function locate(track: TargetTrack, playhead: Playhead): number {
  playhead.reset();
  const { timing } = track.playback;
  if (timing !== track.clips[0] || track.clips.length > 1) playhead.enter(timing);
  return enterClip(track, playhead);
}

/** Writes the `from` that opens a field track. */
export function writeFrom(fieldTrack: FieldTrack): void {
  const { row, playback } = fieldTrack.track;
  playback.clock.trackTable.shares[row] = 0;
  fieldTrack.table.writeOne(fieldTrack, 0);
  playback.clock.trackTable.shares[row] = NaN;
}

/**
 * Writes a track's fields at the place that `locate` has just found. An end value is written once,
 * and the field is then left alone. It is written again in each repeat, as a step may span a whole play.
 */
export function sample(track: TargetTrack, playhead: Playhead, endValue: number): void {
  const isWritten =
    endValue !== MOVING && endValue === track.endValue && playhead.pass === track.pass;
  if (track.begun === 0 || isWritten) return;
  track.endValue = endValue;
  track.pass = playhead.pass;
  const { row, playback } = track;
  const { shares } = playback.clock.trackTable;
  const index = track.clip;
  const pending = shares[row];
  if (endValue === MOVING) {
    const { duration, curve } = track.clips[index];
    const progress = (playhead.time - playhead.origin) / (playhead.sign * duration);
    shares[row] = progress > 0 ? (progress > 1 ? 1 : progress) : 0;
    try {
      curve.ease(shares, row);
      // A user's easing may start tweens, which replaces the array.
      playback.clock.trackTable.shares[row] = shares[row];
    } catch (error) {
      playback.clock.trackTable.shares[row] = NaN;
      return playback.clock.host.fail(playback, error);
    }
  } else shares[row] = endValue & 1;

  for (let fieldTrack = track.firstFieldTrack; fieldTrack; fieldTrack = fieldTrack.next) {
    // A user's easing or setter may have stopped the tween by now.
    if (track.row !== row) return;
    fieldTrack.table.writeOne(fieldTrack, index);
  }
  if (track.row === row) playback.clock.trackTable.shares[row] = pending;
}
