/* Finds where a strand is at the playhead's time, and writes that to its fields. */
import { BEFORE, RATE, STRIDE, TIME } from "./clock.ts";
import { UNDER_WAY, type Lane, type Playback, type Strand } from "./playback.ts";
import { SLACK, type Playhead } from "./timing.ts";

/** Puts the playhead at a live strand's time, which in mid-step is its time at the clock's `now`. */
export function readTime({ row, playback }: Strand, playhead: Playhead): void {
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

/** Whether a strand's next cue is to begin by the playhead's time. Cues begin in the first play. */
export function hasCueToBegin({ playback, cues, begun }: Strand, { time }: Playhead): boolean {
  return begun < cues.length && playback.timing.start + cues[begun].start <= time * (1 + SLACK);
}

/**
 * Takes a playhead that has entered the tween's timing into the strand's current cue, among those
 * that have begun. It returns what `Strand.rest` would be there.
 */
export function enterCue(strand: Strand, playhead: Playhead): number {
  const { cues, begun } = strand;
  let index = strand.cue;
  while (index > 0 && !playhead.reached(cues[index])) index--;
  while (index + 1 < begun && playhead.reached(cues[index + 1])) index++;
  strand.cue = index;
  playhead.enter(cues[index]);
  if (playhead.moving) return UNDER_WAY;
  const { sign, probe, origin } = playhead;
  return 2 * index + (sign * (probe - origin) > cues[index].duration / 2 ? 1 : 0);
}

/** Finds a strand's place at the playhead's time. It returns what `Strand.rest` would be there. */
export function locate(strand: Strand, playhead: Playhead): number {
  playhead.reset();
  const { timing } = strand.playback;
  if (timing !== strand.cues[0] || strand.cues.length > 1) playhead.enter(timing);
  return enterCue(strand, playhead);
}

/** Writes the `from` that opens a lane. */
export function paintFrom(lane: Lane): void {
  const { row, playback } = lane.strand;
  playback.clock.shares[row] = 0;
  lane.table.writeLane(lane, 0);
  playback.clock.shares[row] = NaN;
}

/**
 * Writes the place that was just found. A strand writes each rest once, and then leaves its fields
 * to others. The same value in another play is another rest, as a step may span a whole play.
 */
export function paint(strand: Strand, playhead: Playhead, rest: number): void {
  const isWritten = rest !== UNDER_WAY && rest === strand.rest && playhead.pass === strand.pass;
  if (strand.begun === 0 || isWritten) return;
  strand.rest = rest;
  strand.pass = playhead.pass;
  const { row, playback } = strand;
  const { shares } = playback.clock;
  const index = strand.cue;
  const pending = shares[row];
  if (rest === UNDER_WAY) {
    const { duration, curve } = strand.cues[index];
    const progress = (playhead.time - playhead.origin) / (playhead.sign * duration);
    shares[row] = progress > 0 ? (progress > 1 ? 1 : progress) : 0;
    curve.ease(shares, row);
  } else shares[row] = rest & 1;

  for (let lane = strand.firstLane; lane; lane = lane.next) {
    // A user's easing or setter may have stopped the tween by now.
    if (strand.row !== row) return;
    lane.table.writeLane(lane, index);
  }
  if (strand.row === row) playback.clock.shares[row] = pending;
}
