import type { Spline } from "bitecs-splines";
import type { Box } from "./viewport.ts";

/** The box around at least one line. */
export function extentOf(lines: readonly Spline[]): Box {
  const min = { x: Infinity, y: Infinity };
  const max = { x: -Infinity, y: -Infinity };
  for (const bounds of lines.map((line) => line.bounds())) {
    for (const axis of ["x", "y"] as const) {
      min[axis] = Math.min(min[axis], bounds.min[axis]);
      max[axis] = Math.max(max[axis], bounds.max[axis]);
    }
  }
  return { min, max };
}

export function longerSide({ min, max }: Box): number {
  return Math.max(max.x - min.x, max.y - min.y);
}

export function encloses({ min, max }: Box, inner: Box): boolean {
  return (
    min.x <= inner.min.x && min.y <= inner.min.y && max.x >= inner.max.x && max.y >= inner.max.y
  );
}

/** A scale about the origin, and then a move. */
export interface Placement {
  readonly scale: number;
  readonly x: number;
  readonly y: number;
}

/** What makes `extent` as large as fits in the middle of `box`. It refuses one of no size. */
export function placementIn(box: Box, { min, max }: Box): Placement {
  const scale = Math.min(
    (box.max.x - box.min.x) / (max.x - min.x),
    (box.max.y - box.min.y) / (max.y - min.y),
  );
  if (!Number.isFinite(scale)) throw new Error("its path has no length when seen from above.");
  const x = (box.min.x + box.max.x - (min.x + max.x) * scale) / 2;
  const y = (box.min.y + box.max.y - (min.y + max.y) * scale) / 2;
  return { scale, x, y };
}
