import type { SplinePointLike } from "../curves/packed-points.ts";
import { SplineAsset } from "../curves/spline-asset.ts";
import type { Vec3 } from "../vector.ts";
import type { Affine } from "./affine.ts";
import { type Outline, OUTLINE_STRIDE } from "./pen.ts";

/** An asset checks each point as it takes it, so this one can build, and nothing is measured. */
export function outlineAsset(
  { values, closed }: Outline,
  [a, b, c, d, tx, ty]: Affine,
  name: string,
  properties?: Record<string, unknown>,
): SplineAsset {
  // Adding the shift, even when it is 0, also turns −0 into 0.
  const mapped = (at: number, shiftX: number, shiftY: number): Vec3 => ({
    x: a * values[at] + c * values[at + 1] + shiftX,
    y: b * values[at] + d * values[at + 1] + shiftY,
    z: 0,
  });
  const points: SplinePointLike[] = [];
  for (let at = 0; at < values.length; at += OUTLINE_STRIDE) {
    points.push({
      position: mapped(at, tx + 0, ty + 0),
      tangentIn: mapped(at + 2, 0, 0),
      tangentOut: mapped(at + 4, 0, 0),
    });
  }
  return new SplineAsset({ name, points, closed, properties });
}
