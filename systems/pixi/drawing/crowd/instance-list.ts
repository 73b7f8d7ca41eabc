import type { NumberArray } from "../../../../components/outputs.ts";
import { grown } from "../../../../src/core/typed-arrays.ts";

/** Copying a whole range of ids is faster than picking, while at least one in this many is shown. */
const SPARSEST = 4;

/**
 * The entities that a crowd draws, by rising id, so that one never jumps in front of another.
 * Where they lie close together, the ids between them are instances too, and are hidden.
 */
export class InstanceList {
  /** By entity, 1 if it is shown and otherwise 0. */
  shown: Uint8Array = new Uint8Array(1);
  /** Never 0, since some releases of Pixi draw one instance when asked for none. */
  count = 1;
  /** The first `count` cells are each instance's entity. */
  ids: Int32Array = new Int32Array(1);

  /** The query's last result. */
  #known = new Int32Array(0);
  #knownCount = 0;
  #isRange = true;

  /** Takes in a query's result, and returns whether it differs from the last. */
  update(found: ArrayLike<number>): boolean {
    if (found.length > this.#known.length) this.#known = grown(this.#known, 2 * found.length);
    const known = this.#known;
    let hasChanged = false;
    // An entity may have moved within the result, so `shown` counts it in and out in any order.
    for (let at = found.length; at < this.#knownCount; at++) {
      this.shown[known[at]]--;
      known[at] = 0;
      hasChanged = true;
    }
    for (
      let at = nextChange(found, known, 0);
      at < found.length;
      at = nextChange(found, known, at)
    ) {
      const entity = found[at];
      if (entity >= this.shown.length) this.shown = grown(this.shown, 2 * entity);
      if (known[at] !== 0) this.shown[known[at]]--;
      this.shown[(known[at] = entity)]++;
      hasChanged = true;
    }
    this.#knownCount = found.length;
    if (hasChanged) this.#list();
    return hasChanged;
  }

  /** Writes each instance's value from an array by entity, or `missing` where that has none. */
  copy(source: NumberArray, out: Float32Array | Uint32Array, missing: number): void {
    const { ids, count } = this;
    const end = ids[0] + count;
    if (this.#isRange && ArrayBuffer.isView(source) && end <= source.length) {
      out.set((source as Float32Array).subarray(ids[0], end));
    } else {
      for (let at = 0; at < count; at++) out[at] = source[ids[at]] ?? missing;
    }
  }

  #list(): void {
    const { shown } = this;
    const first = Math.max(shown.indexOf(1), 0);
    const last = Math.max(shown.lastIndexOf(1), 0);
    const wasRange = this.#isRange;
    this.#isRange = last - first < SPARSEST * Math.max(this.#knownCount, 1);
    const count = this.#isRange ? last - first + 1 : this.#knownCount;
    // A range that starts where it did needs only its new end.
    let at = wasRange && this.#isRange && this.ids[0] === first ? this.count : 0;
    if (count > this.ids.length) this.ids = grown(this.ids, 2 * count);
    const { ids } = this;
    for (let entity = first + at; entity <= last; entity++) {
      if (this.#isRange || shown[entity] === 1) ids[at++] = entity;
    }
    this.count = count;
  }
}

/** A loop to itself, since it is most of an update in which little has changed. */
function nextChange(found: ArrayLike<number>, known: Int32Array, from: number): number {
  const { length } = found;
  let at = from;
  while (at < length && found[at] === known[at]) at++;
  return at;
}
