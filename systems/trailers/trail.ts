/*
 * The way that a leader took. `PathFollower.trail` lists the splines that it has left, newest first.
 * `PathFollower.legs` holds where it joined the spline that it is on and its laps of that since, and
 * then, for each spline in the trail, where it left and how far it had come along it.
 * The lists are replaced and never changed, because bitecs's diff mode sees only that.
 */
import { wrap } from "../../src/spline/spline-geometry.ts";
import { Flag, FollowMode } from "../../components/layout.ts";
import type { PathRuntime } from "../runtime/path-runtime.ts";
import { clampDistance } from "../splines/event-points.ts";
import type { Link } from "../junctions/link-index.ts";
import type { SplineCache } from "../splines/spline-cache.ts";

/** Kept beyond what the train needs, for trailers that are added or let out later. */
const SPARE_LEGS = 16;
/** Bounds the memory of a train that is longer than any way. */
const MAX_LEGS = 100_000;

/** A place on a track. */
export class Spot {
  track!: SplineCache;
  at: number = NaN;
}

/** A leader in the middle of a step, with the seams that it has crossed since that began or its last link. */
export interface Leader extends Spot {
  entity: number;
  laps: number;
}

/** Gathers the links that one leader takes in a step, so that its lists are replaced only once. */
export class TrailWriter {
  readonly #paths: PathRuntime;
  /** The new legs, oldest first. Each has two numbers: how far it had come, then where it left. */
  readonly #splines: number[] = [];
  readonly #numbers: number[] = [];
  /** Where its last link of this step landed. */
  #landing = NaN;

  constructor(paths: PathRuntime) {
    this.#paths = paths;
  }

  /** Notes that the leader leaves by `link` from where it is. */
  extend({ entity, track, at, laps }: Leader, { to, toDistance }: Link): void {
    const { flags, legs } = this.#paths.components.PathFollower;
    let come = laps * track.length + at - this.#landing;
    if (Number.isNaN(this.#landing)) {
      const trailed = flags[entity] & Flag.trailed;
      come = trailed ? (legs[entity]![1] + laps) * track.length + at - legs[entity]![0] : Infinity;
    }
    this.#landing = clampDistance(toDistance, to!.length);
    if (!(come > 0)) return;
    this.#splines.push(track.entity);
    this.#numbers.push(come, at);
    track.mentionedBy.add(entity);
  }

  /** Brings the trail up to date after a step. It is dropped if the leader has backed past its junction. */
  settle(leader: Leader): void {
    const { entity, laps } = leader;
    const { flags, legs } = this.#paths.components.PathFollower;
    if (!Number.isNaN(this.#landing)) this.#write(entity);
    if (!(flags[entity] & Flag.trailed)) return;
    if (laps !== 0) legs[entity] = legs[entity]!.with(1, legs[entity]![1] + laps);
    if (sinceJunction(legs[entity]!, leader) < 0) flags[entity] &= ~Flag.trailed;
  }

  #write(leader: number): void {
    const { flags, trail, legs } = this.#paths.components.PathFollower;
    const trailed = flags[leader] & Flag.trailed;
    const splines = this.#splines.toReversed().concat(trailed ? trail[leader]! : []);
    const numbers = this.#numbers.toReversed().concat(trailed ? legs[leader]!.slice(2) : []);
    const reach = this.#paths.trains.reachOf(leader);
    let kept = 0;
    for (let covered = 0; kept < splines.length && covered <= reach; kept++) {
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

/** How far a leader at `spot` has come since its last junction. */
function sinceJunction(legs: readonly number[], { track, at }: Spot): number {
  return legs[1] * track.length + at - legs[0];
}

/** Moves `spot`, which is where the leader is, back along its way. A negative `back` is ahead. */
export function measureBack(
  paths: PathRuntime,
  leader: number,
  spot: Spot,
  { back }: { readonly back: number },
): void {
  const follower = paths.components.PathFollower;
  const { flags, trail, legs, mode } = follower;
  // A trailer may be added between a jump and the step that clears the trail.
  const jumped =
    follower.lastDistance[leader] !== follower.distance[leader] ||
    follower.lastSpline[leader] !== follower.spline[leader];
  if (flags[leader] & Flag.trailed && !jumped) {
    const splines = trail[leader]!;
    const numbers = legs[leader]!;
    let come = sinceJunction(numbers, spot);
    for (let leg = 0; leg < splines.length && back > come; leg++) {
      const track = paths.built[splines[leg]];
      if (!track) break;
      back -= come;
      spot.track = track;
      spot.at = Math.min(numbers[2 + 2 * leg], track.length);
      come = numbers[3 + 2 * leg];
    }
  }
  const { length, spline } = spot.track;
  spot.at -= back;
  if (spot.at >= 0 && spot.at <= length) return;
  const wraps = mode[leader] === FollowMode.loop || spline.isClosed;
  spot.at = wraps ? wrap(spot.at, length) : clampDistance(spot.at, length);
}
