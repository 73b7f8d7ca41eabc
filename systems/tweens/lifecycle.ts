/*
 * How tweens come to life, take fields over, and end. Writing a field or removing an entity can run
 * the user's code, which may stop any tween, so each function checks that its tween is still live.
 */
import { BEFORE, STRIDE, TIME } from "./clock.ts";
import { isGone, type Subject } from "./field.ts";
import {
  enterCue,
  hasCueToBegin,
  hasEnded,
  locate,
  paint,
  paintFrom,
  readTime,
} from "./painting.ts";
import { UNDER_WAY, type Lane, type Playback, type Strand } from "./playback.ts";

/** Makes a new, loaded or finished tween live at its `time`. Those with no target left are cancelled. */
export function activate(playback: Playback): void {
  const { clock, strands } = playback;
  playback.status = "live";
  playback.done = undefined;
  for (const strand of strands) {
    clock.add(strand);
    if (strand.subject) strand.indexInSubject = strand.subject.strands.push(strand) - 1;
  }
  clock.runtime.admit(playback);
  dropGoneTargets(playback);
  for (let index = 0; index < strands.length; index++) {
    for (const lane of strands[index].lanes) if (lane.claimed) claim(lane);
  }
}

/** Writes each `from` that opens a lane, and begins the cues that have no delay. */
export function open(playback: Playback): void {
  const { playhead } = playback.clock.runtime;
  for (const strand of playback.strands) {
    for (const lane of strand.lanes) {
      const span = lane.spans[0];
      if (Number.isNaN(span.from) || strand.row === 0) continue;
      if (Number.isNaN(span.to) && Number.isNaN(span.by)) span.to = destinationOf(lane);
      claim(lane);
      if (lane.field.owner === lane) paintFrom(lane);
    }
    for (playhead.time = 0; strand.row > 0 && hasCueToBegin(strand, playhead); playhead.time = 0) {
      beginCue(strand);
    }
  }
}

/** Where a lane's field is heading under the tween that owns it, or else where it is. */
function destinationOf({ field, spans }: Lane): number {
  const planned = field.owner?.spans.findLast((span) => !Number.isNaN(span.to));
  const value = planned?.to ?? field.sink.read(field);
  return Number.isFinite(value) ? (value as number) : spans[0].from;
}

/** Takes a strand's fields over for its next cue, and reads the values that were not given. */
export function beginCue(strand: Strand): void {
  const { playback, cues, begun } = strand;
  if (begun > 0) {
    // The cue before hands on its value at this instant, however long the step is.
    const { playhead } = playback.clock.runtime;
    playhead.time = cues[begun].start;
    playhead.reset();
    paint(strand, playhead, enterCue(strand, playhead));
  }
  for (const lane of strand.lanes) {
    if (!lane.claimed) claim(lane);
    if (strand.row === 0) return;
    const span = lane.spans[begun];
    if (Number.isNaN(span.from) || (Number.isNaN(span.to) && Number.isNaN(span.by))) {
      const read = lane.field.sink.read(lane.field);
      // A field that has lost its number takes the end that was given.
      const now = Number.isFinite(read) ? (read as number) : span.to || span.from || 0;
      if (Number.isNaN(span.from)) span.from = now;
      else span.to = now;
    }
    if (!Number.isNaN(span.by)) span.to = span.from + span.by;
  }
  strand.begun = begun + 1;
  strand.rest = UNDER_WAY;
}

function claim(lane: Lane): void {
  const { field, strand } = lane;
  while (strand.row > 0 && field.owner && field.owner !== lane) evict(field.owner);
  if (strand.row === 0) return;
  lane.claimed = true;
  field.owner = lane;
}

/** Takes a lane's field from it, and leaves there the value that it has at this instant. */
function evict(lane: Lane): void {
  const { strand, field } = lane;
  const { playback } = strand;
  const { clock } = playback;
  const { playhead } = clock.runtime;
  readTime(strand, playhead);
  if (hasEnded(playback, playhead)) return playOut(playback);
  if (clock.now > 0 && clock.now < Infinity && !playback.paused) {
    if (strand.lanes.length === 1 && playback.strands.length === 1) reportRepeats(playback);
    paint(strand, playhead, locate(strand, playhead));
  }
  if (field.owner !== lane) return;
  if (strand.lanes.length === 1) return dropStrand(strand);
  field.owner = undefined;
  lane.table.remove(lane);
  strand.lanes = strand.lanes.filter((other) => other !== lane);
}

/** Reports the repeats that began between the last report and the playhead's time. */
export function reportRepeats(playback: Playback): void {
  const { clock, counted } = playback;
  const { playhead } = clock.runtime;
  playhead.reset();
  playhead.enter(counted);
  const count = Math.abs(playhead.play - playback.play);
  playback.play = playhead.play;
  if (count > 0) clock.events.add("repeat", playback.handle!, count);
}

/** Moves a live tween to `time`, with no events. Below 0 is before every cue, and is kept as 0. */
export function jump(playback: Playback, time: number): void {
  const { clock, strands } = playback;
  const { playhead } = clock.runtime;
  dropGoneTargets(playback);
  for (let index = 0; index < strands.length; index++) {
    const strand = strands[index];
    playhead.time = time;
    while (strand.row > 0 && hasCueToBegin(strand, playhead)) {
      beginCue(strand);
      playhead.time = time;
    }
    if (strand.row === 0) continue;
    const at = strand.row * STRIDE;
    clock.rows[at + TIME] = clock.rows[at + BEFORE] = Math.max(time, 0);
    clock.wake(strand);
    if (strand.begun > 0) paint(strand, playhead, locate(strand, playhead));
  }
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
  const { clock, strands } = playback;
  playback.time = clock.rows[strands[0].row * STRIDE + TIME];
  playback.status = status;
  for (const strand of strands) release(strand);
  // A tween that a load has replaced has no handle left to report.
  if (playback.handle)
    clock.events.add(status === "finished" ? "finish" : "cancel", playback.handle, 1);
  playback.resolve?.(status === "finished");
  playback.resolve = undefined;
  clock.runtime.dismiss(playback);
}

/** Takes a target out of every tween. */
export function dropSubject({ strands }: Subject): void {
  if (strands.length === 0) return;
  const inOrder = strands.toSorted((a, b) => a.playback.order - b.playback.order);
  for (const strand of inOrder) dropStrand(strand);
}

/** Takes a strand out of its tween for good, and cancels the tween if that was its last. */
export function dropStrand(strand: Strand): void {
  if (strand.row === 0) return;
  const { playback, indexInPlayback } = strand;
  const { strands, clock } = playback;
  if (strands.length === 1) return retire(playback, "cancelled");
  release(strand);
  const last = strands.pop()!;
  if (last === strand) return;
  strands[indexInPlayback] = last;
  last.indexInPlayback = indexInPlayback;
  if (indexInPlayback === 0) clock.promote(last);
}

function dropGoneTargets({ strands }: Playback): void {
  for (let index = strands.length - 1; index >= 0; index--) {
    if (isGone(strands[index]?.subject)) dropStrand(strands[index]);
  }
}

function release(strand: Strand): void {
  strand.playback.clock.remove(strand);
  for (const lane of strand.lanes) if (lane.field.owner === lane) lane.field.owner = undefined;
  if (!strand.subject) return;
  const { strands } = strand.subject;
  const last = strands.pop()!;
  if (last === strand) return;
  strands[strand.indexInSubject] = last;
  last.indexInSubject = strand.indexInSubject;
}
