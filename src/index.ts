export { SplineError } from "./spline-error.ts";
export type { Vec3, VecLike } from "./vector.ts";
export * from "./curves/index.ts";
export * from "./easing/index.ts";
export * from "./editing/index.ts";
export * from "./terrain/index.ts";
