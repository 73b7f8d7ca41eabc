import { COPY_NUMBER, extraOf } from "../../components/follower-extras.ts";
import type { PathFollowerComponent } from "../../components/path-follower.ts";

/** Orders two followers at one distance by what a save keeps, and never by id. Seeds mostly decide. */
export function compareAtOnePlace(columns: PathFollowerComponent, a: number, b: number): number {
  const { random, speed, offset, height, direction } = columns;
  return (
    random[a] - random[b] ||
    extraOf(columns, a, COPY_NUMBER) - extraOf(columns, b, COPY_NUMBER) ||
    speed[a] - speed[b] ||
    offset[a] - offset[b] ||
    height[a] - height[b] ||
    direction[a] - direction[b]
  );
}
