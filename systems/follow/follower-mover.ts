import { readStored } from "../../components/codec.ts";
import type { ComponentStore } from "../../components/component-store.ts";
import type { Outputs } from "../../components/outputs.ts";
import {
  Flag,
  PATH_FOLLOWER_CODEC,
  type PathFollowerComponent,
} from "../../components/path-follower.ts";
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import {
  DIRECTION,
  DISTANCE,
  DT,
  HEIGHT,
  OFFSET,
  type PoseWriter,
  poseWriterOf,
} from "../placement/pose-writer.ts";
import { type PositionGiver, positionGiverOf } from "../placement/position-giver.ts";
import { ensurePositionObject } from "../placement/positions.ts";
import { type RowTable, rowTableOf } from "../placement/row-table.ts";
import { type EventLog, eventLogOf } from "../runtime/event-log.ts";
import type { Feature } from "../runtime/feature.ts";
import { type UserErrors, userErrorsOf } from "../runtime/user-errors.ts";
import type { Link } from "../splines/event-points.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import { type SplineIndex, splineIndexOf } from "../splines/spline-index.ts";
import { type TimedIndex, timedIndexOf } from "../timed/timed-index.ts";
import { TrailWriter } from "../trailers/trail.ts";
import { type TrailerGraph, trailerGraphOf } from "../trailers/trailer-graph.ts";
import { type FollowerIndex, followerIndexOf } from "./follower-index.ts";
import { Journey } from "./journey.ts";

/** The most followers in one call of the kernel. */
const BATCH = 8192;

/**
 * This many followers of each batch get a call each. Once V8 has compiled the kernel in mid-loop, only
 * calls that never loop prompt it to compile the whole, and until then every call allocates.
 */
const SINGLES = 32;

/** Runs the kernel over the followers, and sends each that it misses on a `Journey`. */
export class FollowerMover implements Feature {
  readonly store: ComponentStore<PathFollowerComponent>;
  readonly #columns: PathFollowerComponent;
  readonly #outputs: Outputs;
  readonly #followers: FollowerIndex;
  readonly #splines: SplineIndex;
  readonly #table: RowTable;
  readonly #writer: PoseWriter;
  readonly #positions: PositionGiver;
  readonly #timed: TimedIndex;
  readonly #trailers: TrailerGraph;
  readonly #events: EventLog;
  readonly #errors: UserErrors;
  readonly #journey: Journey;
  readonly #trails: TrailWriter;
  readonly #misses = new Int32Array(BATCH);
  /** A loaded spline may have the id of a removed one, whose rows a follower still has cached. */
  #splinesWereLoaded = false;
  readonly #extendTrail = (link: Link): void => this.#trails.extend(this.#journey, link);

