/* Streets are centre lines in metres, with the properties that `buildNetwork` heeds. */
import { type Spline, SplineAsset } from "bitecs-splines";

/** From a two-way street's centre line to each of its lanes. */
export const LANE_OFFSET = 1.75;

export const STREET_KINDS = ["two-way", "one-way", "priority"] as const;
export type StreetKind = (typeof STREET_KINDS)[number];

export function street(centreLine: Spline, ...kinds: StreetKind[]): SplineAsset {
  const asset = SplineAsset.from(centreLine);
  asset.properties = { oneWay: kinds.includes("one-way"), priority: kinds.includes("priority") };
  return asset;
}
