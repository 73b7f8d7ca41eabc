import type { Spline } from "bitecs-splines";
import { type Placement, encloses, extentOf, longerSide, placementIn } from "../../extent.ts";
import type { Box } from "../../viewport.ts";

/** The land that is drawn. Paths keep their own numbers, and a placement puts them on it. */
export const MAP: Box = { min: { x: 0, y: 0 }, max: { x: 1200, y: 900 } };
export const UNMOVED: Placement = { scale: 1, x: 0, y: 0 };

/** Paths that already suit the map stay where they are. */
export function placementOf(paths: readonly Spline[]): Placement {
  const extent = extentOf(paths);
  const suits = encloses(mapGrownBy(10), extent) && longerSide(extent) > longerSide(MAP) / 2;
  return suits ? UNMOVED : placementIn(mapGrownBy(-70), extent);
}

function mapGrownBy(margin: number): Box {
  return { min: { x: -margin, y: -margin }, max: { x: MAP.max.x + margin, y: MAP.max.y + margin } };
}
