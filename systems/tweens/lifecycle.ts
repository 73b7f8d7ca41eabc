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
  slackAtStart,
} from "./painting.ts";
import {
  NO_CUE,
  removeLane,
  UNDER_WAY,
  type Lane,
  type Playback,
  type Strand,
} from "./playback.ts";
import { BY, FROM, lacksEnd, SPAN, TO } from "./spans.ts";
import { endOf, SLACK } from "./timing.ts";

/** Keeps an endless tween's time finite through absurd steps. */
const LATEST = 1e300;

/** Makes a new, loaded or finished tween live at its `time`. Those with no target left are cancelled. */
export function activate(playback: Playback): void {
  const { clock, strands } = playback;
  playback.status = "live";
  playback.done = undefined;
  for (const strand of strands) {
    clock.add(strand);
    joinSubject(strand);
  }
  clock.runtime.admit(playback);
  dropGoneTargets(playback);
  for (let index = 0; index < strands.length; index++) {
    for (let lane = strands[index].firstLane; lane; lane = lane.next) if (lane.claimed) claim(lane);
  }
}

/** Writes each `from` that opens a lane, and begins the cues that have no delay. */
export function open(playback: Playback): void {
  const { playhead } = playback.clock.runtime;
  for (const strand of playback.strands) {
    for (let lane = strand.firstLane; lane; lane = lane.next) {
      if (Number.isNaN(lane.spans[FROM]) || strand.row === 0) continue;
      if (lacksEnd(lane.spans, 0)) lane.spans[TO] = destinationOf(lane);
      claim(lane);
      if (lane.field.owner === lane) paintFrom(lane);
    }
    for (playhead.time = 0; strand.row > 0 && hasCueToBegin(strand, playhead); playhead.time = 0) {
      beginCue(strand);
    }
    // The first step could do this, but the strand would have left the processor's cache by then.
    if (strand.row > 0 && playback.end > 0) prepare(strand);
  }
}

/** Lets a new strand run in its row from its first step, unless it has a rest to write. */
function prepare(strand: Strand): void {
  if (aim(strand) === UNDER_WAY) {
    for (let lane = strand.firstLane; lane; lane = lane.next) lane.table.setCue(lane, strand.cue);
  } else if (strand.begun > 0) strand.playback.clock.wake(strand);
}

/**
 * Finds how far a strand can run from its time without meeting a boundary, and reports the repeats
 * up to there. It leaves the playhead at the strand's place, and returns what `rest` would be.
 */
export function aim(strand: Strand): number {
  const { playback, row, cues, begun } = strand;
  const { clock } = playback;
  const { playhead } = clock.runtime;
  const at = row * STRIDE + TIME;
  playhead.time = clock.rows[at] = Math.min(clock.rows[at], LATEST);
  playhead.reset();
  if (strand.indexInPlayback === 0) reportRepeats(playback);
  const low = Math.max(playhead.low, slackAtStart(playback));
  let high = Math.min(playhead.high, playback.end);
  if (begun < cues.length) high = Math.min(high, playback.timing.start + cues[begun].start);

  const rest = begun > 0 ? locate(strand, playhead) : 0;
  playhead.low = Math.max(playhead.low, low);
  playhead.high = Math.min(playhead.high, high);
  clock.aim(row, playhead, rest === UNDER_WAY ? cues[strand.cue] : undefined);
  return rest;
}

/** Where a lane's field is heading under the tween that owns it, or else where it is. */
function destinationOf({ field, spans }: Lane): number {
  const planned = field.owner?.spans.findLast((end, at) => at % SPAN === TO && !Number.isNaN(end));
  const value = planned ?? field.sink.read(field);
  return Number.isFinite(value) ? (value as number) : spans[FROM];
}

/** Takes a strand's fields over for its next cue, and reads the values that were not given. */
export function beginCue(strand: Strand): void {
  const { playback, cues, begun } = strand;
  const interrupts = begun > 0 && endOf(cues[begun - 1]) > cues[begun].start * (1 + SLACK);
  if (begun > 0) {
    // The cue before hands on its value at this instant, however long the step is.
    const { playhead } = playback.clock.runtime;
    playhead.time = cues[begun].start;
    playhead.reset();
    paint(strand, playhead, enterCue(strand, playhead));
  }
  for (let lane = strand.firstLane; lane; lane = lane.next) {
    if (!lane.claimed) claim(lane);
    if (strand.row === 0) return;
    const { spans } = lane;
    const at = begun * SPAN;
    // As between tweens, a missing `to` is that of the cue which it cuts short.
    if (interrupts && lacksEnd(spans, at)) spans[at + TO] = spans[at - SPAN + TO];
    completeSpan(lane, at);
    lane.cue = NO_CUE;
  }
  strand.begun = begun + 1;
  strand.rest = UNDER_WAY;
}

function completeSpan({ field, spans }: Lane, at: number): void {
  const missing = Number.isNaN(spans[at + FROM]) ? FROM : lacksEnd(spans, at) ? TO : undefined;
  if (missing !== undefined) {
    const value = field.sink.read(field);
    // A field that has lost its number takes the end that was given.
    const given = spans[at + TO] || spans[at + FROM] || 0;
    spans[at + missing] = Number.isFinite(value) ? (value as number) : given;
  }
  if (!Number.isNaN(spans[at + BY])) spans[at + TO] = spans[at + FROM] + spans[at + BY];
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
    if (!strand.firstLane!.next && playback.strands.length === 1) reportRepeats(playback);
    paint(strand, playhead, locate(strand, playhead));
  }
  if (field.owner !== lane) return;
  if (!strand.firstLane!.next) return dropStrand(strand);
  field.owner = undefined;
  lane.table.remove(lane);
  removeLane(lane);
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
export function dropSubject({ firstStrand }: Subject): void {
  const strands: Strand[] = [];
  for (let strand = firstStrand; strand; strand = strand.next) strands.push(strand);
  strands.reverse().sort((a, b) => a.playback.order - b.playback.order);
  for (const strand of strands) dropStrand(strand);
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
  for (let lane = strand.firstLane; lane; lane = lane.next)
    if (lane.field.owner === lane) lane.field.owner = undefined;
  leaveSubject(strand);
}

function joinSubject(strand: Strand): void {
  const { subject } = strand;
  if (!subject) return;
  strand.next = subject.firstStrand;
  if (strand.next) strand.next.previous = strand;
  subject.firstStrand = strand;
}

function leaveSubject(strand: Strand): void {
  const { subject, previous, next } = strand;
  if (previous) previous.next = next;
  else if (subject) subject.firstStrand = next;
  if (next) next.previous = previous;
  strand.previous = strand.next = undefined;
}
