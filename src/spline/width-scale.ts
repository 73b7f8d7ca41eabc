import { refuse } from "../core/checks.ts";
import { isCoordinate } from "../core/vector.ts";
import type { SplineGeometry } from "./spline-geometry.ts";

/** Checks the attribute that a `widthScale` option names, and gives its largest value. With none, 1. */
export function widestScale(
  geometry: SplineGeometry,
  widthScale: string | undefined
): number {
  if (widthScale === undefined) return 1;
  if (typeof widthScale !== "string") refuse("widthScale", widthScale, "the name of an attribute");
  let widest = 0;
  geometry.attributeValues(widthScale).forEach((value, index) => {
    if (!isCoordinate(value) || value < 0) {
      refuse(
        `attributes.${widthScale} of point ${index}`,
        value,
        "from 0 to 1e12, to scale a width",
      );
    }
    widest = Math.max(widest, value);
  });
  return widest;
}
