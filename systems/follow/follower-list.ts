import { PATH_FOLLOWER } from "../../components/path-follower.ts";
import { type WorldSetup, perWorld, storeOf } from "../../components/world-setup.ts";

export interface FollowerList {
  readonly ids: readonly number[];
}

/** A function that gives the same object until a follower is added or removed. */
export const followerListOf: (setup: WorldSetup) => () => FollowerList = /* @__PURE__ */ perWorld(
  (setup) => {
    const store = storeOf(setup, PATH_FOLLOWER);
    let list: FollowerList | undefined;
    for (const signal of [store.added, store.removed]) signal.listen(() => (list = undefined));
    return () => (list ??= { ids: store.entities() });
  },
);
