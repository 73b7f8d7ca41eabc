import { grownColumn } from "../../components/columns.ts";
import type { Sink } from "./field.ts";
import type { Lane, Span } from "./playback.ts";

const FROM = 0;
/** NaN for a colour. */
const CHANGE = 1;
const TO = 2;
const STRIDE = 3;

const TURN = 2 * Math.PI;

/**
 * The lanes of one clock that write to one sink, as rows of typed arrays, so that a step touches no
 * object of a tween. A row that is removed stays as a hole until `compact`, so rows never move
 * under a loop that runs the user's setters.
 */
export class LaneTable {
  readonly lanes: (Lane | undefined)[] = [];
  entities: Uint32Array = new Uint32Array(0);
  /** What the sink is to store. NaN leaves a field alone. */
  values: Float64Array = new Float64Array(0);
  /** Set by a sink that has come upon a destroyed target. */
  metDestroyed = false;

  readonly #sink: Sink;
  /** Each row's place in the clock's `shares`. Holes use place 0, which is always NaN. */
  #strandRows: Int32Array = new Int32Array(0);
  #ends: Float64Array = new Float64Array(0);

  constructor(sink: Sink) {
    this.#sink = sink;
  }

  add(lane: Lane): void {
    const row = (lane.row = this.lanes.push(lane) - 1);
    if (row === this.values.length) {
      const capacity = 2 * row + 8;
      this.entities = grownColumn(this.entities, capacity);
      this.values = grownColumn(this.values, capacity);
      this.#strandRows = grownColumn(this.#strandRows, capacity);
      this.#ends = grownColumn(this.#ends, capacity * STRIDE);
    }
    const { holder } = lane.field;
    this.entities[row] = typeof holder === "number" ? holder : 0;
    this.values[row] = NaN;
    this.#strandRows[row] = lane.strand.row;
  }

  remove({ row }: Lane): void {
    this.lanes[row] = undefined;
    this.values[row] = NaN;
    this.#strandRows[row] = 0;
  }

  /** Closes the holes, after the clock has renumbered its strands. */
  compact(): void {
    const { lanes } = this;
    let count = 0;
    for (let row = 0; row < lanes.length; row++) {
      const lane = lanes[row];
      if (!lane) continue;
      this.entities[count] = this.entities[row];
      this.#strandRows[count] = lane.strand.row;
      for (let column = 0; column < STRIDE; column++) {
        this.#ends[count * STRIDE + column] = this.#ends[row * STRIDE + column];
      }
      lane.row = count;
      lanes[count++] = lane;
    }
    lanes.length = count;
  }

  /** Sets the values that a lane moves between. */
  setSpan({ row }: Lane, { from, to, blend }: Span): void {
    let change = to - from;
    if (blend === "color") change = NaN;
    else if (blend === "shortest" && Math.abs(change) > Math.PI) {
      change -= TURN * Math.round(change / TURN);
    }
    this.#ends[row * STRIDE + FROM] = from;
    this.#ends[row * STRIDE + CHANGE] = change;
    this.#ends[row * STRIDE + TO] = to;
  }

  /** Writes one lane's `from` as it is. */
  writeFrom(lane: Lane): void {
    this.values[lane.row] = lane.spans[0].from;
    this.#store(lane.row, lane.row + 1);
  }

  /** Writes the rows from `start` up to `end`, each at its strand's share of the way. */
  write(shares: Float64Array, start: number, end: number): void {
    const { values } = this;
    const strandRows = this.#strandRows;
    const ends = this.#ends;
    for (let row = start, at = start * STRIDE; row < end; row++, at += STRIDE) {
      const share = shares[strandRows[row]];
      const value = ends[at + FROM] + ends[at + CHANGE] * share;
      values[row] = share === 1 ? ends[at + TO] : value;
      if (Number.isNaN(value) && !Number.isNaN(share)) this.#mixColor(shares, row);
    }
    this.#store(start, end);
  }

  #mixColor(shares: Float64Array, row: number): void {
    const share = shares[this.#strandRows[row]];
    const from = this.#ends[row * STRIDE + FROM];
    const to = this.#ends[row * STRIDE + TO];
    let color = 0;
    for (let shift = 0; shift < 32; shift += 8) {
      const first = (from >>> shift) & 255;
      const byte = Math.round(first + (((to >>> shift) & 255) - first) * share);
      color |= Math.min(Math.max(byte, 0), 255) << shift;
    }
    this.values[row] = share === 0 ? from : share === 1 ? to : color >>> 0;
  }

  #store(start: number, end: number): void {
    const { range } = this.#sink;
    if (range) {
      // Left to itself, an integer array would cut fractions off, and wrap an overshoot round.
      const { values } = this;
      const least = range[0];
      const most = range[1];
      for (let row = start; row < end; row++) {
        values[row] = Math.min(Math.max(Math.floor(values[row] + 0.5), least), most);
      }
    }
    this.#sink.write(this, start, end);
  }
}
