import { perWorld, type WorldSetup } from "../../components/world-setup.ts";
import { dollyLoaderOf } from "../dolly/dolly-loader.ts";
import { followerMoverOf } from "../follow/follower-mover.ts";
import { seedCounterOf } from "../follow/seed-counter.ts";
import { linkIndexOf } from "../junctions/link-index.ts";
import { markerIndexOf } from "../markers/marker-index.ts";
import { positionGiverOf } from "../placement/position-giver.ts";
import { splineIndexOf } from "../splines/spline-index.ts";
import { createTimedMover } from "../timed/timed-mover.ts";
import { trailerMoverOf } from "../trailers/trailer-mover.ts";
import type { Feature, FeatureFactory, PathPlugin } from "./feature.ts";

/** Within each phase, features run in this order. */
const BUILT_IN: readonly FeatureFactory[] = [
  seedCounterOf,
  splineIndexOf,
  markerIndexOf,
  linkIndexOf,
  createTimedMover,
  followerMoverOf,
  trailerMoverOf,
  dollyLoaderOf,
  positionGiverOf,
];

/** A world's path features, which attach together on first use. An extension adds its own later. */
export const featuresOf: (setup: WorldSetup) => Feature[] = /* @__PURE__ */ perWorld((setup) => {
  const optional = setup.plugins.flatMap((plugin: PathPlugin) => plugin.features ?? []);
  return [...BUILT_IN, ...optional].map((featureOf) => featureOf(setup));
});
