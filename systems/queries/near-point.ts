/* Questions about the splines near a point. */
import type { World } from "bitecs";
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { BoxTree } from "../../src/core/box-tree.ts";
import { checkAmount, checkFunction, checkObject } from "../../src/core/checks.ts";
import { checkNames } from "../../src/core/option-names.ts";
import { type VecLike, readVector, vec3 } from "../../src/core/vector.ts";
import { IS_DEVELOPMENT } from "../../src/core/warnings.ts";
import { rangesWithin } from "../../src/queries/within-sphere.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import { splineIndexOf } from "../splines/spline-index.ts";
import type { Place, Span } from "./places.ts";

export interface NearestPlace extends Place {
  /** How far the target is from it. */
  separation: number;
}

export interface PlaceOptions {
  /** Which spline entities count. By default, all do. */
  readonly filter?: (spline: number) => unknown;
}

/** The nearest place to a point on any spline, or `undefined` if there is none. */
export function nearestPlace(
  world: World,
  target: VecLike,
  options: PlaceOptions = {},
): NearestPlace | undefined {
  const setup = loadedSetup(world);
  const accepts = readFilter(options, "nearestPlace");
  let best: NearestPlace | undefined;
  let bestSpline: SplineCache;
  splineTreeOf(setup)().search({
    target: readVector(target, "target", vec3()),
    reach: Infinity,
    visit(spline) {
      if (!accepts(spline.entity)) return;
      const { distance, separation } = spline.shape.nearest(this.target);
      // At a joint, the start of a spline comes before the end of another.
      const order = best
        ? separation - best.separation ||
          distance - best.distance ||
          compareShapes(spline, bestSpline)
        : -1;
      if (order >= 0) return;
      best = { spline: spline.entity, distance, separation };
      bestSpline = spline;
      this.reach = separation;
    },
  });
  return best;
}

/** The spans that lie inside a circle or a sphere, spline by spline. None overlaps another. */
export function spansWithin(
  world: World,
  center: VecLike,
  radius: number,
  options: PlaceOptions = {},
): Span[] {
  const setup = loadedSetup(world);
  const accepts = readFilter(options, "spansWithin");
  const target = readVector(center, "center", vec3());
  const near: SplineCache[] = [];
  const reach = checkAmount(radius, "radius");
  splineTreeOf(setup)().search({ target, reach, visit: (spline) => near.push(spline) });
  return near
    .sort(compareShapes)
    .filter(({ entity }) => accepts(entity))
    .flatMap(({ entity, shape }) =>
      rangesWithin(shape.geometry, target, radius).map((range) => ({ spline: entity, ...range })),
    );
}

function readFilter(options: PlaceOptions, call: string): (spline: number) => unknown {
  const { filter = () => true } = checkObject(options, "options");
  if (IS_DEVELOPMENT) checkNames(options, { call, names: "filter" });
  return checkFunction(filter, "filter");
}

/** An order that a save keeps, as it does not keep ids or the order of adding. */
function compareShapes(a: SplineCache, b: SplineCache): number {
  const [first, second] = [a.shape.geometry.packed, b.shape.geometry.packed];
  const differs = first.findIndex((value, at) => value !== second[at]);
  return first[differs] - second[differs] || first.length - second.length || a.serial - b.serial;
}

/** A function that gives the tree of a world's splines, brought up to date. */
const splineTreeOf = /* @__PURE__ */ perWorld((setup: WorldSetup) => {
  const splines = splineIndexOf(setup);
  const tree = new BoxTree<SplineCache>();
  const changed = new Set(splines.store.entities().flatMap((entity) => splines.get(entity) ?? []));
  splines.reshaped.listen((spline) => changed.add(spline));
  splines.removed.listen((spline) => {
    changed.delete(spline);
    tree.delete(spline);
  });
  return (): BoxTree<SplineCache> => {
    for (const spline of changed) tree.set(spline, spline.shape.bounds());
    changed.clear();
    return tree;
  };
});