  constructor(setup: WorldSetup) {
    this.#outputs = setup.outputs;
    this.#followers = followerIndexOf(setup);
    this.store = this.#followers.store;
    this.#columns = this.store.columns;
    this.#splines = splineIndexOf(setup);
    this.#table = rowTableOf(setup);
    this.#writer = poseWriterOf(setup);
    this.#positions = positionGiverOf(setup);
    this.#timed = timedIndexOf(setup);
    this.#trailers = trailerGraphOf(setup);
    this.#events = eventLogOf(setup);
    this.#errors = userErrorsOf(setup);
    this.#journey = new Journey(setup, this.#events);
    this.#trails = new TrailWriter(this.#columns, this.#trailers);
    this.#splines.store.addedFromOutside.listen(() => (this.#splinesWereLoaded = true));
    this.store.replaced.listen(() => this.#writer.discard());
    this.store.removed.listen((entity) => {
      this.#events.dropEventsOf(entity);
      this.#positions.cancel(entity);
    });
  }

  /** Takes in a follower whose columns have been written, and writes its position. */
  add(entity: number, spline: SplineCache): void {
    this.#followers.add(entity);
    ensurePositionObject(this.#outputs, entity);
    this.#place(entity, spline);
  }

  load(entity: number): void {
    const followers = this.#followers;
    const motion = readStored(PATH_FOLLOWER_CODEC, this.#columns, entity);
    if (motion) this.#timed.load(entity, motion);
    if (!followers.has(entity)) {
      this.#positions.request(entity);
      followers.add(entity);
      return;
    }
    // A save looks just like a load, so a follower keeps its row wherever that is still right.
    const { flags, lastSpline } = this.#columns;
    const isOnRow =
      followers.indexedSpline[entity] === lastSpline[entity] && !this.#splinesWereLoaded;
    const isPlain =
      flags[entity] === 0 ||
      (flags[entity] === Flag.routed && !this.#needsSlowPath(entity, followers.row[entity]));
    if (!isOnRow || !isPlain) followers.forgetPlace(entity);
  }

  afterLoad(): void {
    this.#splinesWereLoaded = false;
  }

  move(dt: number): void {
    const followers = this.#followers;
    const misses = this.#misses;
    this.#journey.dt = this.#writer.pose[DT] = dt;
    followers.compact();
    for (let from = 0, to = 0; from < followers.count; from = to) {
      to = Math.min(from + (from % BATCH < SINGLES ? 1 : BATCH - SINGLES), followers.count);
      const missed = this.#writer.advanceBatch(followers, from, to, misses);
      for (let index = 0; index < missed; index++) this.#moveMissed(misses[index]);
    }
  }

  /** `miss` is a follower that the kernel left alone, or `~id` for one that it moved but did not write. */
  #moveMissed(miss: number): void {
    const columns = this.#columns;
    const entity = miss < 0 ? ~miss : miss;
    if (!this.#followers.has(entity)) return;
    const id = columns.spline[entity];
    const spline = this.#splines.get(id);
    if (columns.flags[entity] & Flag.lost || (id !== 0 && !spline)) {
      columns.flags[entity] &= ~Flag.lost;
      this.#events.addLost(entity, 0, columns.direction[entity]);
    }
    if (!spline) {
      columns.spline[entity] = columns.lastSpline[entity] = 0;
      this.#followers.forgetPlace(entity);
    } else if (miss < 0) {
      this.#place(entity, spline);
    } else if (this.#runJourney(entity, spline)) {
      this.#commitJourney(entity);
    }
  }

  /** Returns false if the user's easing threw. The follower then waits out the step. */
  #runJourney(entity: number, spline: SplineCache): boolean {
    const journey = this.#journey;
    const leads = this.#trailers.hasTrailers(entity);
    const eventCount = this.#events.length;
    try {
      journey.begin(entity, spline);
      if (journey.jumped || !leads) this.#columns.flags[entity] &= ~Flag.trailed;
      journey.onLink = leads ? this.#extendTrail : undefined;
      journey.run();
      return true;
    } catch (error) {
      this.#events.truncate(eventCount);
      this.#errors.report(entity, error);
      return false;
    }
  }

  #commitJourney(entity: number): void {
    const journey = this.#journey;
    const columns = this.#columns;
    const { spline } = journey;
    const leads = journey.onLink !== undefined;
    const changedSpline = journey.linksTaken > 0 || columns.lastSpline[entity] !== spline.entity;
    if (leads) this.#trails.commit(journey);
    columns.spline[entity] = columns.lastSpline[entity] = spline.entity;
    columns.distance[entity] = journey.distance;
    // The kernel does not keep this up, so for others it would depend on which path a step took.
    if (leads || journey.flags & (Flag.timed | Flag.arrived)) {
      columns.lastDistance[entity] = journey.distance;
    }
    columns.direction[entity] = journey.direction;
    columns.random[entity] = journey.random;
    // `trailed` belongs to the trail writer, and the other flags to the journey.
    columns.flags[entity] =
      (journey.flags & ~Flag.trailed) | (columns.flags[entity] & Flag.trailed);
    if (journey.flags & Flag.timed) columns.time[entity] = journey.at;
    if (journey.routeIndex > 0) columns.route[entity] = journey.route.slice(journey.routeIndex);
    if (changedSpline) this.store.idsChanged.emit(entity);
    this.#place(entity, spline);
  }

  /** Writes a follower's position from its columns, and caches its row for the next step. */
  #place(entity: number, spline: SplineCache): void {
    const { distance, direction, offset, height } = this.#columns;
    const { pose } = this.#writer;
    pose[DISTANCE] = distance[entity];
    pose[DIRECTION] = direction[entity];
    pose[OFFSET] = offset[entity];
    pose[HEIGHT] = height[entity];
    const row = this.#writer.write(entity, spline, this.#followers.row[entity]);
    this.#followers.setPlace(entity, spline.entity, this.#needsSlowPath(entity, row) ? 0 : row);
  }

  /** The kernel only adds to a distance. It keeps no clock or trail, and takes no link from a standstill. */
  #needsSlowPath(entity: number, row: number): boolean {
    const { flags, distance } = this.#columns;
    if (flags[entity] & (Flag.timed | Flag.arrived) || this.#trailers.hasTrailers(entity))
      return true;
    return (flags[entity] & Flag.routed) !== 0 && this.#table.cells[row] === distance[entity];
  }
}

export const followerMoverOf: (setup: WorldSetup) => FollowerMover = /* @__PURE__ */ perWorld(
  (setup) => new FollowerMover(setup),
);
