/*
 * How tweens come to life, take fields over, and end. Writing a field or removing an entity can run
 * the user's code, which may stop any tween, so each function checks that its tween is still live.
 */
import { BEFORE, STRIDE, TIME } from "./clock.ts";
import { isGone, type TargetRecord } from "../targets/field.ts";
import {
  enterClip,
  hasClipToBegin,
  hasEnded,
  locate,
  sample,
  writeFrom,
  readTime,
  slackAtStart,
} from "./sampling.ts";
import {
  NO_CLIP,
  removeFieldTrack,
  MOVING,
  type FieldTrack,
  type Playback,
  type TargetTrack,
} from "../playback.ts";
import { BY, FROM, lacksEnd, VALUES_PER_CLIP, TO } from "../plan/clip-values.ts";
import { endOf, SLACK } from "../plan/timing.ts";

/** Keeps an endless tween's time finite through absurd steps. */
const LATEST = 1e300;

/** Makes a new, loaded or finished tween live at its `time`. Those with no target left are cancelled. */
export function activate(playback: Playback): void {
  const { clock, tracks } = playback;
  playback.status = "live";
  playback.done = undefined;
  for (const track of tracks) {
    clock.add(track);
    linkToTarget(track);
  }
  clock.runtime.admit(playback);
  dropGoneTargets(playback);
  for (let index = 0; index < tracks.length; index++) {
    for (let fieldTrack = tracks[index].firstFieldTrack; fieldTrack; fieldTrack = fieldTrack.next)
      if (fieldTrack.claimed) takeOverField(fieldTrack);
  }
}

/** Writes each `from` that opens a field track, and begins the clips that have no delay. */
export function open(playback: Playback): void {
  const { playhead } = playback.clock.runtime;
  for (const track of playback.tracks) {
    for (let fieldTrack = track.firstFieldTrack; fieldTrack; fieldTrack = fieldTrack.next) {
      if (Number.isNaN(fieldTrack.values[FROM]) || track.row === 0) continue;
      if (lacksEnd(fieldTrack.values, 0)) fieldTrack.values[TO] = destinationOf(fieldTrack);
      takeOverField(fieldTrack);
      if (fieldTrack.field.owner === fieldTrack) writeFrom(fieldTrack);
    }
    for (playhead.time = 0; track.row > 0 && hasClipToBegin(track, playhead); playhead.time = 0) {
      beginClip(track);
    }
    // The first step could do this, but the track would have left the processor's cache by then.
    if (track.row > 0 && playback.end > 0) prepare(track);
  }
}

/** Lets a new track run in its row from its first step, unless it has a rest to write. */
function prepare(track: TargetTrack): void {
  if (scheduleRow(track) === MOVING) {
    for (let fieldTrack = track.firstFieldTrack; fieldTrack; fieldTrack = fieldTrack.next)
      fieldTrack.table.setClip(fieldTrack, track.clip);
  } else if (track.begun > 0) track.playback.clock.wake(track);
}

/**
 * Finds how far a track can run from its time without meeting a boundary, and reports the repeats
 * up to there. It leaves the playhead at the track's place, and returns what `rest` would be.
 */
export function scheduleRow(track: TargetTrack): number {
  const { playback, row, clips, begun } = track;
  const { clock } = playback;
  const { playhead } = clock.runtime;
  const at = row * STRIDE + TIME;
  playhead.time = clock.rows[at] = Math.min(clock.rows[at], LATEST);
  playhead.reset();
  if (track.indexInPlayback === 0) reportRepeats(playback);
  const low = Math.max(playhead.low, slackAtStart(playback));
  let high = Math.min(playhead.high, playback.end);
  if (begun < clips.length) high = Math.min(high, playback.timing.start + clips[begun].start);

  const rest = begun > 0 ? locate(track, playhead) : 0;
  playhead.low = Math.max(playhead.low, low);
  playhead.high = Math.min(playhead.high, high);
  clock.scheduleRow(row, playhead, rest === MOVING ? clips[track.clip] : undefined);
  return rest;
}

