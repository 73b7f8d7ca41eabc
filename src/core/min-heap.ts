import { grown } from "./typed-arrays.ts";

/** A priority queue of whole numbers, which gives back the one with the least key first. */
export class MinHeap {
  /** The argument of `push`, and the key of what `pop` last returned. */
  key: number = NaN;
  size = 0;
  #keys = new Float64Array(64);
  #items = new Int32Array(64);

  /** Adds an item under `key`. */
  push(item: number): void {
    if (this.size + 1 === this.#keys.length) {
      this.#keys = grown(this.#keys, 2 * this.#keys.length);
      this.#items = grown(this.#items, this.#keys.length);
    }
    const { key } = this;
    const keys = this.#keys;
    const items = this.#items;
    let index = this.size++;
    for (
      let parent = (index - 1) >> 1;
      index > 0 && keys[parent] > key;
      parent = (index - 1) >> 1
    ) {
      keys[index] = keys[parent];
      items[index] = items[parent];
      index = parent;
    }
    keys[index] = key;
    items[index] = item;
  }

  /** It must not be empty. */
  pop(): number {
    const keys = this.#keys;
    const items = this.#items;
    const least = items[0];
    const size = --this.size;
    const key = keys[size];
    this.key = keys[0];
    // With this past the end, the lesser child can be picked with no branch to mispredict.
    keys[size] = Infinity;
    let index = 0;
    for (let child = 1; child < size; child = 2 * index + 1) {
      child += +(keys[child + 1] < keys[child]);
      if (keys[child] >= key) break;
      keys[index] = keys[child];
      items[index] = items[child];
      index = child;
    }
    keys[index] = key;
    items[index] = items[size];
    return least;
  }
}
