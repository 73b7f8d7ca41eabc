import type { World } from "bitecs";
import { checkAmount } from "../../src/core/checks.ts";
import { MinHeap } from "../../src/core/min-heap.ts";
import { type Range, joinRanges } from "../../src/queries/ranges.ts";
import { lastAtOrBelow } from "../../src/spline/measured-segment.ts";
import { syncForCall } from "../extended/call-sync.ts";
import { type LinkIndex, linkIndexOf } from "../junctions/link-index.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import { type SplineCache, clampDistance } from "../splines/spline-cache.ts";
import { inOrderAlong } from "./attached.ts";
import { type Place, type Span, checkPlace } from "./places.ts";

/**
 * The spans from which a place can be reached within `behind`, and those that can be reached from it
 * within `ahead`, through all links, open or not. None overlaps another, and the place's own spline is first.
 */
export function spansAround(
  world: World,
  place: Readonly<Place>,
  behind: number,
  ahead: number,
): Span[] {
  const setup = loadedSetup(world);
  const start = checkPlace(setup, place);
  checkAmount(behind, "behind");
  checkAmount(ahead, "ahead");
  const links = linkIndexOf(setup);
  syncForCall(setup, links);
  const at = clampDistance(place.distance, start.length);
  const found = new Map<SplineCache, Range[]>([[start, [{ from: at, to: at }]]]);
  new Spread(links, 1, found).run({ spline: start, at }, ahead);
  new Spread(links, -1, found).run({ spline: start, at }, behind);
  return [...found].flatMap(([{ entity, length, shape }, ranges]) =>
    joinRanges(ranges, length, shape.isClosed).map((range) => ({ spline: entity, ...range })),
  );
}

interface Landing {
  readonly spline: SplineCache;
  readonly at: number;
  /** Coming round a seam reaches nothing new until it has gone some way. */
  readonly isPastSeam?: boolean;
}

/** One spline's ways out, in the order that a spread meets them. The last is its far end. */
interface Exits {
  /** Distances times the spread's sign, so that they rise. */
  readonly places: number[];
  readonly landings: (Landing | undefined)[];
  /** By exit, the shortest way found to it. */
  readonly costs: number[];
}

/** Dijkstra's search along the splines, one way, as far as a given distance. */
class Spread {
  readonly #links: LinkIndex;
  readonly #sign: number;
  readonly #found: Map<SplineCache, Range[]>;
  readonly #exits = new Map<SplineCache, Exits>();

  constructor(links: LinkIndex, sign: number, found: Map<SplineCache, Range[]>) {
    this.#links = links;
    this.#sign = sign;
    this.#found = found;
  }

  run(start: Landing, reach: number): void {
    const sign = this.#sign;
    const queue = new MinHeap();
    const queued = [start];
    queue.key = 0;
    queue.push(0);
    while (queue.size > 0) {
      const { spline, at, isPastSeam } = queued[queue.pop()];
      const cost = queue.key;
      const { places, landings, costs } = this.#exitsOf(spline);
      let index = lastAtOrBelow(places, sign * at, places.length - 1);
      while (index > 0 && places[index - 1] === sign * at) index--;
      if (places[index] < sign * at) index++;
      for (; index < places.length; index++) {
        queue.key = cost + (places[index] - sign * at);
        if (queue.key > reach || queue.key >= costs[index]) break;
        costs[index] = queue.key;
        if (landings[index]) queue.push(queued.push(landings[index]!) - 1);
      }
      const end = clampDistance(at + sign * (reach - cost), spline.length);
      if (isPastSeam && end === at) continue;
      if (!this.#found.has(spline)) this.#found.set(spline, []);
      this.#found.get(spline)!.push({ from: Math.min(at, end), to: Math.max(at, end) });
    }
  }

  #exitsOf(spline: SplineCache): Exits {
    if (this.#exits.has(spline)) return this.#exits.get(spline)!;
    const { length, shape } = spline;
    const isForward = this.#sign > 0;
    const links = isForward
      ? inOrderAlong(spline, this.#links.bySpline, "fromDistance")
      : inOrderAlong(spline, this.#links.byLanding, "toDistance").reverse();
    const places = links.map(({ fromDistance, toDistance }) =>
      isForward ? clampDistance(fromDistance, length) : -clampDistance(toDistance, length),
    );
    const landings: Exits["landings"] = links.map(({ from, fromDistance, to, toDistance }) =>
      isForward
        ? { spline: to, at: clampDistance(toDistance, to.length) }
        : { spline: from, at: clampDistance(fromDistance, from.length) },
    );
    places.push(isForward ? length : 0);
    landings.push(
      shape.isClosed ? { spline, at: isForward ? 0 : length, isPastSeam: true } : undefined,
    );
    const exits = { places, landings, costs: places.map(() => Infinity) };
    this.#exits.set(spline, exits);
    return exits;
  }
}
