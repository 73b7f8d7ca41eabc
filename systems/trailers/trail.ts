/*
 * The way that a leader took. `PathFollower.trail` lists the splines that it has left, newest first.
 * `PathFollower.legs` starts with where it joined its present spline, and its laps of that since.
 * Then, for each spline in the trail, it has where the leader left and how far it went along it.
 */
import * as Flag from "../../components/follower-flags.ts";
import type { PathFollowerComponent } from "../../components/path-follower.ts";
import type { Link } from "../splines/event-points.ts";
import { type SplineCache, clampDistance } from "../splines/spline-cache.ts";
import type { TrailerGraph } from "./trailer-graph.ts";

/** Kept beyond what the train needs, for trailers that are added or let out later. */
const SPARE_LEGS = 16;
/** Bounds the memory of a train that is longer than any way. */
const MAX_LEGS = 100_000;

/** A leader in the middle of a step. */
interface Leader {
  readonly entity: number;
  readonly spline: SplineCache;
  readonly at: number;
  /** The seams that it has crossed since the step began, or since its last link. */
  readonly laps: number;
}

/** Gathers the links that one leader takes in a step, so that its lists are replaced only once. */
export interface TrailWriter {
  /** Notes that the leader leaves by `link` from where it is. */
  readonly extend: (link: Link) => void;
  /** Brings the trail up to date after a journey. */
  commit(): void;
}

export function createTrailWriter(
  leader: Leader,
  followers: PathFollowerComponent,
  trailers: TrailerGraph,
): TrailWriter {
  /** The new legs, oldest first. Each has two numbers: how far it went, then where it left. */
  const newSplines: number[] = [];
  const newNumbers: number[] = [];
  /** Where its last link of this step landed. */
  let landing: number | undefined;

  return {
    extend({ to, toDistance }) {
      const { entity, spline, at, laps } = leader;
      const { flags, legs } = followers;
      let travelled = Infinity;
      if (landing !== undefined) travelled = laps * spline.length + at - landing;
      else if (flags[entity] & Flag.trailed) {
        travelled = (legs[entity]![1] + laps) * spline.length + at - legs[entity]![0];
      }
      landing = clampDistance(toDistance, to.length);
      if (!(travelled > 0)) return;
      newSplines.push(spline.entity);
      newNumbers.push(travelled, at);
    },
    commit() {
      const { entity, laps } = leader;
      const { flags, trail, legs } = followers;
      const trailed = flags[entity] & Flag.trailed;
      if (landing === undefined) {
        if (laps !== 0 && trailed) legs[entity] = legs[entity]!.with(1, legs[entity]![1] + laps);
        return;
      }
      const splines = newSplines
        .splice(0)
        .reverse()
        .concat(trailed ? trail[entity]! : []);
      const numbers = newNumbers
        .splice(0)
        .reverse()
        .concat(trailed ? legs[entity]!.slice(2) : []);
      let kept = 0;
      for (let covered = 0; kept < splines.length && covered <= trailers.backs[entity]; kept++) {
        covered += numbers[2 * kept + 1];
      }
      kept = Math.min(kept + SPARE_LEGS, MAX_LEGS);
      trail[entity] = splines.slice(0, kept);
      legs[entity] = [landing, laps].concat(numbers.slice(0, 2 * kept));
      flags[entity] |= Flag.trailed;
      landing = undefined;
    },
  };
}
