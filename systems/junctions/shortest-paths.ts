/* Shortest ways over the open links, by Dijkstra's search backward from the goals. */
import type { PathRuntime } from "../runtime/path-runtime.ts";
import { type EventPoint, clampDistance } from "../splines/event-points.ts";
import type { Link } from "./link-index.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import { MinHeap } from "../../src/core/min-heap.ts";

/** A stop with links, or an end, with the shortest way on from it. */
export class GraphNode {
  readonly track: SplineCache;
  readonly stop: EventPoint;
  /** The distance from here to the goal. */
  cost: number = Infinity;
  /** The next fork on the shortest way, and the link that leads there, if it is not just along the spline. */
  next: GraphNode | undefined;
  link: Link | undefined;
  readonly incoming: { fork: GraphNode; length: number; link?: Link }[] = [];

  constructor(track: SplineCache, stop: EventPoint) {
    this.track = track;
    this.stop = stop;
  }
}

export class ShortestPaths {
  readonly #forks = new Map<SplineCache, GraphNode[]>();

  /** `isGoal` and `wraps` are asked about each track's end. */
  constructor(
    paths: PathRuntime,
    isGoal: (end: GraphNode) => boolean,
    wraps: (track: SplineCache) => boolean,
  ) {
    for (const track of paths.tracks.list) {
      if (!track.spline) continue;
      const stops = track.course.forward.stops.filter(
        ({ at, links }) => links.length > 0 || at === track.length,
      );
      this.#forks.set(
        track,
        stops.map((stop) => new GraphNode(track, stop)),
      );
    }
    const queue = new MinHeap<GraphNode>();
    for (const [track, forks] of this.#forks) {
      const end = forks.at(-1)!;
      forks.forEach((fork, index) => {
        forks[index + 1]?.incoming.push({ fork, length: forks[index + 1].stop.at - fork.stop.at });
        for (const link of fork.stop.links) if (paths.fittings.isOpen(link)) this.#join(fork, link);
      });
      if (wraps(track)) forks[0].incoming.push({ fork: end, length: forks[0].stop.at });
      if (isGoal(end)) queue.push(end, (end.cost = 0));
    }
    const settled = new Set<GraphNode>();
    for (let next = queue.pop(); next; next = queue.pop()) {
      if (settled.has(next)) continue;
      settled.add(next);
      for (const { fork, length, link } of next.incoming) {
        if (next.cost + length >= fork.cost) continue;
        fork.next = next;
        fork.link = link;
        queue.push(fork, (fork.cost = next.cost + length));
      }
    }
  }

  /** The first fork past a place, or else the end. With `inclusive`, one at the place itself counts. */
  forkAhead(
    place: { readonly track: SplineCache; readonly at: number },
    inclusive: boolean,
  ): GraphNode {
    const forks = this.#forks.get(place.track)!;
    let low = 0;
    let high = forks.length - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      const { at } = forks[middle].stop;
      if (at > place.at || (inclusive && at === place.at)) high = middle;
      else low = middle + 1;
    }
    return forks[low];
  }

  #join(fork: GraphNode, link: Link): void {
    const track = link.to!;
    const at = clampDistance(link.toDistance, track.length);
    const next = this.forkAhead({ track, at }, true);
    next.incoming.push({ fork, length: next.stop.at - at, link });
  }
}
