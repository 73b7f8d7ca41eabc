/*
 * The way that a leader took. `PathFollower.trail` lists the splines that it has left, newest first.
 * `PathFollower.legs` starts with where it joined its present spline, and its laps of that since.
 * Then, for each spline in the trail, it has where the leader left and how far it went along it.
 */
import { Flag, FollowMode, type PathFollowerComponent } from "../../components/path-follower.ts";
import { wrap } from "../../src/spline/spline-geometry.ts";
import type { Link } from "../splines/event-points.ts";
import { type SplineCache, clampDistance } from "../splines/spline-cache.ts";
import type { SplineIndex } from "../splines/spline-index.ts";
import type { TrailerGraph } from "./trailer-graph.ts";

/** Kept beyond what the train needs, for trailers that are added or let out later. */
const SPARE_LEGS = 16;
/** Bounds the memory of a train that is longer than any way. */
const MAX_LEGS = 100_000;

interface OnSpline {
  readonly spline: SplineCache;
  readonly at: number;
}

/** A leader in the middle of a step. */
interface Leader extends OnSpline {
  readonly entity: number;
  /** The seams that it has crossed since the step began, or since its last link. */
  readonly laps: number;
}

/** Gathers the links that one leader takes in a step, so that its lists are replaced only once. */
export class TrailWriter {
  readonly #followers: PathFollowerComponent;
  readonly #trailers: TrailerGraph;
  /** The new legs, oldest first. Each has two numbers: how far it went, then where it left. */
  readonly #splines: number[] = [];
  readonly #numbers: number[] = [];
  /** Where its last link of this step landed. */
  #landing = NaN;

  constructor(followers: PathFollowerComponent, trailers: TrailerGraph) {
    this.#followers = followers;
    this.#trailers = trailers;
  }

  /** Notes that the leader leaves by `link` from where it is. */
  extend({ entity, spline, at, laps }: Leader, { to, toDistance }: Link): void {
    const { flags, legs } = this.#followers;
    let travelled = laps * spline.length + at - this.#landing;
    if (Number.isNaN(this.#landing)) {
      const trailed = flags[entity] & Flag.trailed;
      travelled = trailed
        ? (legs[entity]![1] + laps) * spline.length + at - legs[entity]![0]
        : Infinity;
    }
    this.#landing = clampDistance(toDistance, to.length);
    if (!(travelled > 0)) return;
    this.#splines.push(spline.entity);
    this.#numbers.push(travelled, at);
  }

  /** Brings the trail up to date after a step. It is dropped if the leader has backed past its junction. */
  commit(leader: Leader): void {
    const { entity, laps } = leader;
    const { flags, legs } = this.#followers;
    if (!Number.isNaN(this.#landing)) this.#write(entity);
    if (!(flags[entity] & Flag.trailed)) return;
    if (laps !== 0) legs[entity] = legs[entity]!.with(1, legs[entity]![1] + laps);
    if (sinceJunction(legs[entity]!, leader) < 0) flags[entity] &= ~Flag.trailed;
  }

  #write(leader: number): void {
    const { flags, trail, legs } = this.#followers;
    const trailed = flags[leader] & Flag.trailed;
    const splines = this.#splines.toReversed().concat(trailed ? trail[leader]! : []);
    const numbers = this.#numbers.toReversed().concat(trailed ? legs[leader]!.slice(2) : []);
    const trainLength = this.#trailers.trainLength(leader);
    let kept = 0;
    for (let covered = 0; kept < splines.length && covered <= trainLength; kept++) {
      covered += numbers[2 * kept + 1];
    }
    kept = Math.min(kept + SPARE_LEGS, MAX_LEGS);
    trail[leader] = splines.slice(0, kept);
    legs[leader] = [this.#landing, 0].concat(numbers.slice(0, 2 * kept));
    flags[leader] |= Flag.trailed;
    this.#splines.length = this.#numbers.length = 0;
    this.#landing = NaN;
  }
}

/** A place that moves back along a leader's trail. */
export class TrailCursor implements OnSpline {
  spline!: SplineCache;
  at: number = NaN;
  readonly #followers: PathFollowerComponent;
  readonly #splines: SplineIndex;

  constructor(followers: PathFollowerComponent, splines: SplineIndex) {
    this.#followers = followers;
    this.#splines = splines;
  }

  /** Moves back from the leader's own place, where the cursor must be. A negative `back` is ahead. */
  moveBack(leader: number, { back }: { readonly back: number }): void {
    const followers = this.#followers;
    const { flags, trail, legs, mode } = followers;
    // A trailer may be added between a jump and the step that clears the trail.
    const jumped =
      followers.lastDistance[leader] !== followers.distance[leader] ||
      followers.lastSpline[leader] !== followers.spline[leader];
    if (flags[leader] & Flag.trailed && !jumped) {
      const splines = trail[leader]!;
      const numbers = legs[leader]!;
      let travelled = sinceJunction(numbers, this);
      for (let leg = 0; leg < splines.length && back > travelled; leg++) {
        const spline = this.#splines.get(splines[leg]);
        if (!spline) break;
        back -= travelled;
        this.spline = spline;
        this.at = Math.min(numbers[2 + 2 * leg], spline.length);
        travelled = numbers[3 + 2 * leg];
      }
    }
    const { length, shape } = this.spline;
    this.at -= back;
    if (this.at >= 0 && this.at <= length) return;
    const wraps = mode[leader] === FollowMode.loop || shape.isClosed;
    this.at = wraps ? wrap(this.at, length) : clampDistance(this.at, length);
  }
}

/** How far a leader has gone since its last junction. */
function sinceJunction(legs: readonly number[], { spline, at }: OnSpline): number {
  return legs[1] * spline.length + at - legs[0];
}
