import type { World } from "bitecs";
import { TWEEN } from "../../components/tween.ts";
import {
  type WorldSetup,
  perWorld,
  setupOf,
  storeOf,
  wasReset,
} from "../../components/world-setup.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import { runCallbacks } from "./callbacks/run-callbacks.ts";
import { fullTrack } from "./plain/expand.ts";
import type { PlanContext } from "./plan/plan.ts";
import { Playhead } from "./plan/timing.ts";
import type { Clock, Playback, TweenHost } from "./records.ts";
import { readLoadedTweens, saveTweens, startLoadedTweens } from "./save-and-load.ts";
import { createClock } from "./step/clock.ts";
import { dropTarget, retire } from "./step/retire.ts";
import { stepClock } from "./step/step-clock.ts";
import { TweenErrors } from "./step/tween-errors.ts";
import { TargetRegistry } from "./targets/target-registry.ts";
import { TweenEntities } from "./tween-entities.ts";

/** Ties one world's tweens to what happens in it: removals, saves, loads and its end. */
export class TweenRuntime implements TweenHost, PlanContext {
  readonly targets: TargetRegistry;
  readonly playhead: Playhead = new Playhead();
  readonly errors: TweenErrors = new TweenErrors();
  readonly clocks: Map<number, Clock> = new Map();
  isClosed = false;
  nextOrder = 0;

  readonly #setup: WorldSetup;
  readonly #entities: TweenEntities;
  #isStepping = false;
  /** The error with which a step inside a step was last refused. */
  #nestedStepError: unknown;
  /** Whether a tween may have changed since the columns were written. */
  #isUnsaved = false;
  /** Whether a serializer has had the columns since `beforeChange`. */
  #mayBeLoaded = true;

  constructor(setup: WorldSetup) {
    const store = storeOf(setup, TWEEN);
    this.#setup = setup;
    this.#entities = new TweenEntities(setup.world, store);
    this.targets = new TargetRegistry(setup);
    store.serializing.listen(() => this.#onSerializing());
    store.removed.listen((entity) => this.#cancelTweenOn(entity));
    setup.anyEntity.removed.listen((entity) => this.#onEntityRemoved(entity));
    setup.disposing.listen(() => this.#close());
  }

  beforeChange(): void {
    if (this.isClosed) return;
    if (wasReset(this.#setup)) return this.#close();
    this.#isUnsaved = true;
    if (!this.#mayBeLoaded) return;
    const loaded = readLoadedTweens(this.#entities, this);
    this.#mayBeLoaded = false;
    startLoadedTweens(this.#entities, loaded);
  }

  clock(id: number): Clock {
    return this.clocks.get(id) ?? this.clocks.set(id, createClock(this, id)).get(id)!;
  }

  step(clock: Clock, dt: number): void {
    if (this.#isStepping || clock.isCalling) {
      throw (this.#nestedStepError = new SplineError(
        "tweenSystem was called from a callback, a setter or an easing that it is running; call it afterwards.",
      ));
    }
    // A callback may step another clock, and must not get its own step's errors from that.
    const { count } = this.errors;
    if (dt > 0) clock.events.releaseHeld();
    this.#isStepping = true;
    try {
      stepClock(clock, dt);
    } finally {
      this.#isStepping = false;
    }
    if (clock.scripts.length > 0) runCallbacks(clock);
    this.errors.throwSince(count);
  }

  onActivate(playback: Playback): void {
    playback.order = this.nextOrder++;
    this.#entities.attach(playback);
  }

  onRetire(playback: Playback): void {
    if (playback.entity === 0) return;
    if (wasReset(this.#setup)) return this.#entities.detach(playback);
    try {
      this.#entities.remove(playback);
    } catch (error) {
      // One of the user's observers threw.
      if (!this.#isStepping) throw error;
      this.errors.add(error);
    }
  }

  fail(playback: Playback | undefined, error: unknown): void {
    this.errors.add(error);
    // A refused call changes nothing, so our own refusal cancels nothing.
    const isOurRefusal = error instanceof SplineError && error === this.#nestedStepError;
    if (playback && !isOurRefusal) retire(playback, "cancelled");
  }

  #onSerializing(): void {
    this.#mayBeLoaded = true;
    if (!this.#isUnsaved) return;
    this.#isUnsaved = this.#isStepping;
    saveTweens(this.#entities);
  }

  #onEntityRemoved(entity: number): void {
    const record = this.targets.remove(entity);
    if (!record) return;
    this.#isUnsaved = true;
    // A tween may target its own entity, which must not be removed a second time.
    this.#cancelTweenOn(entity);
    dropTarget(record);
  }

  #cancelTweenOn(entity: number): void {
    const playback = this.#entities.get(entity);
    if (!playback) return;
    this.#entities.detach(playback);
    retire(playback, "cancelled");
  }

  #close(): void {
    this.isClosed = true;
    for (const { trackTable } of this.clocks.values()) {
      for (const track of trackTable.tracks)
        if (track) retire(fullTrack(track)!.playback, "cancelled");
    }
    this.clocks.clear();
  }
}

const runtimeOf = /* @__PURE__ */ perWorld((setup) => new TweenRuntime(setup));

/** A world's tweens, attached on first use, with any that were loaded since the last call. */
export function tweenRuntimeOf(world: World): TweenRuntime {
  const runtime = runtimeOf(setupOf(world));
  runtime.beforeChange();
  return runtime;
}
