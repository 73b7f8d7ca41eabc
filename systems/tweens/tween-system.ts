import type { World } from "bitecs";
import { checkNonNegative } from "../../src/core/checks.ts";
import { TweenHandle } from "./handle.ts";
import type {
  TimelineEntry,
  TimelineOptions,
  TimelineStep,
  TweenOptions,
  TweenTarget,
} from "./plan/options.ts";
import { planTimeline, planTween } from "./plan/plan.ts";
import { readClock, readTargets } from "./plan/read-options.ts";
import type { Playback } from "./records.ts";
import { activate, writeStart } from "./step/activate.ts";
import { dropTarget } from "./step/retire.ts";
import type { TweenEvent } from "./tween-event.ts";
import { tweenRuntimeOf } from "./tween-runtime.ts";

/**
 * Starts moving fields of entities or objects. `tweenSystem` advances it.
 * When its delay is over it takes its fields from any tween that is moving them.
 */
export function startTween(world: World, options: TweenOptions): TweenHandle {
  return start(planTween(tweenRuntimeOf(world), options));
}

/** Starts a timeline in which some steps have only a `duration`, and just wait. */
export function startTimeline(
  world: World,
  steps: readonly (TimelineEntry | readonly TimelineEntry[])[],
  options?: TimelineOptions,
): TweenHandle;
/**
 * Starts tweens that play one after another under one handle. Those in a nested array play
 * together, and `at` sets a step's start. Time that one step leaves over goes to the next.
 */
export function startTimeline(
  world: World,
  steps: readonly (TimelineStep | readonly TimelineStep[])[],
  options?: TimelineOptions,
): TweenHandle;
export function startTimeline(
  world: World,
  steps: readonly (TimelineEntry | readonly TimelineEntry[])[],
  options: TimelineOptions = {},
): TweenHandle {
  return start(planTimeline(tweenRuntimeOf(world), steps, options));
}

function start(playback: Playback): TweenHandle {
  const { errors } = playback.clock.host;
  const { count } = errors;
  const handle = (playback.handle = new TweenHandle(playback));
  activate(playback);
  writeStart(playback);
  errors.throwSince(count);
  return handle;
}

/**
 * Stops every tween of a target, on every clock, and leaves its fields as they are.
 * A tween that has other targets carries on with those.
 */
export function stopTweens(world: World, target: TweenTarget): void {
  const { targets } = tweenRuntimeOf(world);
  for (const each of readTargets(target)) {
    const record = targets.find(each);
    if (record) dropTarget(record);
  }
}

/**
 * Advances the tweens of one clock by `dt` seconds, which must be finite and 0 or more.
 * It returns that clock's events since its last step. They last until its next one.
 */
export function tweenSystem(world: World, dt: number, clock: number = 0): Iterable<TweenEvent> {
  checkNonNegative(dt, "dt");
  const id = readClock(clock);
  const runtime = tweenRuntimeOf(world);
  const stepped = runtime.clock(id);
  runtime.step(stepped, dt);
  return stepped.events.handOut() as Iterable<TweenEvent>;
}
