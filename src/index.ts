export { SplineError } from "./core/spline-error.ts";
export type { Vec3, VecLike } from "./core/vector.ts";
export { BezierCurve } from "./bezier/bezier-curve.ts";
export { bezier } from "./bezier/bezier.ts";
export type { ThroughOptions } from "./builders/catmull-rom.ts";
export type { ClosedOptions } from "./builders/cubic-chains.ts";
export { type CurveOfLengthOptions, curveOfLength } from "./builders/curve-of-length.ts";
export type { ArcOptions, EllipseOptions } from "./builders/ellipses.ts";
export type { FitOptions } from "./builders/fitting.ts";
export type { NurbsOptions } from "./builders/nurbs.ts";
export type { PolylineOptions } from "./builders/polyline.ts";
export type { MatrixLike } from "./builders/reshaping.ts";
export {
  type Intersection,
  type IntersectionOptions,
  intersections,
} from "./planar/intersections.ts";
export { type OffsetOptions, offsetSpline } from "./planar/offset-spline.ts";
export type { Frame } from "./queries/frames.ts";
export type { Bounds } from "./queries/shape-measures.ts";
export { CubicSegment } from "./spline/cubic-segment.ts";
export type { SplinePoint, SplinePointLike } from "./spline/packed-points.ts";
export { SplineAsset, type SplineAssetOptions } from "./spline/spline-asset.ts";
export { type NearestPoint, Spline } from "./spline/spline.ts";
export * from "./easing/index.ts";
export * from "./editing/index.ts";
export * from "./mesh/index.ts";
export * from "./shapes/index.ts";
export * from "./terrain/index.ts";
