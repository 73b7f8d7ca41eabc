import { grownColumn } from "../../../components/columns.ts";
import type { EasingCurve } from "../../../src/easing/easing-curve.ts";
import { DueQueue } from "./due-queue.ts";
import { EventList } from "../events.ts";
import type { FieldAccessor } from "../targets/field.ts";
import { HotLoop } from "./hot-loop.ts";
import { FieldTable } from "./field-table.ts";
import type { TargetTrack } from "../playback.ts";
import type { TweenRuntime } from "../runtime.ts";
import { SLACK, type Clip, type Playhead } from "../plan/timing.ts";

/*
 * A track's row. While its time stays between LOW and HIGH, nothing starts, turns or ends, and its
 * progress is (time − ORIGIN) / LENGTH. LENGTH is negative on the way back, and NaN at rest. So a
 * step is a few sums and one easing for most rows, and only the others are looked at as objects.
 */
export const TIME = 0;
/** Its time before this step. */
export const BEFORE = 1;
/** Its seconds for each of the clock's. */
export const RATE = 2;
const LOW = 3;
const HIGH = 4;
const ORIGIN = 5;
const LENGTH = 6;
export const STRIDE = 7;

/** The live tracks of one clock, in the order that their tweens were started. */
export class Clock {
  readonly runtime: TweenRuntime;
  readonly id: number;
  /** Row 0 is never used, and a track that is removed leaves a hole until `compact`. */
  readonly tracks: (TargetTrack | undefined)[] = [undefined];
  /** Each track's target, if that is an object. */
  readonly objects: ({ destroyed?: unknown } | undefined)[] = [undefined];
  objectCount = 0;
  readonly dueQueue: DueQueue = new DueQueue();
  rows: Float64Array = new Float64Array(STRIDE);
  /** Each track's eased share of the way, or NaN when it has nothing to write. */
  shares: Float64Array = Float64Array.of(NaN);
  /** The rows that met a boundary in this step. */
  due: Int32Array = new Int32Array(1);
  dueCount = 0;
  /** The length of this step. */
  dt = 0;
  /** How far into this step the starts and ends have been played out. `Infinity` between steps. */
  now: number = Infinity;
  /** The events that the next step to return will hand out. */
  events: EventList = new EventList();

