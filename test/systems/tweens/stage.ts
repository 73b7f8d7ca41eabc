import { addEntity, createWorld, getAllEntities } from "bitecs";
import { createSnapshotDeserializer, createSnapshotSerializer } from "bitecs/serialization";
import {
  setupSplines,
  startTimeline,
  startTween,
  tweenSystem,
  type TimelineSpec,
  type TweenSpec,
} from "../../../index.ts";

export type Options = Omit<TweenSpec, "target"> & {
  target?: TweenSpec["target"];
  at?: number | string;
};

/** A world with one entity to tween, after `padding` others. */
export function createStage(size = 64, padding = 0) {
  const world = createWorld();
  const x = new Float64Array(size);
  const y = new Float64Array(size);
  const angle = new Float64Array(size);
  const channels = {
    alpha: new Float32Array(size),
    level: new Uint8Array(size),
    tint: new Uint32Array(size),
  };
  const components = setupSplines(world, { position: { x, y }, angle, channels, capacity: 4 });
  const saved = [{ x, y, angle, ...channels }, ...components.saved];
  for (let count = 0; count < padding; count++) addEntity(world);
  const entity = addEntity(world);
  const aimed = (options: Options) => ({ target: entity, ...options });
  const step = (dt: number, clock?: number) => [...tweenSystem(world, dt, clock)];
  return {
    world,
    entity,
    x,
    y,
    angle,
    ...channels,
    components,
    step,
    tween: (options: Options) => startTween(world, aimed(options)),
    timeline: (steps: (Options | Options[])[], options?: TimelineSpec) =>
      startTimeline(
        world,
        steps.map((entry) => (Array.isArray(entry) ? entry.map(aimed) : aimed(entry))),
        options,
      ),
    /** The entity's x after each of these steps. */
    trace: (...dts: number[]) => dts.map((dt) => (step(dt), x[entity])),
    /** A step's events, like "finish fade" or "repeat spin ×3". */
    events: (dt: number, clock?: number) =>
      step(dt, clock).map(({ type, tween, count }) =>
        [type, tween.name, count > 1 && `×${count}`].filter(Boolean).join(" "),
      ),
    entityCount: () => getAllEntities(world).length,
    save: () => createSnapshotSerializer(world, saved, new ArrayBuffer(1 << 17))(),
    load: (snapshot: ArrayBuffer, ids?: Map<number, number>) =>
      createSnapshotDeserializer(world, saved)(snapshot, ids),
  };
}

export type Stage = ReturnType<typeof createStage>;
