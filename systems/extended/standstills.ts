import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { grown } from "../../src/core/typed-arrays.ts";
import { type FollowerIndex, followerIndexOf } from "../follow/follower-index.ts";
import * as Rest from "../follow/rests.ts";
import { type RowTable, rowTableOf } from "../placement/row-table.ts";
import { eventPointIndexOf } from "../splines/event-points.ts";
import { type SplineIndex, splineIndexOf } from "../splines/spline-index.ts";
import type { FlaggedFollowers } from "./flagged-followers.ts";
import { forgetPlacesOn } from "./forget-places.ts";

/** Keeps followers still without the slow path, as at a stop. The kernel only places them. */
export class Standstills {
  /** By follower, its mode as it came to stand. */
  modes: Uint8Array = new Uint8Array(0);

  readonly #followers: FollowerIndex;
  readonly #splines: SplineIndex;
  readonly #table: RowTable;
  readonly #distance = new Float64Array(1);
  readonly #changedSplines = new Set<number>();

  constructor(setup: WorldSetup) {
    this.#followers = followerIndexOf(setup);
    this.#splines = splineIndexOf(setup);
    this.#table = rowTableOf(setup);
    eventPointIndexOf(setup).invalidated.listen((spline) => this.#changedSplines.add(spline));
  }

  /** Call this as a journey leaves a follower standing. */
  begin(entity: number): void {
    const { mode } = this.#followers.columns;
    if (entity >= this.modes.length) this.modes = grown(this.modes, mode.length);
    this.modes[entity] = mode[entity];
  }

  /** Sends down the slow path those of a list that stand on a spline whose event points have changed. */
  unpinChanged({ ids, count }: FlaggedFollowers): void {
    forgetPlacesOn(this.#followers, this.#changedSplines, ids, count);
  }

  /** Call this after each step. */
  forgetChanges(): void {
    if (this.#changedSplines.size > 0) this.#changedSplines.clear();
  }

  /** Holds it for this step, unless it has been changed since. Returns whether it did. */
  holdStill(entity: number): boolean {
    const { columns, indexedSpline, rests } = this.#followers;
    const spline = indexedSpline[entity];
    const isUnchanged =
      spline !== 0 &&
      spline === columns.spline[entity] &&
      columns.distance[entity] === columns.lastDistance[entity] &&
      columns.mode[entity] === this.modes[entity];
    if (isUnchanged && rests[entity] !== Rest.timed) this.#pin(entity, spline);
    return isUnchanged;
  }

  #pin(entity: number, spline: number): void {
    this.#distance[0] = this.#followers.columns.distance[entity];
    const row = this.#table.find(this.#splines.get(spline)!, this.#distance, true);
    this.#followers.setPlace(entity, spline, ~row, Rest.timed);
  }
}

export const standstillsOf: (setup: WorldSetup) => Standstills = /* @__PURE__ */ perWorld(
  (setup) => new Standstills(setup),
);
