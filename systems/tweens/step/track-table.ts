import type { LoopSource } from "../../../src/core/specialize.ts";
import { grown } from "../../../src/core/typed-arrays.ts";
import type { EasingCurve } from "../../../src/easing/easing-curve.ts";
import { type Clip, type Playhead, SLACK } from "../plan/timing.ts";
import { HotLoop } from "../../../src/core/hot-loop.ts";

/*
 * A track's row. While its time stays between LOW and HIGH, nothing starts, turns or ends, and its
 * progress is (time − ORIGIN) / LENGTH. LENGTH is negative on the way back, and NaN at rest. So a
 * step is a few sums and one easing for most rows. The others are due, and take the slow path.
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

/** The times of one clock's live target tracks, as rows, in the order that their tweens were started. */
export class TrackTable<Track extends { row: number }> {
  /** Row 0 is never used, and a track that is removed leaves a hole until `compact`. */
  readonly tracks: (Track | undefined)[] = [undefined];
  /** Each track's target, if that is an object. */
  readonly objects: ({ destroyed?: unknown } | undefined)[] = [undefined];
  objectCount = 0;
  /** The rows in use, with holes. The lists stay longer, since growing them again is slow. */
  size = 1;
  rows: Float64Array = new Float64Array(STRIDE);
  /** Each track's eased share of the way, or NaN when it has nothing to write. */
  shares: Float64Array = Float64Array.of(NaN);
  /** The rows that met a boundary in this step. */
  due: Int32Array = new Int32Array(1);
  dueCount = 0;
  /** The length of this step. */
  dt = 0;

  readonly #easings: (EasingCurve | undefined)[] = [undefined];
  readonly #onError: (track: Track | undefined, error: unknown) => void;
  #holes = 0;
  readonly #advancer: HotLoop<Advancer> = new HotLoop((build) =>
    build(ADVANCER, {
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

  /** `onError` hears of a user's easing that throws. */
  constructor(onError: (track: Track | undefined, error: unknown) => void) {
    this.#onError = onError;
  }

  add(track: Track, time: number, object: object | undefined): void {
    const row = (track.row = this.size++);
    this.tracks[row] = track;
    this.objects[row] = object;
    if (object) this.objectCount++;
    this.#easings[row] = undefined;
    if (row === this.shares.length) {
      const capacity = 2 * row + 64;
      this.rows = grown(this.rows, capacity * STRIDE);
      this.shares = grown(this.shares, capacity);
      // A row may be listed as due for a second time.
      this.due = grown(this.due, 2 * capacity);
      this.#advancer.discard();
    }
    this.rows[row * STRIDE + TIME] = this.rows[row * STRIDE + BEFORE] = time;
  }

  remove(track: Track): void {
    const { row } = track;
    this.hold(row);
    if (this.objects[row]) this.objectCount--;
    this.tracks[row] = this.objects[row] = this.#easings[row] = undefined;
    track.row = 0;
    this.#holes++;
  }

  /** Stops a row's time. It writes nothing, and is never due. */
  hold(row: number): void {
    const at = row * STRIDE;
    this.rows[at + RATE] = 0;
    this.rows[at + LOW] = -Infinity;
    this.rows[at + HIGH] = Infinity;
    this.rows[at + LENGTH] = this.shares[row] = NaN;
  }

  /** Makes a row due in the next step. */
  markDue(row: number): void {
    this.rows[row * STRIDE + LOW] = Infinity;
  }

  /** Lets a row run until it leaves the playhead's boundaries, easing through `clip` if one is under way. */
  setBoundaries(row: number, playhead: Playhead, clip: Clip | undefined): void {
    const at = row * STRIDE;
    this.rows[at + LOW] = playhead.low;
    this.rows[at + HIGH] = playhead.high * (1 - 2 * SLACK);
    this.rows[at + ORIGIN] = playhead.origin;
    if (clip) this.rows[at + LENGTH] = playhead.sign * clip.duration;
    else this.rows[at + LENGTH] = NaN;
    this.#easings[row] = clip?.curve;
  }

  /** Sets a new row running from time 0 to the end of a clip that has no delay. */
  runThrough({ row, duration, curve }: Track & Pick<Clip, "duration" | "curve">): void {
    const at = row * STRIDE;
    this.hold(row);
    this.rows[at + RATE] = 1;
    this.rows[at + HIGH] = duration * (1 - 2 * SLACK);
    this.rows[at + ORIGIN] = 0;
    this.rows[at + LENGTH] = duration;
    this.#easings[row] = curve;
  }

  /** Moves every row on by `dt`. Those that stay within their boundaries get their progress. */
  advance(): void {
    this.#advancer.over(this.size)(this);
  }

  /** Closes the holes once they are a quarter of the rows, and keeps the rows in order. Returns whether it did. */
  compact(): boolean {
    const { tracks, rows, size } = this;
    if (4 * this.#holes < size - 1 || this.#holes === 0) return false;
    let count = 1;
    for (let row = 1; row < size; row++) {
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
    for (const list of [tracks, this.objects, this.#easings]) list.fill(undefined, count, size);
    this.size = count;
    this.#holes = 0;
    return true;
  }

  /** Eases the progress that `advance` found. */
  easeAll(): void {
    const easings = this.#easings;
    let lastCurve: EasingCurve | undefined;
    let lastProgress = NaN;
    let lastShare = NaN;
    for (let row = 1; row < this.size; row++) {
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
        try {
          curve.ease(shares, row);
        } catch (error) {
          this.shares[row] = NaN;
          this.#onError(this.tracks[row], error);
          continue;
        }
        lastCurve = curve;
        lastProgress = progress;
        lastShare = this.shares[row] = shares[row];
      }
    }
  }

  /** A view that is indexed by the start of a row. All have one length, and so one bounds check. */
  #column(column: number): Float64Array {
    return this.rows.subarray(column, column + this.rows.length - STRIDE + 1);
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

/** Its one argument holds `dt`, and receives the number of rows that are due. */
type Advancer = (table: { readonly dt: number; readonly size: number; dueCount: number }) => void;

const ADVANCER: LoopSource<AdvancerInputs, Advancer> = {
  create: (inputs) => (table) => {
    const { dt, size } = table;
    table.dueCount = 0;
    for (let row = 1; row < size; row++) {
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
        due[table.dueCount++] = row;
      }
    }
  },
  exercise(build): void {
    for (const time of [-1, 0.5, 2, 9]) {
      const inputs = { stride: 0, times: [time], lows: [-9], highs: [9], lengths: [1] };
      build(inputs)({ dt: 0, size: 2, dueCount: 0 });
    }
  },
};