  #handedOut = new EventList();
  readonly #easings: (EasingCurve | undefined)[] = [undefined];
  readonly #tables: FieldTable[] = [];
  readonly #tableByAccessor: (FieldTable | undefined)[] = [];
  #holes = 0;
  readonly #advancer: HotLoop<(clock: Clock) => void> = new HotLoop((copy) =>
    copy(createAdvancer, {
      times: this.#column(TIME),
      befores: this.#column(BEFORE),
      rates: this.#column(RATE),
      lows: this.#column(LOW),
      highs: this.#column(HIGH),
      origins: this.#column(ORIGIN),
      lengths: this.#column(LENGTH),
      stride: STRIDE,
      shares: this.shares,
      due: this.due,
    }),
  );

  constructor(runtime: TweenRuntime, id: number) {
    this.runtime = runtime;
    this.id = id;
  }

  tableFor(accessor: FieldAccessor): FieldTable {
    let table = this.#tableByAccessor[accessor.index];
    if (!table)
      this.#tables.push(
        (table = this.#tableByAccessor[accessor.index] = new FieldTable(this, accessor)),
      );
    return table;
  }

  /** Gives a track a row, at its tween's time. */
  add(track: TargetTrack): void {
    const row = (track.row = this.tracks.push(track) - 1);
    const target = track.targetRecord?.target;
    this.objects.push(typeof target === "object" ? target : undefined);
    if (this.objects[row]) this.objectCount++;
    this.#easings.push(undefined);
    if (row === this.shares.length) {
      const capacity = 2 * row + 64;
      this.rows = grownColumn(this.rows, capacity * STRIDE);
      this.shares = grownColumn(this.shares, capacity);
      // `promote` may list a row for a second time.
      this.due = grownColumn(this.due, 2 * capacity);
      this.dueQueue.grow(capacity);
      this.#advancer.discard();
    }
    this.rows[row * STRIDE + TIME] = this.rows[row * STRIDE + BEFORE] = track.playback.time;
    this.wake(track);
    for (let fieldTrack = track.firstFieldTrack; fieldTrack; fieldTrack = fieldTrack.next)
      fieldTrack.table.add(fieldTrack);
  }

  remove(track: TargetTrack): void {
    for (let fieldTrack = track.firstFieldTrack; fieldTrack; fieldTrack = fieldTrack.next)
      fieldTrack.table.remove(fieldTrack);
    const { row } = track;
    this.#idle(row);
    if (this.objects[row]) this.objectCount--;
    this.tracks[row] = this.objects[row] = this.#easings[row] = undefined;
    track.row = 0;
    this.#holes++;
  }

  /** Takes up a change to a track's tween, and has the next step look at the track afresh. */
  wake({ row, playback }: TargetTrack): void {
    this.#idle(row);
    if (playback.paused) return;
    this.rows[row * STRIDE + RATE] = playback.reversed ? -playback.timeScale : playback.timeScale;
    this.rows[row * STRIDE + LOW] = Infinity;
  }

  /** Has a track that has just become its tween's first looked at, in this step if one is on. */
  promote({ row, playback }: TargetTrack): void {
    if (playback.paused) return;
    this.rows[row * STRIDE + LOW] = Infinity;
    if (this.now < Infinity) this.due[this.dueCount++] = row;
  }

  /** Lets a row run on within the playhead's boundaries, through `clip` if one is under way. */
  scheduleRow(row: number, playhead: Playhead, clip: Clip | undefined): void {
    const at = row * STRIDE;
    this.rows[at + LOW] = playhead.low;
    this.rows[at + HIGH] = playhead.high * (1 - 2 * SLACK);
    this.rows[at + ORIGIN] = playhead.origin;
    if (clip) this.rows[at + LENGTH] = playhead.sign * clip.duration;
    else this.rows[at + LENGTH] = NaN;
    this.#easings[row] = clip?.curve;
  }

  /** Moves every row on by `dt`. Those that stay within their boundaries get their progress. */
  advance(): void {
    this.#advancer.over(this.tracks.length)(this);
  }

  /** Eases the progress that `advance` found, and writes it to the fields. */
  writeAll(): void {
    this.#easeAll();
    for (let index = 0; index < this.#tables.length; index++) this.#tables[index].writeAll();
  }

  /** Closes the holes once they are a quarter of the rows, and keeps the rows in order. */
  compact(): void {
    const { tracks, rows } = this;
    if (4 * this.#holes < tracks.length - 1 || this.#holes === 0) return;
    let count = 1;
    for (let row = 1; row < tracks.length; row++) {
      const track = tracks[row];
      if (!track) continue;
      for (let column = 0; column < STRIDE; column++) {
        rows[count * STRIDE + column] = rows[row * STRIDE + column];
      }
      this.#easings[count] = this.#easings[row];
      this.objects[count] = this.objects[row];
      track.row = count;
      tracks[count++] = track;
    }
    tracks.length = this.objects.length = this.#easings.length = count;
    this.#holes = 0;
    for (const table of this.#tables) table.compact();
  }

  /** The events so far. What happens while they are being read goes into the other list. */
  handOutEvents(): EventList {
    const { events } = this;
    this.#handedOut.clear();
    this.events = this.#handedOut;
    return (this.#handedOut = events);
  }

  #easeAll(): void {
    const easings = this.#easings;
    let lastCurve: EasingCurve | undefined;
    let lastProgress = NaN;
    let lastShare = NaN;
    for (let row = 1; row < easings.length; row++) {
      // A user's easing may start tweens, which replaces the array.
      const { shares } = this;
      const progress = shares[row];
      if (Number.isNaN(progress)) continue;
      const curve = easings[row]!;
      if (curve.easeRun) {
        const end = endOfRun(easings, row);
        curve.easeRun(shares, row, end);
        row = end - 1;
      } else if (progress === lastProgress && curve === lastCurve) {
        // Tweens that were started together often stay in step.
        shares[row] = lastShare;
      } else {
        curve.ease(shares, row);
        lastCurve = curve;
        lastProgress = progress;
        lastShare = shares[row];
      }
    }
  }

  /** A view that is indexed by the start of a row. All have one length, and so one bounds check. */
  #column(column: number): Float64Array {
    return this.rows.subarray(column, column + this.rows.length - STRIDE + 1);
  }

  #idle(row: number): void {
    const at = row * STRIDE;
    this.rows[at + RATE] = 0;
    this.rows[at + LOW] = -Infinity;
    this.rows[at + HIGH] = Infinity;
    this.rows[at + LENGTH] = this.shares[row] = NaN;
  }
}

/** The first row after `start` that has another easing. */
function endOfRun(easings: readonly (EasingCurve | undefined)[], start: number): number {
  const curve = easings[start];
  let end = start + 1;
  while (end < easings.length && easings[end] === curve) end++;
  return end;
}

type Column = "times" | "befores" | "rates" | "lows" | "highs" | "origins" | "lengths";

interface AdvancerInputs extends Readonly<Record<Column, Float64Array>> {
  readonly stride: number;
  readonly shares: Float64Array;
  readonly due: Int32Array;
}

function createAdvancer(inputs: AdvancerInputs): (clock: Clock) => void {
  return (clock) => {
    const { dt } = clock;
    const count = clock.tracks.length;
    clock.dueCount = 0;
    for (let row = 1; row < count; row++) {
      const { times, befores, rates, lows, highs, origins, lengths, stride, shares, due } = inputs;
      const at = row * stride;
      const before = times[at];
      const time = before + dt * rates[at];
      befores[at] = before;
      times[at] = time;
      if (time > lows[at] && time < highs[at]) {
        const progress = (time - origins[at]) / lengths[at];
        shares[row] = progress < 0 ? 0 : progress > 1 ? 1 : progress;
      } else {
        shares[row] = NaN;
        due[clock.dueCount++] = row;
      }
    }
  };
}
