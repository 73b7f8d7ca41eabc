import type { Spline } from "../src/spline/spline.ts";
import type { Vec3 } from "../src/core/vector.ts";
import { growColumns } from "./columns.ts";
import type { PathComponents } from "./layout.ts";
import type { Outputs } from "./outputs.ts";
import { Placer } from "./placement/placer.ts";
import { Riders } from "./placement/riders.ts";
import { RowTable } from "./placement/row-table.ts";
import { Roster } from "./roster.ts";
import type { Timing } from "./timing.ts";
import { Fittings } from "./tracks/fittings.ts";
import type { Track } from "./tracks/track.ts";
import { Trains } from "./trains.ts";

/** The caches of one world, all of which can be worked out again from its components. */
export class Paths {
  readonly components: PathComponents;
  readonly tracks: Roster<Track> = new Roster();
  /** By entity, the tracks that have a shape. */
  readonly built: (Track | undefined)[] = [];
  readonly riders: Riders = new Riders();
  readonly table: RowTable;
  readonly placer: Placer;
  readonly fittings: Fittings;
  readonly trains: Trains;
  readonly timings: Map<number, Timing> = new Map();

  /** Followers and trailers that a load or a bare `addComponent` made, yet to be taken in. */
  readonly arrivals: Set<number> = new Set();
  /** Whether anything has arrived that way since the last survey. */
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
  readonly #unflat = new Set<Track>();

  constructor(components: PathComponents, outputs: Outputs, up: Vec3, hasZ: boolean) {
    const { PathFollower, PathMarker, PathLink } = components;
    this.components = components;
    this.#alwaysSpatial = hasZ || outputs.quaternion !== undefined || up.x !== 0 || up.y !== 0;
    this.riders.grow(PathFollower.spline.length);
    this.table = new RowTable(this.riders, up, this.#alwaysSpatial);
    this.placer = new Placer(this.table, this.riders, PathFollower, outputs);
    this.fittings = new Fittings(this, PathMarker, PathLink);
    this.trains = new Trains(this);
  }

  makeRoomForRider(entity: number): void {
    const { PathFollower } = this.components;
    if (entity < this.riders.row.length) return;
    growColumns(PathFollower, entity);
    this.riders.grow(PathFollower.spline.length);
  }

  reshape(track: Track, spline: Spline, carried: boolean): void {
    track.reshape(spline, carried);
    this.built[track.entity] = track;
    this.invalidate(track);
    this.#noteFlatness(track, track.flat);
  }

  /** Drops what was worked out from a track's shape, markers and links. */
  invalidate(track: Track): void {
    track.forgetCourse();
    this.table.retire(track);
    this.revision++;
  }

  forget(track: Track): void {
    this.tracks.delete(track.entity);
    this.built[track.entity] = undefined;
    this.table.evict(track);
    this.revision++;
    this.#noteFlatness(track, true);
  }

  rehome(rider: number, track: Track | undefined): void {
    const from = this.built[this.riders.home[rider]];
    if (from !== track) this.riders.rehome(rider, from, track);
  }

  /** Notes the splines that a follower's route or trail names, so that their removal can reach it. */
  mention(follower: number, splines: readonly number[] | undefined): void {
    for (const spline of splines ?? []) this.built[spline]?.mentionedBy.add(follower);
  }

  /** Rows are planar while they can be, since those are under half the size. */
  #noteFlatness(track: Track, flat: boolean): void {
    if (flat) this.#unflat.delete(track);
    else this.#unflat.add(track);
    this.table.spatial = this.#alwaysSpatial || this.#unflat.size > 0;
  }
}
