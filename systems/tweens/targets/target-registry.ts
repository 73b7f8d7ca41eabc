import type { World } from "bitecs";
import type { EntityWatch } from "../../../components/entity-watch.ts";
import { type WorldSetup, checkEntity } from "../../../components/world-setup.ts";
import { SplineError } from "../../../src/core/spline-error.ts";
import type { Field, TargetRecord } from "../records.ts";
import { Channels } from "./channels.ts";
import { Properties } from "./properties.ts";
import { createTargetRecord, isGone } from "./target-record.ts";

/** The entities and objects that one world has tweened, and their fields. */
export class TargetRegistry {
  readonly channels: Channels;
  readonly #properties: Properties;
  readonly #world: World;
  readonly #anyEntity: EntityWatch;
  readonly #entities: (TargetRecord | undefined)[] = [];
  readonly #objects = new WeakMap<object, TargetRecord>();

  constructor(setup: WorldSetup) {
    this.#world = setup.world;
    this.#anyEntity = setup.anyEntity;
    this.channels = new Channels(setup);
    this.#properties = new Properties(this.channels.count, (holder) => this.recordOf(holder));
  }

  find(target: number | object): TargetRecord | undefined {
    return typeof target === "number" ? this.#entities[target] : this.#objects.get(target);
  }

  /** An entity that is gone, or is being removed, gets a record that says so. */
  recordOf(target: number | object): TargetRecord {
    const known = this.find(target);
    if (known) return known;
    const record = createTargetRecord(target);
    if (typeof target === "object") this.#objects.set(target, record);
    else if (this.#anyEntity.isAlive(target)) this.#entities[target] = record;
    else record.removed = true;
    return record;
  }

  /** For a target that a user gave. */
  checkedRecordOf(target: number | object): TargetRecord {
    if (typeof target === "number")
      return this.#entities[target] ?? this.recordOf(checkEntity(this.#world, target, "target"));
    const record = this.recordOf(target);
    if (isGone(record)) throw new SplineError("the target is destroyed; tween a live object.");
    return record;
  }

  /** The field that a key of `to`, `from` or `by` names, or the keys that stand for an `{x, y}`. */
  fieldOf(record: TargetRecord, key: string): Field | string[] {
    return typeof record.target === "number"
      ? this.channels.named(record, key)
      : this.#properties.at(record, key);
  }

  /** Marks a removed entity's record, and returns it if there is one. */
  remove(entity: number): TargetRecord | undefined {
    const record = this.#entities[entity];
    if (!record) return undefined;
    this.#entities[entity] = undefined;
    record.removed = true;
    return record;
  }
}
