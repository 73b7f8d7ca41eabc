/* Shortest ways over the open links, by Dijkstra's search backward from the goals. */
import type { Paths } from "../../components/paths.ts";
import { type Stop, clampDistance } from "../../components/tracks/course.ts";
import type { Link } from "../../components/tracks/fittings.ts";
import type { Track } from "../../components/tracks/track.ts";
import { MinHeap } from "../../src/core/min-heap.ts";

/** A stop with links, or an end, with the shortest way on from it. */
export class Fork {
  readonly track: Track;
  readonly stop: Stop;
  /** The distance from here to the goal. */
  cost: number = Infinity;
  /** The next fork on the shortest way, and the link that leads there, if it is not just along the spline. */
  next: Fork | undefined;
  link: Link | undefined;
  readonly feeders: { fork: Fork; length: number; link?: Link }[] = [];

  constructor(track: Track, stop: Stop) {
    this.track = track;
    this.stop = stop;
  }
}

export class WayFinder {
  readonly #forks = new Map<Track, Fork[]>();

  /** `isGoal` and `wraps` are asked about each track's end. */
  constructor(paths: Paths, isGoal: (end: Fork) => boolean, wraps: (track: Track) => boolean) {
    for (const track of paths.tracks.list) {
      if (!track.spline) continue;
      const stops = track.course.forward.stops.filter(
        ({ at, links }) => links.length > 0 || at === track.length,
      );
      this.#forks.set(
        track,
        stops.map((stop) => new Fork(track, stop)),
      );
    }
    const queue = new MinHeap<Fork>();
    for (const [track, forks] of this.#forks) {
      const end = forks.at(-1)!;
      forks.forEach((fork, index) => {
        forks[index + 1]?.feeders.push({ fork, length: forks[index + 1].stop.at - fork.stop.at });
        for (const link of fork.stop.links) if (paths.fittings.isOpen(link)) this.#join(fork, link);
      });
      if (wraps(track)) forks[0].feeders.push({ fork: end, length: forks[0].stop.at });
      if (isGoal(end)) queue.push(end, (end.cost = 0));
    }
    const settled = new Set<Fork>();
    for (let next = queue.pop(); next; next = queue.pop()) {
      if (settled.has(next)) continue;
      settled.add(next);
      for (const { fork, length, link } of next.feeders) {
        if (next.cost + length >= fork.cost) continue;
        fork.next = next;
        fork.link = link;
        queue.push(fork, (fork.cost = next.cost + length));
      }
    }
  }

  /** The first fork past a place, or else the end. With `inclusive`, one at the place itself counts. */
  forkAhead(place: { readonly track: Track; readonly at: number }, inclusive: boolean): Fork {
    const forks = this.#forks.get(place.track)!;
    let low = 0;
    let high = forks.length - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      const { at } = forks[middle].stop;
      if (at > place.at || (inclusive && at === place.at)) high = middle;
      else low = middle + 1;
    }
    return forks[low];
  }

  #join(fork: Fork, link: Link): void {
    const track = link.to!;
    const at = clampDistance(link.toDistance, track.length);
    const next = this.forkAhead({ track, at }, true);
    next.feeders.push({ fork, length: next.stop.at - at, link });
  }
}
