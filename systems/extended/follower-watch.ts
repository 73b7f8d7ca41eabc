import { hasDestination, hasSoundExtras, writeExtras } from "../../components/follower-extras.ts";
import * as Flag from "../../components/follower-flags.ts";
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import { extensions } from "../follow/extensions.ts";
import { followerIndexOf } from "../follow/follower-index.ts";
import { featuresOf } from "../runtime/feature-list.ts";
import { trailerMoverOf } from "../trailers/trailer-mover.ts";
import { FlaggedFollowers } from "./flagged-followers.ts";
import { journeyLayersOf } from "./journey-layers.ts";

/**
 * The followers with a history or a destination. A jump undoes both, and the kernel would not notice a
 * short one, so each step looks for those here.
 */
export const watchedFollowersOf: (setup: WorldSetup) => FlaggedFollowers = /* @__PURE__ */ perWorld(
  (setup) => {
    const followers = followerIndexOf(setup);
    const { columns } = followers;
    const { cursor } = trailerMoverOf(setup);
    const watched = new FlaggedFollowers(setup, Flag.extended);
    journeyLayersOf(setup).extend();
    featuresOf(setup).push({
      beforeMove() {
        watched.refresh();
        const { ids, count } = watched;
        const { distance, lastDistance, flags } = columns;
        let allFlags = Flag.extended;
        for (let index = 0; index < count; index++) {
          const entity = ids[index];
          allFlags &= flags[entity];
          if (distance[entity] !== lastDistance[entity]) followers.forgetPlace(entity);
        }
        if (!allFlags) watched.dropUnflagged();
      },
      afterMove() {
        const { ids, count } = watched;
        const { distance, lastDistance, flags, speed, direction } = columns;
        for (let index = 0; index < count; index++) {
          const entity = ids[index];
          lastDistance[entity] = distance[entity];
          const mayHaveBacked =
            flags[entity] & Flag.trailed && speed[entity] * direction[entity] < 0;
          if (mayHaveBacked) cursor.begin(entity, true);
        }
      },
    });
    return watched;
  },
);

extensions.keepHistory = (setup, entity, history) => {
  writeExtras(followerIndexOf(setup).columns, entity, [], { history });
  watchedFollowersOf(setup);
};

extensions.watchFollower = (setup, entity) => {
  const { columns } = followerIndexOf(setup);
  if (!hasSoundExtras(columns, entity)) throw new SplineError("it is cut short or damaged.");
  watchedFollowersOf(setup);
  if (!hasDestination(columns, entity)) return true;
  extensions.watchDestinations?.(setup);
  return extensions.watchDestinations !== undefined;
};
