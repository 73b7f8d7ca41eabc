import type { ComponentStore } from "../../components/component-store.ts";
import { PATH_FOLLOWER, type PathFollowerComponent } from "../../components/path-follower.ts";
import { type WorldSetup, perWorld, storeOf } from "../../components/world-setup.ts";
import { refuse } from "../../src/core/checks.ts";
import { Signal } from "../../src/core/signal.ts";
import { grown } from "../../src/core/typed-arrays.ts";
import { rowTableOf } from "../placement/row-table.ts";

// The bits of a status.
const FOLLOWS = 1;
/** It is in `order`, perhaps left over from before its removal. */
const LISTED = 2;

/** `order` is sorted again once there has been a change for every this many ids. */
const IDS_PER_CHANGE = 64;

/** The followers that a step visits, and where the last step left each. None of it is saved. */
export class FollowerIndex {
  readonly store: ComponentStore<PathFollowerComponent>;
  readonly columns: PathFollowerComponent;
  /** The first `count` cells are the followers, mostly by rising id, so that a step reads memory in order. */
  order: Int32Array = new Int32Array(0);
  count = 0;
  /** By follower or trailer, its row as the kernel reads it. 0 sends it down the slow path. */
  row: Int32Array = new Int32Array(0);
  /** The spline that this row belongs to. */
  indexedSpline: Int32Array = new Int32Array(0);
  /** By follower, a value from rests.ts. It may have moved off since, so the kernel checks its distance too. */
  rests: Int8Array = new Int8Array(0);
  /** What the kernel reads in place of `speed`, in a world with zones. */
  scaledSpeeds: Float64Array | undefined;
  /** Its arrays, or the trailers', were replaced by longer ones. */
  readonly replaced: Signal = new Signal();

  #status: Uint8Array = new Uint8Array(0);
  #highestId = 0;
  #changes = 0;

  constructor(setup: WorldSetup) {
    this.store = storeOf(setup, PATH_FOLLOWER);
    this.columns = this.store.columns;
    this.store.removed.listen((entity) => {
      if (!this.has(entity)) return;
      this.#status[entity] = LISTED;
      this.#changes++;
      this.forgetPlace(entity);
    });
    this.store.referenceCleared.listen((entity) => this.forgetPlace(entity));
    rowTableOf(setup).cleared.listen(() => this.row.fill(0));
  }

  has(entity: number): boolean {
    return (this.#status[entity] & FOLLOWS) !== 0;
  }

  add(entity: number): void {
    this.makeRoom(this.columns.spline.length);
    if (!(this.#status[entity] & LISTED)) {
      if (this.count > 0 && entity < this.order[this.count - 1]) this.#changes++;
      this.order[this.count++] = entity;
    }
    this.#status[entity] = FOLLOWS | LISTED;
    this.#highestId = Math.max(this.#highestId, entity);
    this.forgetPlace(entity);
  }

  setPlace(entity: number, spline: number, row: number, rest: number): void {
    this.rests[entity] = rest;
    this.indexedSpline[entity] = spline;
    this.row[entity] = row;
  }

  /** Sends a follower down the slow path in its next step. */
  forgetPlace(entity: number): void {
    this.setPlace(entity, 0, 0, 0);
  }

  /** Sorts `order` and drops the removed, once enough has changed to pay for the pass. */
  compact(): void {
    const status = this.#status;
    if (this.#changes * IDS_PER_CHANGE <= this.#highestId) return;
    let count = 0;
    for (let entity = 0; entity <= this.#highestId; entity++) {
      if (status[entity] & FOLLOWS) this.order[count++] = entity;
      else status[entity] = 0;
    }
    this.count = count;
    this.#changes = 0;
  }

  makeRoom(length: number): void {
    if (length <= this.row.length) return;
    this.order = grown(this.order, length);
    this.row = grown(this.row, length);
    this.indexedSpline = grown(this.indexedSpline, length);
    this.rests = grown(this.rests, length);
    this.#status = grown(this.#status, length);
    this.replaced.emit();
  }
}

export function checkFollower(followers: FollowerIndex, entity: number): void {
  if (typeof entity === "number" && followers.has(entity)) return;
  refuse("entity", entity, "a follower, from addFollower");
}

export const followerIndexOf: (setup: WorldSetup) => FollowerIndex = /* @__PURE__ */ perWorld(
  (setup) => new FollowerIndex(setup),
);
