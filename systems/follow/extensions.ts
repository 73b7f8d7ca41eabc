/*
 * What a step needs only in a game that uses a certain call, and that has no plugin to bring it. Its
 * module signs in here as it loads, so a bundler leaves it out along with that call.
 */
import type { WorldSetup } from "../../components/world-setup.ts";
import type { prefetchLinks } from "../junctions/prefetch.ts";

export interface Extensions {
  /** Only `moveFollower` reads a history, so a game without that keeps none. */
  keepHistory?(setup: WorldSetup, entity: number, history: number): void;
  /** Sets a world up for a loaded follower with `Flag.extended`. It returns false if that needs `watchDestinations`. */
  watchFollower?(setup: WorldSetup, entity: number): boolean;
  watchDestinations?(setup: WorldSetup): void;
  prefetchLinks?: typeof prefetchLinks;
}

export const extensions: Extensions = {};
