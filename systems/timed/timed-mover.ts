import { FollowMode } from "../../components/path-follower.ts";
import type { WorldSetup } from "../../components/world-setup.ts";
import { followerIndexOf } from "../follow/follower-index.ts";
import * as Rest from "../follow/rests.ts";
import type { Feature } from "../runtime/feature.ts";
import { userErrorsOf } from "../runtime/user-errors.ts";
import { eventPointIndexOf } from "../splines/event-points.ts";
import { DURATION, HIGH, LOW, SLOT_CELLS, timedIndexOf } from "./timed-index.ts";

const BATCH = 256;

/**
 * Moves the timed followers that meet nothing in a step, for the kernel to place. It sends the others
 * down the slow path. Easing has a loop to itself, since a call makes the engine check every array again.
 */
export function createTimedMover(setup: WorldSetup): Feature {
  const followers = followerIndexOf(setup);
  const { entities, curves, points, numbers } = timedIndexOf(setup);
  const { bySpline } = eventPointIndexOf(setup);
  // A batch: each follower's new time, and its share of the duration and then of the way, or NaN.
  const times = new Float64Array(BATCH);
  const shares = new Float64Array(BATCH);

  function advanceClocks(first: number, count: number, dt: number): void {
    const { rests, row, columns } = followers;
    const { spline, distance, lastDistance, time, speed, direction, mode } = columns;
    for (let index = 0; index < count; index++) {
      const entity = entities[first + index];
      shares[index] = NaN;
      if (rests[entity] !== Rest.timed) continue;
      const at = SLOT_CELLS * (first + index);
      const now = time[entity] + speed[entity] * dt * ((direction[entity] >> 31) | 1);
      const share = now / numbers[at + DURATION];
      if (
        share > numbers[at + LOW] &&
        share < numbers[at + HIGH] &&
        points[first + index] === bySpline[spline[entity]] &&
        distance[entity] === lastDistance[entity] &&
        (share > 0 || (mode[entity] === FollowMode.once && distance[entity] < 0))
      ) {
        times[index] = now;
        shares[index] = share;
      } else {
        rests[entity] = row[entity] = 0;
      }
    }
  }

  /** A follower whose easing throws waits out the step. */
  function ease(first: number, count: number): void {
    for (let from = 0, to = 1; from < count; from = to++) {
      try {
        const curve = curves[first + from];
        if (curve.easeRun) {
          while (to < count && curves[first + to] === curve) to++;
          curve.easeRun(shares, from, to);
        } else if (shares[from] > 0) {
          curve.ease(shares, from);
        }
      } catch (error) {
        shares[from] = NaN;
        userErrorsOf(setup).report(entities[first + from], error);
      }
    }
  }

  /** As `easeShare` does, this clamps all but a wait in a wave. */
  function write(first: number, count: number): void {
    const { distance, lastDistance, time } = followers.columns;
    for (let index = 0; index < count; index++) {
      const share = shares[index];
      const byDistance = points[first + index];
      if (Number.isNaN(share) || !byDistance) continue;
      const entity = entities[first + index];
      const now = (time[entity] = times[index]);
      const clamped = share > 1 ? 1 : share > 0 || now < 0 ? share : 0;
      distance[entity] = lastDistance[entity] = byDistance.span * clamped;
    }
  }

  return {
    move(dt) {
      for (let first = 0; first < entities.length; first += BATCH) {
        const count = Math.min(BATCH, entities.length - first);
        advanceClocks(first, count, dt);
        ease(first, count);
        write(first, count);
      }
    },
  };
}
