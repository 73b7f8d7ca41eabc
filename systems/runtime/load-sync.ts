/*
 * Where a loaded save is read into the path caches. bitecs has no hook after a load, so it waits for
 * our next call. Tweens are read in tweens/save-and-load.ts.
 */
import type { World } from "bitecs";
import { loadFailure } from "../../components/codec.ts";
import { type WorldSetup, perWorld, setupOf } from "../../components/world-setup.ts";
import { featuresOf } from "./feature-list.ts";
import type { Feature } from "./feature.ts";

/** Returns a function that has each feature read the entities which loads have written since its last call. */
function watchLoads(features: readonly Feature[]): () => void {
  let isDue = true;
  const readers = features.map((feature) => {
    const { store } = feature;
    if (!store) return undefined;
    const pending = new Set<number>();
    // Once a serializer has had the columns, a load may have overwritten any entity.
    let isAllPending = true;
    store.serializing.listen(() => (isDue = isAllPending = true));
    store.removed.listen((entity) => pending.delete(entity));
    store.addedFromOutside.listen((entity) => {
      if (!isAllPending) pending.add(entity);
      isDue = true;
    });
    return (): void => {
      const entities = isAllPending ? store.entities() : [...pending];
      let index = 0;
      try {
        for (; index < entities.length; index++) feature.load!(entities[index]);
      } catch (error) {
        // It stays pending, so every call is refused until it is removed.
        throw loadFailure(error, store.definition.name, entities[index]);
      }
      isAllPending = false;
      pending.clear();
    };
  });
  return () => {
    if (!isDue) return;
    for (const feature of features) feature.beforeLoad?.();
    for (const read of readers) read?.();
    isDue = false;
    for (const feature of features) feature.afterLoad?.();
  };
}

const loadReaderOf = /* @__PURE__ */ perWorld((setup) => watchLoads(featuresOf(setup)));

/** A world's set-up, with its path features attached and every load read. Path calls start here. */
export function loadedSetup(world: World): WorldSetup {
  const setup = setupOf(world);
  const readPendingLoads = loadReaderOf(setup);
  readPendingLoads();
  return setup;
}
