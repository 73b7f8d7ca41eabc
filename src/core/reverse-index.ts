/* Indexes that find the cells of a column which hold an id, with no search. Id 0 means none. */
import { grown } from "./typed-arrays.ts";

export interface ReverseIndex<Column> {
  /** Takes in cells that may have changed. */
  update(column: Column, cells: readonly number[]): void;
  /** Replaces `id` with 0 wherever the index has seen it, and returns the cells that held it. */
  clear(column: Column, id: number): number[];
}

/** For a column of ids. The cells that hold one id form a doubly linked list. */
export class IdIndex implements ReverseIndex<Uint32Array> {
  readonly #first: (number | undefined)[] = [];
  #ids = new Uint32Array(0);
  #next = new Uint32Array(0);
  #previous = new Uint32Array(0);

  update(column: Uint32Array, cells: readonly number[]): void {
    if (column.length > this.#ids.length) {
      this.#ids = grown(this.#ids, column.length);
      this.#next = grown(this.#next, column.length);
      this.#previous = grown(this.#previous, column.length);
    }
    const ids = this.#ids;
    const next = this.#next;
    const previous = this.#previous;
    for (let at = 0; at < cells.length; at++) {
      const cell = cells[at];
      const id = column[cell];
      const old = ids[cell];
      if (id === old) continue;
      if (previous[cell] !== 0) next[previous[cell]] = next[cell];
      else this.#first[old] = next[cell];
      previous[next[cell]] = previous[cell];
      next[cell] = id && (this.#first[id] ?? 0);
      previous[cell] = 0;
      previous[next[cell]] = this.#first[id] = cell;
      ids[cell] = id;
    }
  }

  clear(column: Uint32Array, id: number): number[] {
    const seen: number[] = [];
    for (let cell = this.#first[id]; cell; cell = this.#next[cell]) seen.push(cell);
    const cells = seen.filter((cell) => column[cell] === id);
    for (const cell of cells) column[cell] = 0;
    this.update(column, seen);
    return cells;
  }
}

type ListColumn = (number[] | undefined)[];

/** For a column of lists of ids, which are replaced and never changed in place. */
export class IdListIndex implements ReverseIndex<ListColumn> {
  readonly #lists: ListColumn = [];
  readonly #cellsById = new Map<number, Set<number>>();
  /** Lists change far more often than they are searched, so they are read only when needed. */
  readonly #changed = new Set<number>();

  update(column: ListColumn, cells: readonly number[]): void {
    for (const cell of cells) if (column[cell] !== this.#lists[cell]) this.#changed.add(cell);
  }

  clear(column: ListColumn, id: number): number[] {
    for (const cell of this.#changed) this.#read(column, cell);
    this.#changed.clear();
    const cells = [...(this.#cellsById.get(id) ?? [])];
    this.#cellsById.delete(id);
    for (const cell of cells) {
      column[cell] = this.#lists[cell] = this.#lists[cell]!.map((each) => (each === id ? 0 : each));
    }
    return cells;
  }

  #read(column: ListColumn, cell: number): void {
    const cellsById = this.#cellsById;
    for (const id of this.#lists[cell] ?? []) cellsById.get(id)?.delete(cell);
    for (const id of column[cell] ?? []) {
      cellsById.set(id, (cellsById.get(id) ?? new Set<number>()).add(cell));
    }
    this.#lists[cell] = column[cell];
  }
}
