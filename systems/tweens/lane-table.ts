import { grownColumn } from "../../components/columns.ts";
import type { Clock } from "./clock.ts";
import type { IntegerRange, Sink, Store } from "./field.ts";
import { HotLoop } from "./hot-loop.ts";
import type { Lane } from "./playback.ts";
import { BLEND, BLENDS, FROM, SPAN, TO } from "./spans.ts";

const TURN = 2 * Math.PI;

/**
 * The lanes of one clock that write to one sink, as rows of arrays, so that a step touches no
 * object of a tween. A row that is removed stays as a hole until `compact`, so rows never move
 * under a loop that runs the user's setters.
 */
export class LaneTable {
  readonly lanes: (Lane | undefined)[] = [];
  /** For a channel, each row's entity. */
  entities: Uint32Array = new Uint32Array(0);
  /** For a property, each row's target, the object that holds the property, and its name. */
  readonly targets: (object | undefined)[] = [];
  readonly holders: (object | undefined)[] = [];
  readonly keys: string[] = [];

  readonly #clock: Clock;
  readonly #sink: Sink;
  /** Each row's place in the clock's `shares`. Holes use place 0, which is always NaN. */
  #strandRows: Int32Array = new Int32Array(0);
  /** Three numbers a row: from, the change (NaN for a colour) and to. */
  #ends: Float64Array = new Float64Array(0);
  readonly #writer = new HotLoop((copy) => {
    const cell = new Float64Array(1);
    const store = this.#sink.createStore(copy, this, cell);
    const { shares } = this.#clock;
    return copy(createWriter)(shares, this.#strandRows, this.#ends, this.#sink.range, cell, store);
  });
  /** The arrays of others that the writer holds. */
  #shares: unknown;
  #storage: unknown;

  constructor(clock: Clock, sink: Sink) {
    this.#clock = clock;
    this.#sink = sink;
  }

  add(lane: Lane): void {
    lane.row = this.lanes.push(lane) - 1;
    if (lane.row === this.entities.length) {
      const capacity = 2 * lane.row + 64;
      this.entities = grownColumn(this.entities, capacity);
      this.#strandRows = grownColumn(this.#strandRows, capacity);
      this.#ends = grownColumn(this.#ends, 3 * capacity);
      this.#writer.discard();
    }
    this.#fillRow(lane);
  }

  remove({ row }: Lane): void {
    this.lanes[row] = undefined;
    this.#strandRows[row] = 0;
    if (row < this.keys.length) this.targets[row] = this.holders[row] = undefined;
  }

  /** Closes the holes, after the clock has renumbered its strands. */
  compact(): void {
    const { lanes, targets, holders, keys } = this;
    const ends = this.#ends;
    let count = 0;
    for (let row = 0; row < lanes.length; row++) {
      const lane = lanes[row];
      if (!lane) continue;
      for (let column = 0; column < 3; column++) ends[3 * count + column] = ends[3 * row + column];
      lane.row = count;
      lanes[count++] = lane;
      this.#fillRow(lane);
    }
    lanes.length = count;
    if (count < keys.length) targets.length = holders.length = keys.length = count;
  }

  /** Has a lane move between the values of one of its cues. */
  setCue({ row, spans }: Lane, cue: number): void {
    const from = spans[cue * SPAN + FROM];
    const to = spans[cue * SPAN + TO];
    const blend = BLENDS[spans[cue * SPAN + BLEND]];
    const ends = this.#ends;
    const change = to - from;
    const turns =
      blend === "shortest" && Math.abs(change) > Math.PI ? Math.round(change / TURN) : 0;
    ends[3 * row] = from;
    ends[3 * row + 1] = change - TURN * turns;
    ends[3 * row + 2] = to;
    if (blend === "color") ends[3 * row + 1] = NaN;
  }

  /** Writes one lane, at its strand's share of the way through `cue`. */
  writeLane(lane: Lane, cue: number): void {
    this.setCue(lane, cue);
    this.#write(lane.row, lane.row + 1);
  }

  writeAll(): void {
    if (this.lanes.length > 0) this.#write(0, this.lanes.length);
  }

  #fillRow({ row, strand, field }: Lane): void {
    this.#strandRows[row] = strand.row;
    if (typeof field.holder === "number") {
      this.entities[row] = field.holder;
      return;
    }
    this.targets[row] = strand.subject!.target as object;
    this.holders[row] = field.holder;
    this.keys[row] = field.key;
  }

  #write(start: number, end: number): void {
    const { shares } = this.#clock;
    const storage = this.#sink.storage?.();
    if (shares !== this.#shares || storage !== this.#storage) {
      this.#shares = shares;
      this.#storage = storage;
      this.#writer.discard();
    }
    this.#writer.over(end - start)(start, end);
  }
}

function createWriter(
  shares: Float64Array,
  strandRows: Int32Array,
  ends: Float64Array,
  range: IntegerRange | undefined,
  cell: Float64Array,
  store: Store,
): (start: number, end: number) => void {
  const least = range ? range[0] : 0;
  const most = range ? range[1] : 0;
  return (start, end) => {
    for (let row = start; row < end; row++) {
      const share = shares[strandRows[row]];
      if (Number.isNaN(share)) continue;
      const from = ends[3 * row];
      let value = from + ends[3 * row + 1] * share;
      if (share === 1) value = ends[3 * row + 2];
      else if (Number.isNaN(value)) {
        let color = 0;
        for (let shift = 0; shift < 32; shift += 8) {
          const first = (from >>> shift) & 255;
          const byte = first + (((ends[3 * row + 2] >>> shift) & 255) - first) * share;
          color |= Math.min(Math.max(Math.round(byte), 0), 255) << shift;
        }
        value = share === 0 ? from : color >>> 0;
      }
      if (range) {
        // Left to itself, an integer array would cut fractions off, and wrap an overshoot round.
        value = value < least ? least : value > most ? most : Math.floor(value + 0.5);
      }
      cell[0] = value;
      store(row);
    }
  };
}
