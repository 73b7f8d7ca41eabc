import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { MinHeap } from "../../src/core/min-heap.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import { type LinkIndex, linkIndexOf } from "./link-index.ts";
import { LOOP, type NetworkGraph, networkGraphOf } from "./network-graph.ts";

export interface Traveller {
  readonly spline: SplineCache;
  readonly at: number;
  readonly loops: boolean;
}

/** Dijkstra's search over the open links, which stops at its goal. It costs only the nodes that it meets. */
export class RouteFinder {
  readonly #graph: NetworkGraph;
  readonly #links: LinkIndex;
  readonly #queue = new MinHeap();
  /** By node, the distance from the start, which is `Infinity` between searches, and the last edge on the way. */
  #costs = new Float64Array(0);
  #via = new Int32Array(0);
  /** The first `#metCount` cells are the nodes that have a cost. */
  #met = new Int32Array(0);
  #metCount = 0;

  constructor(setup: WorldSetup) {
    this.#graph = networkGraphOf(setup);
    this.#links = linkIndexOf(setup);
  }

  /** The splines from the start of `from` to the end of `to`, or `undefined` if there is no way. */
  find(from: SplineCache, to: SplineCache): number[] | undefined {
    const links = this.findLinks({ spline: from, at: 0, loops: false }, to, to.length);
    return links && [from.entity, ...links.map((link) => this.#links.store.columns.to[link])];
  }

  /**
   * The links on the shortest way from a place to another, or `undefined` if there is none. A follower
   * that loops may also go from the end of an open spline to its start.
   */
  findLinks(from: Traveller, to: SplineCache, distance: number): number[] | undefined {
    const graph = this.#graph;
    graph.update();
    const start = graph.nodeAhead(from, true);
    const goal = graph.nodeAhead({ spline: to, at: distance }, true);
    // The goal lies inside the edges that come to its node, or some of them.
    if (start === goal && from.at <= distance) return [];
    const links: number[] = [];
    let edge = this.#search(start, goal, distance < to.length ? distance : Infinity, from.loops);
    if (edge === 0) return undefined;
    for (; edge !== 0; edge = this.#via[graph.source[edge]]) {
      if (graph.kind[edge] > 0) links.push(graph.kind[edge]);
    }
    return links.reverse();
  }

  /** The last edge of the shortest way to `goal` that lands no later than `lastLanding`, or 0. */
  #search(start: number, goal: number, lastLanding: number, loops: boolean): number {
    const { firstOut, nextOut, target, length, kind, landing } = this.#graph;
    const { weight } = this.#links.store.columns;
    this.#reset(firstOut.length);
    const queue = this.#queue;
    const costs = this.#costs;
    const via = this.#via;
    const met = this.#met;
    let metCount = 0;
    let best = Infinity;
    let bestEdge = 0;
    // An edge may reach the goal this much sooner than it reaches the goal's node.
    const overshoot = Math.max(this.#graph.distanceOf[goal] - lastLanding, 0);
    queue.key = costs[(met[metCount++] = start)] = via[start] = 0;
    queue.push(start);
    while (queue.size > 0) {
      const node = queue.pop();
      const cost = queue.key;
      if (cost >= best - overshoot) break;
      if (cost > costs[node]) continue;
      for (let edge = firstOut[node]; edge !== 0; edge = nextOut[edge]) {
        const next = target[edge];
        const sum = cost + length[edge];
        const known = costs[next];
        if (sum >= known && next !== goal) continue;
        const link = kind[edge];
        if (link > 0 ? !(weight[link] > 0) : link === LOOP && !loops) continue;
        if (next === goal && sum < best && landing[edge] <= lastLanding) {
          best = sum;
          bestEdge = edge;
        }
        if (sum >= known) continue;
        if (known === Infinity) met[metCount++] = next;
        queue.key = costs[next] = sum;
        via[next] = edge;
        queue.push(next);
      }
    }
    this.#metCount = metCount;
    return bestEdge;
  }

  #reset(nodeCount: number): void {
    for (let at = 0; at < this.#metCount; at++) this.#costs[this.#met[at]] = Infinity;
    this.#queue.size = 0;
    if (nodeCount <= this.#costs.length) return;
    this.#costs = new Float64Array(2 * nodeCount).fill(Infinity);
    this.#via = new Int32Array(2 * nodeCount);
    this.#met = new Int32Array(2 * nodeCount);
  }
}

export const routeFinderOf: (setup: WorldSetup) => RouteFinder = /* @__PURE__ */ perWorld(
  (setup) => new RouteFinder(setup),
);
