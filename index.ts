export * from "./src/index.ts";
export type { DollyComponent } from "./components/dolly.ts";
export type {
  NumberArray,
  PositionArrays,
  PositionObjects,
  QuaternionArrays,
} from "./components/outputs.ts";
export { FollowMode, type PathFollowerComponent } from "./components/path-follower.ts";
export type { PathLinkComponent } from "./components/path-link.ts";
export type { PathMarkerComponent } from "./components/path-marker.ts";
export type { PathTrailerComponent } from "./components/path-trailer.ts";
export type { SplinePlugin } from "./components/plugin.ts";
export type { PluginSetupOptions, SetupOptions } from "./components/setup-options.ts";
export { setupSplines, splineComponents } from "./components/setup.ts";
export type { SplineComponents } from "./components/spline-components.ts";
export type { SplinePathComponent } from "./components/spline-path.ts";
export { type DollyOptions, addDolly, snapDolly } from "./systems/dolly/add-dolly.ts";
export { dollySystem } from "./systems/dolly/dolly-system.ts";
export { type FollowerOptions, addFollower } from "./systems/follow/add-follower.ts";
export { positionAhead, remainingDistance } from "./systems/follow/look-ahead.ts";
export { type LinkOptions, addLink } from "./systems/junctions/add-link.ts";
export { findRoute, setRoute } from "./systems/junctions/routes.ts";
export { type MarkerOptions, addMarker } from "./systems/markers/add-marker.ts";
export type { FollowEvent } from "./systems/runtime/event-log.ts";
export { followSystem } from "./systems/runtime/follow-system.ts";
export {
  type SplineOptions,
  addSpline,
  getSpline,
  refreshSpline,
  setSpline,
} from "./systems/splines/add-spline.ts";
export { findSpline } from "./systems/splines/find-spline.ts";
export { type TrailerOptions, addTrailer } from "./systems/trailers/add-trailer.ts";
export * from "./systems/tweens/index.ts";
