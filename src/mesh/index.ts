export { type ExtrudeOptions, extrudeSpline } from "./extrude-spline.ts";
export type { SplineMesh } from "./mesh-buffers.ts";
