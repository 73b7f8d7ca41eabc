import type { PathLinkComponent } from "../../components/path-link.ts";
import type { EventPointIndex, Link } from "../splines/event-points.ts";
import { type SplineCache, clampDistance } from "../splines/spline-cache.ts";
import type { SplineIndex } from "../splines/spline-index.ts";
import { isOpen } from "./link-index.ts";

/** A follower part of the way through its route. */
export interface Routed {
  readonly spline: SplineCache;
  readonly at: number;
  readonly loops: boolean;
  readonly route: readonly number[];
  /** The index in `route` of the next spline to enter. */
  readonly routeIndex: number;
}

/** One way on to a spline of the route. */
class Landing {
  at: number = NaN;
  cost: number = NaN;
  first: Link | undefined;
}

/** The shortest way through a route, since two splines may be joined in several places. */
export class RoutePlan {
  /** The link to take next, or `undefined` if none is open ahead. */
  next: Link | undefined;
  /** The distance to the end of the last spline, or `Infinity` if the way is broken somewhere. */
  length: number = NaN;

  readonly #splines: SplineIndex;
  readonly #links: PathLinkComponent;
  readonly #eventPoints: EventPointIndex;
  #landings: Landing[] = [new Landing()];
  #spare: Landing[] = [];

  constructor(splines: SplineIndex, links: PathLinkComponent, eventPoints: EventPointIndex) {
    this.#splines = splines;
    this.#links = links;
    this.#eventPoints = eventPoints;
  }

  /** With `nextOnly`, it stops as soon as `next` is certain, and `length` means nothing. */
  plan(follower: Routed, nextOnly: boolean): this {
    const { route, routeIndex, loops } = follower;
    let { spline } = follower;
    let count = 1;
    const start = this.#landings[0];
    start.at = follower.at;
    start.cost = 0;
    start.first = undefined;
    let leg = routeIndex;
    for (; leg < route.length && !(nextOnly && count === 1 && leg > routeIndex); leg++) {
      const found = this.#extendTo(spline, route[leg], count, loops || spline.shape.isClosed);
      if (found === 0) break;
      count = found;
      spline = this.#splines.get(route[leg])!;
    }
    let best = this.#landings[0];
    for (let index = 1; index < count; index++) {
      const landing = this.#landings[index];
      if (landing.cost - landing.at < best.cost - best.at) best = landing;
    }
    this.next = best.first;
    this.length = leg < route.length ? Infinity : best.cost + (spline.length - best.at);
    return this;
  }

  /** Replaces the landings on `spline` with those on the spline `to`, if there are any, and counts them. */
  #extendTo(spline: SplineCache, to: number, count: number, wraps: boolean): number {
    const before = this.#landings;
    const after = this.#spare;
    const { points } = this.#eventPoints.of(spline).forward;
    let found = 0;
    for (let point = 0; point < points.length; point++) {
      const { at, links } = points[point];
      for (let index = 0; index < links.length; index++) {
        const link = links[index];
        if (link.to.entity !== to || !isOpen(this.#links, link)) continue;
        const landing = (after[found] ??= new Landing());
        landing.at = clampDistance(link.toDistance, link.to.length);
        landing.cost = Infinity;
        for (let way = 0; way < count; way++) {
          const from = before[way];
          const lap = at >= from.at ? 0 : wraps ? spline.length : Infinity;
          const cost = from.cost + (at - from.at + lap);
          if (cost >= landing.cost) continue;
          landing.cost = cost;
          landing.first = from.first ?? link;
        }
        if (landing.cost < Infinity) found++;
      }
    }
    if (found > 0) {
      this.#landings = after;
      this.#spare = before;
    }
    return found;
  }
}
