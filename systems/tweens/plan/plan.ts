/* Turns steps into a tween that is ready to start. Nothing that a user can see changes here. */
import { checkEntity } from "../../../components/world-setup.ts";
import { checkNonNegative, checkObject, refuse, show } from "../../../src/core/checks.ts";
import { SplineError } from "../../../src/core/spline-error.ts";
import { isGone, type Field, type TargetRecord } from "../targets/field.ts";
import type { TimelineOptions, TimelineStep, TweenOptions } from "./options.ts";
import {
  addFieldTrack,
  addTargetTrack,
  createPlayback,
  type FieldTrack,
  type Playback,
  type TargetTrack,
} from "../playback.ts";
import {
  checkChange,
  readClock,
  readName,
  readStep,
  readTiming,
  type CheckedStep,
} from "./read-options.ts";
import type { TweenRuntime } from "../runtime.ts";
import { appended } from "../short-list.ts";
import { BY, FROM, VALUES_PER_CLIP, TO, type ClipValues } from "./clip-values.ts";
import { clipOf, endOf, type Clip, type Timing } from "./timing.ts";

/** All that a tween does to one field. */
interface FieldPlan {
  readonly field: Field;
  readonly targetRecord: TargetRecord;
  clips: Clip[];
  values: ClipValues;
}

export function planTween(runtime: TweenRuntime, options: TweenOptions): Playback {
  const step = readStep(checkObject(options, "options"), 0);
  const plans: FieldPlan[] = [];
  const clips = sharedClips(runtime, step.clip);
  const duration = addStep(runtime, plans, step, clips);
  const clock = runtime.clock(readClock(options.clock));
  const whole = timingAround(clips[0], duration);
  return withTracks(createPlayback(clock, readName(options), whole, clips[0]), plans);
}

/** Tweens that are started in a loop tend to be timed alike, and can then share their one clip. */
function sharedClips(runtime: TweenRuntime, clip: Clip): Clip[] {
  // Finishing an endless tween changes its clip, and a user's easing must not outlive its tween.
  if (endOf(clip) === Infinity || clip.curve.description === undefined) return [clip];
  const last = runtime.lastClips;
  return last && areAlike(clip, last[0]) ? last : (runtime.lastClips = [clip]);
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

/** One play of `duration`. Most clips are just that, and so can serve as their own. */
function timingAround(clip: Clip, duration: number): Timing {
  const isSame = clip.duration === duration && clip.start + clip.repeat + clip.repeatDelay === 0;
  if (isSame && !clip.yoyo) return clip;
  return { start: 0, duration, repeat: 0, repeatDelay: 0, yoyo: false };
}

export function planTimeline(
  runtime: TweenRuntime,
  steps: readonly (TimelineStep | readonly TimelineStep[])[],
  options: TimelineOptions,
): Playback {
  if (!Array.isArray(steps)) refuse("steps", steps, "an array of tween options");
  const clock = readClock(checkObject(options, "options").clock);
  const plans: FieldPlan[] = [];
  let duration = 0;
  for (const [index, entry] of steps.entries()) {
    const afterTheRest = duration;
    for (const step of (Array.isArray(entry) ? entry : [entry]) as TimelineStep[]) {
      try {
        const read = readStep(step, startOf(step, afterTheRest, clock));
        duration = Math.max(duration, addStep(runtime, plans, read, [read.clip]));
      } catch (error) {
        if (!(error instanceof SplineError)) throw error;
        throw new SplineError(`in step ${index} of the timeline, ${error.message}`);
      }
    }
  }
  const whole = readTiming(options, 0, duration);
  return withTracks(createPlayback(runtime.clock(clock), readName(options), whole, whole), plans);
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
  runtime: TweenRuntime,
  plans: FieldPlan[],
  step: CheckedStep,
  clips: Clip[],
): number {
  const { targets, stagger, keys } = step;
  for (let index = 0; index < targets.length; index++) {
    const targetRecord = recordOf(runtime, targets[index]);
    // The plans can share this, because `appended` leaves a list of one as it is.
    if (index > 0) clips = [clipOf(step.clip, step.clip.curve, index * stagger)];
    const isLast = index === targets.length - 1;
    for (let at = 0; at < keys.length; at++) {
      const field = fieldOf(runtime, targetRecord, keys[at]);
      const ends = step.values[at];
      const plan = field.plan < plans.length ? plans[field.plan] : undefined;
      if (plan?.field === field) {
        plan.clips = appended(plan.clips, clips[0]);
        plan.values.push(...ends);
        continue;
      }
      if (Number.isNaN(ends[FROM] + ends[TO])) checkReadable(field, keys[at], ends);
      field.plan =
        plans.push({ field, targetRecord, clips, values: isLast ? ends : ends.slice() }) - 1;
    }
    // One `blend` may serve many tweens, but a slip in it should still be caught.
    for (const key of step.idleKeys) fieldOf(runtime, targetRecord, key);
  }
  return endOf(clips[0]);
}

function recordOf(runtime: TweenRuntime, target: number | object): TargetRecord {
  if (typeof target === "number") {
    return runtime.recordOf(checkEntity(runtime.setup.world, target, "target"));
  }
  const targetRecord = runtime.recordOf(target);
  if (isGone(targetRecord)) throw new SplineError("the target is destroyed; tween a live object.");
  return targetRecord;
}

function fieldOf(
  { channels, properties }: TweenRuntime,
  targetRecord: TargetRecord,
  key: string,
): Field {
  return typeof targetRecord.target === "number"
    ? channels.named(targetRecord, key)
    : properties.at(targetRecord, key);
}

/** Checks the value that stands in for the end that a span lacks. */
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
    fieldTrack = addFieldTrack(track, fieldTrack, field, values);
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
