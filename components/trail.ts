/*
 * The way that a leader took. `PathFollower.trail` lists the splines that it has left, newest first.
 * `PathFollower.legs` holds where it joined the spline that it is on and its laps of that since, and
 * then, for each spline in the trail, where it left and how far it had come along it.
 * The lists are replaced and never changed, because bitecs's diff mode sees only that.
 */
import { wrap } from "../src/curves/spline-geometry.ts";
import { Flag, FollowMode } from "./layout.ts";
import type { Paths } from "./paths.ts";
import { clampDistance } from "./tracks/course.ts";
import type { Track } from "./tracks/track.ts";

/** Kept beyond what the train needs, for trailers that are added or let out later. */
const SPARE_LEGS = 16;

/** A place on a track. */
export interface Spot {
  track: Track;
  at: number;
}

/** How far a leader at `spot` has come since its last junction. */
function sinceJunction(legs: readonly number[], { track, at }: Spot, moreLaps: number): number {
  return (legs[1] + moreLaps) * track.length + at - legs[0];
}

/** Notes that a leader leaves by a link at `exit`, `laps` after its trail was last brought up to date. */
export function extendTrail(
  paths: Paths,
  leader: number,
  exit: Spot,
  laps: number,
  landing: number,
  reach: number,
): void {
  const { flags, trail, legs } = paths.components.PathFollower;
  const trailed = flags[leader] & Flag.trailed;
  const come = trailed ? sinceJunction(legs[leader]!, exit, laps) : Infinity;
  const splines = trailed ? [...trail[leader]!] : [];
  const numbers = trailed ? legs[leader]!.slice(2) : [];
  if (come > 0) {
    splines.unshift(exit.track.entity);
    numbers.unshift(exit.at, come);
    exit.track.mentionedBy.add(leader);
  }
  let kept = 0;
  for (let covered = 0; kept < splines.length && covered <= reach; kept++) {
    covered += numbers[2 * kept + 1];
  }
  trail[leader] = splines.slice(0, kept + SPARE_LEGS);
  legs[leader] = [landing, 0, ...numbers.slice(0, 2 * (kept + SPARE_LEGS))];
  flags[leader] |= Flag.trailed;
}

/** Brings a trail up to date after a step. It is dropped if the leader has backed past its junction. */
export function settleTrail(paths: Paths, leader: number, spot: Spot, laps: number): void {
  const { flags, legs } = paths.components.PathFollower;
  if (!(flags[leader] & Flag.trailed)) return;
  if (laps !== 0) legs[leader] = legs[leader]!.with(1, legs[leader]![1] + laps);
  if (sinceJunction(legs[leader]!, spot, 0) < 0) flags[leader] &= ~Flag.trailed;
}

/** Moves `spot`, which is where the leader is, back along its way. A negative `back` is ahead. */
export function measureBack(
  paths: Paths,
  leader: number,
  spot: Spot,
  { back }: { readonly back: number },
): void {
  const { flags, trail, legs, mode } = paths.components.PathFollower;
  if (flags[leader] & Flag.trailed) {
    const splines = trail[leader]!;
    const numbers = legs[leader]!;
    let come = sinceJunction(numbers, spot, 0);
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
  const at = spot.at - back;
  const wraps = (at < 0 || at > length) && (mode[leader] === FollowMode.loop || spline.isClosed);
  spot.at = wraps ? wrap(at, length) : clampDistance(at, length);
}
