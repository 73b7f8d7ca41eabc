import { STATELESS_CODEC, readStored } from "../../components/codec.ts";
import * as Flag from "../../components/follower-flags.ts";
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { followerIndexOf } from "../follow/follower-index.ts";
import { type Crowd, DISTANCE, poseWriterOf } from "../placement/pose-writer.ts";
import { positionGiverOf } from "../placement/position-giver.ts";
import { eventLogOf } from "../runtime/event-log.ts";
import type { Feature } from "../runtime/feature.ts";
import { splineIndexOf } from "../splines/spline-index.ts";
import { TrailCursor } from "./trail-cursor.ts";
import { trailerGraphOf } from "./trailer-graph.ts";

export interface TrailerMover extends Feature {
  readonly cursor: TrailCursor;
  /** Sets a trailer's spline and distance. The cursor must have begun at its head. */
  moveBehindHead(entity: number): void;
  /** Writes the position of a trailer that has been moved. */
  place(entity: number): void;
}

/**
 * Moves each trailer behind its leader once the followers have moved, and has the kernel place it.
 * No entity is both, so trailers keep their rows in the followers' arrays.
 */
function createTrailerMover(setup: WorldSetup): TrailerMover {
  const graph = trailerGraphOf(setup);
  const { store } = graph;
  const { columns } = store;
  const followers = followerIndexOf(setup);
  const splines = splineIndexOf(setup);
  const writer = poseWriterOf(setup);
  const positions = positionGiverOf(setup);
  const events = eventLogOf(setup);
  const cursor = new TrailCursor(followers.columns, splines);
  let wasLoaded = false;

  store.replaced.listen(writer.discard);
  store.referenceCleared.listen((entity) => followers.forgetPlace(entity));
  store.removed.listen((entity) => {
    followers.forgetPlace(entity);
    events.dropEventsOf(entity);
    positions.cancel(entity);
  });

  const crowd: Crowd = {
    inputs() {
      const { row, indexedSpline } = followers;
      const { order, heads } = graph;
      const { distance } = columns;
      return {
        ...followers.columns,
        order,
        row,
        indexedSpline,
        spline: indexedSpline,
        heads,
        distance,
      };
    },
    onMisses(misses, count) {
      for (let index = 0; index < count; index++) place(~misses[index]);
    },
  };

  function moveBehindHead(entity: number): void {
    cursor.back = graph.backs[entity];
    cursor.moveBack();
    columns.distance[entity] = cursor.at;
    const id = cursor.spline.entity;
    if (columns.spline[entity] === id && followers.indexedSpline[entity] === id) return;
    followers.setPlace(entity, (columns.spline[entity] = id), 0, 0);
    store.idsChanged.emit(entity);
  }

  function place(entity: number): void {
    const spline = splines.get(columns.spline[entity]);
    if (!spline) return;
    writer.poseLike(followers.columns, graph.heads[entity]);
    writer.pose[DISTANCE] = columns.distance[entity];
    followers.row[entity] = ~writer.write(entity, spline);
  }

  return {
    store,
    cursor,
    moveBehindHead,
    place,
    load(entity) {
      readStored(STATELESS_CODEC, columns, entity);
      wasLoaded = true;
      if (followers.indexedSpline[entity] !== columns.spline[entity]) followers.forgetPlace(entity);
      if (graph.has(entity)) return;
      positions.request(entity);
      graph.add(entity);
    },
    afterLoad() {
      if (wasLoaded) graph.measureAll();
      wasLoaded = false;
    },
    /** The kernel moves heads as it does any follower, so their jumps are looked for here. */
    beforeMove() {
      const { flags, distance, lastDistance } = followers.columns;
      graph.measureAll();
      for (let index = 0; index < graph.headCount; index++) {
        const head = graph.headList[index];
        if (distance[head] !== lastDistance[head]) flags[head] &= ~Flag.trailed;
      }
    },
    afterMove() {
      const { flags, spline, side } = columns;
      const { heads, order } = graph;
      const trailers = store.entities();
      let count = 0;
      let head = 0;
      let isOnSpline = false;
      for (let index = 0; index < trailers.length; index++) {
        const entity = trailers[index];
        if (flags[entity] & Flag.lost) {
          flags[entity] &= ~Flag.lost;
          events.addLost(entity, spline[entity], side[entity]);
        }
        if (heads[entity] !== head) isOnSpline = cursor.begin((head = heads[entity]), true);
        if (isOnSpline) moveBehindHead((order[count++] = entity));
      }
      writer.advance(crowd, count);
    },
  };
}

export const trailerMoverOf: (setup: WorldSetup) => TrailerMover =
  /* @__PURE__ */ perWorld(createTrailerMover);
