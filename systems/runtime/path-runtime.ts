import type { Spline } from "../../src/spline/spline.ts";
import type { Vec3 } from "../../src/core/vector.ts";
import { growColumns } from "../../components/columns.ts";
import type { PathComponents } from "../../components/layout.ts";
import type { Outputs } from "../../components/outputs.ts";
import { PoseWriter } from "../placement/pose-writer.ts";
import { FollowerIndex } from "../follow/follower-index.ts";
import { RowTable } from "../placement/row-table.ts";
import { EntityMap } from "./entity-map.ts";
import type { TimedCrossing } from "../timed/timed-crossing.ts";
import { Fittings } from "../junctions/link-index.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import { TrailerGraph } from "../trailers/trailer-graph.ts";

/** The caches of one world, all of which can be worked out again from its components. */
export class PathRuntime {
  readonly components: PathComponents;
  readonly tracks: EntityMap<SplineCache> = new EntityMap();
  /** By entity, the tracks that have a shape. */
  readonly built: (SplineCache | undefined)[] = [];
  readonly riders: FollowerIndex = new FollowerIndex();
  readonly table: RowTable;
  readonly placer: PoseWriter;
  readonly fittings: Fittings;
  readonly trains: TrailerGraph;
  readonly timings: Map<number, TimedCrossing> = new Map();

  /** Followers and trailers that a load or a bare `addComponent` made, yet to be taken in. */
  readonly pendingLoads: Set<number> = new Set();
  /** Whether anything has arrived that way since the last sync. */
  unsurveyed = false;
  /** Those whose unread events are dropped. A marker is there as `~id`. */
  readonly removedSinceStep: Set<number> = new Set();
  /** The ids of the splines that have been removed since the last step. */
  readonly vacatedSplines: Set<number> = new Set();
  /** How many of those ids have been reused for splines since then. */
  straySearches = 0;
  /** The next default seed. */
  followersAdded = 0;
  /** Counts changes to shapes, markers and links. */
  revision = 0;

  readonly #alwaysSpatial: boolean;
  readonly #unflat = new Set<SplineCache>();

  constructor(components: PathComponents, outputs: Outputs, up: Vec3, hasZ: boolean) {
    const { PathFollower, PathMarker, PathLink } = components;
    this.components = components;
    this.#alwaysSpatial = hasZ || outputs.quaternion !== undefined || up.x !== 0 || up.y !== 0;
    this.riders.grow(PathFollower.spline.length);
    this.table = new RowTable(this.riders, up, this.#alwaysSpatial);
    this.placer = new PoseWriter(this.table, this.riders, PathFollower, outputs);
    this.fittings = new Fittings(this, PathMarker, PathLink);
    this.trains = new TrailerGraph(this);
  }

  makeRoomForRider(entity: number): void {
    const { PathFollower } = this.components;
    if (entity < this.riders.row.length) return;
    growColumns(PathFollower, entity);
    this.riders.grow(PathFollower.spline.length);
  }

  reshape(track: SplineCache, spline: Spline, carried: boolean): void {
    track.reshape(spline, carried);
    this.built[track.entity] = track;
    this.invalidate(track);
    this.#noteFlatness(track, track.flat);
  }

  /** Drops what was worked out from a track's shape, markers and links. */
  invalidate(track: SplineCache): void {
    track.forgetCourse();
    this.table.retire(track);
    this.revision++;
  }

  forget(track: SplineCache): void {
    this.tracks.delete(track.entity);
    this.built[track.entity] = undefined;
    this.table.evict(track);
    this.revision++;
    this.#noteFlatness(track, true);
  }

  moveToSpline(rider: number, track: SplineCache | undefined): void {
    const from = this.built[this.riders.indexedSpline[rider]];
    if (from !== track) this.riders.moveToSpline(rider, from, track);
  }

  /** Notes the splines that a follower's route or trail names, so that their removal can reach it. */
  mention(follower: number, splines: readonly number[] | undefined): void {
    for (const spline of splines ?? []) this.built[spline]?.mentionedBy.add(follower);
  }

  /** Rows are planar while they can be, since those are under half the size. */
  #noteFlatness(track: SplineCache, flat: boolean): void {
    if (flat) this.#unflat.delete(track);
    else this.#unflat.add(track);
    this.table.spatial = this.#alwaysSpatial || this.#unflat.size > 0;
  }
}
