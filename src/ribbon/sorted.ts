/** The index of the last item whose key is at most `limit`, or -1. The keys rise along the list. */
export function lastUpTo<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => number,
  limit: number,
): number {
  let low = -1;
  let high = items.length;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (keyOf(items[middle]) <= limit) low = middle;
    else high = middle;
  }
  return low;
}
