/* Turns steps into a tween that is ready to start. Nothing that a user can see changes here. */
import { checkNonNegative, checkObject, refuse, show } from "../../../src/core/checks.ts";
import { checkNames } from "../../../src/core/option-names.ts";
import { IS_DEVELOPMENT } from "../../../src/core/warnings.ts";
import { SplineError } from "../../../src/core/spline-error.ts";
import {
  type Clock,
  type Field,
  type FieldTrack,
  type Playback,
  type TargetRecord,
  type TargetTrack,
  addFieldTrack,
  addTargetTrack,
  createPlayback,
} from "../records.ts";
import { fieldTableFor } from "../step/clock.ts";
import type { TargetRegistry } from "../targets/target-registry.ts";
import { BY, type ClipValues, FROM, TO, VALUES_PER_CLIP } from "./clip-values.ts";
import { STEP_OPTIONS, TIMELINE_OPTIONS, TWEEN_OPTIONS } from "./option-names.ts";
import type { TimelineEntry, TimelineOptions, TimelineStep, TweenOptions } from "./options.ts";
import {
  type CheckedStep,
  checkChange,
  readClock,
  readName,
  readStep,
  readTiming,
} from "./read-options.ts";
import { appended } from "./short-list.ts";
import { type Clip, type Timing, clipOf, endOf } from "./timing.ts";

/** What planning needs of a world. */
export interface PlanContext {
  readonly targets: TargetRegistry;
  clock(id: number): Clock;
}

/** All that a tween does to one field. */
interface FieldPlan {
  readonly field: Field;
  readonly targetRecord: TargetRecord;
  clips: Clip[];
  values: ClipValues;
}

export function planTween(context: PlanContext, options: TweenOptions): Playback {
  if (IS_DEVELOPMENT) checkNames(options, TWEEN_OPTIONS);
  const step = readStep(checkObject(options, "options"), 0);
  const plans: FieldPlan[] = [];
  const clips = sharedClips(step.clip);
  const duration = addStep(context.targets, plans, step, clips);
  const clock = context.clock(readClock(options.clock));
  const whole = timingAround(clips[0], duration);
  return withTracks(createPlayback(clock, readName(options), whole, clips[0]), plans);
}

let lastClips: Clip[] | undefined;

/** Tweens that are started in a loop tend to be timed alike, and can then share their one clip. */
function sharedClips(clip: Clip): Clip[] {
  // Finishing an endless tween changes its clip, and a user's easing must not outlive its tween.
  if (endOf(clip) === Infinity || clip.curve.description === undefined) return [clip];
  return lastClips && areAlike(clip, lastClips[0]) ? lastClips : (lastClips = [clip]);
}

function areAlike(a: Clip, b: Clip): boolean {
  return (
    a.duration === b.duration &&
    a.start === b.start &&
    a.curve === b.curve &&
    a.repeat === b.repeat &&
    a.repeatDelay === b.repeatDelay &&
    a.yoyo === b.yoyo
  );
}

/** The timing of a whole tween that lasts `duration`. For most, the clip itself will do. */
function timingAround(clip: Clip, duration: number): Timing {
  const isSame = clip.duration === duration && clip.start + clip.repeat + clip.repeatDelay === 0;
  if (isSame && !clip.yoyo) return clip;
  return { start: 0, duration, repeat: 0, repeatDelay: 0, yoyo: false };
}

export function planTimeline(
  context: PlanContext,
  steps: readonly (TimelineEntry | readonly TimelineEntry[])[],
  options: TimelineOptions,
): Playback {
  if (!Array.isArray(steps)) refuse("steps", steps, "an array of tween options");
  if (IS_DEVELOPMENT) checkNames(options, TIMELINE_OPTIONS);
  const clock = readClock(checkObject(options, "options").clock);
  const plans: FieldPlan[] = [];
  let duration = 0;
  for (const [index, entry] of steps.entries()) {
    const afterTheRest = duration;
    for (const step of (Array.isArray(entry) ? entry : [entry]) as TimelineStep[]) {
      try {
        const start = startOf(step, afterTheRest, clock);
        duration = Math.max(duration, addEntry(context.targets, plans, step, start));
      } catch (error) {
        if (!(error instanceof SplineError)) throw error;
        throw new SplineError(`in step ${index} of the timeline, ${error.message}`);
      }
    }
  }
  const whole = readTiming(options, 0, duration);
  return withTracks(createPlayback(context.clock(clock), readName(options), whole, whole), plans);
}

