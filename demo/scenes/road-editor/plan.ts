import { Spline, SplineAsset } from "bitecs-splines";
import { type Placement, extentOf, longerSide } from "../../extent.ts";
import { type Axes, axesOf, fromPlan, laidFlat, toPlan } from "../../plan-view.ts";
import { UNMOVED, placementOf } from "./map.ts";

export const PATH_NAMES = ["road", "river"] as const;
export type PathName = (typeof PATH_NAMES)[number];

export interface PlanPath {
  /** In its file's units, seen from above. */
  readonly spline: Spline;
  /** What a download must give back, if it came from a file. */
  readonly source?: { readonly axes: Axes; readonly properties: Record<string, unknown> };
}

/** The user's work. It never changes; an edit makes another. */
export interface Plan extends Readonly<Record<PathName, PlanPath>> {
  readonly placement: Placement;
}

/** Two paths can share the map while each spans this much of it. */
const LEAST_SHARE = 0.25;

export function startingPlan(): Plan {
  // prettier-ignore
  const road = [[90, 740], [330, 770], [420, 560], [200, 380], [330, 160], [690, 250], [800, 600], [1050, 620], [1100, 180]];
  // prettier-ignore
  const river = [[900, 0], [900, 200], [720, 430], [590, 660], [590, 898]];
  return {
    road: { spline: Spline.through(road) },
    river: { spline: Spline.through(river) },
    placement: UNMOVED,
  };
}

/** The road and the river among a file's paths, if it has both names. */
export function namedPaths(assets: readonly SplineAsset[]): SplineAsset[] | undefined {
  const [road, river] = PATH_NAMES.map((name) => assets.find((asset) => asset.name === name));
  return road && river && [road, river];
}

/** `paths` are the road and the river. */
export function planOf(paths: readonly SplineAsset[], fileName: string): Plan {
  const [road, river] = paths.map((asset) => openedPath(asset, axesOf([asset], fileName)));
  return { road, river, placement: placementOf([road.spline, river.spline]) };
}

/**
 * The plan with a file's path in it. The other path keeps its numbers too, unless it came from no
 * file, and is unedited or can't share the map: then it keeps its place on the map.
 */
export function withPath(plan: Plan, name: PathName, asset: SplineAsset, fileName: string): Plan {
  const opened = openedPath(asset, axesOf([asset], fileName));
  const alone = placementOf([opened.spline]);
  const otherName = name === "road" ? "river" : "road";
  const other = plan[otherName];
  const both = [opened.spline, other.spline];
  const least = longerSide(extentOf(both)) * LEAST_SHARE;
  const canShare = both.every((path) => longerSide(path.bounds()) >= least);
  const onMap = laidFlat(other.spline, plan.placement);
  if (other.source || (canShare && !isAlike(onMap, startingPlan()[otherName].spline))) {
    return { ...plan, [name]: opened, placement: placementOf(both) };
  }
  const { scale, x, y } = alone;
  const spline = laidFlat(onMap, { scale: 1 / scale, x: -x / scale, y: -y / scale });
  return { ...plan, [name]: opened, [otherName]: { spline }, placement: alone };
}

/** Both paths with their files' numbers. One from no file lies in the plane of the other. */
export function assetsOf(plan: Plan, format: "json" | "svg"): SplineAsset[] {
  return PATH_NAMES.map((name) => {
    const { spline, source } = plan[name];
    const axes = (source ?? plan.road.source ?? plan.river.source)?.axes ?? "screen";
    // SVG has no z, so there it takes the place of y.
    const isPlan = format === "svg" && axes === "y-up";
    const asset = SplineAsset.from(isPlan ? spline : fromPlan(spline, axes));
    const properties = { ...source?.properties, ...(axes !== "screen" && { axes }) };
    return Object.assign(asset, { name, properties });
  });
}

/** To well within a pixel of the map. */
function isAlike(a: Spline, b: Spline): boolean {
  const others = b.sample(20);
  return a
    .sample(20)
    .every(({ x, y }, at) => Math.hypot(x - others[at].x, y - others[at].y) < 0.01);
}

function openedPath(asset: SplineAsset, axes: Axes): PlanPath {
  return { spline: toPlan(asset.build(), axes), source: { axes, properties: asset.properties } };
}
