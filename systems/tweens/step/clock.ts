/* Keeps a clock's tables in line with the tracks of its live tweens. */
import { fullTrack } from "../plain/expand.ts";
import {
  type Clock,
  type Playback,
  type TargetTrack,
  type TweenHost,
  type WriteTable,
  listTrack,
} from "../records.ts";
import type { FieldAccessor } from "../targets/field-accessor.ts";
import { DueQueue } from "./due-queue.ts";
import { EventQueue } from "./event-queue.ts";
import { FieldTable, NO_CLIP } from "./field-table.ts";
import { RATE, STRIDE, TIME, TrackTable } from "./track-table.ts";

export function createClock(host: TweenHost, id: number): Clock {
  return {
    id,
    host,
    trackTable: new TrackTable((track, error) => host.fail(fullTrack(track)?.playback, error)),
    fieldTables: [],
    fieldTableByAccessor: [],
    dueQueue: new DueQueue(),
    events: new EventQueue(),
    now: Infinity,
    scripts: [],
    hasCalls: false,
    isCalling: false,
  };
}

export function fieldTableFor(clock: Clock, accessor: FieldAccessor): WriteTable {
  return clock.fieldTableByAccessor[accessor.index] ?? addFieldTable(clock, accessor);
}

function addFieldTable(clock: Clock, accessor: FieldAccessor): WriteTable {
  const table: WriteTable = new FieldTable(accessor, clock.trackTable, (fieldTrack, error) =>
    clock.host.fail(fullTrack(fieldTrack?.track)?.playback, error),
  );
  clock.fieldTables.push(table);
  return (clock.fieldTableByAccessor[accessor.index] = table);
}

export function timeOf({ status, clock, tracks, time }: Playback): number {
  return status === "live" ? clock.trackTable.rows[tracks[0].row * STRIDE + TIME] : time;
}

/** Gives a track its rows, at its tween's time, and lists it under its target. */
export function addTrack(track: TargetTrack): void {
  const { playback, targetRecord } = track;
  const { trackTable, dueQueue } = playback.clock;
  const target = targetRecord?.target;
  trackTable.add(track, playback.time, typeof target === "object" ? target : undefined);
  dueQueue.grow(trackTable.shares.length);
  wakeTrack(track);
  for (let each = track.firstFieldTrack; each; each = each.next) {
    each.clip = NO_CLIP;
    each.table.add(each, each.field, target!);
  }
  listTrack(track);
}

/** Undoes `addTrack`, and frees the fields that the track owns. */
export function removeTrack(track: TargetTrack): void {
  const { playback, targetRecord, previous, next } = track;
  for (let each = track.firstFieldTrack; each; each = each.next) {
    each.table.remove(each);
    if (each.field.owner === each) each.field.owner = undefined;
  }
  playback.clock.trackTable.remove(track);
  if (previous) previous.next = next;
  else if (targetRecord) targetRecord.firstTrack = next;
  if (next) next.previous = previous;
  track.previous = track.next = undefined;
}

/** Applies a change to a tween's pace or time, and makes the track due in the next step. */
export function wakeTrack({ row, playback }: TargetTrack): void {
  const { trackTable } = playback.clock;
  trackTable.hold(row);
  if (playback.paused) return;
  trackTable.rows[row * STRIDE + RATE] = playback.reversed
    ? -playback.timeScale
    : playback.timeScale;
  trackTable.markDue(row);
}

/** Makes a track due, in this step too if one is running. A tween's new first track needs that to report repeats. */
export function requeueTrack({ row, playback }: TargetTrack): void {
  const { trackTable, now } = playback.clock;
  if (playback.paused) return;
  trackTable.markDue(row);
  if (now < Infinity) trackTable.due[trackTable.dueCount++] = row;
}

export function compact({ trackTable, fieldTables }: Clock): void {
  if (trackTable.compact()) for (const table of fieldTables) table.compact();
}
