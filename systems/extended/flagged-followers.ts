import type { WorldSetup } from "../../components/world-setup.ts";
import { grown } from "../../src/core/typed-arrays.ts";
import { type FollowerIndex, followerIndexOf } from "../follow/follower-index.ts";

/** The list is sorted again once one has been added for every this many followers. */
const FOLLOWERS_PER_ADD = 32;

/** A list of the followers that have one of the bits of `PathFollower.flags`, so that a step needn't scan all. */
export class FlaggedFollowers {
  /** The first `count` cells, as of the last `refresh` and any `add` since. */
  ids: Int32Array = new Int32Array(0);
  count = 0;

  readonly #followers: FollowerIndex;
  readonly #bit: number;
  #isListed = new Uint8Array(0);
  #addedCount = 0;
  #mayBeLoaded = true;

  constructor(setup: WorldSetup, bit: number) {
    this.#followers = followerIndexOf(setup);
    this.#bit = bit;
    const { store, columns } = this.#followers;
    store.idsChanged.listen((entity) => columns.flags[entity] & bit && this.add(entity));
    store.serializing.listen(() => (this.#mayBeLoaded = true));
  }

  add(entity: number): void {
    if (entity >= this.ids.length) {
      this.ids = grown(this.ids, this.#followers.columns.flags.length);
      this.#isListed = grown(this.#isListed, this.ids.length);
    }
    if (this.#isListed[entity]) return;
    this.ids[this.count++] = entity;
    this.#isListed[entity] = 1;
    this.#addedCount++;
  }

  /**
   * Lists them afresh, by rising id, after a load or once enough have come to pay for it. After a load it
   * also sends them all down the slow path. Some that have lost the bit may still be listed.
   */
  refresh(): void {
    const followers = this.#followers;
    const { order, count, columns } = followers;
    if (!this.#mayBeLoaded && this.#addedCount * FOLLOWERS_PER_ADD <= count) return;
    for (let index = 0; index < this.count; index++) this.#isListed[this.ids[index]] = 0;
    this.count = 0;
    for (let index = 0; index < count; index++) {
      const entity = order[index];
      if (!(columns.flags[entity] & this.#bit)) continue;
      this.add(entity);
      if (this.#mayBeLoaded) followers.forgetPlace(entity);
    }
    this.#addedCount = 0;
    this.#mayBeLoaded = false;
  }

  dropUnflagged(): void {
    const { flags } = this.#followers.columns;
    const { ids, count } = this;
    const bit = this.#bit;
    let kept = 0;
    for (let index = 0; index < count; index++) {
      const entity = ids[index];
      if (flags[entity] & bit) ids[kept++] = entity;
      else this.#isListed[entity] = 0;
    }
    this.count = kept;
  }
}
