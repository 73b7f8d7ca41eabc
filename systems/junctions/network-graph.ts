/*
 * The splines and links as a directed graph, for shortest ways. A node is a point that has links, or a
 * spline's end. Nodes and edges are numbers from 1, and index the arrays below. Those numbers depend
 * on the history of edits, so no result may depend on them.
 */
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { Signal } from "../../src/core/signal.ts";
import {
  type EventPoint,
  type EventPointIndex,
  eventPointIndexOf,
} from "../splines/event-points.ts";
import { type SplineCache, clampDistance } from "../splines/spline-cache.ts";
import { type SplineIndex, splineIndexOf } from "../splines/spline-index.ts";

// What an edge is, unless it is a link's entity.
/** From a node to the next on its spline. */
export const ALONG = 0;
/** From the end of a closed spline round to its first node. */
export const SEAM = -1;
/** The same on an open spline, where only a follower that loops goes. */
export const LOOP = -2;

export interface GraphPlace {
  readonly spline: { readonly entity: number };
  readonly at: number;
}

/** Each array starts with a float or a whole number, to fix what the engine stores in it. */
export class NetworkGraph {
  /** By node: its spline's entity, or 0 once it is gone, and its distance. */
  readonly splineOf: number[] = [0];
  readonly distanceOf: number[] = [NaN];
  /** By node, the first of the edges that leave it and that come to it. Links leave in the order added. */
  readonly firstOut: number[] = [0];
  readonly firstIn: number[] = [0];

  /** By edge. */
  readonly source: number[] = [0];
  readonly target: number[] = [0];
  readonly kind: number[] = [0];
  readonly length: number[] = [NaN];
  readonly nextOut: number[] = [0];
  readonly nextIn: number[] = [0];
  /** The distance at which it comes on to its target's spline, before that is clamped. */
  readonly landing: number[] = [NaN];

  /** Gives each node that `update` has made. Every edge that it has changed starts or ends at one. */
  readonly changed: Signal<number> = new Signal();

  readonly #previousIn: number[] = [0];
  readonly #freeNodes: number[] = [];
  readonly #freeEdges: number[] = [];
  /** By spline, its nodes by rising distance, and all the numbers that they were made from. */
  readonly #built: ({ readonly nodes: number[]; readonly from: number[] } | undefined)[] = [];
  readonly #outdated: Set<number>;
  readonly #splines: SplineIndex;
  readonly #eventPoints: EventPointIndex;

  constructor(setup: WorldSetup) {
    this.#splines = splineIndexOf(setup);
    this.#eventPoints = eventPointIndexOf(setup);
    this.#outdated = new Set(this.#splines.store.entities());
    this.#eventPoints.invalidated.listen((spline) => this.#outdated.add(spline));
  }

  /** Rebuilds the nodes of each spline whose length or links have changed. Call it before a search. */
  update(): void {
    if (this.#outdated.size === 0) return;
    const rebuilt = new Map<SplineCache, EventPoint[]>();
    const dropped: number[] = [];
    for (const entity of this.#outdated) {
      const spline = this.#splines.get(entity);
      const points = spline ? this.#nodePoints(spline) : [];
      const from = spline ? numbersOf(spline, points) : [];
      const old = this.#built[entity];
      if (old?.from.length === from.length && old.from.every((n, at) => n === from[at])) continue;
      for (const node of old?.nodes ?? []) dropped.push(node);
      const nodes = points.map(({ at }) => this.#addNode(entity, at));
      this.#built[entity] = spline && { nodes, from };
      if (spline) rebuilt.set(spline, points);
    }
    this.#outdated.clear();
    for (const node of dropped) this.#removeEdgesFrom(node);
    for (const node of dropped) this.#removeNode(node);
    for (const [spline, points] of rebuilt) this.#addEdges(spline, points);
  }

  /** The first node past a place, or else the end. With `inclusive`, one at the place itself counts. */
  nodeAhead(place: GraphPlace, inclusive: boolean): number {
    const { nodes } = this.#built[place.spline.entity]!;
    let low = 0;
    let high = nodes.length - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      const at = this.distanceOf[nodes[middle]];
      if (at > place.at || (inclusive && at === place.at)) high = middle;
      else low = middle + 1;
    }
    return nodes[low];
  }

  #nodePoints(spline: SplineCache): EventPoint[] {
    const { points } = this.#eventPoints.of(spline).forward;
    return points.filter(({ at, links }) => links.length > 0 || at === spline.length);
  }

