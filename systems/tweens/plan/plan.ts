/* Turns options into a tween that is ready to start. Nothing that a user can see changes here. */
import { checkNonNegative } from "../../../src/core/checks.ts";
import { easingCurve } from "../../../src/easing/easing.ts";
import { type Clock, type Playback, createPlayback } from "../records.ts";
import type { TargetRegistry } from "../targets/target-registry.ts";
import { type FieldPlan, addMove, withTracks } from "./field-plans.ts";
import { readBlends, readMoves } from "./read-moves.ts";
import { readClock, readFlag, readName, readTargets, readTiming } from "./read-options.ts";
import type { TweenSpec } from "./specs.ts";
import { readStagger } from "./stagger.ts";
import { type Clip, type Timing, clipOf, endOf } from "./timing.ts";

/** What planning needs of a world. */
export interface PlanContext {
  readonly targets: TargetRegistry;
  clock(id: number): Clock;
}

/** When a step plays: its start after the delay, its first target's clip, and the clip that ends last. */
interface StepTimes {
  readonly start: number;
  readonly timing: Clip;
  readonly last: Clip;
}

export function planTween(context: PlanContext, options: TweenSpec): Playback {
  const plans: FieldPlan[] = [];
  const { start, timing, last } = addStep(context.targets, plans, options, 0, undefined);
  const clock = context.clock(readClock(options.clock));
  const whole = timingAround(timing, endOf(last));
  return withTracks(createPlayback(clock, readName(options), whole, timing, start), plans);
}

export function addStep(
  registry: TargetRegistry,
  plans: FieldPlan[],
  options: TweenSpec,
  at: number,
  nest: Timing | undefined,
): StepTimes {
  const base = readTiming(options, at, checkNonNegative(options.duration, "duration"), nest);
  const targets = readTargets(options.target);
  const blendKeys = readBlends(options);
  let moves = readMoves(options, 0, targets[0]);
  const curve = easingCurve(options.keyframes?.ease ?? options.ease ?? "linear");
  const delays = readStagger(options.stagger, targets);
  const isSaved =
    readFlag(options.save, "save") !== false &&
    curve.description !== undefined &&
    moves.every(({ shape }) => !shape || shape.saved);
  let clips = [clipOf(base, curve, isSaved, delays?.[0])];
  const [timing] = clips;
  let last = timing;
  for (let index = 0; index < targets.length; index++) {
    const targetRecord = registry.checkedRecordOf(targets[index]);
    if (index > 0) {
      moves = readMoves(options, index, targets[index]);
      if (delays) clips = [clipOf(base, curve, isSaved, delays[index])];
      if (clips[0].start > last.start) last = clips[0];
    }
    for (const move of moves) addMove(registry, plans, targetRecord, clips, move);
    // One `blend` may serve many tweens, but a slip in it should still be caught.
    if (blendKeys) for (const key of blendKeys) registry.fieldOf(targetRecord, key);
  }
  return { start: base.start, timing, last };
}

/** The timing of a whole tween that lasts `duration`. For most, the clip itself will do. */
function timingAround(clip: Clip, duration: number): Timing {
  const isSame = clip.duration === duration && clip.start + clip.repeat + clip.repeatDelay === 0;
  if (isSame && !clip.yoyo) return clip;
  return { start: 0, duration, repeat: 0, repeatDelay: 0, yoyo: false, nest: undefined };
}
