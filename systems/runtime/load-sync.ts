/* Where a loaded save is read into the caches. bitecs has no hook after a load, so it waits for our next call. */
import type { World } from "bitecs";
import { loadFailure, readStored } from "../../components/codec.ts";
import type { ComponentStore } from "../../components/component-store.ts";
import { type WorldSetup, perWorld, setupOf } from "../../components/world-setup.ts";
import { featuresOf } from "./feature-list.ts";
import type { Feature } from "./feature.ts";

/** The entities of one component that have yet to be read. */
interface PendingLoads {
  readonly store: ComponentStore;
  readonly feature: Feature | undefined;
  readonly entities: Set<number>;
  /** Set when a serializer has had the columns, since a load may have overwritten any entity. */
  all: boolean;
}

class LoadSync {
  readonly #features: readonly Feature[];
  readonly #pending: PendingLoads[] = [];
  #isDue = true;

  constructor(stores: Iterable<ComponentStore>, features: readonly Feature[]) {
    this.#features = features;
    for (const store of stores) {
      if (!store.definition.codec) continue;
      const feature = features.find((each) => each.store === store);
      const pending = { store, feature, entities: new Set<number>(), all: true };
      this.#pending.push(pending);
      store.serializing.listen(() => (this.#isDue = pending.all = true));
      store.removed.listen((entity) => pending.entities.delete(entity));
      store.addedFromOutside.listen((entity) => {
        if (!pending.all) pending.entities.add(entity);
        this.#isDue = true;
      });
    }
  }

  /** An entity that can't be read stays pending, so every call is refused until it is removed. */
  readPendingLoads(): void {
    if (!this.#isDue) return;
    for (const feature of this.#features) feature.beforeLoad?.();
    for (const pending of this.#pending) {
      for (const entity of pending.all ? pending.store.entities() : pending.entities) {
        loadEntity(pending, entity);
      }
      pending.all = false;
      pending.entities.clear();
    }
    this.#isDue = false;
    for (const feature of this.#features) feature.afterLoad?.();
  }
}

function loadEntity({ store, feature }: PendingLoads, entity: number): void {
  try {
    if (feature?.load) feature.load(entity);
    else readStored(store.definition.codec!, store.columns, entity);
  } catch (error) {
    throw loadFailure(error, store.definition.name, entity);
  }
}

const loadSyncOf = /* @__PURE__ */ perWorld(
  (setup) => new LoadSync(setup.stores.values(), featuresOf(setup)),
);

/** A world's set-up, with its path features attached and every load read. Path calls start here. */
export function loadedSetup(world: World): WorldSetup {
  const setup = setupOf(world);
  loadSyncOf(setup).readPendingLoads();
  return setup;
}

/** Also takes in what users have written. That reads every marker, link and trailer. */
export function syncedSetup(world: World): WorldSetup {
  const setup = loadedSetup(world);
  for (const feature of featuresOf(setup)) feature.sync?.();
  return setup;
}
