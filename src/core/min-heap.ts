/** A priority queue that gives back the item with the least key first. */
export class MinHeap<Item> {
  readonly #entries: { item: Item; key: number }[] = [];

  push(item: Item, key: number): void {
    const entries = this.#entries;
    let index = entries.length;
    while (index > 0 && entries[(index - 1) >> 1].key > key) {
      entries[index] = entries[(index - 1) >> 1];
      index = (index - 1) >> 1;
    }
    entries[index] = { item, key };
  }

  pop(): Item | undefined {
    const entries = this.#entries;
    const [least] = entries;
    const last = entries.pop();
    if (!last || last === least) return last?.item;
    let index = 0;
    for (let child = 1; child < entries.length; child = 2 * index + 1) {
      if (child + 1 < entries.length && entries[child + 1].key < entries[child].key) child++;
      if (entries[child].key >= last.key) break;
      entries[index] = entries[child];
      index = child;
    }
    entries[index] = last;
    return least.item;
  }
}
