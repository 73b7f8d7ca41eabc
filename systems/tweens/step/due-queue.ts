import { grown } from "../../../src/core/typed-arrays.ts";

/**
 * A priority queue of a clock's rows: least key first, and ties by row. Rows that arrive in
 * that order, as those of tweens started together do, wait in a queue, and the rest in a binary heap.
 */
export class DueQueue {
  /** Each row's key. Set it before `add`. */
  keys: Float64Array = new Float64Array(0);
  #queue: Int32Array = new Int32Array(0);
  #head = 0;
  #tail = 0;
  #heap: Int32Array = new Int32Array(0);
  #heapSize = 0;

  get isEmpty(): boolean {
    return this.#head === this.#tail && this.#heapSize === 0;
  }

  clear(): void {
    this.#head = this.#tail = this.#heapSize = 0;
  }

  grow(capacity: number): void {
    if (capacity <= this.keys.length) return;
    this.keys = grown(this.keys, capacity);
    this.#queue = grown(this.#queue, capacity);
    this.#heap = grown(this.#heap, capacity);
  }

  add(row: number): void {
    const queue = this.#queue;
    const tail = this.#tail;
    const inOrder = tail === this.#head || this.#precedes(queue[tail - 1], row);
    if (inOrder && tail < queue.length) queue[this.#tail++] = row;
    else this.#addToHeap(row);
  }

  takeFirst(): number {
    if (this.#head === this.#tail) return this.#takeFromHeap();
    const queued = this.#queue[this.#head];
    if (this.#heapSize > 0 && this.#precedes(this.#heap[0], queued)) return this.#takeFromHeap();
    this.#head++;
    return queued;
  }

  #addToHeap(row: number): void {
    const heap = this.#heap;
    let at = this.#heapSize++;
    for (let parent = (at - 1) >> 1; at > 0 && this.#precedes(row, heap[parent]);) {
      heap[at] = heap[parent];
      at = parent;
      parent = (at - 1) >> 1;
    }
    heap[at] = row;
  }

  #takeFromHeap(): number {
    const heap = this.#heap;
    const first = heap[0];
    const last = heap[--this.#heapSize];
    let at = 0;
    for (let child = 1; child < this.#heapSize; child = 2 * at + 1) {
      if (child + 1 < this.#heapSize && this.#precedes(heap[child + 1], heap[child])) child++;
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
