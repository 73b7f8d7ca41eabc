import { addEntity, getAllEntities, removeEntity } from "bitecs";
import { createSnapshotDeserializer, createSnapshotSerializer } from "bitecs/serialization";
import {
  type SplinePlugin,
  type VecLike,
  dollySystem,
  trackerPlugin,
  trackerSystem,
  tweenSystem,
  zoneEvents,
  zonePlugin,
} from "../../../index.ts";
import { stage } from "../../support/stage.ts";

/** One buffer for every save, since the serializer's own is 100 MB. */
const BUFFER = new ArrayBuffer(1 << 18);

/** A real world whose entities go by keys, so that worlds with other ids can be compared. */
export class Game {
  readonly stage: ReturnType<typeof stage>;
  readonly ids = new Map<unknown, number>();

  constructor(
    readonly up?: VecLike,
    readonly plugins: SplinePlugin[] = [],
  ) {
    this.stage = stage({ up, capacity: 2, plugins });
  }

  get world() {
    return this.stage.world;
  }

  get components() {
    const { position, angle, quaternion, saved } = this.stage;
    const { x, y, z } = position;
    return [z ? position : { x, y }, angle, quaternion, ...saved];
  }

  id(key: unknown): number {
    return this.ids.get(key) ?? 0;
  }

  create(key: unknown): number {
    this.ids.set(key, addEntity(this.world));
    return this.id(key);
  }

  save(): ArrayBuffer {
    return createSnapshotSerializer(this.world, this.components, BUFFER)();
  }

  /** A copy by way of a snapshot, in a world where `strangers` entities held the first ids. */
  reloaded(strangers: number): Game {
    const copy = new Game(this.up, this.plugins);
    const strangerIds = Array.from({ length: strangers }, () => addEntity(copy.world));
    const ids = createSnapshotDeserializer(copy.world, copy.components)(this.save());
    for (const id of strangerIds) removeEntity(copy.world, id);
    for (const [key, id] of this.ids) copy.ids.set(key, ids.get(id)!);
    return copy;
  }

  /** Goes back to a snapshot that was taken under `then`, over the entities that still live. */
  rollBack(snapshot: ArrayBuffer, then: Map<unknown, number>, tidyFirst: boolean): void {
    const kept = [...then].filter(([key]) => this.ids.has(key));
    const map = new Map(kept.map(([key, id]) => [id, this.id(key)]));
    const others = getAllEntities(this.world).filter((id) => ![...map.values()].includes(id));
    const tidy = () => others.forEach((id) => removeEntity(this.world, id));
    if (tidyFirst) tidy();
    createSnapshotDeserializer(this.world, this.components)(snapshot, map);
    if (!tidyFirst) tidy();
    this.ids.clear();
    for (const [key, id] of then) this.ids.set(key, map.get(id)!);
  }

  zoneEvents() {
    return this.plugins.includes(zonePlugin) ? [...zoneEvents(this.world)] : [];
  }

  /** Steps, and gives the events and public state exactly, with each id replaced by its key's rank. */
  play(dt: number, rotations = true): unknown[] {
    const { PathFollower, PathTrailer, PathTracker, Dolly, at, angle, quaternion } = this.stage;
    const events: any[] = [...this.stage.step(dt), ...this.zoneEvents()];
    if (this.plugins.includes(trackerPlugin)) events.push(...trackerSystem(this.world, dt));
    dollySystem(this.world, dt);
    tweenSystem(this.world, dt);
    const ranks = new Map([...this.ids.values()].map((id, rank) => [id, rank]));
    const turns = rotations ? [angle, ...Object.values(quaternion)] : [];
    const { speed, distance, direction, mode, offset, height } = PathFollower;
    const columns = {
      follower: [PathFollower.spline, speed, distance, direction, mode, offset, height, ...turns],
      trailer: [PathTrailer.spline, PathTrailer.gap, PathTrailer.distance, ...turns],
      dolly: [Dolly.spline, Dolly.distance, Dolly.goal, ...turns],
      tracker: PathTracker && [PathTracker.spline, PathTracker.totalDistance, PathTracker.offset],
    };
    return [...this.ids].flatMap(([key, id]) => {
      const [spline, ...fields] = columns[(key as { kind: string }).kind] ?? [];
      if (!spline) return [];
      const own = events
        .filter(({ entity }) => entity === id)
        .map((event) => ({
          ...event,
          entity: ranks.get(id),
          spline: ranks.get(event.spline),
          marker: ranks.get(event.marker ?? 0),
          zone: ranks.get(event.zone ?? 0),
        }));
      return [[own, ranks.get(spline[id]), ...at(id), ...fields.map((field) => field[id])]];
    });
  }
}
