import { readStored } from "../../components/codec.ts";
import { GOAL } from "../../components/follower-extras.ts";
import * as Flag from "../../components/follower-flags.ts";
import { PATH_FOLLOWER_CODEC } from "../../components/path-follower.ts";
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import { linkIndexOf } from "../junctions/link-index.ts";
import { type Crowd, DT, poseWriterOf } from "../placement/pose-writer.ts";
import { positionGiverOf } from "../placement/position-giver.ts";
import { rowTableOf } from "../placement/row-table.ts";
import { eventLogOf } from "../runtime/event-log.ts";
import type { Feature } from "../runtime/feature.ts";
import { userErrorsOf } from "../runtime/user-errors.ts";
import { eventPointIndexOf } from "../splines/event-points.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import { splineIndexOf } from "../splines/spline-index.ts";
import { timedIndexOf } from "../timed/timed-index.ts";
import { trailWriterOf } from "../trailers/trail.ts";
import { extensions } from "./extensions.ts";
import { followerIndexOf } from "./follower-index.ts";
import { Journey } from "./journey.ts";
import * as Rest from "./rests.ts";

export interface FollowerMover extends Feature {
  /** Writes a follower's position from its columns, and caches its row for the next step. */
  place(entity: number, spline: SplineCache): void;
  /** Writes back where a journey has left its follower, and places it. */
  commitJourney(journey: Journey): void;
  /** Takes the slow path with this journey from now on. */
  useJourney(journey: Journey): void;
}

