import type { Link } from "../splines/event-points.ts";

/** Counts how often one follower has crossed each link in a step. Resetting it costs nothing. */
export class LinkCounts {
  readonly #counts: number[] = [];
  /** By link, the round in which it was last counted. */
  readonly #rounds: number[] = [];
  #round = 0;

  reset(): void {
    this.#round++;
  }

  /** Returns the link's new count. */
  add({ entity }: Link): number {
    const count = this.#rounds[entity] === this.#round ? this.#counts[entity] + 1 : 1;
    this.#rounds[entity] = this.#round;
    return (this.#counts[entity] = count);
  }
}
