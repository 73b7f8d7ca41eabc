export * from "./src/index.ts";
export type { DollyComponent } from "./components/dolly.ts";
export type { DriverComponent } from "./components/driver.ts";
export type {
  NumberArray,
  PositionArrays,
  PositionObjects,
  QuaternionArrays,
} from "./components/outputs.ts";
export type { PathCrossingComponent } from "./components/path-crossing.ts";
export { FollowMode, type PathFollowerComponent } from "./components/path-follower.ts";
export type { PathLinkComponent } from "./components/path-link.ts";
export type { PathMarkerComponent } from "./components/path-marker.ts";
export type { PathStopComponent } from "./components/path-stop.ts";
export type { PathTrackerComponent } from "./components/path-tracker.ts";
export type { PathTrailerComponent } from "./components/path-trailer.ts";
export type { PathZoneComponent } from "./components/path-zone.ts";
export type { SplinePlugin } from "./components/plugin.ts";
export type { PluginSetupOptions, SetupOptions } from "./components/setup-options.ts";
export { setupSplines, splineComponents } from "./components/setup.ts";
export type { SplineComponents } from "./components/spline-components.ts";
export type { SplinePathComponent } from "./components/spline-path.ts";
export * from "./systems/cameras/index.ts";
export { type DollyOptions, addDolly, snapDolly } from "./systems/dolly/add-dolly.ts";
export { setDestination } from "./systems/destinations/set-destination.ts";
export { dollySystem } from "./systems/dolly/dolly-system.ts";
export {
  type FollowerOptions,
  type FollowerSpec,
  addFollower,
} from "./systems/follow/add-follower.ts";
export { copyFollower } from "./systems/extended/copy-follower.ts";
export { moveFollower } from "./systems/extended/move-follower.ts";
export { positionAhead, remainingDistance } from "./systems/follow/look-ahead.ts";
export { type LinkOptions, addLink } from "./systems/junctions/add-link.ts";
export { findRoute, getRoute, setRoute } from "./systems/junctions/routes.ts";
export { type MarkerOptions, addMarker } from "./systems/markers/add-marker.ts";
export { linksFrom, linksTo, markersOn } from "./systems/queries/attached.ts";
export { followersIn } from "./systems/queries/followers-in.ts";
export {
  type NearestPlace,
  type PlaceOptions,
  nearestPlace,
  spansWithin,
} from "./systems/queries/near-point.ts";
export type { Place, Span } from "./systems/queries/places.ts";
export { spansAround } from "./systems/queries/spans-around.ts";
export type { FollowEvent } from "./systems/runtime/event-log.ts";
export { followSystem } from "./systems/runtime/follow-system.ts";
export {
  type SplineOptions,
  addSpline,
  getSpline,
  refreshSpline,
} from "./systems/splines/add-spline.ts";
export { attributeOf } from "./systems/queries/attribute-of.ts";
export { findSpline } from "./systems/splines/find-spline.ts";
export { type SetSplineOptions, setSpline } from "./systems/splines/set-spline.ts";
export {
  type StopOptions,
  addStop,
  releaseFollower,
  stopPlugin,
  waitingAt,
} from "./systems/stops/stop-plugin.ts";
export {
  type TrackerOptions,
  addTracker,
  snapTracker,
  trackerPlugin,
  trackerSystem,
} from "./systems/trackers/tracker-plugin.ts";
export { type CrossingOptions, addCrossing } from "./systems/traffic/add-crossing.ts";
export { type DriverOptions, addDriver } from "./systems/traffic/add-driver.ts";
export {
  type Network,
  type NetworkOptions,
  buildNetwork,
} from "./systems/traffic/build-network.ts";
export { hasRoom } from "./systems/traffic/has-room.ts";
export { trafficPlugin } from "./systems/traffic/traffic-plugin.ts";
export { trafficSystem } from "./systems/traffic/traffic-system.ts";
export { type TrailerOptions, addTrailer } from "./systems/trailers/add-trailer.ts";
export * from "./systems/tweens/index.ts";
export type { ZoneEvent } from "./systems/zones/zone-log.ts";
export { type ZoneOptions, addZone, zoneEvents, zonePlugin } from "./systems/zones/zone-plugin.ts";
