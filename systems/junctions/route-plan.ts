import type { PathRuntime } from "../runtime/path-runtime.ts";
import { clampDistance } from "../splines/event-points.ts";
import type { Link } from "./link-index.ts";
import type { SplineCache } from "../splines/spline-cache.ts";

/** A follower part of the way through its route. */
export interface Routed {
  readonly track: SplineCache;
  readonly at: number;
  readonly loops: boolean;
  readonly route: readonly number[];
  /** The index in `route` of the next spline to enter. */
  readonly leg: number;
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

  readonly #paths: PathRuntime;
  #landings: Landing[] = [new Landing()];
  #spare: Landing[] = [];

  constructor(paths: PathRuntime) {
    this.#paths = paths;
  }

  /** With `nextOnly`, it stops as soon as `next` is certain, and `length` means nothing. */
  plan(follower: Routed, nextOnly: boolean): this {
    const { route, loops } = follower;
    let { track } = follower;
    let count = 1;
    const start = this.#landings[0];
    start.at = follower.at;
    start.cost = 0;
    start.first = undefined;
    let leg = follower.leg;
    for (; leg < route.length && !(nextOnly && count === 1 && leg > follower.leg); leg++) {
      const found = this.#cross(track, route[leg], count, loops || track.spline.isClosed);
      if (found === 0) break;
      count = found;
      track = this.#paths.built[route[leg]]!;
    }
    let best = this.#landings[0];
    for (let index = 1; index < count; index++) {
      const landing = this.#landings[index];
      if (landing.cost - landing.at < best.cost - best.at) best = landing;
    }
    this.next = best.first;
    this.length = leg < route.length ? Infinity : best.cost + (track.length - best.at);
    return this;
  }

  /** Replaces the landings on `track` with those on the spline `to`, if there are any, and counts them. */
  #cross(track: SplineCache, to: number, count: number, wraps: boolean): number {
    const before = this.#landings;
    const after = this.#spare;
    const { stops } = track.course.forward;
    let found = 0;
    for (let stop = 0; stop < stops.length; stop++) {
      const { at, links } = stops[stop];
      for (let index = 0; index < links.length; index++) {
        const link = links[index];
        if (link.to!.entity !== to || !this.#paths.fittings.isOpen(link)) continue;
        const landing = (after[found] ??= new Landing());
        landing.at = clampDistance(link.toDistance, link.to!.length);
        landing.cost = Infinity;
        for (let way = 0; way < count; way++) {
          const from = before[way];
          const lap = at >= from.at ? 0 : wraps ? track.length : Infinity;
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
