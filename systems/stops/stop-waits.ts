import * as Flag from "../../components/follower-flags.ts";
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { grown } from "../../src/core/typed-arrays.ts";
import { FlaggedFollowers } from "../extended/flagged-followers.ts";
import { keepLoop } from "../extended/kept-loop.ts";
import { standstillsOf } from "../extended/standstills.ts";
import { followerIndexOf } from "../follow/follower-index.ts";
import type { Feature } from "../runtime/feature.ts";
import { stopIndexOf } from "./stop-index.ts";
import { WAIT_LOOP } from "./wait-loop.ts";

/** Counts the time of the followers that stand at stops, and sends each down the slow path when it is up. */
export interface StopWaits extends Feature {
  /** The followers with `Flag.paused`. */
  readonly standing: FlaggedFollowers;
  /** Call this as a journey leaves a follower standing, for the sake of `stop`, or of none. */
  beginWait(entity: number, stop: number): void;
}

function createStopWaits(setup: WorldSetup): StopWaits {
  const followers = followerIndexOf(setup);
  const stops = stopIndexOf(setup).store.columns;
  const standstills = standstillsOf(setup);
  const standing = new FlaggedFollowers(setup, Flag.paused);
  const runLoop = keepLoop(WAIT_LOOP);
  const step = new Float64Array(1);
  /** By follower. Whichever stop holds it, it can't go before this one's wait is up. */
  let holders = new Int32Array(0);
  /** The followers that `countPinned` has left for a closer look. */
  let others = new Int32Array(0);

  function countPinned(): number {
    const { rests, indexedSpline, columns } = followers;
    const { time, spline, distance, lastDistance, mode, flags } = columns;
    const { ids, count } = standing;
    const { modes } = standstills;
    const { wait } = stops;
    // prettier-ignore
    return runLoop({
      ids, flags, rests, time, holders, wait, distance, lastDistance, spline, indexedSpline, mode, modes, step, others,
    }, count);
  }

  return {
    standing,
    beginWait(entity, stop) {
      standing.add(entity);
      if (entity >= holders.length) holders = grown(holders, standing.ids.length);
      holders[entity] = stop;
      standstills.begin(entity);
    },
    beforeMove(dt) {
      const { time, speed, flags } = followers.columns;
      standing.refresh();
      if (standing.count === 0) return;
      step[0] = dt;
      standstills.unpinChanged(standing);
      if (others.length < standing.count) others = new Int32Array(standing.ids.length);
      let haveGone = false;
      for (let index = countPinned() - 1; index >= 0; index--) {
        const entity = others[index];
        const stood = time[entity] + dt;
        const stays = Math.abs(stood) < stops.wait[holders[entity]] || speed[entity] === 0;
        if (!(flags[entity] & Flag.paused)) haveGone = true;
        else if (stays && standstills.holdStill(entity)) time[entity] = stood;
        else followers.forgetPlace(entity);
      }
      if (haveGone) standing.dropUnflagged();
    },
    afterMove: () => standstills.forgetChanges(),
  };
}

export const stopWaitsOf: (setup: WorldSetup) => StopWaits =
  /* @__PURE__ */ perWorld(createStopWaits);
