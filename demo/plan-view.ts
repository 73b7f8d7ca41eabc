/* Files disagree on which way is up. A plan has the screen's axes: x right, y down, and z into the ground. */
import type { Spline, SplineAsset } from "bitecs-splines";
import type { Placement } from "./extent.ts";

/** Quarter and half turns about x, which only swap and negate numbers, so they are undone exactly. */
const TURNS = {
  screen: { cos: 1, sin: 0 },
  /** A survey, or a model with z up. */
  "z-up": { cos: -1, sin: 0 },
  /** A model that lies in x and z, as Blender exports it. */
  "y-up": { cos: 0, sin: -1 },
} as const;

export type Axes = keyof typeof TURNS;

export function isAxes(value: unknown): value is Axes {
  return typeof value === "string" && Object.hasOwn(TURNS, value);
}

/** A path's `axes` property, which the road editor writes, or else what its format and shape suggest. */
export function axesOf(assets: readonly SplineAsset[], fileName: string): Axes {
  const stated = assets[0]?.properties.axes;
  if (isAxes(stated)) return stated;
  const [x, y, z] = (["x", "y", "z"] as const).map((axis) => spread(assets, axis));
  // OBJ has y up by custom, but an exporter can be told to keep z up.
  if (/\.obj$/i.test(fileName)) return z < y / 4 && x > 0 ? "z-up" : "y-up";
  if (y === 0 && x > 0 && z > 0) return "y-up";
  return /\.[ct]sv$/i.test(fileName) ? "z-up" : "screen";
}

export function toPlan(path: Spline, axes: Axes): Spline {
  return turned(path, TURNS[axes].cos, TURNS[axes].sin);
}

export function fromPlan(path: Spline, axes: Axes): Spline {
  return turned(path, TURNS[axes].cos, -TURNS[axes].sin);
}

/** A plan in its place, at height 0. */
export function laidFlat(plan: Spline, { scale, x, y }: Placement): Spline {
  return plan.transform([scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, 0, 0, x, y, 0, 1]);
}

function turned(path: Spline, cos: number, sin: number): Spline {
  if (cos === 1) return path;
  return path.transform([1, 0, 0, 0, 0, cos, sin, 0, 0, -sin, cos, 0, 0, 0, 0, 1]);
}

function spread(assets: readonly SplineAsset[], axis: "x" | "y" | "z"): number {
  let [least, most] = [Infinity, -Infinity];
  for (const { position } of assets.flatMap(({ points }) => points)) {
    least = Math.min(least, position[axis]);
    most = Math.max(most, position[axis]);
  }
  return most - least;
}
