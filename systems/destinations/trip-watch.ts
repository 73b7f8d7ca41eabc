import * as Flag from "../../components/follower-flags.ts";
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { grown } from "../../src/core/typed-arrays.ts";
import { watchedFollowersOf } from "../extended/follower-watch.ts";
import { standstillsOf } from "../extended/standstills.ts";
import { followerIndexOf } from "../follow/follower-index.ts";
import type { Feature } from "../runtime/feature.ts";
import { watchForOpenings } from "./network-watch.ts";
import * as Progress from "./progress.ts";
import type { Trip } from "./trip.ts";

/**
 * A goal is one follower's own, so it is no barrier to the kernel. This sends down the slow path each
 * follower that is about to reach its goal or its exit, and keeps still those that have halted.
 */
export interface TripWatch extends Feature {
  /** Call this as a journey writes back a follower that has `Flag.extended`. */
  note(entity: number, trip: Trip, progress: number): void;
}

function createTripWatch(setup: WorldSetup): TripWatch {
  const followers = followerIndexOf(setup);
  const { columns } = followers;
  const watched = watchedFollowersOf(setup);
  const standstills = standstillsOf(setup);
  const hasOpened = watchForOpenings(setup);
  /** Two for each follower: its goal and its exit, each NaN unless it is on the follower's spline. */
  let halts = new Float64Array(0);
  let progresses = new Uint8Array(0);
  /** Whether the last step looked for openings, so that this one can tell what is new. */
  let wasLooking = false;

  function makeRoom(): void {
    const { length } = followers.row;
    if (length <= progresses.length) return;
    const old = halts.length;
    halts = grown(halts, 2 * length).fill(NaN, old);
    progresses = grown(progresses, length);
  }

  followers.replaced.listen(makeRoom);
  makeRoom();
  // It may have been added again, or sent somewhere else.
  followers.store.idsChanged.listen((entity) => {
    if (columns.flags[entity] & Flag.extended) followers.forgetPlace(entity);
  });

  return {
    note(entity, trip, progress) {
      halts[2 * entity] = trip.goalHere();
      halts[2 * entity + 1] = trip.goalSpline ? trip.exitHere() : NaN;
      progresses[entity] = progress;
      if (progress !== Progress.going) standstills.begin(entity);
    },
    afterMove: () => standstills.forgetChanges(),
    beforeMove(dt) {
      standstills.unpinChanged(watched);
      const { ids, count } = watched;
      const { distance, direction, flags } = columns;
      const speed = followers.scaledSpeeds ?? columns.speed;
      const [halt, progress] = [halts, progresses];
      let mayGo: boolean | undefined;
      for (let index = 0; index < count; index++) {
        const entity = ids[index];
        const facing = (direction[entity] >> 31) | 1;
        if (flags[entity] & Flag.paused) continue;
        let isClear: boolean;
        if (progress[entity] === Progress.going) {
          const before = distance[entity];
          const after = before + speed[entity] * dt * facing;
          const low = Math.min(before, after);
          const high = Math.max(before, after);
          const goal = halt[2 * entity];
          const exit = halt[2 * entity + 1];
          isClear = !((goal >= low && goal <= high) || (exit >= low && exit <= high));
        } else if (progress[entity] === Progress.arrived) {
          isClear = standstills.holdStill(entity);
        } else {
          mayGo ??= hasOpened() || !wasLooking;
          isClear = !mayGo && columns.speed[entity] * facing > 0 && standstills.holdStill(entity);
        }
        if (!isClear) followers.forgetPlace(entity);
      }
      wasLooking = mayGo !== undefined;
    },
  };
}

export const tripWatchOf: (setup: WorldSetup) => TripWatch =
  /* @__PURE__ */ perWorld(createTripWatch);