/** Returns the time at which the entry ends. */
function addEntry(
  registry: TargetRegistry,
  plans: FieldPlan[],
  entry: TimelineStep,
  start: number,
): number {
  if (IS_DEVELOPMENT) checkNames(entry, STEP_OPTIONS);
  if (isWait(entry))
    return endOf(readTiming(entry, start, checkNonNegative(entry.duration, "duration")));
  const step = readStep(entry, start);
  return addStep(registry, plans, step, [step.clip]);
}

/** A step with no values only waits. `{target, x: 100}` is no wait, but values that lack their `to`. */
function isWait({ to, from, by, target, ...rest }: TimelineStep): boolean {
  if (to !== undefined || from !== undefined || by !== undefined) return false;
  return (
    target === undefined || Object.keys(rest).every((key) => /^(duration|delay|at)$/.test(key))
  );
}

function startOf(step: TimelineStep, afterTheRest: number, clock: number): number {
  if (Array.isArray(step)) refuse("an entry", step, "tween options, as arrays nest only once");
  if ((checkObject(step, "the step").clock ?? clock) !== clock) {
    refuse("clock", step.clock, "given to the timeline instead");
  }
  if (step.at !== undefined) return checkNonNegative(step.at, "at");
  if (afterTheRest < Infinity) return afterTheRest;
  throw new SplineError("the start would never come, as an earlier step is endless; give it at.");
}

/** `clips` holds the first target's clip. It returns the time at which the last target ends. */
function addStep(
  registry: TargetRegistry,
  plans: FieldPlan[],
  step: CheckedStep,
  clips: Clip[],
): number {
  const { targets, stagger, keys } = step;
  for (let index = 0; index < targets.length; index++) {
    const targetRecord = registry.checkedRecordOf(targets[index]);
    // The plans can share this, because `appended` leaves a list of one as it is.
    if (index > 0) clips = [clipOf(step.clip, step.clip.curve, index * stagger)];
    const isLast = index === targets.length - 1;
    for (let at = 0; at < keys.length; at++) {
      const field = registry.fieldOf(targetRecord, keys[at]);
      const ends = step.values[at];
      const plan = field.planIndex < plans.length ? plans[field.planIndex] : undefined;
      if (plan?.field === field) {
        plan.clips = appended(plan.clips, clips[0]);
        plan.values.push(...ends);
        continue;
      }
      if (Number.isNaN(ends[FROM] + ends[TO])) checkReadable(field, keys[at], ends);
      field.planIndex =
        plans.push({ field, targetRecord, clips, values: isLast ? ends : ends.slice() }) - 1;
    }
    // One `blend` may serve many tweens, but a slip in it should still be caught.
    for (const key of step.unusedBlendKeys) registry.fieldOf(targetRecord, key);
  }
  return endOf(clips[0]);
}

/** Checks the field's present value, which stands in for an end that was not given. */
function checkReadable(field: Field, key: string, ends: ClipValues): void {
  const value = field.accessor.read(field);
  if (typeof value !== "number" || !Number.isFinite(value)) {
    throw new SplineError(
      `the target's ${show(key)} is ${show(value)}; set it to a finite number, or give from and to.`,
    );
  }
  checkChange(key, value, ends[FROM] || ends[TO] || value + ends[BY]);
}

function withTracks(playback: Playback, plans: FieldPlan[]): Playback {
  let track: TargetTrack | undefined;
  let fieldTrack: FieldTrack | undefined;
  for (const plan of plans) {
    if (plan.clips.length > 1) sortByStart(plan);
    const { field, targetRecord, clips, values } = plan;
    if (!track || !areSame(track.clips, clips)) {
      track = addTargetTrack(playback, targetRecord, clips);
      fieldTrack = undefined;
    }
    fieldTrack = addFieldTrack(
      track,
      fieldTrack,
      field,
      values,
      fieldTableFor(playback.clock, field.accessor),
    );
  }
  if (!track) addTargetTrack(playback, undefined, []);
  return playback;
}

function sortByStart(plan: FieldPlan): void {
  const { clips, values } = plan;
  const order = [...clips.keys()].sort((a, b) => clips[a].start - clips[b].start);
  plan.clips = order.map((index) => clips[index]);
  plan.values = order.flatMap((index) =>
    values.slice(index * VALUES_PER_CLIP, (index + 1) * VALUES_PER_CLIP),
  );
}

function areSame(a: readonly Clip[], b: readonly Clip[]): boolean {
  return a === b || (a.length === b.length && a.every((clip, index) => clip === b[index]));
}