  #addNode(spline: number, distance: number): number {
    const node = this.#freeNodes.pop() ?? this.splineOf.length;
    this.splineOf[node] = spline;
    this.distanceOf[node] = distance;
    this.firstOut[node] = this.firstIn[node] = 0;
    return node;
  }

  /** The links that still come to it move to the new nodes of its spline. */
  #removeNode(node: number): void {
    for (let edge = this.firstIn[node]; edge !== 0; edge = this.firstIn[node]) {
      this.#detach(edge);
      this.#land(edge, this.#splines.get(this.splineOf[node])!);
    }
    this.splineOf[node] = 0;
    this.#freeNodes.push(node);
  }

  #addEdges(spline: SplineCache, points: readonly EventPoint[]): void {
    const { nodes } = this.#built[spline.entity]!;
    nodes.forEach((node, index) => {
      const { at, links } = points[index];
      // Each edge goes to the front of the list.
      for (const { entity, to, toDistance } of links.toReversed()) {
        this.#land(this.#addEdge(node, entity, toDistance), to);
      }
      if (index + 1 < nodes.length) {
        const edge = this.#addEdge(node, ALONG, at);
        this.#attach(edge, nodes[index + 1], points[index + 1].at - at);
      } else if (at > 0) {
        const edge = this.#addEdge(node, spline.shape.isClosed ? SEAM : LOOP, 0);
        this.#attach(edge, nodes[0], points[0].at);
      }
      this.changed.emit(node);
    });
  }

  #addEdge(source: number, kind: number, landing: number): number {
    const edge = this.#freeEdges.pop() ?? this.source.length;
    this.source[edge] = source;
    this.kind[edge] = kind;
    this.landing[edge] = landing;
    this.nextOut[edge] = this.firstOut[source];
    return (this.firstOut[source] = edge);
  }

  #removeEdgesFrom(node: number): void {
    for (let edge = this.firstOut[node]; edge !== 0; edge = this.nextOut[edge]) {
      this.#detach(edge);
      this.kind[edge] = ALONG;
      this.#freeEdges.push(edge);
    }
    this.firstOut[node] = 0;
  }

  #land(edge: number, spline: SplineCache): void {
    const at = clampDistance(this.landing[edge], spline.length);
    const node = this.nodeAhead({ spline, at }, true);
    this.#attach(edge, node, this.distanceOf[node] - at);
  }

  #attach(edge: number, target: number, length: number): void {
    const next = this.firstIn[target];
    this.target[edge] = target;
    this.length[edge] = length;
    this.nextIn[edge] = next;
    this.#previousIn[edge] = 0;
    this.#previousIn[next] = this.firstIn[target] = edge;
  }

  #detach(edge: number): void {
    const [previous, next] = [this.#previousIn[edge], this.nextIn[edge]];
    if (previous === 0) this.firstIn[this.target[edge]] = next;
    else this.nextIn[previous] = next;
    this.#previousIn[next] = previous;
  }
}

/** All that a spline's nodes and edges depend on, which a marker doesn't change. */
function numbersOf({ shape }: SplineCache, points: readonly EventPoint[]): number[] {
  const numbers = [+shape.isClosed];
  for (const { at, links } of points) {
    numbers.push(at, links.length);
    for (const { entity, to, toDistance, order } of links)
      numbers.push(entity, to.entity, toDistance, order);
  }
  return numbers;
}

export const networkGraphOf: (setup: WorldSetup) => NetworkGraph = /* @__PURE__ */ perWorld(
  (setup) => new NetworkGraph(setup),
);
