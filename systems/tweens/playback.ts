/*
 * A tween or a timeline runs as a Playback. It has a FieldTrack for each field that it moves. Lanes with
 * the same clips, like the x and y of one target, share a TargetTrack, so that they are eased only once.
 *
 * Starting a crowd costs mostly memory traffic, so these are few and small. They are literals, which
 * V8 learns to put straight among its long-lived objects, as it does not for instances of classes.
 */
import { appended } from "./short-list.ts";
import type { Clock } from "./step/clock.ts";
import type { Field, TargetRecord } from "./targets/field.ts";
import type { TweenHandle } from "./handle.ts";
import type { FieldTable } from "./step/field-table.ts";
import type { ClipValues } from "./plan/clip-values.ts";
import { endOf, type Clip, type Timing } from "./plan/timing.ts";

/** `TargetTrack.rest` when the last value written was not a `from` or a `to`. */
export const MOVING = -1;

/** `FieldTrack.clip` when its row must be filled afresh. */
export const NO_CLIP = -1;

/** `appended` never adds to an empty list, so one serves for all. */
const NONE: never[] = [];

export interface Playback {
  readonly clock: Clock;
  readonly name: string | undefined;
  /** The timing of the whole. Its duration covers every clip. */
  readonly timing: Timing;
  /** The timing whose repeats are reported. */
  readonly counted: Timing;
  /** The first one also watches for the repeats to report. */
  tracks: TargetTrack[];
  status: "live" | "finished" | "cancelled";
  /** The time at which it ends, or `Infinity`. */
  end: number;
  /** Its time while it is not live. A live one's is in its tracks' rows. */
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

export interface TargetTrack {
  readonly playback: Playback;
  /** A tween of an empty array has one track with no target, which only keeps its time. */
  readonly targetRecord: TargetRecord | undefined;
  /** In order of their starts. Each takes over from the one before. */
  readonly clips: readonly Clip[];
  /** The start of the chain of its field tracks. */
  firstFieldTrack: FieldTrack | undefined;
  /** How many clips have begun, which fixes their values for good. */
  begun: number;
  /** The clip that was current when last looked for. */
  clip: number;
  /** Twice the clip whose `from` was written last, or one more than that for its `to`. */
  rest: number;
  /** The `Playhead.pass` of that write. */
  pass: number;
  /** Its row in its clock, or 0 when it has none. */
  row: number;
  indexInPlayback: number;
  /** Its neighbours in its target's chain. */
  previous: TargetTrack | undefined;
  next: TargetTrack | undefined;
}

export interface FieldTrack {
  readonly track: TargetTrack;
  readonly field: Field;
  readonly values: ClipValues;
  readonly table: FieldTable;
  row: number;
  /** The clip whose values are in its row. */
  clip: number;
  /** Whether it has taken its field over. It owns the field from then on, while it is live. */
  claimed: boolean;
  next: FieldTrack | undefined;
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
    tracks: NONE,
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
    rest: MOVING,
    pass: 0,
    row: 0,
    indexInPlayback: playback.tracks.length,
    previous: undefined,
    next: undefined,
  };
  playback.tracks = appended(playback.tracks, track);
  return track;
}

/** Puts a new field track behind `last`, the last field track of the track so far. */
export function addFieldTrack(
  track: TargetTrack,
  last: FieldTrack | undefined,
  field: Field,
  values: ClipValues,
): FieldTrack {
  const table = track.playback.clock.tableFor(field.accessor);
  const fieldTrack: FieldTrack = {
    track,
    field,
    values,
    table,
    row: 0,
    clip: NO_CLIP,
    claimed: false,
    next: undefined,
  };
  if (last) last.next = fieldTrack;
  else track.firstFieldTrack = fieldTrack;
  return fieldTrack;
}

/** The field track keeps its `next`, so that a loop which is at it can go on. */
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

/** Only entities and easings that have names can be written to a snapshot. */
export function isSavable({ targetRecord, clips }: TargetTrack): boolean {
  return (
    typeof targetRecord?.target === "number" &&
    clips.every((clip) => clip.curve.description !== undefined)
  );
}
