import { firstStartOf } from "../plan/timing.ts";
import { fullTrack } from "../plain/expand.ts";
import { finishPlainTween, findPlainEnd } from "../plain/finish.ts";
import type { Clock, FieldTrack, PlainTween, TargetTrack } from "../records.ts";
import { isGone } from "../targets/target-record.ts";
import { compact } from "./clock.ts";
import { beginClip, playToEnd } from "./play.ts";
import { dropIfSplineChanged, dropTrack } from "./retire.ts";
import { hasClipToBegin, hasEnded, sample } from "./sampling.ts";
import { scheduleRow } from "./schedule-row.ts";
import { BEFORE, RATE, STRIDE, TIME } from "./track-table.ts";

/** Instants that are closer than one of these ticks are taken as the same. */
const TICKS_A_SECOND = 1e9;

export function stepClock(clock: Clock, dt: number): void {
  dropDestroyedTargets(clock);
  dropChangedSplines(clock);
  compact(clock);
  clock.trackTable.dt = dt;
  clock.trackTable.advance();
  playStartsAndEnds(clock);
  sampleDueTracks(clock);
  writeRunningTracks(clock);
  compact(clock);
}

/** Objects give no notice when they are destroyed, so every one is asked. */
function dropDestroyedTargets({ trackTable, host }: Clock): void {
  const { objects, objectCount, tracks } = trackTable;
  for (let row = 1; objectCount > 0 && row < trackTable.size; row++) {
    try {
      if (objects[row]?.destroyed === true) dropTrack(fullTrack(tracks[row])!);
    } catch (error) {
      host.fail(fullTrack(tracks[row])?.playback, error);
    }
  }
}

function dropChangedSplines({ fieldTables }: Clock): void {
  for (let index = 0; index < fieldTables.length; index++) {
    const { accessor, fieldTracks, size } = fieldTables[index];
    for (let row = 0; accessor.splineOf && row < size; row++) {
      // No plain tween moves a distance.
      if (fieldTracks[row]) dropIfSplineChanged(fieldTracks[row] as FieldTrack);
    }
  }
}

/**
 * Starts and ends are played in the order of their instants, so that take-overs come out the same
 * however time is cut into steps. At one instant ends come first, and then the older tween.
 */
function playStartsAndEnds(clock: Clock): void {
  const { dueQueue, trackTable } = clock;
  const { tracks } = trackTable;
  dueQueue.clear();
  try {
    for (let index = 0, count = trackTable.dueCount; index < count; index++) {
      enqueue(clock, tracks[trackTable.due[index]]);
    }
    while (!dueQueue.isEmpty) {
      const entry = tracks[dueQueue.takeFirst()];
      if (entry && !entry.playback && findPlainEnd(entry) && finishPlainTween(entry)) continue;
      const track = fullTrack(entry);
      const next = track && findNext(track);
      if (!next) continue;
      if (isGone(track.targetRecord)) dropTrack(track);
      else if (next === "end") playToEnd(track.playback);
      else beginClip(track);
      enqueue(clock, track);
    }
  } finally {
    clock.now = Infinity;
  }
}

function enqueue(clock: Clock, track: TargetTrack | PlainTween | undefined): void {
  const next = track && track.row > 0 && (track.playback ? findNext(track) : findPlainEnd(track));
  if (!next) return;
  const { dueQueue, now } = clock;
  dueQueue.keys[track.row] = Math.round(now * TICKS_A_SECOND) + (next === "end" ? 0 : 0.5);
  dueQueue.add(track.row);
}

/** What a track has yet to do in this step. The clock's `now` is set to its instant. */
function findNext(track: TargetTrack): "start" | "end" | undefined {
  const { playback } = track;
  const { clock } = playback;
  const { playhead } = clock.host;
  const at = track.row * STRIDE;
  playhead.time = clock.trackTable.rows[at + TIME];
  const starts = hasClipToBegin(track, playhead);
  if (!starts && !hasEnded(playback, playhead)) return undefined;
  let time = playback.reversed ? 0 : playback.end;
  if (starts) time = playback.timing.start + firstStartOf(track.clips[track.begun]);
  const instant = (time - clock.trackTable.rows[at + BEFORE]) / clock.trackTable.rows[at + RATE];
  clock.now = instant > 0 ? Math.min(instant, clock.trackTable.dt) : 0;
  return starts ? "start" : "end";
}

function sampleDueTracks({ trackTable, host }: Clock): void {
  for (let index = 0; index < trackTable.dueCount; index++) {
    const track = fullTrack(trackTable.tracks[trackTable.due[index]]);
    if (track && !track.playback.paused) sample(track, host.playhead, scheduleRow(track));
  }
}

/** Eases and writes the rows that met no boundary, which is most of them. */
function writeRunningTracks({ trackTable, fieldTables }: Clock): void {
  trackTable.easeAll();
  for (let index = 0; index < fieldTables.length; index++) fieldTables[index].writeAll();
}
