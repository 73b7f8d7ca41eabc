import { BEFORE, RATE, STRIDE, TIME, type Clock } from "./clock.ts";
import { isGone } from "../targets/field.ts";
import { scheduleRow, beginClip, dropTrack, playOut } from "./lifecycle.ts";
import { hasClipToBegin, hasEnded, sample } from "./sampling.ts";
import type { TargetTrack } from "../playback.ts";

/** Instants that are closer than one of these ticks are taken as the same. */
const TICKS_A_SECOND = 1e9;

/** Advances a clock by its `dt`. */
export function step(clock: Clock): void {
  if (clock.objectCount > 0) dropDestroyed(clock);
  clock.compact();
  clock.advance();
  if (clock.dueCount > 0) {
    playStartsAndEnds(clock);
    sampleDue(clock);
  }
  clock.writeAll();
  clock.compact();
}

function sampleDue(clock: Clock): void {
  for (let index = 0; index < clock.dueCount; index++) {
    const track = clock.tracks[clock.due[index]];
    if (track && !track.playback.paused) sample(track, clock.runtime.playhead, scheduleRow(track));
  }
}

/**
 * Starts and ends are played in the order of their instants, so that take-overs come out the same
 * however time is cut into steps. At one instant ends come first, and then the older tween.
 */
function playStartsAndEnds(clock: Clock): void {
  const { dueQueue, tracks } = clock;
  dueQueue.clear();
  try {
    for (let index = 0, count = clock.dueCount; index < count; index++) {
      schedule(tracks[clock.due[index]]);
    }
    while (!dueQueue.isEmpty) {
      const track = tracks[dueQueue.takeFirst()];
      const next = track && findNext(track);
      if (!next) continue;
      if (isGone(track.targetRecord)) dropTrack(track);
      else if (next === "end") playOut(track.playback);
      else beginClip(track);
      schedule(track);
    }
  } finally {
    clock.now = Infinity;
  }
}

function schedule(track: TargetTrack | undefined): void {
  const next = track && track.row > 0 && findNext(track);
  if (!next) return;
  const { dueQueue, now } = track.playback.clock;
  dueQueue.keys[track.row] = Math.round(now * TICKS_A_SECOND) + (next === "end" ? 0 : 0.5);
  dueQueue.add(track.row);
}

/** What a track has yet to do in this step. The clock's `now` is set to its instant. */
function findNext(track: TargetTrack): "start" | "end" | undefined {
  const { playback } = track;
  const { clock } = playback;
  const { playhead } = clock.runtime;
  const at = track.row * STRIDE;
  playhead.time = clock.rows[at + TIME];
  const starts = hasClipToBegin(track, playhead);
  if (!starts && !hasEnded(playback, playhead)) return undefined;
  let time = playback.reversed ? 0 : playback.end;
  if (starts) time = playback.timing.start + track.clips[track.begun].start;
  const instant = (time - clock.rows[at + BEFORE]) / clock.rows[at + RATE];
  clock.now = instant > 0 ? Math.min(instant, clock.dt) : 0;
  return starts ? "start" : "end";
}

/** Objects give no notice when they are destroyed, so every one is asked. */
function dropDestroyed({ objects, tracks }: Clock): void {
  for (let row = 1; row < objects.length; row++) {
    if (objects[row]?.destroyed === true) dropTrack(tracks[row]!);
  }
}
