import { SPLINE_PATH } from "../../components/spline-path.ts";
import { type WorldSetup, perWorld, storeOf } from "../../components/world-setup.ts";
import type { Feature } from "../runtime/feature.ts";
import { splineIndexOf } from "../splines/spline-index.ts";

export interface SeedCounter extends Feature {
  /** The default seed of the next follower. */
  peek(): number;
  /** Counts a follower that was added to `spline`. */
  increment(spline: number): void;
}

/**
 * Counts the followers that were ever added. A snapshot holds only entities, so the count is saved as
 * the largest `SplinePath.followersAdded`.
 */
export const seedCounterOf: (setup: WorldSetup) => SeedCounter = /* @__PURE__ */ perWorld(
  (setup) => {
    const store = storeOf(setup, SPLINE_PATH);
    const { columns } = store;
    let count = 0;
    let mayBeLoaded = true;

    /** Loaded splines set the count, even to less. Without any, a diff may still have raised it. */
    function recount(entities: readonly number[]): void {
      const { followersAdded } = columns;
      mayBeLoaded = false;
      const all = [0, ...entities].filter((entity) => Number.isSafeInteger(followersAdded[entity]));
      const loaded = all.filter((entity) => splines.wasOverwritten(entity));
      if (loaded.length > 0) count = 0;
      for (const entity of loaded.length > 0 ? loaded : all)
        count = Math.max(count, followersAdded[entity]);
      for (const entity of all) followersAdded[entity] = Math.min(followersAdded[entity], count);
    }

    store.serializing.listen(() => (mayBeLoaded = true));
    // A removed spline hands its count on, so one that a rollback has outdated must be lowered first.
    store.removed.listen((entity) => {
      if (mayBeLoaded) recount([entity, ...store.entities()]);
      columns.followersAdded[entity] = count;
    });
    // Made only now, so that the listener above can still ask it about the spline that is going.
    const splines = splineIndexOf(setup);
    splines.reshaped.listen(({ entity }) => (columns.followersAdded[entity] = count));

    return {
      peek: () => count,
      increment: (spline) => (columns.followersAdded[spline] = ++count),
      beforeLoad: () => mayBeLoaded && recount(store.entities()),
    };
  },
);
