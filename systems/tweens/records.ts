/*
 * The records of running tweens, which refer to each other. A Playback has TargetTracks, and each
 * of those has FieldTracks. A FieldTrack may own a Field, which belongs to a TargetRecord.
 *
 * Starting a crowd costs mostly memory traffic, so these are few and small. Most are literals, which
 * V8 learns to allocate straight into its old generation, as it does not for instances of classes.
 */
import type { EasingCurve } from "../../src/easing/easing-curve.ts";
import type { Cue, Handler } from "./callbacks/cue.ts";
import type { ClipValues } from "./plan/clip-values.ts";
import type { Labels } from "./plan/position.ts";
import { appended } from "./plan/short-list.ts";
import { type Clip, type Playhead, type Timing, endOf } from "./plan/timing.ts";
import type { Shape } from "./shapes/shape.ts";
import type { DueQueue } from "./step/due-queue.ts";
import type { EventQueue } from "./step/event-queue.ts";
import { type FieldTable, NO_CLIP } from "./step/field-table.ts";
import type { TrackTable } from "./step/track-table.ts";
import type { TweenErrors } from "./step/tween-errors.ts";
import type { FieldAccessor, FieldAddress } from "./targets/field-accessor.ts";

/** `TargetTrack.endValue` when the last value written was not a `from` or a `to`. */
export const MOVING = -1;

/** `appended` never adds to an empty list, so one serves for all. */
const NONE: never[] = [];

/** What a world's runtime does for its tweens. */
export interface TweenHost {
  readonly playhead: Playhead;
  readonly errors: TweenErrors;
  /** Set once the world is disposed of or reset. */
  readonly isClosed: boolean;
  /** The `order` of the next tween to start. */
  nextOrder: number;
  /** Takes in any load or reset of the world, and marks the tweens as unsaved. */
  beforeChange(): void;
  onActivate(playback: Playback): void;
  onRetire(playback: Playback): void;
  /** Cancels a tween whose easing, getter or setter threw, and keeps the error for later. */
  fail(playback: Playback | undefined, error: unknown): void;
}

/** A plain tween has no field tracks, so its fields stand in the rows themselves. */
export type WriteTable = FieldTable<FieldTrack | Field>;

/** The tweens that one call of `tweenSystem` advances. */
export interface Clock {
  readonly id: number;
  readonly host: TweenHost;
  readonly trackTable: TrackTable<TargetTrack | PlainTween>;
  /** One for each accessor that it writes through, in the order of first use. */
  readonly fieldTables: WriteTable[];
  /** The same tables, by the accessor's index. */
  readonly fieldTableByAccessor: (WriteTable | undefined)[];
  readonly dueQueue: DueQueue;
  readonly events: EventQueue;
  /** How far into this step the starts and ends have been played out. `Infinity` between steps. */
  now: number;
  /** Those of its tweens that have callbacks. One that has ended stays until the next step. */
  readonly scripts: Script[];
  /** Whether a tween has ended and left callbacks to run. */
  hasCalls: boolean;
  /** Whether its step is running callbacks. */
  isCalling: boolean;
}

/** A tween's callbacks, and how far they have been played. */
export interface Script {
  readonly playback: Playback;
  readonly handle: object;
  /** The cue of the whole tween. */
  readonly cue: Cue;
  /** The tween's time up to which callbacks have been queued. */
  time: number;
  /** Whether it was put at that time, by a start or a seek. What starts there is then still to come. */
  isPlaced: boolean;
  /** Between these times it passes nothing. */
  low: number;
  high: number;
  /** The cues that are under way, innermost first. */
  running: Cue[];
  /** Whether those are owed an `onUpdate`. */
  hasMoved: boolean;
  /** The callbacks that it has passed, in order. */
  calls: Call[];
  /** Whether it is in its clock's list. */
  isListed: boolean;
}

/** A callback that is waiting to run. */
export interface Call {
  readonly script: Script;
  /** Seconds into the step. */
  readonly instant: number;
  /** Cleared once it has run or been dropped. */
  handler: Handler | undefined;
}

