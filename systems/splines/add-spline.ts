import type { World } from "bitecs";
import { checkEntity } from "../../components/world-setup.ts";
import { checkChoice, checkObject, refuse } from "../../src/core/checks.ts";
import { type OptionNames, checkNames } from "../../src/core/option-names.ts";
import { IS_DEVELOPMENT, warnOnce } from "../../src/core/warnings.ts";
import type { SplineAsset } from "../../src/spline/spline-asset.ts";
import { SplineGeometry } from "../../src/spline/spline-geometry.ts";
import { Spline } from "../../src/spline/spline.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import { splineIndexOf } from "./spline-index.ts";

export interface SplineOptions {
  /** What `findSpline` knows it by. An asset's own name is the default. */
  readonly name?: string;
  /** `"up"` (the default) keeps followers upright. `"carried"` takes them round loops with no flip. */
  readonly frame?: "up" | "carried";
}

const OPTION_NAMES: OptionNames = {
  call: "addSpline",
  names: "name frame",
};

/** Makes an entity a spline. The points are copied, so later edits to an asset need `setSpline`. */
export function addSpline(
  world: World,
  entity: number,
  source: Spline | SplineAsset,
  options: SplineOptions = {},
): void {
  const splines = splineIndexOf(loadedSetup(world));
  checkEntity(world, entity);
  const shape = buildShape(source);
  if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
  const { name = (source as SplineAsset).name, frame = "up" } = checkObject(options, "options");
  if (name !== undefined && typeof name !== "string") refuse("name", name, "a string");
  checkChoice(frame, "frame", ["up", "carried"]);

  const { store } = splines;
  store.makeRoom(entity);
  store.columns.name[entity] = name;
  store.columns.frame[entity] = frame === "carried" ? 1 : 0;
  splines.set(entity, shape);
  store.add(entity);
}

/**
 * Takes in what was written to `SplinePath.points` or `closed`. Bad points leave the old shape in use.
 * Points keep their attributes by index, or lose them with a warning if their count has changed.
 */
export function refreshSpline(world: World, entity: number): void {
  const splines = splineIndexOf(loadedSetup(world));
  const old = splines.check(entity, "entity").shape.geometry;
  const { points, closed } = splines.store.columns;
  const packed = new Float64Array(checkObject(points[entity], `SplinePath.points[${entity}]`));
  const attributes = packed.length === old.packed.length ? old.attributes : undefined;
  const shape = new Spline(new SplineGeometry(packed, closed[entity] !== 0, attributes));
  splines.set(entity, shape, points[entity]);
  if (!attributes && old.attributes.size > 0) {
    warnOnce(
      "refreshSpline dropped a spline's attributes, since its count of points has changed. To keep them, edit a SplineAsset and call setSpline.",
    );
  }
}

/** An entity's spline, or `undefined` if it has none. It is the same object until the next edit. */
export function getSpline(world: World, entity: number): Spline | undefined {
  return splineIndexOf(loadedSetup(world)).find(entity)?.shape;
}

/** An asset is known by its method, so that a game with no assets does not bundle the class. */
export function buildShape(source: Spline | SplineAsset): Spline {
  const shape =
    typeof (source as SplineAsset)?.build === "function" ? (source as SplineAsset).build() : source;
  return shape instanceof Spline ? shape : refuse("spline", source, "a Spline or a SplineAsset");
}
