import { grownColumn } from "../../components/columns.ts";
import type { SplineCache } from "../splines/spline-cache.ts";

/** The bits of `FollowerIndex.status`. */
export const Status = {
  follows: 1,
  /** It is in `order`, perhaps left over from before its removal. */
  listed: 2,
  leads: 4,
} as const;

/** `order` is sorted again once there has been a change for every this many ids. */
const IDS_PER_CHANGE = 64;

/** What is remembered between steps about followers and trailers. None of it is saved. */
export class FollowerIndex {
  /** Where in the row table it was last found. 0 sends a follower down the slow path. */
  row: Int32Array = new Int32Array(0);
  /** The spline that it is chained to. */
  indexedSpline: Int32Array = new Int32Array(0);
  status: Uint8Array = new Uint8Array(0);
  /** The followers, by rising id for the most part, so that a step reads memory in order. */
  order: Int32Array = new Int32Array(0);
  count = 0;

  #next: Int32Array = new Int32Array(0);
  #previous: Int32Array = new Int32Array(0);
  #changes = 0;

  grow(length: number): void {
    if (length <= this.row.length) return;
    this.row = grownColumn(this.row, length);
    this.indexedSpline = grownColumn(this.indexedSpline, length);
    this.status = grownColumn(this.status, length);
    this.order = grownColumn(this.order, length);
    this.#next = grownColumn(this.#next, length);
    this.#previous = grownColumn(this.#previous, length);
  }

  add(follower: number): void {
    if (!(this.status[follower] & Status.listed)) {
      if (this.count > 0 && follower < this.order[this.count - 1]) this.#changes++;
      this.order[this.count++] = follower;
    }
    this.status[follower] |= Status.follows | Status.listed;
    this.row[follower] = 0;
  }

  remove(follower: number): void {
    this.status[follower] &= ~Status.follows;
    this.#changes++;
  }

  /** Sorts `order` and drops the removed, once enough has changed to pay for the pass. */
  tidy(): void {
    const { status, order } = this;
    if (this.#changes * IDS_PER_CHANGE <= status.length) return;
    let count = 0;
    for (let entity = 0; entity < status.length; entity++) {
      if (status[entity] & Status.follows) order[count++] = entity;
      else status[entity] &= ~Status.listed;
    }
    this.count = count;
    this.#changes = 0;
  }

  /** Moves a rider between the chains of two tracks, so that a removed spline can find its own. */
  moveToSpline(rider: number, from: SplineCache | undefined, to: SplineCache | undefined): void {
    const next = this.#next;
    const previous = this.#previous;
    if (from) {
      if (previous[rider]) next[previous[rider]] = next[rider];
      else from.firstRider = next[rider];
      previous[next[rider]] = previous[rider];
    }
    if (to) {
      next[rider] = to.firstRider;
      previous[rider] = 0;
      previous[to.firstRider] = rider;
      to.firstRider = rider;
    }
    this.indexedSpline[rider] = to ? to.entity : 0;
    this.row[rider] = 0;
  }

  /** The rider after this one on its track, or 0. */
  after(rider: number): number {
    return this.#next[rider];
  }
}
