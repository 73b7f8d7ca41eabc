export * from "./src/index.ts";
export { type DollyOptions, addDolly, snapDolly } from "./components/dolly.ts";
export { type FollowerOptions, addFollower } from "./components/follower.ts";
export {
  type DollyComponent,
  FollowMode,
  type PathFollowerComponent,
  type PathLinkComponent,
  type PathMarkerComponent,
  type PathTrailerComponent,
  type SplinePathComponent,
} from "./components/layout.ts";
export { type LinkOptions, addLink } from "./components/link.ts";
export { type MarkerOptions, addMarker } from "./components/marker.ts";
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
} from "./components/spline-path.ts";
export { type TrailerOptions, addTrailer } from "./components/trailer.ts";
export type { TweenComponent } from "./components/tween.ts";
export type { SplineComponents } from "./components/world-state.ts";
export { dollySystem } from "./systems/dolly.ts";
export type { FollowEvent } from "./systems/follow/events.ts";
export { followSystem } from "./systems/follow/follow-system.ts";
export { positionAhead, remainingDistance } from "./systems/follow/forecast.ts";
export { findRoute, setRoute } from "./systems/follow/routes.ts";
export * from "./systems/tweens/index.ts";