/** An entity or an object that has been tweened. An id that is reused gets a new record. */
export interface TargetRecord {
  readonly target: number | object;
  /** Set once an entity is removed. */
  removed: boolean;
  /** The head of the linked list of live tracks that move it. */
  firstTrack: TargetTrack | undefined;
  /** The plain tween that moves it, which is not in that list. It has one at most. */
  plainTween: PlainTween | undefined;
  /** The fields of its last plain tween. */
  lastPlainFields: readonly Field[] | undefined;
  /** The head of the linked list of its fields. */
  firstField: Field | undefined;
  /** Its fields by key, once there are too many to search the list. */
  fieldsByKey: Map<string, Field> | undefined;
}

/** One number that tweens write. At most one field track owns it, so two tweens never fight. */
export interface Field extends FieldAddress {
  readonly accessor: FieldAccessor;
  owner: FieldTrack | undefined;
  /** The plain tween that has it in place of an owner, and its row in that tween's table. */
  track: PlainTween | undefined;
  row: number;
  /** Its index among the field plans of the last tween that was planned for it. */
  planIndex: number;
  /** The next field of the same holder. */
  readonly next: Field | undefined;
}

/**
 * A tween that only takes one target's free fields `to` some numbers, as most do. This one record stands
 * for its playback and tracks, which are made only if something needs them. See `plain/`.
 * It is a class so that V8 keeps it young: once old, it would keep its handle and lists alive after its end.
 */
export class PlainTween {
  /** Tells it from a target track. */
  declare readonly playback: undefined;
  readonly clock: Clock;
  readonly name: string | undefined;
  readonly targetRecord: TargetRecord;
  readonly duration: number;
  readonly curve: EasingCurve;
  readonly fields: readonly Field[];
  /** Each field's from and to. */
  readonly ends: readonly number[];
  readonly order: number;
  /** Its row in its clock, or 0 once it has finished or been expanded. */
  row = 0;
  handle: object | undefined;
  /** What it has been expanded to. */
  expanded: TargetTrack | undefined;

  constructor(
    clock: Clock,
    name: string | undefined,
    targetRecord: TargetRecord,
    duration: number,
    curve: EasingCurve,
    fields: readonly Field[],
    ends: readonly number[],
  ) {
    this.clock = clock;
    this.name = name;
    this.targetRecord = targetRecord;
    this.duration = duration;
    this.curve = curve;
    this.fields = fields;
    this.ends = ends;
    this.order = clock.host.nextOrder++;
  }
}

/** A tween or a timeline. */
export interface Playback {
  readonly clock: Clock;
  readonly name: string | undefined;
  /** The timing of the whole. Its duration covers every clip. */
  readonly timing: Timing;
  /** The timing whose repeats are reported: a timeline's own, or a tween's first clip. */
  readonly repeatTiming: Timing;
  /** When its first play starts. */
  readonly delay: number;
  /** A timeline's labels, in seconds from the end of the delay. */
  labels: Labels | undefined;
  script: Script | undefined;
  /** `tracks[0]` reports the repeats. */
  tracks: TargetTrack[];
  status: "live" | "finished" | "cancelled";
  /** The time at which it ends, or `Infinity`. */
  end: number;
  /** Its time while it is not live. A live one's is in its tracks' rows. */
  time: number;
  timeScale: number;
  reversed: boolean;
  paused: boolean;
  /** The play of `repeatTiming` that events have been reported up to. */
  reportedPlay: number;
  /** Tweens that were started later have larger numbers. */
  order: number;
  /** The entity that it lives on, or 0. */
  entity: number;
  /** The `Tween.stored` list that it was last saved to or loaded from. Another list there means a load. */
  stored: number[] | undefined;
  /** Its `TweenHandle`, which events carry. */
  handle: object | undefined;
  done: Promise<boolean> | undefined;
  resolve: ((finished: boolean) => void) | undefined;
}

/** The fields of one target that have the same clips, like its x and y. They share a time and an easing. */
export interface TargetTrack {
  readonly playback: Playback;
  /** A tween of an empty array has one track with no target, which only keeps its time. */
  readonly targetRecord: TargetRecord | undefined;
  /** In order of their starts. Each takes over from the one before. */
  readonly clips: readonly Clip[];
  /** The head of the linked list of its field tracks. */
  firstFieldTrack: FieldTrack | undefined;
  /** How many clips have begun, which fixes their values for good. */
  begun: number;
  /** The clip that was current when last looked for. */
  clip: number;
  /** The end value that it last wrote: `2 × clip` for a `from`, `2 × clip + 1` for a `to`, or `MOVING`. */
  endValue: number;
  /** The `Playhead.pass` of that write. */
  pass: number;
  /** Its row in its clock, or 0 when it has none. */
  row: number;
  indexInPlayback: number;
  /** Its neighbours in its target's linked list. */
  previous: TargetTrack | undefined;
  next: TargetTrack | undefined;
}