/** Runs the kernel over the followers, and sends each that it misses on a `Journey`. */
function createFollowerMover(setup: WorldSetup): FollowerMover {
  const followers = followerIndexOf(setup);
  const { store, columns } = followers;
  const splines = splineIndexOf(setup);
  const eventPoints = eventPointIndexOf(setup);
  const table = rowTableOf(setup);
  const writer = poseWriterOf(setup);
  const positions = positionGiverOf(setup);
  const links = linkIndexOf(setup).store;
  const timed = timedIndexOf(setup);
  const trails = trailWriterOf(setup);
  const events = eventLogOf(setup);
  let journey = new Journey(setup, events);

  for (const { replaced } of [store, links, followers]) replaced.listen(writer.discard);
  store.removed.listen((entity) => {
    events.dropEventsOf(entity);
    positions.cancel(entity);
  });

  const crowd: Crowd = {
    inputs() {
      const { order, row, indexedSpline, rests, scaledSpeeds: speed = columns.speed } = followers;
      // An untagged view, because V8 checks a tagged array's shape at each use.
      const { buffer, byteOffset, length } = columns.spline;
      const spline = new Int32Array(buffer, byteOffset, length);
      const { weight } = links.columns;
      return { ...columns, order, row, indexedSpline, rests, spline, weight, speed };
    },
    onMisses(misses, count) {
      extensions.prefetchLinks?.(eventPoints, columns.spline, misses, count);
      for (let index = 0; index < count; index++) moveMissed(misses[index]);
    },
  };

  function moveMissed(miss: number): void {
    const entity = miss < 0 ? ~miss : miss;
    if (!followers.has(entity)) return;
    const id = columns.spline[entity];
    const spline = splines.get(id);
    if (columns.flags[entity] & Flag.lost || (id !== 0 && !spline)) {
      columns.flags[entity] &= ~Flag.lost;
      events.addLost(entity, 0, columns.direction[entity]);
    }
    if (!spline) {
      columns.spline[entity] = columns.lastSpline[entity] = 0;
      followers.forgetPlace(entity);
    } else if (miss < 0) {
      place(entity, spline);
    } else if (runJourney(entity, spline)) {
      commitJourney(journey);
    }
  }

  /** Returns false if the user's easing threw. The follower then waits out the step. */
  function runJourney(entity: number, spline: SplineCache): boolean {
    const eventCount = events.length;
    try {
      journey.begin(entity, spline);
      trails.begin(journey);
      journey.run();
      return true;
    } catch (error) {
      events.truncate(eventCount);
      userErrorsOf(setup).report(entity, error);
      return false;
    }
  }

  function commitJourney(journey: Journey): void {
    const { entity, spline, flags } = journey;
    const changedSpline = journey.linksTaken > 0 || columns.lastSpline[entity] !== spline.entity;
    if (journey.onLink) trails.commit();
    columns.spline[entity] = columns.lastSpline[entity] = spline.entity;
    columns.distance[entity] = journey.distance;
    // The kernel does not keep this up, so for others it would depend on which path a step took.
    if (flags & (Flag.timed | Flag.arrived | Flag.paused | Flag.extended))
      columns.lastDistance[entity] = journey.distance;
    columns.direction[entity] = journey.direction;
    columns.random[entity] = journey.random;
    // `trailed` belongs to the trail writer, and the other flags to the journey.
    columns.flags[entity] = (flags & ~Flag.trailed) | (columns.flags[entity] & Flag.trailed);
    if (flags & Flag.timed) {
      columns.time[entity] = journey.at;
      timed.findGap(entity, eventPoints.of(spline));
    }
    if (journey.routeIndex > 0) columns.route[entity] = journey.route.slice(journey.routeIndex);
    if (changedSpline) store.idsChanged.emit(entity);
    place(entity, spline);
  }

  function place(entity: number, spline: SplineCache): void {
    writer.poseLike(columns, entity);
    const row = writer.write(entity, spline);
    const rest = restOf(entity, spline);
    const cached = rest === Rest.timed ? ~row : needsSlowPath(entity, row, rest) ? 0 : row;
    followers.setPlace(entity, spline.entity, cached, rest);
  }

  /** The kernel only adds to a distance. It starts no clock, and takes no link from a standstill. */
  function needsSlowPath(entity: number, row: number, rest: number): boolean {
    const flags = columns.flags[entity];
    if (rest === Rest.timedAtStart || flags & Flag.arrived) return true;
    return (flags & Flag.routed) !== 0 && table.startsAt(row, columns.distance, entity);
  }

  function restOf(entity: number, { length }: SplineCache): number {
    const flags = columns.flags[entity];
    if (flags & Flag.resting) {
      if (~flags & Flag.resting) return Rest.none;
      if (flags & Flag.timed) return Rest.finished;
      if (!(flags & Flag.routed)) return Rest.atGate;
      return columns.route[entity]!.length > 0 ? Rest.none : Rest.finished;
    }
    if (flags & Flag.timed) return columns.time[entity] === 0 ? Rest.timedAtStart : Rest.timed;
    if (columns.distance[entity] <= 0) return Rest.waiting;
    return columns.distance[entity] < length ? Rest.none : Rest.placedAtEnd;
  }

  return {
    store,
    place,
    commitJourney,
    useJourney: (other) => (journey = other),
    load(entity) {
      const motion = readStored(PATH_FOLLOWER_CODEC, columns, entity);
      if (motion) timed.load(entity, motion);
      const isUnread =
        columns.flags[entity] & Flag.extended && !extensions.watchFollower?.(setup, entity);
      if (isUnread && columns.stored[entity]![GOAL] >= 0) {
        throw new SplineError("it has a destination; use setDestination first.");
      }
      if (!followers.has(entity)) {
        positions.request(entity);
        followers.add(entity);
      }
      // A save looks just like a load, so a follower keeps its row wherever that is still right.
      const spline = splines.get(followers.indexedSpline[entity]);
      const rest = followers.rests[entity];
      const keepsRow =
        spline?.entity === columns.lastSpline[entity] &&
        !(columns.flags[entity] & (Flag.lost | Flag.trailed)) &&
        rest === restOf(entity, spline) &&
        !needsSlowPath(entity, followers.row[entity], rest);
      if (!keepsRow) followers.forgetPlace(entity);
    },
    move(dt) {
      journey.dt = writer.pose[DT] = dt;
      followers.compact();
      writer.advance(crowd, followers.count);
    },
  };
}

export const followerMoverOf: (setup: WorldSetup) => FollowerMover =
  /* @__PURE__ */ perWorld(createFollowerMover);
