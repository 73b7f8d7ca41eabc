import { gap, gapBetweenSegments, gapToSegment } from "./plane.ts";
import type { CentreLine, Station } from "./centre-line.ts";

/** Bounds on a run of legs. They stay within `spread` of the chord from `from` to `to`. */
export interface Capsule {
  readonly from: Station;
  readonly to: Station;
  readonly spread: number;
  /** The largest among them. */
  readonly radius: number;
}

export interface LegSearch {
  /** Whether any leg within these bounds could be of interest. */
  wants(capsule: Capsule): boolean;
  /** Returns false to end the search. */
  visit(leg: number): boolean;
}

/** One direction of a search. Both `steps` and `last` count legs from where it began. */
interface Cursor {
  readonly direction: 1 | -1;
  readonly last: number;
  steps: number;
  level: number;
}

/** Capsules round aligned runs of 1, 2, 4… legs, so that a search along the line can leap. */
export class LegTree {
  readonly #levels: Capsule[][] = [];
  readonly #count: number;
  readonly #isClosed: boolean;

  constructor({ stations, isClosed, epsilon }: CentreLine) {
    this.#count = stations.length - 1;
    this.#isClosed = isClosed;
    for (let size = 1; size < 2 * this.#count; size *= 2) {
      const level: Capsule[] = [];
      for (let first = 0; first < this.#count; first += size) {
        level.push(capsuleOf(stations, first, Math.min(first + size, this.#count), epsilon));
      }
      this.#levels.push(level);
    }
  }

  capsuleOf(leg: number): Capsule {
    return this.#levels[0][leg];
  }

  /** Visits other legs by how near they are along the line, but for a number just behind and ahead. */
  search(leg: number, skipBehind: number, skipAhead: number, search: LegSearch): void {
    const others = this.#count - 1;
    const last = this.#isClosed ? others >> 1 : leg;
    const behind: Cursor = { direction: -1, last, steps: skipBehind + 1, level: 0 };
    const ahead: Cursor = { direction: 1, last: others - last, steps: skipAhead + 1, level: 0 };
    for (;;) {
      const hasAhead = ahead.steps <= ahead.last;
      const hasBehind = behind.steps <= behind.last;
      if (!hasAhead && !hasBehind) return;
      const isBehind =
        hasBehind && (!hasAhead || this.#walked(leg, behind) <= this.#walked(leg, ahead));
      const cursor = isBehind ? behind : ahead;
      if (!this.#advance(leg, cursor, search)) return;
    }
  }

  /** The length of the line between a leg and the one that a cursor is at. */
  #walked(start: number, { direction, steps }: Cursor): number {
    const legs = this.#levels[0];
    const other = (start + direction * steps + this.#count) % this.#count;
    const first = direction > 0 ? start : other;
    const second = direction > 0 ? other : start;
    const lap = second < first ? legs[this.#count - 1].to.distance : 0;
    return legs[second].from.distance + lap - legs[first].to.distance;
  }

  /** Leaps over the rest of a run that is not wanted and tries a longer one next, or else a shorter. */
  #advance(start: number, cursor: Cursor, search: LegSearch): boolean {
    const { direction, level } = cursor;
    const leg = (start + direction * cursor.steps + this.#count) % this.#count;
    const run = leg >> level;
    if (!search.wants(this.#levels[level][run])) {
      const end = Math.min((run + 1) << level, this.#count);
      cursor.steps += direction > 0 ? end - leg : leg - (run << level) + 1;
      // The next run up is tried only once it holds none of the legs that have been passed.
      const isAligned = run % 2 === (direction > 0 ? 1 : 0);
      if (isAligned && level + 1 < this.#levels.length) cursor.level++;
    } else if (level > 0) {
      cursor.level--;
    } else {
      cursor.steps++;
      return search.visit(leg);
    }
    return true;
  }
}

function capsuleOf(
  stations: readonly Station[],
  first: number,
  last: number,
  epsilon: number,
): Capsule {
  const [from, to] = [stations[first], stations[last]];
  let spread = 0;
  let radius = Math.max(from.radius, to.radius);
  for (let at = first + 1; at < last; at++) {
    spread = Math.max(spread, gapToSegment(from, to, stations[at]));
    radius = Math.max(radius, stations[at].radius);
  }
  return { from, to, spread: spread + epsilon, radius };
}

/** Whether the legs in two capsules may come within `reach` of each other. */
export function comeWithin(a: Capsule, b: Capsule, reach: number): boolean {
  const most = reach + a.spread + b.spread;
  const lengths = a.to.distance - a.from.distance + b.to.distance - b.from.distance;
  return (
    gap(a.from, b.from) <= most + lengths && gapBetweenSegments(a.from, a.to, b.from, b.to) <= most
  );
}
