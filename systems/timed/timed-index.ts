import type { ComponentStore } from "../../components/component-store.ts";
import {
  PATH_FOLLOWER,
  PATH_FOLLOWER_CODEC,
  type PathFollowerComponent,
  type SavedCrossing,
} from "../../components/path-follower.ts";
import { type WorldSetup, perWorld, storeOf } from "../../components/world-setup.ts";
import { easingCurve } from "../../src/easing/easing.ts";
import { TimedCrossing } from "./timed-crossing.ts";

/** The crossing of each follower that has a duration. */
export class TimedIndex {
  readonly #columns: PathFollowerComponent;
  readonly #crossings = new Map<number, TimedCrossing>();

  constructor(store: ComponentStore<PathFollowerComponent>) {
    this.#columns = store.columns;
    store.removed.listen((entity) => this.#crossings.delete(entity));
  }

  /** For a follower that has `Flag.timed`. */
  get(entity: number): TimedCrossing {
    return this.#crossings.get(entity)!;
  }

  /** Gives a follower a crossing, in the component and in the cache. */
  set(entity: number, crossing: TimedCrossing): void {
    const { duration, curve } = crossing;
    PATH_FOLLOWER_CODEC.write(this.#columns, entity, { duration, ease: curve.description });
    this.#crossings.set(entity, crossing);
  }

  /** An easing function can't be saved. It is kept through a rollback, and otherwise loads as linear. */
  load(entity: number, { duration, ease }: SavedCrossing): void {
    const known = this.#crossings.get(entity);
    const sameEase = known !== undefined && known.curve.description === ease;
    if (sameEase && known.duration === duration) return;
    const curve = sameEase ? known.curve : easingCurve(ease ?? "linear");
    this.#crossings.set(entity, new TimedCrossing(duration, curve));
  }
}

export const timedIndexOf: (setup: WorldSetup) => TimedIndex = /* @__PURE__ */ perWorld(
  (setup) => new TimedIndex(storeOf(setup, PATH_FOLLOWER)),
);
