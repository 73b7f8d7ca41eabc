/* A plan as it is stored: a file of splines, with the rest in their properties. The first release stored none. */
import { SplineAsset } from "bitecs-splines";
import { readSplines, writeSplines } from "bitecs-splines/formats";
import type { Placement } from "../../extent.ts";
import { isAxes } from "../../plan-view.ts";
import { placementOf } from "./map.ts";
import { PATH_NAMES, type Plan, type PlanPath, namedPaths } from "./plan.ts";

export function writePlan(plan: Plan): string {
  return writeSplines(
    PATH_NAMES.map((name) => {
      const properties = { source: plan[name].source, placement: plan.placement };
      return Object.assign(SplineAsset.from(plan[name].spline), { name, properties });
    }),
  );
}

export function readPlan(text: string): Plan {
  const paths = namedPaths(readSplines(text));
  if (!paths) throw new Error("it lacks the road or the river.");
  const [road, river] = paths.map(readPath);
  const { placement } = paths[0].properties;
  if (isPlacement(placement)) return { road, river, placement };
  return { road, river, placement: placementOf([road.spline, river.spline]) };
}

function readPath(asset: SplineAsset): PlanPath {
  const source = asset.properties.source as PlanPath["source"];
  return { spline: asset.build(), source: isAxes(source?.axes) ? source : undefined };
}

function isPlacement(value: unknown): value is Placement {
  const { scale = 0, x, y } = (value ?? {}) as Partial<Placement>;
  return scale > 0 && [scale, x, y].every(Number.isFinite);
}
