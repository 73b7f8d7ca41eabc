export { morphSplines } from "./morph-splines.ts";
export { trimSpline } from "./trim-spline.ts";
