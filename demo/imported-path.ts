import type { Spline, SplineAsset } from "bitecs-splines";
import { placementIn } from "./extent.ts";
import { likeliestFirst } from "./files/path-order.ts";
import { axesOf, laidFlat, toPlan } from "./plan-view.ts";
import type { Box } from "./viewport.ts";

/** Ends closer than this share of the length are taken for a lap that the file left open. */
const LAP_GAP = 0.02;

/** The picked path, or the likeliest of several, seen from above and scaled to fill a box. */
export function importedPath(assets: readonly SplineAsset[], fileName: string, box: Box): Spline {
  const [asset] = likeliestFirst(assets);
  const axes = axesOf([asset], fileName);
  let plan = toPlan(asset.build(), axes);
  const [start, end] = [plan.evaluate(0), plan.evaluate(plan.maxParameter)];
  if (Math.hypot(end.x - start.x, end.y - start.y) < plan.length * LAP_GAP) {
    plan = toPlan(Object.assign(asset.clone(), { closed: true }).build(), axes);
  }
  return laidFlat(plan, placementIn(box, plan.bounds()));
}
