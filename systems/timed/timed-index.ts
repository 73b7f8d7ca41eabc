import type { ComponentStore } from "../../components/component-store.ts";
import {
  PATH_FOLLOWER,
  PATH_FOLLOWER_CODEC,
  type PathFollowerComponent,
  type SavedMotion,
} from "../../components/path-follower.ts";
import { type WorldSetup, perWorld, storeOf } from "../../components/world-setup.ts";
import { easingCurve } from "../../src/easing/easing.ts";
import { TimedMotion } from "./timed-motion.ts";

/** The motion of each follower that has a duration. */
export class TimedIndex {
  readonly #columns: PathFollowerComponent;
  readonly #motions = new Map<number, TimedMotion>();

  constructor(store: ComponentStore<PathFollowerComponent>) {
    this.#columns = store.columns;
    store.removed.listen((entity) => this.#motions.delete(entity));
  }

  /** For a follower that has `Flag.timed`. */
  get(entity: number): TimedMotion {
    return this.#motions.get(entity)!;
  }

  /** Gives a follower a motion, in the component and in the cache. */
  set(entity: number, motion: TimedMotion): void {
    const { duration, curve } = motion;
    PATH_FOLLOWER_CODEC.write(this.#columns, entity, { duration, ease: curve.description });
    this.#motions.set(entity, motion);
  }

  /** An easing function can't be saved. It is kept through a rollback, and otherwise loads as linear. */
  load(entity: number, { duration, ease }: SavedMotion): void {
    const known = this.#motions.get(entity);
    const sameEase = known !== undefined && known.curve.description === ease;
    if (sameEase && known.duration === duration) return;
    const curve = sameEase ? known.curve : easingCurve(ease ?? "linear");
    this.#motions.set(entity, new TimedMotion(duration, curve));
  }
}

export const timedIndexOf: (setup: WorldSetup) => TimedIndex = /* @__PURE__ */ perWorld(
  (setup) => new TimedIndex(storeOf(setup, PATH_FOLLOWER)),
);
