import type { Vec3 } from "../core/vector.ts";
import { SplineAsset } from "../spline/spline-asset.ts";
import { Spline } from "../spline/spline.ts";

/** An asset with one point for each position, joined by a smooth curve or by straight lines. */
export function joinedAsset(
  positions: readonly Vec3[],
  closed: boolean,
  smooth: boolean,
): SplineAsset {
  return SplineAsset.from(
    smooth ? Spline.through(positions, { closed }) : Spline.polyline(positions, { closed }),
  );
}