/** Where a field track's field is heading under the tween that owns it, or else where it is. */
function destinationOf({ field, values }: FieldTrack): number {
  const planned = field.owner?.values.findLast(
    (end, at) => at % VALUES_PER_CLIP === TO && !Number.isNaN(end),
  );
  const value = planned ?? field.accessor.read(field);
  return Number.isFinite(value) ? (value as number) : values[FROM];
}

/** Takes a track's fields over for its next clip, and reads the values that were not given. */
export function beginClip(track: TargetTrack): void {
  const { playback, clips, begun } = track;
  const interrupts = begun > 0 && endOf(clips[begun - 1]) > clips[begun].start * (1 + SLACK);
  if (begun > 0) {
    // The clip before hands on its value at this instant, however long the step is.
    const { playhead } = playback.clock.runtime;
    playhead.time = clips[begun].start;
    playhead.reset();
    sample(track, playhead, enterClip(track, playhead));
  }
  for (let fieldTrack = track.firstFieldTrack; fieldTrack; fieldTrack = fieldTrack.next) {
    if (!fieldTrack.claimed) takeOverField(fieldTrack);
    if (track.row === 0) return;
    const { values } = fieldTrack;
    const at = begun * VALUES_PER_CLIP;
    // As between tweens, a missing `to` is that of the clip which it cuts short.
    if (interrupts && lacksEnd(values, at)) values[at + TO] = values[at - VALUES_PER_CLIP + TO];
    completeValues(fieldTrack, at);
    fieldTrack.clip = NO_CLIP;
  }
  track.begun = begun + 1;
  track.rest = MOVING;
}

function completeValues({ field, values }: FieldTrack, at: number): void {
  const missing = Number.isNaN(values[at + FROM]) ? FROM : lacksEnd(values, at) ? TO : undefined;
  if (missing !== undefined) {
    const value = field.accessor.read(field);
    // A field that has lost its number takes the end that was given.
    const given = values[at + TO] || values[at + FROM] || 0;
    values[at + missing] = Number.isFinite(value) ? (value as number) : given;
  }
  if (!Number.isNaN(values[at + BY])) values[at + TO] = values[at + FROM] + values[at + BY];
}

function takeOverField(fieldTrack: FieldTrack): void {
  const { field, track } = fieldTrack;
  while (track.row > 0 && field.owner && field.owner !== fieldTrack) evict(field.owner);
  if (track.row === 0) return;
  fieldTrack.claimed = true;
  field.owner = fieldTrack;
}

/** Takes a field track's field from it, and leaves there the value that it has at this instant. */
function evict(fieldTrack: FieldTrack): void {
  const { track, field } = fieldTrack;
  const { playback } = track;
  const { clock } = playback;
  const { playhead } = clock.runtime;
  readTime(track, playhead);
  if (hasEnded(playback, playhead)) return playOut(playback);
  if (clock.now > 0 && clock.now < Infinity && !playback.paused) {
    if (!track.firstFieldTrack!.next && playback.tracks.length === 1) reportRepeats(playback);
    sample(track, playhead, locate(track, playhead));
  }
  if (field.owner !== fieldTrack) return;
  if (!track.firstFieldTrack!.next) return dropTrack(track);
  field.owner = undefined;
  fieldTrack.table.remove(fieldTrack);
  removeFieldTrack(fieldTrack);
}

/** Reports the repeats that began between the last report and the playhead's time. */
function reportRepeats(playback: Playback): void {
  const { clock, counted } = playback;
  if (counted.repeat === 0) return;
  const { playhead } = clock.runtime;
  playhead.reset();
  playhead.enter(counted);
  const count = Math.abs(playhead.play - playback.play);
  playback.play = playhead.play;
  if (count > 0) clock.events.add("repeat", playback.handle!, count);
}

