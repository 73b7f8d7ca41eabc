import type { World } from "bitecs";
import { checkNonNegative, checkObject, refuse } from "../../src/core/checks.ts";
import { checkNames } from "../../src/core/option-names.ts";
import { IS_DEVELOPMENT } from "../../src/core/warnings.ts";
import type { TweenHandle } from "./handle.ts";
import { startPlainTween } from "./plain/start.ts";
import { TIMELINE_OPTIONS, TWEEN_OPTIONS, hasRareName } from "./plan/option-names.ts";
import type { TimelineOptions, TimelineStep, TweenOptions, TweenTarget } from "./plan/options.ts";
import { planTimeline } from "./plan/plan-timeline.ts";
import { planTween } from "./plan/plan.ts";
import { readClock, readTargets } from "./plan/read-options.ts";
import type { TimelineEntry, TimelineSpec, TweenSpec } from "./plan/specs.ts";
import type { PlainTween, Playback } from "./records.ts";
import { start } from "./start.ts";
import { dropTarget } from "./step/retire.ts";
import type { TweenEvent } from "./tween-event.ts";
import { tweenRuntimeOf } from "./tween-runtime.ts";

/**
 * Starts moving fields of entities or objects. `tweenSystem` advances it.
 * When its delay is over it takes its fields from any tween that is moving them.
 */
export function startTween<Target extends number | object>(
  world: World,
  options: TweenSpec<Target>,
): TweenHandle;
/** Starts a tween whose values are plain numbers. */
export function startTween(world: World, options: TweenOptions): TweenHandle;
export function startTween(world: World, options: TweenSpec): TweenHandle {
  const runtime = tweenRuntimeOf(world);
  if (IS_DEVELOPMENT && hasRareName(options)) checkNames(options, TWEEN_OPTIONS);
  return (
    startPlainTween(runtime, checkObject(options, "options")) ??
    start(planTween(runtime, options), options)
  );
}

/**
 * Starts tweens, waits, labels, calls and other timelines that play one after another under one handle.
 * Those in a nested array play together, and `at` sets an entry's start. Time that one step leaves
 * over goes to the next.
 */
export function startTimeline(
  world: World,
  steps: readonly (TimelineEntry | readonly TimelineEntry[])[],
  options?: TimelineSpec,
): TweenHandle;
/** Starts a timeline of plain tweens. */
export function startTimeline(
  world: World,
  steps: readonly (TimelineStep | readonly TimelineStep[])[],
  options?: TimelineOptions,
): TweenHandle;
export function startTimeline(
  world: World,
  steps: readonly (TimelineEntry | readonly TimelineEntry[])[],
  options: TimelineSpec = {},
): TweenHandle {
  const runtime = tweenRuntimeOf(world);
  if (IS_DEVELOPMENT) checkNames(options, TIMELINE_OPTIONS);
  const [playback, cues] = planTimeline(runtime, steps, checkObject(options, "options"));
  return start(playback, options, cues);
}

/**
 * The active tween, timeline or spring with this `name`, on any clock, also if it was loaded.
 * Of several, it gives the one that was started last. It looks through every active tween.
 */
export function findTween(world: World, name: string): TweenHandle | undefined {
  const { clocks } = tweenRuntimeOf(world);
  if (typeof name !== "string") refuse("name", name, "a string");
  let found: Playback | PlainTween | undefined;
  for (const { trackTable } of clocks.values()) {
    for (const track of trackTable.tracks) {
      const playback = track?.playback ?? (track as PlainTween | undefined);
      if (playback?.name === name && (!found || playback.order > found.order)) found = playback;
    }
  }
  return found?.handle as TweenHandle | undefined;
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
 * Then it runs their callbacks. It returns that clock's events since its last step. They last until its next one.
 */
export function tweenSystem(world: World, dt: number, clock: number = 0): Iterable<TweenEvent> {
  checkNonNegative(dt, "dt");
  const id = readClock(clock);
  const runtime = tweenRuntimeOf(world);
  const stepped = runtime.clock(id);
  runtime.step(stepped, dt);
  return stepped.events.handOut() as Iterable<TweenEvent>;
}
