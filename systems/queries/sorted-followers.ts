import type { PathFollowerComponent } from "../../components/path-follower.ts";
import { grown } from "../../src/core/typed-arrays.ts";
import { compareAtOnePlace } from "./follower-order.ts";

/** What the lists of all splines share. */
export interface SortSpace {
  readonly columns: PathFollowerComponent;
  /** By follower, where it is in its spline's list. It holds only for a list that `isNumbered`. */
  slots: Int32Array;
  /** Room for sorting. */
  buckets: Int32Array;
}

/** Insertion sort gives up after this many moves for each follower. */
const MOST_MOVES = 8;
/** Keeps waves, and nonsense, in order below all that is on the spline. */
const OFF_SPLINE = -1;

/**
 * The followers on one spline, by distance. Sorting waits for a query. After it, one that leaves becomes a
 * 0, and one that comes goes on an unsorted tail, so that calls between queries cost little.
 */
export class SortedFollowers {
  /** The step after which it was sorted. */
  sortedAt = -1;

  readonly #space: SortSpace;
  #ids: Int32Array = new Int32Array(4);
  #distances: Float64Array = new Float64Array(4);
  /** As long as those two, once a counting sort has needed them. */
  #spareIds: Int32Array | undefined;
  #spareDistances: Float64Array | undefined;
  #count = 0;
  #sortedCount = 0;
  #removedCount = 0;
  #isNumbered = true;
  /** Whether followers have been passing each other too much for insertion sort alone. */
  #isShuffling = false;

  constructor(space: SortSpace) {
    this.#space = space;
  }