/** Moves a live tween to `time`, with no events. Below 0 is before every clip, and is kept as 0. */
export function jump(playback: Playback, time: number): void {
  const { clock, tracks } = playback;
  const { playhead } = clock.runtime;
  dropGoneTargets(playback);
  for (let index = 0; index < tracks.length; index++) {
    const track = tracks[index];
    playhead.time = time;
    while (track.row > 0 && hasClipToBegin(track, playhead)) {
      beginClip(track);
      playhead.time = time;
    }
    if (track.row === 0) continue;
    const at = track.row * STRIDE;
    clock.rows[at + TIME] = clock.rows[at + BEFORE] = Math.max(time, 0);
    clock.wake(track);
    if (track.begun > 0) sample(track, playhead, locate(track, playhead));
  }
  playback.play = 0;
  if (playback.counted.repeat === 0) return;
  playhead.time = time;
  playhead.reset();
  playhead.enter(playback.counted);
  playback.play = playhead.play;
}

/** Finishes a tween whose time has run out, and reports the repeats that it made on the way. */
export function playOut(playback: Playback): void {
  playback.clock.runtime.playhead.time = playback.reversed ? 0 : playback.end;
  reportRepeats(playback);
  finish(playback);
}

/** Jumps a live tween to the end that it is heading for. */
export function finish(playback: Playback): void {
  jump(playback, playback.reversed ? -1 : playback.end);
  retire(playback, "finished");
}

/** Ends a tween where it is, if it is live. */
export function retire(playback: Playback, status: "finished" | "cancelled"): void {
  if (playback.status !== "live") return;
  const { clock, tracks } = playback;
  playback.time = clock.rows[tracks[0].row * STRIDE + TIME];
  playback.status = status;
  for (const track of tracks) release(track);
  // A tween that a load has replaced has no handle left to report.
  if (playback.handle)
    clock.events.add(status === "finished" ? "finish" : "cancel", playback.handle, 1);
  playback.resolve?.(status === "finished");
  playback.resolve = undefined;
  clock.runtime.dismiss(playback);
}

/** Takes a target out of every tween. */
export function dropTarget({ firstTrack }: TargetRecord): void {
  const tracks: TargetTrack[] = [];
  for (let track = firstTrack; track; track = track.next) tracks.push(track);
  tracks.reverse().sort((a, b) => a.playback.order - b.playback.order);
  for (const track of tracks) dropTrack(track);
}

/** Takes a track out of its tween for good, and cancels the tween if that was its last. */
export function dropTrack(track: TargetTrack): void {
  if (track.row === 0) return;
  const { playback, indexInPlayback } = track;
  const { tracks, clock } = playback;
  if (tracks.length === 1) return retire(playback, "cancelled");
  release(track);
  const last = tracks.pop()!;
  if (last === track) return;
  tracks[indexInPlayback] = last;
  last.indexInPlayback = indexInPlayback;
  if (indexInPlayback === 0) clock.promote(last);
}

function dropGoneTargets({ tracks }: Playback): void {
  for (let index = tracks.length - 1; index >= 0; index--) {
    if (isGone(tracks[index]?.targetRecord)) dropTrack(tracks[index]);
  }
}

function release(track: TargetTrack): void {
  track.playback.clock.remove(track);
  for (let fieldTrack = track.firstFieldTrack; fieldTrack; fieldTrack = fieldTrack.next)
    if (fieldTrack.field.owner === fieldTrack) fieldTrack.field.owner = undefined;
  unlinkFromTarget(track);
}

function linkToTarget(track: TargetTrack): void {
  const { targetRecord } = track;
  if (!targetRecord) return;
  track.next = targetRecord.firstTrack;
  if (track.next) track.next.previous = track;
  targetRecord.firstTrack = track;
}

function unlinkFromTarget(track: TargetTrack): void {
  const { targetRecord, previous, next } = track;
  if (previous) previous.next = next;
  else if (targetRecord) targetRecord.firstTrack = next;
  if (next) next.previous = previous;
  track.previous = track.next = undefined;
}
