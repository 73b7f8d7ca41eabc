import type { Grid } from "./grid.ts";

/** What a game would write for itself: Dijkstra's search with a binary heap, which stops at the goal. */
export function plainRoute(
  { lengths, next }: Grid,
  from: number,
  to: number,
): number[] | undefined {
  const costs = new Float64Array(lengths.length).fill(Infinity);
  const previous = new Int32Array(lengths.length);
  const keys = [(costs[from] = lengths[from])];
  const streets = [from];
  while (keys.length > 0) {
    const cost = keys[0];
    const street = streets[0];
    if (street === to) {
      const route = [to];
      for (let at = to; at !== from;) route.push((at = previous[at]));
      return route.reverse();
    }
    removeLeast(keys, streets);
    if (cost > costs[street]) continue;
    for (const way of next[street]) {
      const key = cost + lengths[way];
      if (key >= costs[way]) continue;
      costs[way] = key;
      previous[way] = street;
      let index = keys.length;
      for (; index > 0 && keys[(index - 1) >> 1] > key; index = (index - 1) >> 1) {
        keys[index] = keys[(index - 1) >> 1];
        streets[index] = streets[(index - 1) >> 1];
      }
      keys[index] = key;
      streets[index] = way;
    }
  }
  return undefined;
}

function removeLeast(keys: number[], streets: number[]): void {
  const key = keys.pop()!;
  const street = streets.pop()!;
  if (keys.length === 0) return;
  let index = 0;
  for (let child = 1; child < keys.length; child = 2 * index + 1) {
    if (child + 1 < keys.length && keys[child + 1] < keys[child]) child++;
    if (keys[child] >= key) break;
    keys[index] = keys[child];
    streets[index] = streets[child];
    index = child;
  }
  keys[index] = key;
  streets[index] = street;
}
