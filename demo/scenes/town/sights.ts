import { extentOf } from "../../extent.ts";
import type { Box } from "../../viewport.ts";
import type { Crossing } from "./roads.ts";

const MOST_SIGHTS = 12;
/** Metres of street that are shown around a crossing. */
const MARGIN = 30;

/** Boxes around the crossings with the longest turns, which are the acute, staggered and ring-shaped ones. */
export function hardCrossings(crossings: readonly Crossing[]): Box[] {
  const longestTurn = ({ turns }: Crossing): number =>
    Math.max(...turns.map(({ spline }) => spline.length));
  return crossings
    .toSorted((a, b) => longestTurn(b) - longestTurn(a))
    .slice(0, MOST_SIGHTS)
    .map(({ turns }) => {
      const { min, max } = extentOf(turns.map(({ spline }) => spline));
      return {
        min: { x: min.x - MARGIN, y: min.y - MARGIN },
        max: { x: max.x + MARGIN, y: max.y + MARGIN },
      };
    });
}
