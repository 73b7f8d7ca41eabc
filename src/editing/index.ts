export type { Grip, SplinePick } from "./picking.ts";
export { type PickOptions, SplineEdit, type SplineEditOptions } from "./spline-edit.ts";
