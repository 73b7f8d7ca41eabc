/*
 * A tween or a timeline runs as a Playback. It has a Lane for each field that it moves. Lanes with
 * the same cues, like the x and y of one target, share a Strand, so that they are eased only once.
 *
 * Starting a crowd costs mostly memory traffic, so these are few and small. They are literals, which
 * V8 learns to put straight among its long-lived objects, as it does not for instances of classes.
 */
import { appended } from "./short-list.ts";
import type { Clock } from "./clock.ts";
import type { Field, Subject } from "./field.ts";
import type { TweenHandle } from "./handle.ts";
import type { LaneTable } from "./lane-table.ts";
import type { Spans } from "./spans.ts";
import { endOf, type Cue, type Timing } from "./timing.ts";

/** `Strand.rest` when the last value written was not a `from` or a `to`. */
export const UNDER_WAY = -1;

/** `Lane.cue` when its row must be filled afresh. */
export const NO_CUE = -1;

/** `appended` never adds to an empty list, so one serves for all. */
const NONE: never[] = [];

export interface Playback {
  readonly clock: Clock;
  readonly name: string | undefined;
  /** The timing of the whole. Its duration covers every cue. */
  readonly timing: Timing;
  /** The timing whose repeats are reported. */
  readonly counted: Timing;
  /** The first one also watches for the repeats to report. */
  strands: Strand[];
  status: "live" | "finished" | "cancelled";
  /** The time at which it ends, or `Infinity`. */
  end: number;
  /** Its time while it is not live. A live one's is in its strands' rows. */
  time: number;
  timeScale: number;
  reversed: boolean;
  paused: boolean;
  /** The play of `counted` that events have been reported up to. */
  play: number;
  /** Tweens that were started later have larger numbers. */
  order: number;
  /** The entity that it lives on, or 0. */
  entity: number;
  /** What that entity's `stored` cell should hold. Anything else there was loaded. */
  record: number[] | undefined;
  handle: TweenHandle | undefined;
  done: Promise<boolean> | undefined;
  resolve: ((finished: boolean) => void) | undefined;
}

export interface Strand {
  readonly playback: Playback;
  /** A tween of an empty array has one strand with no subject, which only keeps its time. */
  readonly subject: Subject | undefined;
  /** In order of their starts. Each takes over from the one before. */
  readonly cues: readonly Cue[];
  /** The start of the chain of its lanes. */
  firstLane: Lane | undefined;
  /** How many cues have begun, which fixes their values for good. */
  begun: number;
  /** The cue that was current when last looked for. */
  cue: number;
  /** Twice the cue whose `from` was written last, or one more than that for its `to`. */
  rest: number;
  /** The `Playhead.pass` of that write. */
  pass: number;
  /** Its row in its clock, or 0 when it has none. */
  row: number;
  indexInPlayback: number;
  /** Its neighbours in its subject's chain. */
  previous: Strand | undefined;
  next: Strand | undefined;
}

export interface Lane {
  readonly strand: Strand;
  readonly field: Field;
  readonly spans: Spans;
  readonly table: LaneTable;
  row: number;
  /** The cue whose values are in its row. */
  cue: number;
  /** Whether it has taken its field over. It owns the field from then on, while it is live. */
  claimed: boolean;
  next: Lane | undefined;
}

export function createPlayback(
  clock: Clock,
  name: string | undefined,
  timing: Timing,
  counted: Timing,
): Playback {
  return {
    clock,
    name,
    timing,
    counted,
    strands: NONE,
    status: "finished",
    end: endOf(timing),
    time: 0,
    timeScale: 1,
    reversed: false,
    paused: false,
    play: 0,
    order: 0,
    entity: 0,
    record: undefined,
    handle: undefined,
    done: undefined,
    resolve: undefined,
  };
}

export function addStrand(
  playback: Playback,
  subject: Subject | undefined,
  cues: readonly Cue[],
): Strand {
  const strand: Strand = {
    playback,
    subject,
    cues,
    firstLane: undefined,
    begun: 0,
    cue: 0,
    rest: UNDER_WAY,
    pass: 0,
    row: 0,
    indexInPlayback: playback.strands.length,
    previous: undefined,
    next: undefined,
  };
  playback.strands = appended(playback.strands, strand);
  return strand;
}

/** Puts a new lane behind `last`, the last lane of the strand so far. */
export function addLane(strand: Strand, last: Lane | undefined, field: Field, spans: Spans): Lane {
  const table = strand.playback.clock.tableFor(field.sink);
  const lane: Lane = {
    strand,
    field,
    spans,
    table,
    row: 0,
    cue: NO_CUE,
    claimed: false,
    next: undefined,
  };
  if (last) last.next = lane;
  else strand.firstLane = lane;
  return lane;
}

/** The lane keeps its `next`, so that a loop which is at it can go on. */
export function removeLane(lane: Lane): void {
  const { strand } = lane;
  if (strand.firstLane === lane) strand.firstLane = lane.next;
  for (let other = strand.firstLane; other; other = other.next) {
    if (other.next === lane) other.next = lane.next;
  }
}

export function lanesOf(strand: Strand): Lane[] {
  const lanes: Lane[] = [];
  for (let lane = strand.firstLane; lane; lane = lane.next) lanes.push(lane);
  return lanes;
}

/** Only entities and easings that have names can be written to a snapshot. */
export function isSavable({ subject, cues }: Strand): boolean {
  return (
    typeof subject?.target === "number" && cues.every((cue) => cue.curve.description !== undefined)
  );
}