/** All that one tween does to one field. */
export interface FieldTrack {
  readonly track: TargetTrack;
  readonly field: Field;
  readonly values: ClipValues;
  /** By clip, if any has one. */
  shapes: (Shape | undefined)[] | undefined;
  readonly table: WriteTable;
  row: number;
  /** The clip whose values are in its row. */
  clip: number;
  /** Whether it has taken its field over. It owns the field from then on, while it is live. */
  claimed: boolean;
  /** For a distance, the spline that it was on when it was taken over. */
  spline: number;
  next: FieldTrack | undefined;
}

export function createPlayback(
  clock: Clock,
  name: string | undefined,
  timing: Timing,
  repeatTiming: Timing,
  delay: number,
): Playback {
  const playback: Playback = {
    clock,
    name,
    timing,
    repeatTiming,
    delay,
    labels: undefined,
    script: undefined,
    tracks: NONE,
    status: "finished",
    end: endOf(timing),
    time: NaN,
    timeScale: 1,
    reversed: false,
    paused: false,
    reportedPlay: 0,
    order: 0,
    entity: 0,
    stored: undefined,
    handle: undefined,
    done: undefined,
    resolve: undefined,
  };
  // Had it been born a whole number, V8 would convert every playback as its time became a fraction.
  playback.time = 0;
  return playback;
}

export function addTargetTrack(
  playback: Playback,
  targetRecord: TargetRecord | undefined,
  clips: readonly Clip[],
): TargetTrack {
  const track: TargetTrack = {
    playback,
    targetRecord,
    clips,
    firstFieldTrack: undefined,
    begun: 0,
    clip: 0,
    endValue: MOVING,
    pass: 0,
    row: 0,
    indexInPlayback: playback.tracks.length,
    previous: undefined,
    next: undefined,
  };
  playback.tracks = appended(playback.tracks, track);
  return track;
}

/** Lists a live track under its target. */
export function listTrack(track: TargetTrack): void {
  const { targetRecord } = track;
  if (!targetRecord) return;
  track.next = targetRecord.firstTrack;
  if (track.next) track.next.previous = track;
  targetRecord.firstTrack = track;
}

/** Appends a field track. `last` is the one that was appended before it. */
export function addFieldTrack(
  track: TargetTrack,
  last: FieldTrack | undefined,
  field: Field,
  values: ClipValues,
  table: WriteTable,
): FieldTrack {
  const fieldTrack: FieldTrack = {
    track,
    field,
    values,
    shapes: undefined,
    table,
    row: 0,
    clip: NO_CLIP,
    claimed: false,
    spline: 0,
    next: undefined,
  };
  if (last) last.next = fieldTrack;
  else track.firstFieldTrack = fieldTrack;
  return fieldTrack;
}

/** The field track keeps its `next`, so that a loop over the list can go on from it. */
export function removeFieldTrack(fieldTrack: FieldTrack): void {
  const { track } = fieldTrack;
  if (track.firstFieldTrack === fieldTrack) track.firstFieldTrack = fieldTrack.next;
  for (let other = track.firstFieldTrack; other; other = other.next) {
    if (other.next === fieldTrack) other.next = fieldTrack.next;
  }
}

export function fieldTracksOf(track: TargetTrack): FieldTrack[] {
  const fieldTracks: FieldTrack[] = [];
  for (let fieldTrack = track.firstFieldTrack; fieldTrack; fieldTrack = fieldTrack.next)
    fieldTracks.push(fieldTrack);
  return fieldTracks;
}

/** Only entities can be written to a snapshot. */
export function isSavable({ targetRecord, clips }: TargetTrack): boolean {
  return typeof targetRecord?.target === "number" && clips.every((clip) => clip.isSaved);
}
