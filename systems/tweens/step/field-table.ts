import type { LoopSource } from "../../../src/core/specialize.ts";
import { grown } from "../../../src/core/typed-arrays.ts";
import { BLEND, COLOR, type ClipValues, FROM, TO, VALUES_PER_CLIP } from "../plan/clip-values.ts";
import type {
  AddressColumns,
  FieldAccessor,
  FieldAddress,
  WriteRow,
} from "../targets/field-accessor.ts";
import { type Shape, type ShapeFunction, changeOf, mixColors } from "../shapes/shape.ts";
import { HotLoop } from "../../../src/core/hot-loop.ts";

/** `FieldTrack.clip` when its row must be filled afresh. */
export const NO_CLIP = -1;

/** What the table needs of whatever has a row. */
interface FieldRow {
  readonly track: { readonly row: number } | undefined;
  row: number;
}

/** What it needs of a field track. */
interface ClippedRow {
  readonly values: ClipValues;
  readonly shapes: readonly (Shape | undefined)[] | undefined;
  readonly row: number;
  clip: number;
}

/**
 * The field tracks of one clock that write to one accessor, as rows of arrays, so that a step touches no
 * object of a tween. A row that is removed stays as a hole until `compact`, so rows never move
 * under a loop that runs the user's setters.
 */
export class FieldTable<Row extends FieldRow> implements AddressColumns {
  readonly fieldTracks: (Row | undefined)[] = [];
  /** The rows in use, with holes. The lists stay longer, since growing them again is slow. */
  size = 0;
  entities: Uint32Array = new Uint32Array(0);
  readonly targets: (object | undefined)[] = [];
  readonly holders: (object | undefined)[] = [];
  readonly keys: string[] = [];
  readonly accessor: FieldAccessor;

