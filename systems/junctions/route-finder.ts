import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { MinHeap } from "../../src/core/min-heap.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import { type LinkIndex, linkIndexOf } from "./link-index.ts";
import { LOOP, type NetworkGraph, networkGraphOf } from "./network-graph.ts";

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
    const graph = this.#graph;
    graph.update();
    const start = graph.nodeAhead({ spline: from, at: 0 }, true);
    const goal = graph.endOf(to.entity);
    if (!this.#search(start, goal)) return undefined;
    const route: number[] = [];
    for (let node = goal; node !== start; node = graph.source[this.#via[node]]) {
      if (graph.kind[this.#via[node]] > 0) route.push(graph.splineOf[node]);
    }
    route.push(from.entity);
    return route.reverse();
  }

  #search(start: number, goal: number): boolean {
    const { firstOut, nextOut, target, length, kind } = this.#graph;
    const { weight } = this.#links.store.columns;
    this.#reset(firstOut.length);
    const queue = this.#queue;
    const costs = this.#costs;
    const via = this.#via;
    const met = this.#met;
    let metCount = 0;
    queue.key = costs[(met[metCount++] = start)] = 0;
    queue.push(start);
    while (queue.size > 0) {
      const node = queue.pop();
      const cost = queue.key;
      if (cost >= costs[goal]) break;
      if (cost > costs[node]) continue;
      for (let edge = firstOut[node]; edge !== 0; edge = nextOut[edge]) {
        const next = target[edge];
        const sum = cost + length[edge];
        if (sum >= costs[next]) continue;
        if (kind[edge] > 0 ? !(weight[kind[edge]] > 0) : kind[edge] === LOOP) continue;
        if (costs[next] === Infinity) met[metCount++] = next;
        queue.key = costs[next] = sum;
        via[next] = edge;
        queue.push(next);
      }
    }
    this.#metCount = metCount;
    return costs[goal] < Infinity;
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
