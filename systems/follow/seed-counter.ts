import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import type { Feature } from "../runtime/feature.ts";
import { type SplineIndex, splineIndexOf } from "../splines/spline-index.ts";

/**
 * Counts the followers that were ever added, which gives the default seeds. A snapshot holds only
 * entities, so the count is saved as the largest `SplinePath.followersAdded`.
 */
export class SeedCounter implements Feature {
  readonly #splines: SplineIndex;
  #count = 0;
  #mayBeLoaded = true;

  constructor(splines: SplineIndex) {
    const { store } = splines;
    this.#splines = splines;
    store.serializing.listen(() => (this.#mayBeLoaded = true));
    // A removed spline hands its count on, so one that a rollback has outdated must be lowered first.
    store.removed.listen((entity) => {
      if (this.#mayBeLoaded) this.#recount([entity, ...store.entities()]);
      store.columns.followersAdded[entity] = this.#count;
    });
    splines.reshaped.listen(({ entity }) => (store.columns.followersAdded[entity] = this.#count));
  }

  get count(): number {
    return this.#count;
  }

  /** Counts a follower that was added to `spline`. */
  increment(spline: number): void {
    this.#splines.store.columns.followersAdded[spline] = ++this.#count;
  }

  beforeLoad(): void {
    if (this.#mayBeLoaded) this.#recount(this.#splines.store.entities());
  }

  /** Loaded splines set the count, even to less. Without any, a diff may still have raised it. */
  #recount(splines: readonly number[]): void {
    const { followersAdded } = this.#splines.store.columns;
    this.#mayBeLoaded = false;
    const all = splines.filter((entity) => Number.isSafeInteger(followersAdded[entity]));
    const loaded = all.filter((entity) => this.#splines.wasOverwritten(entity));
    if (loaded.length > 0) this.#count = 0;
    for (const entity of loaded.length > 0 ? loaded : all) {
      this.#count = Math.max(this.#count, followersAdded[entity]);
    }
    for (const entity of all)
      followersAdded[entity] = Math.min(followersAdded[entity], this.#count);
  }
}

export const seedCounterOf: (setup: WorldSetup) => SeedCounter = /* @__PURE__ */ perWorld(
  (setup) => new SeedCounter(splineIndexOf(setup)),
);
