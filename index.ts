export * from "./src/index.ts";
export { type DollyOptions, addDolly, snapDolly } from "./systems/dolly/add-dolly.ts";
export { type FollowerOptions, addFollower } from "./systems/follow/add-follower.ts";
export {
  type DollyComponent,
  FollowMode,
  type PathFollowerComponent,
  type PathLinkComponent,
  type PathMarkerComponent,
  type PathTrailerComponent,
  type SplinePathComponent,
} from "./components/layout.ts";
export { type LinkOptions, addLink } from "./systems/junctions/add-link.ts";
export { type MarkerOptions, addMarker } from "./systems/markers/add-marker.ts";
export type {
  NumberArray,
  PositionArrays,
  PositionObjects,
  QuaternionArrays,
} from "./components/outputs.ts";
export { type SetupOptions, setupSplines, splineComponents } from "./components/setup.ts";
export {
  type SplineOptions,
  addSpline,
  findSpline,
  getSpline,
  refreshSpline,
  setSpline,
} from "./systems/splines/add-spline.ts";
export { type TrailerOptions, addTrailer } from "./systems/trailers/add-trailer.ts";
export type { TweenComponent } from "./components/tween.ts";
export type { SplineComponents } from "./components/world-setup.ts";
export { dollySystem } from "./systems/dolly/dolly-system.ts";
export type { FollowEvent } from "./systems/runtime/events.ts";
export { followSystem } from "./systems/follow/follow-system.ts";
export { positionAhead, remainingDistance } from "./systems/follow/look-ahead.ts";
export { findRoute, setRoute } from "./systems/junctions/routes.ts";
export * from "./systems/tweens/index.ts";
