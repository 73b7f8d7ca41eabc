import { addComponent, addEntity, entityExists, removeEntity, type World } from "bitecs";
import {
  tweenStoreOf,
  watchEntities,
  type TweenListener,
  type TweenStore,
} from "../../components/tween.ts";
import { registryOf, setupOf, type WorldSetup } from "../../components/world-setup.ts";
import { Channels } from "./targets/channels.ts";
import { Clock } from "./step/clock.ts";
import { createTargetRecord, type TargetRecord } from "./targets/field.ts";
import { dropTarget, retire } from "./step/lifecycle.ts";
import { isSavable, type Playback } from "./playback.ts";
import { Properties } from "./targets/properties.ts";
import { loadTweens, saveTween } from "./saving.ts";
import { Playhead, type Clip } from "./plan/timing.ts";

const runtimes: WeakMap<WorldSetup, TweenRuntime> = /* @__PURE__ */ new WeakMap();

/** A world's tweens, with any that were loaded since the last call. */
export function runtimeOf(world: World): TweenRuntime {
  const setup = setupOf(world);
  let runtime = runtimes.get(setup);
  if (!runtime) runtimes.set(setup, (runtime = new TweenRuntime(setup)));
  runtime.catchUp();
  return runtime;
}

/** Ties one world's tweens to its entities. */
export class TweenRuntime implements TweenListener {
  readonly setup: WorldSetup;
  readonly store: TweenStore;
  readonly channels: Channels;
  readonly properties: Properties;
  readonly playhead: Playhead = new Playhead();
  /** The live tweens that have entities of their own. */
  readonly byEntity: (Playback | undefined)[] = [];
  /** The clips of a recent tween, for the next to share. */
  lastClips: Clip[] | undefined;
  stepping = false;
  /** Set once the world is disposed of or reset. */
  closed = false;

  readonly #clocks = new Map<number, Clock>();
  readonly #entities: (TargetRecord | undefined)[] = [];
  readonly #objects = new WeakMap<object, TargetRecord>();
  /** Looks after tweens between their load and `catchUp`. */
  readonly #loadGuard: TweenListener;
  #started = 0;
  /** Whether a tween may have changed since the columns were written. */
  #unsaved = false;
  /** Whether a serializer has had the columns since `catchUp`. */
  #maybeLoaded = true;

  constructor(setup: WorldSetup) {
    this.setup = setup;
    this.store = tweenStoreOf(setup);
    this.channels = new Channels(setup);
    this.properties = new Properties(this.channels.count, (holder) => this.recordOf(holder));
    this.#loadGuard = this.store.listener;
    this.store.listener = this;
    setup.disposers.push(() => this.#close());
  }

  /** Comes before every change to a tween. */
  catchUp(): void {
    if (this.closed) return;
    if (this.#wasReset()) return this.#close();
    this.#unsaved = true;
    if (this.#maybeLoaded) loadTweens(this, () => (this.#maybeLoaded = false));
  }

  clock(id: number): Clock {
    let clock = this.#clocks.get(id);
    if (!clock) this.#clocks.set(id, (clock = new Clock(this, id)));
    return clock;
  }

  findRecord(target: number | object): TargetRecord | undefined {
    return typeof target === "number" ? this.#entities[target] : this.#objects.get(target);
  }

  recordOf(target: number | object): TargetRecord {
    const known = this.findRecord(target);
    if (known) return known;
    const targetRecord = createTargetRecord(target);
    if (typeof target === "object") this.#objects.set(target, targetRecord);
    else if (this.#isLeaving(target)) targetRecord.removed = true;
    else this.#entities[target] = targetRecord;
    return targetRecord;
  }

  /** Notes a tween that has become live, and gives it an entity if there is anything to save. */
  admit(playback: Playback): void {
    playback.order = this.#started++;
    if (playback.entity === 0 && !playback.tracks.some(isSavable)) return;
    const { world, components } = this.setup;
    playback.entity ||= addEntity(world);
    this.byEntity[playback.entity] = playback;
    addComponent(world, playback.entity, components.Tween);
  }

  /** Removes the entity of a tween that has ended, unless a load has put another tween there. */
  dismiss(playback: Playback): void {
    const { entity } = playback;
    if (entity === 0) return;
    const replaced = this.isReplaced(playback);
    this.#detach(playback);
    if (!replaced && !this.#wasReset()) removeEntity(this.setup.world, entity);
  }

  isReplaced({ entity, record }: Playback): boolean {
    return this.store.columns.stored[entity] !== record;
  }

  columnsWanted(): void {
    this.#loadGuard.columnsWanted();
    this.#maybeLoaded = true;
    if (!this.#unsaved) return;
    this.#unsaved = this.stepping;
    for (const playback of this.byEntity) {
      if (playback && !this.isReplaced(playback)) saveTween(playback, this.store.columns);
    }
  }

  entityRemoved(entity: number): void {
    if (this.#maybeLoaded) this.#loadGuard.entityRemoved(entity);
    const targetRecord = this.#entities[entity];
    if (!targetRecord) return;
    this.#entities[entity] = undefined;
    this.#unsaved = targetRecord.removed = true;
    // Should a tween aim at its own entity, that entity must not be removed a second time.
    this.tweenRemoved(entity);
    dropTarget(targetRecord);
  }

  tweenRemoved(entity: number): void {
    const playback = this.byEntity[entity];
    if (!playback) return;
    this.#detach(playback);
    retire(playback, "cancelled");
  }

  #detach(playback: Playback): void {
    this.byEntity[playback.entity] = undefined;
    playback.entity = 0;
    playback.record = undefined;
  }

  /** An entity still exists while `onRemove` observers run, though ours may have seen it go. */
  #isLeaving(entity: number): boolean {
    const everyone = watchEntities(this.setup, this.store);
    if (!entityExists(this.setup.world, entity)) return true;
    return !everyone.has(entity) || everyone.toRemove.has(entity);
  }

  #wasReset(): boolean {
    return this.setup.registry !== registryOf(this.setup.world);
  }

  #close(): void {
    this.closed = true;
    for (const clock of this.#clocks.values()) {
      for (const track of clock.tracks) if (track) retire(track.playback, "cancelled");
    }
    this.#clocks.clear();
    this.#entities.length = 0;
  }
}
