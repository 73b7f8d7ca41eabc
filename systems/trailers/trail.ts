/*
 * The way that a leader took, or a follower with a history. `PathFollower.trail` lists the splines that it has left, newest first.
 * `PathFollower.legs` starts with where it joined its present spline, and its laps of that since.
 * Then, for each spline in the trail, it has where the leader left and how far it went along it.
 */
import * as Flag from "../../components/follower-flags.ts";
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { followerIndexOf } from "../follow/follower-index.ts";
import type { Link } from "../splines/event-points.ts";
import { type SplineCache, clampDistance } from "../splines/spline-cache.ts";
import { trailerGraphOf } from "./trailer-graph.ts";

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
  readonly remembers: number;
  readonly jumped: boolean;
  onLink: ((link: Link) => void) | undefined;
}

/** Gathers the links that one leader takes in a step, so that its lists are replaced only once. */
export interface TrailWriter {
  /** Call this once a journey has begun. It drops a trail that is broken, or no longer needed. */
  begin(leader: Leader): void;
  /** Brings the trail up to date after a journey. */
  commit(): void;
}

function createTrailWriter(setup: WorldSetup): TrailWriter {
  const followers = followerIndexOf(setup).columns;
  const trailers = trailerGraphOf(setup);
  let leader: Leader;
  /** The new legs, oldest first. Each has two numbers: how far it went, then where it left. */
  const newSplines: number[] = [];
  const newNumbers: number[] = [];
  /** Where its last link of this step landed. */
  let landing: number | undefined;

  /** Notes that the leader leaves by a link from where it is. */
  function extend({ to, toDistance }: Link): void {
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
  }

  return {
    begin(journey) {
      const { entity, remembers, jumped } = (leader = journey);
      leader.onLink = trailers.hasTrailers(entity) || remembers > 0 ? extend : undefined;
      if (jumped || !leader.onLink) followers.flags[entity] &= ~Flag.trailed;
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
      const reach = Math.max(
        leader.remembers,
        trailers.hasTrailers(entity) ? trailers.backs[entity] : 0,
      );
      let kept = 0;
      for (let covered = 0; kept < splines.length && covered <= reach; kept++) {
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

export const trailWriterOf: (setup: WorldSetup) => TrailWriter =
  /* @__PURE__ */ perWorld(createTrailWriter);
