import type { World } from "bitecs";
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { refuse } from "../../src/core/checks.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import type { SplineCache } from "./spline-cache.ts";
import { type SplineIndex, splineIndexOf } from "./spline-index.ts";

/** The first spline entity that was added with this name, or `undefined`. */
export function findSpline(world: World, name: string): number | undefined {
  const names = nameIndexOf(loadedSetup(world));
  if (typeof name !== "string") refuse("name", name, "a string");
  return names.find(name)?.entity;
}

/** The splines that have each name. */
class NameIndex {
  readonly #splines: SplineIndex;
  readonly #names = new Map<SplineCache, string>();
  /** `oldest` is `undefined` until it has been looked for. */
  readonly #groups = new Map<string, { all: Set<SplineCache>; oldest?: SplineCache }>();
  #mayBeLoaded = true;

  constructor(splines: SplineIndex) {
    this.#splines = splines;
    splines.reshaped.listen((spline) => this.#read(spline));
    splines.removed.listen((spline) => this.#remove(spline));
    // A diff may bring a new name without new points.
    splines.store.serializing.listen(() => (this.#mayBeLoaded = true));
  }

  find(name: string): SplineCache | undefined {
    if (this.#mayBeLoaded) {
      const splines = this.#splines.store.entities().map((entity) => this.#splines.get(entity));
      for (const spline of splines) if (spline) this.#read(spline);
    }
    this.#mayBeLoaded = false;
    const group = this.#groups.get(name);
    return group && (group.oldest ??= [...group.all].reduce(older));
  }

  #read(spline: SplineCache): void {
    const name = this.#splines.store.columns.name[spline.entity];
    if (name === this.#names.get(spline)) return;
    this.#remove(spline);
    if (!name) return;
    const group = this.#groups.get(name) ?? { all: new Set() };
    this.#groups.set(name, group);
    this.#names.set(spline, name);
    group.all.add(spline);
    group.oldest &&= older(group.oldest, spline);
  }

  #remove(spline: SplineCache): void {
    const name = this.#names.get(spline);
    if (name === undefined) return;
    const group = this.#groups.get(name)!;
    this.#names.delete(spline);
    group.all.delete(spline);
    if (group.oldest === spline) group.oldest = undefined;
    if (group.all.size === 0) this.#groups.delete(name);
  }
}

function older(first: SplineCache, second: SplineCache): SplineCache {
  return first.serial < second.serial ? first : second;
}

const nameIndexOf = /* @__PURE__ */ perWorld(
  (setup: WorldSetup) => new NameIndex(splineIndexOf(setup)),
);
