import { grownColumn } from "../../components/columns.ts";

/** A binary heap of a clock's rows, which gives the least key first and settles ties by row. */
export class Agenda {
  /** Each row's key. Set it before `add`. */
  keys: Float64Array = new Float64Array(0);
  size = 0;
  #heap: Int32Array = new Int32Array(0);

  grow(capacity: number): void {
    this.keys = grownColumn(this.keys, capacity);
    this.#heap = grownColumn(this.#heap, capacity);
  }

  add(row: number): void {
    const heap = this.#heap;
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && this.#precedes(row, heap[parent]);) {
      heap[at] = heap[parent];
      at = parent;
      parent = (at - 1) >> 1;
    }
    heap[at] = row;
  }

  takeFirst(): number {
    const heap = this.#heap;
    const first = heap[0];
    const last = heap[--this.size];
    let at = 0;
    for (let child = 1; child < this.size; child = 2 * at + 1) {
      if (child + 1 < this.size && this.#precedes(heap[child + 1], heap[child])) child++;
      if (this.#precedes(last, heap[child])) break;
      heap[at] = heap[child];
      at = child;
    }
    heap[at] = last;
    return first;
  }

  #precedes(a: number, b: number): boolean {
    const { keys } = this;
    return keys[a] < keys[b] || (keys[a] === keys[b] && a < b);
  }
}
