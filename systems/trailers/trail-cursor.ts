import * as Flag from "../../components/follower-flags.ts";
import { FollowMode, type PathFollowerComponent } from "../../components/path-follower.ts";
import { wrap } from "../../src/spline/spline-geometry.ts";
import { type SplineCache, clampDistance } from "../splines/spline-cache.ts";
import type { SplineIndex } from "../splines/spline-index.ts";

/** A place that moves back along a leader's trail, whose lists are described in trail.ts. */
export class TrailCursor {
  spline!: SplineCache;
  at: number = NaN;
  /** The argument of `moveBack`: how far behind the leader to go. A negative one is ahead. */
  back: number = NaN;

  readonly #followers: PathFollowerComponent;
  readonly #splines: SplineIndex;
  #leader = 0;
  /** The legs that it has gone back to, the distance from the leader to `#left`, and the length of this leg. */
  #leg = 0;
  #covered = NaN;
  #travelled = NaN;
  /** Where the leader left this spline, or else where it is. */
  #left = NaN;

  constructor(followers: PathFollowerComponent, splines: SplineIndex) {
    this.#followers = followers;
    this.#splines = splines;
  }

  /**
   * Goes to a follower, and returns false if that is on no spline. If it `hasMoved` in this step, this
   * notes where it is, and drops its trail if it has backed past its last junction.
   */
  begin(leader: number, hasMoved: boolean): boolean {
    const { spline, lastSpline, distance, lastDistance, flags, legs } = this.#followers;
    const cache = this.#splines.get(spline[leader]);
    if (!cache) return false;
    if (hasMoved && !(flags[leader] & Flag.timed)) lastDistance[leader] = distance[leader];
    this.spline = cache;
    this.#leader = leader;
    this.#leg = this.#covered = 0;
    this.#left = clampDistance(distance[leader], cache.length);
    this.#travelled = Infinity;
    // A trailer may be added between a jump and the step that clears the trail.
    const stayed =
      lastDistance[leader] === distance[leader] && lastSpline[leader] === spline[leader];
    if (flags[leader] & Flag.trailed && stayed) {
      const sinceJunction = legs[leader]![1] * cache.length + this.#left - legs[leader]![0];
      if (sinceJunction < 0 && hasMoved) flags[leader] &= ~Flag.trailed;
      else this.#travelled = sinceJunction;
    }
    return true;
  }

  /** Sets `spline` and `at`. It goes on from the last leg, so a train costs no more than its length. */
  moveBack(): void {
    const { back } = this;
    const leader = this.#leader;
    if (this.#leg > 0 && back <= this.#covered) this.begin(leader, false);
    while (back > this.#covered + this.#travelled && this.#enterLeg());
    const { length, shape } = this.spline;
    this.at = this.#left - (back - this.#covered);
    if (this.at >= 0 && this.at <= length) return;
    const wraps = this.#followers.mode[leader] === FollowMode.loop || shape.isClosed;
    this.at = wraps ? wrap(this.at, length) : clampDistance(this.at, length);
  }

  /** Returns false at the end of the trail. */
  #enterLeg(): boolean {
    const trail = this.#followers.trail[this.#leader]!;
    const legs = this.#followers.legs[this.#leader]!;
    const spline = this.#leg < trail.length && this.#splines.get(trail[this.#leg]);
    if (!spline) return false;
    this.spline = spline;
    this.#covered += this.#travelled;
    this.#left = Math.min(legs[2 * ++this.#leg], spline.length);
    this.#travelled = legs[2 * this.#leg + 1];
    return true;
  }
}
