import { type World, addComponent } from "bitecs";
import { checkChoice, checkObject, refuse } from "../../src/core/checks.ts";
import type { SplineAsset } from "../../src/spline/spline-asset.ts";
import { SplineGeometry } from "../../src/spline/spline-geometry.ts";
import { Spline } from "../../src/spline/spline.ts";
import { growColumns } from "../../components/columns.ts";
import { STORED_VERSION } from "../../components/layout.ts";
import type { PathRuntime } from "../runtime/path-runtime.ts";
import { checkTrack, synced, trackOf } from "../runtime/sync.ts";
import { SplineCache } from "./spline-cache.ts";
import { checkEntity } from "../../components/world-setup.ts";

export interface SplineOptions {
  /** What `findSpline` knows it by. An asset's own name is the default. */
  readonly name?: string;
  /** `"up"` (the default) keeps followers upright. `"carried"` takes them round loops with no flip. */
  readonly frame?: "up" | "carried";
}

/** Makes an entity a spline. The points are copied, so later edits to an asset need `setSpline`. */
export function addSpline(
  world: World,
  entity: number,
  source: Spline | SplineAsset,
  options: SplineOptions = {},
): void {
  const { paths } = synced(world);
  const { SplinePath } = paths.components;
  checkEntity(world, entity);
  const spline = build(source);
  const { name = (source as SplineAsset).name, frame = "up" } = checkObject(options, "options");
  if (name !== undefined && typeof name !== "string") refuse("name", name, "a string");
  checkChoice(frame, "frame", ["up", "carried"]);

  growColumns(SplinePath, entity);
  SplinePath.name[entity] = name;
  SplinePath.frame[entity] = frame === "carried" ? 1 : 0;
  SplinePath.points[entity] = spline.geometry.packed.slice();
  store(
    paths,
    paths.tracks.get(entity) ?? paths.tracks.add(entity, new SplineCache(entity)),
    spline,
  );
  addComponent(world, entity, SplinePath);
}

/** Gives a spline entity a new shape, at the cost of the segments that differ. Followers keep their distance. */
export function setSpline(world: World, entity: number, source: Spline | SplineAsset): void {
  const setup = synced(world);
  const track = checkTrack(setup, entity, "entity");
  const spline = build(source);
  setup.components.SplinePath.points[entity] = spline.geometry.packed.slice();
  store(setup.paths, track, spline);
}

/** Takes in what was written to `SplinePath.points` or `closed`. Bad points leave the old shape in use. */
export function refreshSpline(world: World, entity: number): void {
  const setup = synced(world);
  const track = checkTrack(setup, entity, "entity");
  const { points, closed } = setup.components.SplinePath;
  const packed = new Float64Array(checkObject(points[entity], `SplinePath.points[${entity}]`));
  store(setup.paths, track, new Spline(new SplineGeometry(packed, closed[entity] !== 0)));
}

/** An entity's spline, or `undefined` if it has none. It is the same object until the next edit. */
export function getSpline(world: World, entity: number): Spline | undefined {
  return trackOf(synced(world), entity)?.spline;
}

/** The first spline entity that was added with this name, or `undefined`. */
export function findSpline(world: World, name: string): number | undefined {
  const { tracks, components } = synced(world).paths;
  if (typeof name !== "string") refuse("name", name, "a string");
  return tracks.list.find(({ entity }) => name && components.SplinePath.name[entity] === name)
    ?.entity;
}

/** An asset is known by its method, so that a game with no assets does not bundle the class. */
function build(source: Spline | SplineAsset): Spline {
  const spline =
    typeof (source as SplineAsset)?.build === "function" ? (source as SplineAsset).build() : source;
  return spline instanceof Spline ? spline : refuse("spline", source, "a Spline or a SplineAsset");
}

function store(paths: PathRuntime, track: SplineCache, spline: Spline): void {
  const { SplinePath } = paths.components;
  const { packed, closed } = spline.geometry;
  const { entity } = track;
  const stored = new Array<number>(packed.length + 1);
  stored[0] = STORED_VERSION;
  for (let at = 0; at < packed.length; at++) stored[at + 1] = packed[at];
  paths.reshape(track, spline, SplinePath.frame[entity] !== 0);
  SplinePath.closed[entity] = closed ? 1 : 0;
  SplinePath.followersAdded[entity] = paths.followersAdded;
  SplinePath.stored[entity] = track.stored = stored;
}
