/* A journey between steps, for a call that moves or redirects one follower at once. */
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { followerIndexOf } from "../follow/follower-index.ts";
import { followerMoverOf } from "../follow/follower-mover.ts";
import { linkIndexOf } from "../junctions/link-index.ts";
import { userErrorsOf } from "../runtime/user-errors.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import { trailWriterOf } from "../trailers/trail.ts";
import { trailerMoverOf } from "../trailers/trailer-mover.ts";
import { syncForCall } from "./call-sync.ts";
import type { ExtendedJourney } from "./extended-journey.ts";
import { journeyLayersOf } from "./journey-layers.ts";

export interface CallJourney {
  /** Takes in what was written to links and stops, and reads a follower. It changes nothing. */
  begin(entity: number, spline: SplineCache): ExtendedJourney;
  /** Writes the follower back and places it. `amend` may change its columns further. */
  commit(amend?: () => void): void;
}

export const callJourneyOf: (setup: WorldSetup) => CallJourney = /* @__PURE__ */ perWorld(
  (setup) => {
    const followers = followerIndexOf(setup);
    const { store } = followers;
    let journey: ExtendedJourney;
    return {
      begin(entity, spline) {
        syncForCall(setup, linkIndexOf(setup));
        journey = journeyLayersOf(setup).forCalls();
        journey.begin(entity, spline);
        // A trail that this drops is one that nothing could have used any more.
        trailWriterOf(setup).begin(journey);
        return journey;
      },
      commit(amend) {
        const { entity } = journey;
        journey.writeBack();
        followerMoverOf(setup).commitJourney(journey);
        amend?.();
        // This notes that the move was no jump, and drops a trail that it has gone back past.
        trailerMoverOf(setup).cursor.begin(entity, true);
        followers.forgetPlace(entity);
        store.idsChanged.emit(entity);
        userErrorsOf(setup).throwFirst();
      },
    };
  },
);
