import type { SplinePoint } from "../spline/packed-points.ts";
import { SplineAsset } from "../spline/spline-asset.ts";
import { SplineError } from "../core/spline-error.ts";
import { isCoordinate, type Vec3 } from "../core/vector.ts";
import type { Affine } from "./affine.ts";
import { type Outline, OUTLINE_STRIDE } from "./outline-builder.ts";

/** An outline under a transform, as an asset that can build. Nothing is measured to know that. */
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
  const points: SplinePoint[] = [];
  for (let at = 0; at < values.length; at += OUTLINE_STRIDE) {
    points.push({
      position: mapped(at, tx + 0, ty + 0),
      tangentIn: mapped(at + 2, 0, 0),
      tangentOut: mapped(at + 4, 0, 0),
      roll: 0,
    });
  }
  const asset = new SplineAsset({ name, closed, properties });
  // The copy has no spare room, which counts in a file of many short paths.
  asset.points = points.slice();
  if (!points.every(isSurelyLegal)) checkBuilds(asset);
  return asset;
}

export function checkBuilds(asset: SplineAsset): void {
  const [problem] = asset.validate();
  if (problem !== undefined) throw new SplineError(problem);
}

function isSurelyLegal({ position, tangentIn, tangentOut }: SplinePoint): boolean {
  return isSmall(position) && isSmall(tangentIn) && isSmall(tangentOut);
}

function isSmall({ x, y }: Vec3): boolean {
  return isCoordinate(x) && isCoordinate(y);
}
