import { grownColumn } from "../../components/columns.ts";
import type { Clock } from "./clock.ts";
import type { Sink, Store } from "./field.ts";
import { HotLoop } from "./hot-loop.ts";
import { NO_CUE, type Lane } from "./playback.ts";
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
  #froms: Float64Array = new Float64Array(0);
  /** NaN for a colour. */
  #changes: Float64Array = new Float64Array(0);
  #tos: Float64Array = new Float64Array(0);
  readonly #writer = new HotLoop((copy) => {
    // Its own buffer gives the cell a fixed address.
    const cell = new Float64Array(new ArrayBuffer(8));
    const { range } = this.#sink;
    return copy(createWriter, {
      shares: this.#clock.shares,
      strandRows: this.#strandRows,
      froms: this.#froms,
      changes: this.#changes,
      tos: this.#tos,
      whole: range !== undefined,
      least: range?.[0] ?? 0,
      most: range?.[1] ?? 0,
      cell,
      store: this.#sink.createStore(copy, this, cell),
    });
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
    lane.cue = NO_CUE;
    if (lane.row === this.entities.length) {
      const capacity = 2 * lane.row + 64;
      this.entities = grownColumn(this.entities, capacity);
      this.#strandRows = grownColumn(this.#strandRows, capacity);
      this.#froms = grownColumn(this.#froms, capacity);
      this.#changes = grownColumn(this.#changes, capacity);
      this.#tos = grownColumn(this.#tos, capacity);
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
    let count = 0;
    for (let row = 0; row < lanes.length; row++) {
      const lane = lanes[row];
      if (!lane) continue;
      this.#froms[count] = this.#froms[row];
      this.#changes[count] = this.#changes[row];
      this.#tos[count] = this.#tos[row];
      lane.row = count;
      lanes[count++] = lane;
      this.#fillRow(lane);
    }
    lanes.length = count;
    if (count < keys.length) targets.length = holders.length = keys.length = count;
  }

  /** Has a lane move between the values of one of its cues. */
  setCue(lane: Lane, cue: number): void {
    if (lane.cue === cue) return;
    lane.cue = cue;
    const { row, spans } = lane;
    const from = spans[cue * SPAN + FROM];
    const to = spans[cue * SPAN + TO];
    const blend = BLENDS[spans[cue * SPAN + BLEND]];
    const change = to - from;
    const turns =
      blend === "shortest" && Math.abs(change) > Math.PI ? Math.round(change / TURN) : 0;
    this.#froms[row] = from;
    this.#changes[row] = change - TURN * turns;
    this.#tos[row] = to;
    if (blend === "color") this.#changes[row] = NaN;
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

interface WriterInputs {
  readonly shares: Float64Array;
  readonly strandRows: Int32Array;
  readonly froms: Float64Array;
  readonly changes: Float64Array;
  readonly tos: Float64Array;
  /** Whether the sink holds only the integers from `least` to `most`. */
  readonly whole: boolean;
  readonly least: number;
  readonly most: number;
  readonly cell: Float64Array;
  readonly store: Store;
}

function createWriter(inputs: WriterInputs): (start: number, end: number) => void {
  return (start, end) => {
    // The masks tell the compiler that rows are small integers.
    for (let row = start & 0x3fffffff; row < (end & 0x3fffffff); row++) {
      const { shares, strandRows, froms, changes, tos, whole, least, most, cell, store } = inputs;
      const share = shares[strandRows[row]];
      const from = froms[row];
      let value = from + changes[row] * share;
      if (share === 1) value = tos[row];
      else if (Number.isNaN(value)) {
        if (Number.isNaN(share)) continue;
        let color = 0;
        for (let shift = 0; shift < 32; shift += 8) {
          const first = (from >>> shift) & 255;
          const byte = first + (((tos[row] >>> shift) & 255) - first) * share;
          color |= Math.min(Math.max(Math.round(byte), 0), 255) << shift;
        }
        value = share === 0 ? from : color >>> 0;
      }
      if (whole) {
        // Left to itself, an integer array would cut fractions off, and wrap an overshoot round.
        value = value < least ? least : value > most ? most : Math.floor(value + 0.5);
      }
      cell[0] = value;
      store(row);
    }
  };
}