  add(entity: number): void {
    if (this.#count === this.#ids.length && 2 * this.#removedCount > this.#count) this.#compact();
    if (this.#count === this.#ids.length) {
      this.#ids = grown(this.#ids, 2 * this.#count);
      this.#distances = grown(this.#distances, 2 * this.#count);
      this.#spareIds = this.#spareDistances = undefined;
    }
    this.#space.slots[entity] = this.#count;
    this.#ids[this.#count++] = entity;
  }

  remove(entity: number): void {
    const { slots } = this.#space;
    const ids = this.#ids;
    for (let slot = 0; !this.#isNumbered && slot < this.#count; slot++) slots[ids[slot]] = slot;
    this.#isNumbered = true;
    ids[slots[entity]] = 0;
    this.#removedCount++;
  }

  isEmpty(): boolean {
    return this.#removedCount === this.#count;
  }

  /** Whether so many have come or gone since the sort that a query would be slow. */
  isUntidy(): boolean {
    const tail = this.#count - this.#sortedCount;
    return tail * tail > 256 + 4 * this.#count || 2 * this.#removedCount > this.#count;
  }

  sort(): void {
    if (this.#removedCount > 0) this.#compact();
    this.#isNumbered = false;
    this.#sortedCount = this.#count;
    this.#readDistances();
    if (this.#isShuffling) this.#sortIntoBuckets();
    const moves = this.#sortByInsertion();
    if (!this.#isShuffling) this.#isShuffling = moves > this.#count / 2;
    if (moves <= MOST_MOVES * this.#count) return;
    const { columns } = this.#space;
    const ids = Array.from(this.#ids.subarray(0, this.#count));
    this.#ids.set(ids.sort((a, b) => compare(columns, a, b)));
    this.#readDistances();
  }

  /** Writes those in `from..to` into `out` from the index `at`, and returns the index after them. */
  collect(from: number, to: number, out: number[], at: number): number {
    const { columns } = this.#space;
    const ids = this.#ids;
    const start = at;
    const end = this.#firstPast(to, true);
    for (let slot = this.#firstPast(from, false); slot < end; slot++) {
      const entity = ids[slot];
      if (entity !== 0) out[at++] = entity;
    }
    for (let slot = this.#sortedCount; slot < this.#count; slot++) {
      const entity = ids[slot];
      if (entity === 0 || !(columns.distance[entity] >= from && columns.distance[entity] <= to))
        continue;
      let index = at++;
      for (; index > start && compare(columns, out[index - 1], entity) > 0; index--)
        out[index] = out[index - 1];
      out[index] = entity;
    }
    return at;
  }

  #firstPast(distance: number, isStrict: boolean): number {
    const distances = this.#distances;
    let low = 0;
    for (let high = this.#sortedCount; low < high;) {
      const middle = (low + high) >> 1;
      const value = distances[middle];
      if (value < distance || (isStrict && value === distance)) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** It leaves the list unsorted, as far as a query knows. */
  #compact(): void {
    const ids = this.#ids;
    let kept = 0;
    for (let slot = 0; slot < this.#count; slot++) if (ids[slot] !== 0) ids[kept++] = ids[slot];
    this.#count = kept;
    this.#removedCount = this.#sortedCount = 0;
    this.#isNumbered = false;
  }

  #readDistances(): void {
    const { distance } = this.#space.columns;
    const [ids, distances, count] = [this.#ids, this.#distances, this.#count];
    for (let slot = 0; slot < count; slot++) {
      const value = distance[ids[slot]];
      distances[slot] = value >= 0 ? value : OFF_SPLINE;
    }
  }

  /** A counting sort by distance, which leaves each follower near its place, and ties as they were. */
  #sortIntoBuckets(): void {
    const space = this.#space;
    const count = this.#count;
    if (space.buckets.length < count + 2) space.buckets = new Int32Array(2 * count + 2);
    const { buckets } = space;
    const [ids, distances] = [this.#ids, this.#distances];
    const toIds = (this.#ids = this.#spareIds ??= new Int32Array(ids.length));
    const toDistances = (this.#distances = this.#spareDistances ??= new Float64Array(ids.length));
    // A wave is bunched up, so the buckets span the followers and not the spline.
    let [least, most] = [Infinity, 0];
    for (let slot = 0; slot < count; slot++) {
      if (distances[slot] > most) most = distances[slot];
      if (distances[slot] < least && distances[slot] >= 0) least = distances[slot];
    }
    const scale = count / (most - least);
    buckets.fill(0, 0, count + 2);
    for (let slot = 0; slot < count; slot++)
      buckets[bucketOf((distances[slot] - least) * scale, count) + 1]++;
    for (let bucket = 1, sum = 0; bucket <= count; bucket++)
      buckets[bucket] = sum += buckets[bucket];
    for (let slot = 0; slot < count; slot++) {
      const value = distances[slot];
      const to = buckets[bucketOf((value - least) * scale, count)]++;
      toIds[to] = ids[slot];
      toDistances[to] = value;
    }
    this.#spareIds = ids;
    this.#spareDistances = distances;
  }

  /** Returns how many moves it made. It stops early if they are too many. */
  #sortByInsertion(): number {
    const { columns } = this.#space;
    const [ids, distances, count] = [this.#ids, this.#distances, this.#count];
    let moves = 0;
    for (let slot = 1; slot < count && moves <= MOST_MOVES * count; slot++) {
      const value = distances[slot];
      if (distances[slot - 1] < value) continue;
      const entity = ids[slot];
      let to = slot;
      for (; to > 0 && distances[to - 1] >= value; to--) {
        const isTie = distances[to - 1] === value;
        if (isTie && (value < 0 || compareAtOnePlace(columns, ids[to - 1], entity) <= 0)) break;
        distances[to] = distances[to - 1];
        ids[to] = ids[to - 1];
      }
      distances[to] = value;
      ids[to] = entity;
      moves += slot - to;
    }
    return moves;
  }
}

function bucketOf(place: number, last: number): number {
  return place > 0 ? (place < last ? place | 0 : last) : 0;
}

function compare(columns: PathFollowerComponent, a: number, b: number): number {
  const { distance } = columns;
  const first = distance[a] >= 0 ? distance[a] : OFF_SPLINE;
  const second = distance[b] >= 0 ? distance[b] : OFF_SPLINE;
  return first === second ? compareAtOnePlace(columns, a, b) : first - second;
}
