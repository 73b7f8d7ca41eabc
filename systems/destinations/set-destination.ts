import type { World } from "bitecs";
import { hasDestination } from "../../components/follower-extras.ts";
import * as Flag from "../../components/follower-flags.ts";
import { perWorld } from "../../components/world-setup.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import { callJourneyOf } from "../extended/call-journey.ts";
import { journeyLayersOf } from "../extended/journey-layers.ts";
import { extensions } from "../follow/extensions.ts";
import { checkFollower, followerIndexOf } from "../follow/follower-index.ts";
import { dropRoute } from "../junctions/routes.ts";
import { type Place, checkPlace } from "../queries/places.ts";
import { featuresOf } from "../runtime/feature-list.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import { splineIndexOf } from "../splines/spline-index.ts";
import { DESTINATION_LAYER, type DestinationJourney } from "./destination-journey.ts";
import { tripWatchOf } from "./trip-watch.ts";

const attachDestinations = /* @__PURE__ */ perWorld((setup) => {
  const watch = tripWatchOf(setup);
  featuresOf(setup).push(watch);
  journeyLayersOf(setup).extend(DESTINATION_LAYER);
  return watch;
});

extensions.watchDestinations = attachDestinations;

/**
 * Sends a follower by the shortest open way from where it stands. It comes to rest exactly at the place,
 * and fires `"end"`. If there is no way, this returns false and changes nothing. `null` clears a destination.
 */
export function setDestination(
  world: World,
  entity: number,
  place: Readonly<Place> | null,
): boolean {
  const setup = loadedSetup(world);
  const followers = followerIndexOf(setup);
  const { columns } = followers;
  checkFollower(followers, entity);
  if (place === null) {
    if (hasDestination(columns, entity)) dropRoute(columns, entity);
    followers.forgetPlace(entity);
    return true;
  }
  const goalSpline = checkPlace(setup, place);
  if (columns.flags[entity] & Flag.timed) {
    throw new SplineError(
      `follower ${entity} has a duration, so it can't be sent anywhere; give it a speed instead.`,
    );
  }
  const spline = splineIndexOf(setup).get(columns.spline[entity]);
  if (!spline) return false;
  attachDestinations(setup);
  const call = callJourneyOf(setup);
  const journey = call.begin(entity, spline) as DestinationJourney;
  if (!journey.sendTo(goalSpline, Math.max(place.distance, 0))) return false;
  call.commit();
  return true;
}
