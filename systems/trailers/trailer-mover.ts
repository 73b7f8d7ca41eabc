import { readStored } from "../../components/codec.ts";
import type { ComponentStore } from "../../components/component-store.ts";
import { Flag, PATH_FOLLOWER, type PathFollowerComponent } from "../../components/path-follower.ts";
import { PATH_TRAILER_CODEC, type PathTrailerComponent } from "../../components/path-trailer.ts";
import { type WorldSetup, perWorld, storeOf } from "../../components/world-setup.ts";
import {
  DIRECTION,
  DISTANCE,
  HEIGHT,
  OFFSET,
  type PoseWriter,
  poseWriterOf,
} from "../placement/pose-writer.ts";
import { type PositionGiver, positionGiverOf } from "../placement/position-giver.ts";
import { type EventLog, eventLogOf } from "../runtime/event-log.ts";
import type { Feature } from "../runtime/feature.ts";
import { type SplineIndex, splineIndexOf } from "../splines/spline-index.ts";
import { TrailCursor } from "./trail.ts";
import { type TrailerGraph, type TrailerNode, trailerGraphOf } from "./trailer-graph.ts";

/** Places each trailer behind its leader, once the followers have moved. */
export class TrailerMover implements Feature {
  readonly store: ComponentStore<PathTrailerComponent>;
  readonly cursor: TrailCursor;
  readonly #followers: PathFollowerComponent;
  readonly #graph: TrailerGraph;
  readonly #splines: SplineIndex;
  readonly #writer: PoseWriter;
  readonly #positions: PositionGiver;
  readonly #events: EventLog;
  #wasLoaded = false;

  constructor(setup: WorldSetup) {
    this.#graph = trailerGraphOf(setup);
    this.store = this.#graph.store;
    this.#followers = storeOf(setup, PATH_FOLLOWER).columns;
    this.#splines = splineIndexOf(setup);
    this.#writer = poseWriterOf(setup);
    this.#positions = positionGiverOf(setup);
    this.#events = eventLogOf(setup);
    this.cursor = new TrailCursor(this.#followers, this.#splines);
    this.store.removed.listen((entity) => {
      this.#events.dropEventsOf(entity);
      this.#positions.cancel(entity);
    });
  }

  load(entity: number): void {
    readStored(PATH_TRAILER_CODEC, this.store.columns, entity);
    this.#wasLoaded = true;
    if (this.#graph.get(entity)) return;
    this.#positions.request(entity);
    this.#graph.add(entity);
  }

  afterLoad(): void {
    if (this.#wasLoaded) this.sync();
    this.#wasLoaded = false;
  }

  sync(): void {
    this.#graph.sync();
  }

  afterMove(): void {
    const { flags, spline, side } = this.store.columns;
    const { nodes, frontToBack } = this.#graph;
    for (let index = 0; index < nodes.length; index++) {
      const { entity } = nodes[index];
      if (!(flags[entity] & Flag.lost)) continue;
      flags[entity] &= ~Flag.lost;
      this.#events.addLost(entity, spline[entity], side[entity]);
    }
    for (let index = 0; index < frontToBack.length; index++)
      this.placeBehindHead(frontToBack[index]);
  }

  /** Returns false if the train's follower is on no spline, so that the trailer stays put. */
  placeBehindHead(node: TrailerNode): boolean {
    const { head } = node;
    const followers = this.#followers;
    const { cursor } = this;
    const spline = this.#splines.get(followers.spline[head]);
    if (!spline) return false;
    const distance = followers.distance[head];
    cursor.spline = spline;
    cursor.at = distance > 0 ? Math.min(distance, spline.length) : 0;
    cursor.moveBack(head, node);
    const { pose } = this.#writer;
    pose[DIRECTION] = followers.direction[head];
    pose[OFFSET] = followers.offset[head];
    pose[HEIGHT] = followers.height[head];
    this.placeAtCursor(node.entity);
    return true;
  }

  /** The rest of the writer's pose must have been set. */
  placeAtCursor(entity: number): void {
    const { spline, at } = this.cursor;
    const { columns } = this.store;
    columns.distance[entity] = this.#writer.pose[DISTANCE] = at;
    if (columns.spline[entity] !== spline.entity) {
      columns.spline[entity] = spline.entity;
      this.store.idsChanged.emit(entity);
    }
    this.#writer.write(entity, spline, 0);
  }
}

export const trailerMoverOf: (setup: WorldSetup) => TrailerMover = /* @__PURE__ */ perWorld(
  (setup) => new TrailerMover(setup),
);