  readonly #trackTable: { readonly shares: Float64Array };
  readonly #onError: (fieldTrack: Row | undefined, error: unknown) => void;
  /** Each row's index in `shares`. Holes use index 0, which is always NaN. */
  #trackRows: Int32Array = new Int32Array(0);
  #froms: Float64Array = new Float64Array(0);
  /** NaN for a colour or a shape, whose value comes from `#shapes`. */
  #changes: Float64Array = new Float64Array(0);
  #tos: Float64Array = new Float64Array(0);
  readonly #shapes: (ShapeFunction | undefined)[] = [];
  readonly #writer = new HotLoop((build) => {
    // Its own buffer gives the cell a fixed address.
    const cell = new Float64Array(new ArrayBuffer(24));
    const { range } = this.accessor;
    return build(WRITER, {
      shares: this.#trackTable.shares,
      trackRows: this.#trackRows,
      froms: this.#froms,
      changes: this.#changes,
      tos: this.#tos,
      shapes: this.#shapes,
      whole: range !== undefined,
      least: range?.[0] ?? 0,
      most: range?.[1] ?? 0,
      cell,
      write: this.accessor.createWrite(build, this, cell),
      onError: (row, error) => this.#onError(this.fieldTracks[row], error),
    });
  });
  /** The arrays in the writer that the table does not own, to tell when they are replaced. */
  #shares: unknown;
  #storage: unknown;

  constructor(
    accessor: FieldAccessor,
    trackTable: { readonly shares: Float64Array },
    onError: (fieldTrack: Row | undefined, error: unknown) => void,
  ) {
    this.accessor = accessor;
    this.#trackTable = trackTable;
    this.#onError = onError;
  }

  add(fieldTrack: Row, { holder, key }: FieldAddress, target: number | object): void {
    const row = (fieldTrack.row = this.size++);
    this.fieldTracks[row] = fieldTrack;
    if (row === this.entities.length) {
      const capacity = 2 * row + 64;
      this.entities = grown(this.entities, capacity);
      this.#trackRows = grown(this.#trackRows, capacity);
      this.#froms = grown(this.#froms, capacity);
      this.#changes = grown(this.#changes, capacity);
      this.#tos = grown(this.#tos, capacity);
      this.#writer.discard();
    }
    this.#trackRows[row] = fieldTrack.track!.row;
    if (typeof holder === "number") this.entities[row] = holder;
    else {
      this.targets[row] = target as object;
      this.holders[row] = holder;
      this.keys[row] = key;
    }
  }

  remove({ row }: Row): void {
    this.fieldTracks[row] = undefined;
    this.#trackRows[row] = 0;
    if (row < this.#shapes.length) this.#shapes[row] = undefined;
    if (row < this.keys.length) this.targets[row] = this.holders[row] = undefined;
  }

  /** Closes the holes, after the clock has renumbered its tracks. */
  compact(): void {
    const { fieldTracks, targets, holders, keys } = this;
    const shapes = this.#shapes;
    let count = 0;
    for (let row = 0; row < this.size; row++) {
      const fieldTrack = fieldTracks[row];
      if (!fieldTrack) continue;
      this.#froms[count] = this.#froms[row];
      this.#changes[count] = this.#changes[row];
      this.#tos[count] = this.#tos[row];
      if (count < shapes.length) shapes[count] = shapes[row];
      this.#trackRows[count] = fieldTrack.track!.row;
      this.entities[count] = this.entities[row];
      if (row < keys.length) {
        targets[count] = targets[row];
        holders[count] = holders[row];
        keys[count] = keys[row];
      }
      fieldTrack.row = count;
      fieldTracks[count++] = fieldTrack;
    }
    for (const list of [fieldTracks, shapes, targets, holders])
      list.fill(undefined, count, this.size);
    this.size = count;
  }

  /** Fills a field track's row with the values of one of its clips. */
  setClip(fieldTrack: ClippedRow, clip: number): void {
    if (fieldTrack.clip === clip) return;
    fieldTrack.clip = clip;
    const { row, values } = fieldTrack;
    const from = values[clip * VALUES_PER_CLIP + FROM];
    const to = values[clip * VALUES_PER_CLIP + TO];
    const blend = values[clip * VALUES_PER_CLIP + BLEND];
    const shape = fieldTrack.shapes?.[clip]?.evaluate ?? (blend === COLOR && mixColors);
    this.#froms[row] = from;
    this.#changes[row] = blend ? changeOf(from, to, blend) : to - from;
    this.#tos[row] = to;
    if (!shape) return;
    this.#changes[row] = NaN;
    // A gap would make the array a slow dictionary.
    while (this.#shapes.length < row) this.#shapes.push(undefined);
    this.#shapes[row] = shape;
  }

  /** Fills a row with the from and the to that start at `ends[at]`. */
  setEnds(row: number, ends: readonly number[], at: number): void {
    this.#froms[row] = ends[at];
    this.#tos[row] = ends[at + 1];
    this.#changes[row] = ends[at + 1] - ends[at];
  }

  /** Writes one field track, at its track's share of the way through `clip`. */
  writeOne(fieldTrack: ClippedRow, clip: number): void {
    this.setClip(fieldTrack, clip);
    this.writeRows(fieldTrack.row, fieldTrack.row + 1);
  }

  writeAll(): void {
    if (this.size > 0) this.writeRows(0, this.size);
  }

  writeRows(start: number, end: number): void {
    const { shares } = this.#trackTable;
    const storage = this.accessor.storage?.();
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
  readonly trackRows: Int32Array;
  readonly froms: Float64Array;
  readonly changes: Float64Array;
  readonly tos: Float64Array;
  readonly shapes: readonly (ShapeFunction | undefined)[];
  /** Whether the accessor holds only the integers from `least` to `most`. */
  readonly whole: boolean;
  readonly least: number;
  readonly most: number;
  readonly cell: Float64Array;
  readonly write: WriteRow;
  readonly onError: (row: number, error: unknown) => void;
}

const WRITER: LoopSource<WriterInputs, (start: number, end: number) => void> = {
  create: (inputs) => (start, end) => {
    // The masks tell the compiler that rows are small integers.
    for (let row = start & 0x3fffffff; row < (end & 0x3fffffff); row++) {
      const { shares, trackRows, froms, changes, tos, whole, least, most, cell, write } = inputs;
      const share = shares[trackRows[row]];
      const from = froms[row];
      let value = from + changes[row] * share;
      try {
        if (share === 1) value = tos[row];
        else if (Number.isNaN(value)) {
          if (Number.isNaN(share)) continue;
          value = from;
          if (share !== 0) {
            cell[0] = share;
            cell[1] = from;
            cell[2] = tos[row];
            inputs.shapes[row]?.(cell);
            value = cell[0];
            // A user's `easeEach` may have stopped the tween.
            if (Number.isNaN(value) || trackRows[row] === 0) continue;
          }
        }
        if (whole) {
          // Left to itself, an integer array would cut fractions off, and wrap an overshoot round.
          value = value < least ? least : value > most ? most : Math.floor(value + 0.5);
        }
        cell[0] = value;
        write(row);
      } catch (error) {
        inputs.onError(row, error);
      }
    }
  },
  exercise(build): void {
    for (const share of [NaN, 0, 0.5, 1]) {
      for (const limit of [-1, 0, 1]) {
        const rows = {
          trackRows: [limit + 1],
          shares: [share, share, share],
          changes: [NaN],
          shapes: [Number],
        };
        const inputs = { ...rows, least: limit, most: limit };
        // `Map` throws when it is called, as a user's setter may.
        for (const write of [Number, Map]) build({ ...inputs, write })(0, 1);
      }
    }
  },
};
