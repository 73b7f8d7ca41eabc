import { BEFORE, RATE, STRIDE, TIME, type Clock } from "./clock.ts";
import { isGone } from "./field.ts";
import { aim, beginCue, dropStrand, playOut } from "./lifecycle.ts";
import { hasCueToBegin, hasEnded, paint } from "./painting.ts";
import type { Strand } from "./playback.ts";

/** Instants that are closer than one of these ticks are taken as the same. */
const TICKS_A_SECOND = 1e9;

/** Advances a clock by its `dt`. */
export function step(clock: Clock): void {
  if (clock.objectCount > 0) dropDestroyed(clock);
  clock.compact();
  clock.advance();
  if (clock.dueCount > 0) {
    playStartsAndEnds(clock);
    paintDue(clock);
  }
  clock.writeAll();
  clock.compact();
}

function paintDue(clock: Clock): void {
  for (let index = 0; index < clock.dueCount; index++) {
    const strand = clock.strands[clock.due[index]];
    if (strand && !strand.playback.paused) paint(strand, clock.runtime.playhead, aim(strand));
  }
}

/**
 * Starts and ends are played in the order of their instants, so that take-overs come out the same
 * however time is cut into steps. At one instant ends come first, and then the older tween.
 */
function playStartsAndEnds(clock: Clock): void {
  const { agenda, strands } = clock;
  agenda.clear();
  try {
    for (let index = 0, count = clock.dueCount; index < count; index++) {
      schedule(strands[clock.due[index]]);
    }
    while (!agenda.isEmpty) {
      const strand = strands[agenda.takeFirst()];
      const next = strand && findNext(strand);
      if (!next) continue;
      if (isGone(strand.subject)) dropStrand(strand);
      else if (next === "end") playOut(strand.playback);
      else beginCue(strand);
      schedule(strand);
    }
  } finally {
    clock.now = Infinity;
  }
}

function schedule(strand: Strand | undefined): void {
  const next = strand && strand.row > 0 && findNext(strand);
  if (!next) return;
  const { agenda, now } = strand.playback.clock;
  agenda.keys[strand.row] = Math.round(now * TICKS_A_SECOND) + (next === "end" ? 0 : 0.5);
  agenda.add(strand.row);
}

/** What a strand has yet to do in this step. The clock's `now` is set to its instant. */
function findNext(strand: Strand): "start" | "end" | undefined {
  const { playback } = strand;
  const { clock } = playback;
  const { playhead } = clock.runtime;
  const at = strand.row * STRIDE;
  playhead.time = clock.rows[at + TIME];
  const starts = hasCueToBegin(strand, playhead);
  if (!starts && !hasEnded(playback, playhead)) return undefined;
  let time = playback.reversed ? 0 : playback.end;
  if (starts) time = playback.timing.start + strand.cues[strand.begun].start;
  const instant = (time - clock.rows[at + BEFORE]) / clock.rows[at + RATE];
  clock.now = instant > 0 ? Math.min(instant, clock.dt) : 0;
  return starts ? "start" : "end";
}

/** Objects give no notice when they are destroyed, so every one is asked. */
function dropDestroyed({ objects, strands }: Clock): void {
  for (let row = 1; row < objects.length; row++) {
    if (objects[row]?.destroyed === true) dropStrand(strands[row]!);
  }
}
