import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { eventPointIndexOf } from "../splines/event-points.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import { linkIndexOf } from "./link-index.ts";
import { type GraphNode, ShortestPaths } from "./shortest-paths.ts";

interface Traveller {
  readonly spline: SplineCache;
  readonly at: number;
  readonly loops: boolean;
}

/** Keeps the shortest ways to the ends that no link leaves, while the network stays the same. */
export class DeadEndFinder {
  readonly #search: (loops: boolean) => ShortestPaths;
  readonly #weights: { readonly fetches: number };
  /** For followers that don't loop, and for those that do. */
  readonly #paths: (ShortestPaths | undefined)[] = [undefined, undefined];

  constructor(setup: WorldSetup) {
    this.#search = (loops) => {
      const isDeadEnd = ({ spline, point }: GraphNode): boolean =>
        !(loops && spline.shape.isClosed) && point.links.length === 0;
      return new ShortestPaths(setup, isDeadEnd, () => loops);
    };
    this.#weights = linkIndexOf(setup).store.watched.weight;
    eventPointIndexOf(setup).invalidated.listen(
      () => (this.#paths[0] = this.#paths[1] = undefined),
    );
  }

  /** The next node past a follower, with its way to the nearest dead end. */
  nodeAhead(follower: Traveller): GraphNode {
    const kind = follower.loops ? 1 : 0;
    const paths = this.#paths[kind];
    const node = paths?.nodeAhead(follower, false);
    // Once a user has had the weights, they can write them at any time with no sign.
    if (node && (this.#weights.fetches === 0 || paths!.isCurrent(node))) return node;
    return (this.#paths[kind] = this.#search(follower.loops)).nodeAhead(follower, false);
  }
}

export const deadEndFinderOf: (setup: WorldSetup) => DeadEndFinder = /* @__PURE__ */ perWorld(
  (setup) => new DeadEndFinder(setup),
);
