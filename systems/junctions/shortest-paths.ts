/* Shortest ways over the open links, by Dijkstra's search backward from the goals. */
import type { WorldSetup } from "../../components/world-setup.ts";
import { MinHeap } from "../../src/core/min-heap.ts";
import { type EventPoint, type Link, eventPointIndexOf } from "../splines/event-points.ts";
import { type SplineCache, clampDistance } from "../splines/spline-cache.ts";
import { splineIndexOf } from "../splines/spline-index.ts";
import { type LinkIndex, linkIndexOf } from "./link-index.ts";

/** A point with links, or a spline's end, with the shortest way on from it. */
export class GraphNode {
  readonly spline: SplineCache;
  readonly point: EventPoint;
  /** The distance from here to the goal. */
  cost: number = Infinity;
  /** The next node on the shortest way, and the link that leads there, unless the spline does. */
  next: GraphNode | undefined;
  link: Link | undefined;
  readonly incoming: { from: GraphNode; length: number; link?: Link }[] = [];

  constructor(spline: SplineCache, point: EventPoint) {
    this.spline = spline;
    this.point = point;
  }
}

export class ShortestPaths {
  readonly #links: LinkIndex;
  readonly #nodes = new Map<SplineCache, GraphNode[]>();
  /** The closed links that would shorten some way if they opened. */
  readonly #shortcuts: Link[] = [];

  /** `isGoal` and `wraps` are asked about each spline's end. */
  constructor(
    setup: WorldSetup,
    isGoal: (end: GraphNode) => boolean,
    wraps: (spline: SplineCache) => boolean,
  ) {
    const eventPoints = eventPointIndexOf(setup);
    this.#links = linkIndexOf(setup);
    for (const spline of splineIndexOf(setup).list) {
      const points = eventPoints
        .of(spline)
        .forward.points.filter(({ at, links }) => links.length > 0 || at === spline.length);
      this.#nodes.set(
        spline,
        points.map((point) => new GraphNode(spline, point)),
      );
    }
    const goals: GraphNode[] = [];
    for (const [spline, nodes] of this.#nodes) {
      const end = nodes.at(-1)!;
      nodes.forEach((from, index) => {
        nodes[index + 1]?.incoming.push({
          from,
          length: nodes[index + 1].point.at - from.point.at,
        });
        for (const link of from.point.links) this.#join(from, link);
      });
      if (wraps(spline)) nodes[0].incoming.push({ from: end, length: nodes[0].point.at });
      if (isGoal(end)) goals.push(end);
    }
    this.#search(goals);
  }

  /** The first node past a place, or else the end. With `inclusive`, one at the place itself counts. */
  nodeAhead(
    place: { readonly spline: SplineCache; readonly at: number },
    inclusive: boolean,
  ): GraphNode {
    const nodes = this.#nodes.get(place.spline)!;
    let low = 0;
    let high = nodes.length - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      const { at } = nodes[middle].point;
      if (at > place.at || (inclusive && at === place.at)) high = middle;
      else low = middle + 1;
    }
    return nodes[low];
  }

  /** Whether a node's cost holds under the present weights: its way is open, and no shortcut is. */
  isCurrent(start: GraphNode): boolean {
    const links = this.#links;
    const shortcuts = this.#shortcuts;
    for (let index = 0; index < shortcuts.length; index++)
      if (links.isOpen(shortcuts[index])) return false;
    for (let node: GraphNode | undefined = start; node; node = node.next) {
      if (node.link && !links.isOpen(node.link)) return false;
    }
    return true;
  }

  #join(from: GraphNode, link: Link): void {
    const at = clampDistance(link.toDistance, link.to.length);
    const next = this.nodeAhead({ spline: link.to, at }, true);
    next.incoming.push({ from, length: next.point.at - at, link });
  }

  #search(goals: readonly GraphNode[]): void {
    const queue = new MinHeap<GraphNode>();
    for (const goal of goals) queue.push(goal, (goal.cost = 0));
    const settled = new Set<GraphNode>();
    const closed: { from: GraphNode; cost: number; link: Link }[] = [];
    for (let next = queue.pop(); next; next = queue.pop()) {
      if (settled.has(next)) continue;
      settled.add(next);
      for (const { from, length, link } of next.incoming) {
        const cost = next.cost + length;
        if (cost >= from.cost) continue;
        if (link && !this.#links.isOpen(link)) {
          closed.push({ from, cost, link });
          continue;
        }
        from.next = next;
        from.link = link;
        queue.push(from, (from.cost = cost));
      }
    }
    for (const { from, cost, link } of closed) if (cost < from.cost) this.#shortcuts.push(link);
  }
}
