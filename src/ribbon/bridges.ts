import { gap, type Point } from "./plane.ts";
import { between, type CentreLine, type Station } from "./centre-line.ts";
import { comeWithin, type LegTree } from "./leg-tree.ts";
import { lastUpTo } from "./sorted.ts";

/** A loop that opens wider than this many radii is no longer a corner or a hairpin. */
const WIDEST_FOLD = 4;

/**
 * Tells where a ribbon passes over itself, as a figure of eight does. Both strands are drawn whole
 * there, as rails must be. All other overlaps are folds, and are cut away.
 */
export class Bridges {
  readonly #line: CentreLine;
  readonly #tree: LegTree;
  #hasCrossing: boolean | undefined;

  constructor(line: CentreLine, tree: LegTree) {
    this.#line = line;
    this.#tree = tree;
  }

  /** For two legs that overlap. */
  isBridge(a: number, b: number): boolean {
    return this.#isLoop(a, b) && (this.#hasCrossing ??= this.#findCrossing());
  }

  /** Walks from each leg toward the other, by the shorter way, to see if the two strands part. */
  #isLoop(a: number, b: number): boolean {
    const { stations, isClosed } = this.#line;
    const [first, last] = [Math.min(a, b), Math.max(a, b)];
    let [from, to] = [stations[first + 1].distance, stations[last].distance];
    const pastSeam = stations[first].distance + stations.at(-1)!.distance;
    if (isClosed && pastSeam - stations[last + 1].distance < to - from) {
      [from, to] = [stations[last + 1].distance, pastSeam];
    }
    const radius = Math.max(this.#tree.capsuleOf(a).radius, this.#tree.capsuleOf(b).radius);
    const widest = WIDEST_FOLD * radius;
    if (to - from <= widest) return false;
    return [0.25, 0.125, 0.375].some((share) => {
      const walked = (to - from) * share;
      return gap(pointAt(stations, from + walked), pointAt(stations, to - walked)) > widest;
    });
  }

  #findCrossing(): boolean {
    const tree = this.#tree;
    const { stations } = this.#line;
    let isFound = false;
    for (let leg = 0; leg < stations.length - 1 && !isFound; leg++) {
      tree.search(leg, 1, 1, {
        wants: (capsule) => comeWithin(tree.capsuleOf(leg), capsule, 0),
        visit: (other) => !(isFound = this.#isLoop(leg, other)),
      });
    }
    return isFound;
  }
}

/** A distance past the end wraps round. */
function pointAt(stations: readonly Station[], unwrapped: number): Point {
  const distance = unwrapped % stations.at(-1)!.distance;
  const leg = lastUpTo(stations, (station) => station.distance, distance);
  const [from, to] = [stations[leg], stations[leg + 1]];
  return between(from, to, (distance - from.distance) / (to.distance - from.distance));
}
