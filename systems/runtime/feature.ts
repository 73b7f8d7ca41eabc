import type { ComponentStore } from "../../components/component-store.ts";
import type { SplinePlugin } from "../../components/plugin.ts";
import type { WorldSetup } from "../../components/world-setup.ts";

/** What one feature does as a world is loaded and stepped. Every hook is optional. */
export interface Feature {
  /** The component that `load` reads. */
  readonly store?: ComponentStore;
  /** Runs before the first `load` of any feature. */
  beforeLoad?(): void;
  /**
   * Reads an entity that a load may have written, or throws a `SplineError` if it can't. It must
   * not change the world, and runs after a save too, since that looks the same.
   */
  load?(entity: number): void;
  /** Runs once every entity has been read, and may change the world. */
  afterLoad?(): void;

  /** Takes in what users have written to the columns. Nothing has moved yet, so it may refuse. */
  sync?(): void;
  beforeMove?(dt: number): void;
  move?(dt: number): void;
  afterMove?(dt: number): void;
}

export type FeatureFactory = (setup: WorldSetup) => Feature;

/** A plugin that takes part in `followSystem`. Its features run after the built-in ones. */
export interface PathPlugin<Components extends object = object> extends SplinePlugin<Components> {
  readonly features?: readonly FeatureFactory[];
}
