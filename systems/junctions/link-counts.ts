import type { Link } from "../splines/event-points.ts";

/** Counts how often one follower has crossed each link in a step. Most cross one, which needs no map. */
export class LinkCounts {
  #first: Link | undefined;
  #counts: Map<Link, number> | undefined;

  reset(): void {
    this.#first = this.#counts = undefined;
  }

  /** Returns the link's new count. */
  add(link: Link): number {
    if (!this.#first) {
      this.#first = link;
      return 1;
    }
    const counts = (this.#counts ??= new Map([[this.#first, 1]]));
    return counts.set(link, (counts.get(link) ?? 0) + 1).get(link)!;
  }
}
