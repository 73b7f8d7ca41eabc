/* Finds where a track is at the playhead's time, and writes that to its fields. */
import { BEFORE, RATE, STRIDE, TIME } from "./clock.ts";
import { MOVING, type FieldTrack, type Playback, type TargetTrack } from "../playback.ts";
import { SLACK, type Playhead } from "../plan/timing.ts";

/** Puts the playhead at a live track's time, which in mid-step is its time at the clock's `now`. */
export function readTime({ row, playback }: TargetTrack, playhead: Playhead): void {
  const { rows, now, dt } = playback.clock;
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

/** The time that counts as 0 in reverse, where the rounding dates from when the time was larger. */
export function slackAtStart({ end }: Playback): number {
  return SLACK * Math.min(end, 100);
}

/** Whether a track's next clip is to begin by the playhead's time. Cues begin in the first play. */
export function hasClipToBegin(
  { playback, clips, begun }: TargetTrack,
  { time }: Playhead,
): boolean {
  return begun < clips.length && playback.timing.start + clips[begun].start <= time * (1 + SLACK);
}

/**
 * Takes a playhead that has entered the tween's timing into the track's current clip, among those
 * that have begun. It returns what `TargetTrack.rest` would be there.
 */
export function enterClip(track: TargetTrack, playhead: Playhead): number {
  const { clips, begun } = track;
  let index = track.clip;
  while (index > 0 && !playhead.reached(clips[index])) index--;
  while (index + 1 < begun && playhead.reached(clips[index + 1])) index++;
  track.clip = index;
  playhead.enter(clips[index]);
  if (playhead.moving) return MOVING;
  const { sign, probe, origin } = playhead;
  return 2 * index + (sign * (probe - origin) > clips[index].duration / 2 ? 1 : 0);
}

/** Finds a track's place at the playhead's time. It returns what `TargetTrack.rest` would be there. */
export function locate(track: TargetTrack, playhead: Playhead): number {
  playhead.reset();
  const { timing } = track.playback;
  if (timing !== track.clips[0] || track.clips.length > 1) playhead.enter(timing);
  return enterClip(track, playhead);
}

/** Writes the `from` that opens a field track. */
export function writeFrom(fieldTrack: FieldTrack): void {
  const { row, playback } = fieldTrack.track;
  playback.clock.shares[row] = 0;
  fieldTrack.table.writeOne(fieldTrack, 0);
  playback.clock.shares[row] = NaN;
}

/**
 * Writes the place that was just found. A track writes each rest once, and then leaves its fields
 * to others. The same value in another play is another rest, as a step may span a whole play.
 */
export function sample(track: TargetTrack, playhead: Playhead, rest: number): void {
  const isWritten = rest !== MOVING && rest === track.rest && playhead.pass === track.pass;
  if (track.begun === 0 || isWritten) return;
  track.rest = rest;
  track.pass = playhead.pass;
  const { row, playback } = track;
  const { shares } = playback.clock;
  const index = track.clip;
  const pending = shares[row];
  if (rest === MOVING) {
    const { duration, curve } = track.clips[index];
    const progress = (playhead.time - playhead.origin) / (playhead.sign * duration);
    shares[row] = progress > 0 ? (progress > 1 ? 1 : progress) : 0;
    curve.ease(shares, row);
  } else shares[row] = rest & 1;

  for (let fieldTrack = track.firstFieldTrack; fieldTrack; fieldTrack = fieldTrack.next) {
    // A user's easing or setter may have stopped the tween by now.
    if (track.row !== row) return;
    fieldTrack.table.writeOne(fieldTrack, index);
  }
  if (track.row === row) playback.clock.shares[row] = pending;
}
