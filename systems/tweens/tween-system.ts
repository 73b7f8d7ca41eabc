import type { World } from "bitecs";
import { checkNonNegative } from "../../src/core/checks.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import type { TweenEvent } from "./events.ts";
import { TweenHandle } from "./handle.ts";
import { activate, dropTarget, open } from "./step/lifecycle.ts";
import type { TimelineOptions, TimelineStep, TweenOptions, TweenTarget } from "./plan/options.ts";
import { planTimeline, planTween } from "./plan/plan.ts";
import type { Playback } from "./playback.ts";
import { readClock, readTargets } from "./plan/read-options.ts";
import { runtimeOf } from "./runtime.ts";
import { step } from "./step/step-clock.ts";

/**
 * Starts moving fields of entities or objects. `tweenSystem` advances it.
 * When its delay is over it takes its fields from any tween that is moving them.
 */
export function startTween(world: World, options: TweenOptions): TweenHandle {
  return start(planTween(runtimeOf(world), options));
}

/**
 * Starts tweens that play one after another under one handle. Those in a nested array play
 * together, and `at` sets a step's start. Time that one step leaves over goes to the next.
 */
export function startTimeline(
  world: World,
  steps: readonly (TimelineStep | readonly TimelineStep[])[],
  options: TimelineOptions = {},
): TweenHandle {
  return start(planTimeline(runtimeOf(world), steps, options));
}

function start(playback: Playback): TweenHandle {
  const handle = (playback.handle = new TweenHandle(playback));
  activate(playback);
  open(playback);
  return handle;
}

/**
 * Stops every tween of a target, on every clock, and leaves its fields as they are.
 * A tween that has other targets carries on with those.
 */
export function stopTweens(world: World, target: TweenTarget): void {
  const runtime = runtimeOf(world);
  for (const each of readTargets(target)) {
    const targetRecord = runtime.findRecord(each);
    if (targetRecord) dropTarget(targetRecord);
  }
}

/**
 * Advances the tweens of one clock by `dt` seconds, which must be finite and 0 or more.
 * It returns that clock's events since its last step. They last until its next one.
 */
export function tweenSystem(world: World, dt: number, clock: number = 0): Iterable<TweenEvent> {
  checkNonNegative(dt, "dt");
  const id = readClock(clock);
  const runtime = runtimeOf(world);
  if (runtime.stepping) {
    throw new SplineError(
      "tweenSystem was called from a setter or an easing that it is running; call it afterwards.",
    );
  }
  const ticking = runtime.clock(id);
  ticking.dt = dt;
  runtime.stepping = true;
  try {
    step(ticking);
  } finally {
    runtime.stepping = false;
  }
  return ticking.handOutEvents();
}
