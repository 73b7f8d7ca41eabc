import type { World } from "bitecs";
import { checkNonNegative } from "../../src/core/checks.ts";
import { type FollowEvent, eventLogOf } from "./event-log.ts";
import { featuresOf } from "./feature-list.ts";
import { loadedSetup } from "./load-sync.ts";
import { userErrorsOf } from "./user-errors.ts";

/**
 * Moves every follower and trailer by `dt` seconds, and writes where they are. It returns what they
 * met on the way, which can be read until the next step, with one follower's events in order.
 */
export function followSystem(world: World, dt: number): Iterable<FollowEvent> {
  checkNonNegative(dt, "dt");
  const setup = loadedSetup(world);
  const features = featuresOf(setup);
  const events = eventLogOf(setup);

  for (const feature of features) feature.sync?.();
  events.begin();
  for (const feature of features) feature.beforeMove?.(dt);
  for (const feature of features) feature.move?.(dt);
  for (const feature of features) feature.afterMove?.(dt);
  userErrorsOf(setup).throwFirst("followSystem");
  return events.handOut();
}
