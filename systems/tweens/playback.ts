/*
 * A tween or a timeline runs as a Playback. It has a Lane for each field that it moves. Lanes with
 * the same cues, like the x and y of one target, share a Strand, so that they are eased only once.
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

export class Playback {
  readonly clock: Clock;
  readonly name: string | undefined;
  /** The timing of the whole. Its duration covers every cue. */
  readonly timing: Timing;
  /** The timing whose repeats are reported. */
  readonly counted: Timing;
  /** The first one also watches for the repeats to report. */
  strands: Strand[] = [];
  status: "live" | "finished" | "cancelled" = "finished";
  /** The time at which it ends, or `Infinity`. */
  end = 0;
  /** Its time while it is not live. A live one's is in its strands' rows. */
  time = 0;
  timeScale = 1;
  reversed = false;
  paused = false;
  /** The play of `counted` that events have been reported up to. */
  play = 0;
  /** Tweens that were started later have larger numbers. */
  order = 0;
  /** The entity that it lives on, or 0. */
  entity = 0;
  /** What that entity's `stored` cell should hold. Anything else there was loaded. */
  record: number[] | undefined;
  handle: TweenHandle | undefined;
  done: Promise<boolean> | undefined;
  resolve: ((finished: boolean) => void) | undefined;

  constructor(clock: Clock, name: string | undefined, timing: Timing, counted: Timing) {
    this.clock = clock;
    this.name = name;
    this.timing = timing;
    this.counted = counted;
    this.end = endOf(timing);
  }

  addStrand(subject: Subject | undefined, cues: readonly Cue[]): Strand {
    const strand = new Strand(this, subject, cues);
    strand.indexInPlayback = this.strands.length;
    this.strands = appended(this.strands, strand);
    return strand;
  }
}

export class Strand {
  readonly playback: Playback;
  /** A tween of an empty array has one strand with no subject, which only keeps its time. */
  readonly subject: Subject | undefined;
  /** In order of their starts. Each takes over from the one before. */
  readonly cues: readonly Cue[];
  lanes: Lane[] = [];
  /** How many cues have begun, which fixes their values for good. */
  begun = 0;
  /** The cue that was current when last looked for. */
  cue = 0;
  /** Twice the cue whose `from` was written last, or one more than that for its `to`. */
  rest: number = UNDER_WAY;
  /** The `Playhead.pass` of that write. */
  pass = 0;
  /** Its row in its clock, or 0 when it has none. */
  row = 0;
  indexInPlayback = 0;
  /** Its neighbours in its subject's chain. */
  previous: Strand | undefined;
  next: Strand | undefined;

  constructor(playback: Playback, subject: Subject | undefined, cues: readonly Cue[]) {
    this.playback = playback;
    this.subject = subject;
    this.cues = cues;
  }

  addLane(field: Field, spans: Spans): Lane {
    const lane = new Lane(this, field, spans);
    this.lanes = appended(this.lanes, lane);
    return lane;
  }
}

export class Lane {
  readonly strand: Strand;
  readonly field: Field;
  readonly spans: Spans;
  readonly table: LaneTable;
  row = 0;
  /** The cue whose values are in its row. */
  cue: number = NO_CUE;
  /** Whether it has taken its field over. It owns the field from then on, while it is live. */
  claimed = false;

  constructor(strand: Strand, field: Field, spans: Spans) {
    this.strand = strand;
    this.field = field;
    this.spans = spans;
    this.table = strand.playback.clock.tableFor(field.sink);
  }
}

/** Only entities and easings that have names can be written to a snapshot. */
export function isSavable({ subject, cues }: Strand): boolean {
  return (
    typeof subject?.target === "number" && cues.every((cue) => cue.curve.description !== undefined)
  );
}
