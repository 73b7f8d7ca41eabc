/*
 * Keeps each node's shortest way to an end that no link leaves, by Dijkstra's search backward from
 * those ends. After a change it searches again only among the nodes whose ways went through what
 * changed (Ramalingam and Reps, 1996).
 */
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { MinHeap } from "../../src/core/min-heap.ts";
import { type SplineIndex, splineIndexOf } from "../splines/spline-index.ts";
import { type LinkIndex, linkIndexOf } from "./link-index.ts";
import { ALONG, type GraphPlace, type NetworkGraph, networkGraphOf } from "./network-graph.ts";

export class DeadEndFinder {
  /** What `measure` found: the distance to the nearest dead end, and whether the next node is one. */
  distance: number = NaN;
  endsAtNextNode = false;

  readonly #graph: NetworkGraph;
  readonly #splines: SplineIndex;
  readonly #links: LinkIndex;
  readonly #loops: boolean;
  readonly #queue = new MinHeap();
  /** By node, the distance to the nearest dead end, and the first edge of the way there. */
  readonly #costs: number[] = [NaN];
  readonly #via: number[] = [0];
  /** The nodes whose ways must be found again. */
  readonly #unsettled: Set<number>;
  /** The edges of closed links that would shorten some way if they opened. */
  readonly #shortcuts: number[] = [];
  readonly #isShortcut: boolean[] = [false];

  /** `loops` is whether it serves followers that loop, which cross every seam and never end at one. */
  constructor(setup: WorldSetup, loops: boolean) {
    this.#graph = networkGraphOf(setup);
    this.#splines = splineIndexOf(setup);
    this.#links = linkIndexOf(setup);
    this.#loops = loops;
    this.#unsettled = new Set(this.#graph.splineOf.keys());
    this.#graph.changed.listen((node) => this.#unsettled.add(node));
  }

  measure(follower: GraphPlace): void {
    this.#graph.update();
    const node = this.#graph.nodeAhead(follower, false);
    // Once a user has had the weights, they can write them at any time with no sign.
    const mayBeWritten = this.#links.store.watched.weight.fetches > 0;
    do {
      if (this.#unsettled.size > 0) this.#settle();
      if (mayBeWritten) this.#checkGates(node);
    } while (this.#unsettled.size > 0);
    this.distance = this.#graph.distanceOf[node] - follower.at + this.#costs[node];
    this.endsAtNextNode = this.#via[node] === 0;
  }

  /** A node's cost holds while its way is open and no shortcut is. */
  #checkGates(start: number): void {
    const { source, target, length } = this.#graph;
    const costs = this.#costs;
    const shortcuts = this.#shortcuts;
    for (let index = shortcuts.length - 1; index >= 0; index--) {
      const edge = shortcuts[index];
      if (costs[target[edge]] + length[edge] < costs[source[edge]]) {
        if (!this.#isOpen(edge)) continue;
        this.#unsettled.add(source[edge]);
      }
      this.#isShortcut[edge] = false;
      shortcuts[index] = shortcuts[shortcuts.length - 1];
      shortcuts.pop();
    }
    for (let edge = this.#via[start]; edge !== 0; edge = this.#via[target[edge]]) {
      if (!this.#isOpen(edge)) this.#unsettled.add(source[edge]);
    }
  }

  #settle(): void {
    const { source, firstIn, nextIn, firstOut, nextOut } = this.#graph;
    const costs = this.#costs;
    const via = this.#via;
    const queue = this.#queue;
    while (via.length < firstOut.length) {
      via.push(0);
      costs.push(Infinity);
    }
    while (this.#isShortcut.length < source.length) this.#isShortcut.push(false);
    const nodes = [...this.#unsettled];
    this.#unsettled.clear();
    for (const node of nodes) via[node] = 0;
    for (const node of nodes) {
      costs[node] = Infinity;
      for (let edge = firstIn[node]; edge !== 0; edge = nextIn[edge]) {
        if (via[source[edge]] !== edge) continue;
        via[source[edge]] = 0;
        nodes.push(source[edge]);
      }
    }
    for (const node of nodes) {
      if (this.#isDeadEnd(node)) {
        queue.key = costs[node] = 0;
        queue.push(node);
      }
      for (let edge = firstOut[node]; edge !== 0; edge = nextOut[edge]) this.#relax(edge);
    }
    while (queue.size > 0) {
      const node = queue.pop();
      if (queue.key > costs[node]) continue;
      for (let edge = firstIn[node]; edge !== 0; edge = nextIn[edge]) this.#relax(edge);
    }
  }

  /** Sends an edge's source along it, if that is shorter. */
  #relax(edge: number): void {
    const { source, target, length, kind } = this.#graph;
    const node = source[edge];
    const cost = this.#costs[target[edge]] + length[edge];
    if (!(cost < this.#costs[node]) || (kind[edge] < ALONG && !this.#loops)) return;
    if (this.#isOpen(edge)) {
      this.#via[node] = edge;
      this.#queue.key = this.#costs[node] = cost;
      this.#queue.push(node);
    } else if (!this.#isShortcut[edge]) {
      this.#isShortcut[edge] = true;
      this.#shortcuts.push(edge);
    }
  }

  #isOpen(edge: number): boolean {
    const link = this.#graph.kind[edge];
    return link <= ALONG || this.#links.store.columns.weight[link] > 0;
  }

  /** A node's own way on comes first among its edges, and then its links. */
  #isDeadEnd(node: number): boolean {
    const { splineOf, firstOut, nextOut, kind } = this.#graph;
    const edge = firstOut[node];
    if (edge !== 0 && (kind[edge] >= ALONG || nextOut[edge] !== 0)) return false;
    const spline = this.#splines.get(splineOf[node]);
    return spline !== undefined && !(this.#loops && spline.shape.isClosed);
  }
}

/** For followers that don't loop, and for those that do. Each searches only when it is asked. */
export const deadEndFindersOf: (setup: WorldSetup) => readonly DeadEndFinder[] =
  /* @__PURE__ */ perWorld((setup) =>
    [false, true].map((loops) => new DeadEndFinder(setup, loops)),
  );
