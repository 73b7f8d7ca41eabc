/* Turns steps into a tween that is ready to start. Nothing that a user can see changes here. */
import { checkEntity } from "../../components/world-state.ts";
import { checkNonNegative, checkObject, refuse, show } from "../../src/core/checks.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import { isGone, type Field, type Subject } from "./field.ts";
import type { TimelineOptions, TimelineStep, TweenOptions } from "./options.ts";
import {
  addLane,
  addStrand,
  createPlayback,
  type Lane,
  type Playback,
  type Strand,
} from "./playback.ts";
import { checkChange, readClock, readName, readStep, readTiming, type Step } from "./read-step.ts";
import type { TweenRuntime } from "./runtime.ts";
import { appended } from "./short-list.ts";
import { BY, FROM, SPAN, TO, type Spans } from "./spans.ts";
import { cueOf, endOf, type Cue, type Timing } from "./timing.ts";

/** All that a tween does to one field. */
interface Draft {
  readonly field: Field;
  readonly subject: Subject;
  cues: Cue[];
  spans: Spans;
}

export function planTween(runtime: TweenRuntime, options: TweenOptions): Playback {
  const step = readStep(checkObject(options, "options"), 0);
  const drafts: Draft[] = [];
  const cues = sharedCues(runtime, step.cue);
  const duration = addStep(runtime, drafts, step, cues);
  const clock = runtime.clock(readClock(options.clock));
  const whole = timingAround(cues[0], duration);
  return withStrands(createPlayback(clock, readName(options), whole, cues[0]), drafts);
}

/** Tweens that are started in a loop tend to be timed alike, and can then share their one cue. */
function sharedCues(runtime: TweenRuntime, cue: Cue): Cue[] {
  // Finishing an endless tween changes its cue, and a user's easing must not outlive its tween.
  if (endOf(cue) === Infinity || cue.curve.description === undefined) return [cue];
  const last = runtime.lastCues;
  return last && areAlike(cue, last[0]) ? last : (runtime.lastCues = [cue]);
}

function areAlike(a: Cue, b: Cue): boolean {
  return (
    a.duration === b.duration &&
    a.start === b.start &&
    a.curve === b.curve &&
    a.repeat === b.repeat &&
    a.repeatDelay === b.repeatDelay &&
    a.yoyo === b.yoyo
  );
}

/** One play of `duration`. Most cues are just that, and so can serve as their own. */
function timingAround(cue: Cue, duration: number): Timing {
  const isSame = cue.duration === duration && cue.start + cue.repeat + cue.repeatDelay === 0;
  if (isSame && !cue.yoyo) return cue;
  return { start: 0, duration, repeat: 0, repeatDelay: 0, yoyo: false };
}

export function planTimeline(
  runtime: TweenRuntime,
  steps: readonly (TimelineStep | readonly TimelineStep[])[],
  options: TimelineOptions,
): Playback {
  if (!Array.isArray(steps)) refuse("steps", steps, "an array of tween options");
  const clock = readClock(checkObject(options, "options").clock);
  const drafts: Draft[] = [];
  let duration = 0;
  for (const [index, entry] of steps.entries()) {
    const afterTheRest = duration;
    for (const step of (Array.isArray(entry) ? entry : [entry]) as TimelineStep[]) {
      try {
        const read = readStep(step, startOf(step, afterTheRest, clock));
        duration = Math.max(duration, addStep(runtime, drafts, read, [read.cue]));
      } catch (error) {
        if (!(error instanceof SplineError)) throw error;
        throw new SplineError(`in step ${index} of the timeline, ${error.message}`);
      }
    }
  }
  const whole = readTiming(options, 0, duration);
  return withStrands(createPlayback(runtime.clock(clock), readName(options), whole, whole), drafts);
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

/** `cues` holds the first target's cue. It returns the time at which the last target ends. */
function addStep(runtime: TweenRuntime, drafts: Draft[], step: Step, cues: Cue[]): number {
  const { targets, stagger, keys } = step;
  for (let index = 0; index < targets.length; index++) {
    const subject = subjectOf(runtime, targets[index]);
    // The drafts can share this, because `appended` leaves a list of one as it is.
    if (index > 0) cues = [cueOf(step.cue, step.cue.curve, index * stagger)];
    const isLast = index === targets.length - 1;
    for (let at = 0; at < keys.length; at++) {
      const field = fieldOf(runtime, subject, keys[at]);
      const span = step.spans[at];
      const draft = field.draft < drafts.length ? drafts[field.draft] : undefined;
      if (draft?.field === field) {
        draft.cues = appended(draft.cues, cues[0]);
        draft.spans.push(...span);
        continue;
      }
      if (Number.isNaN(span[FROM] + span[TO])) checkReadable(field, keys[at], span);
      field.draft = drafts.push({ field, subject, cues, spans: isLast ? span : span.slice() }) - 1;
    }
    // One `blend` may serve many tweens, but a slip in it should still be caught.
    for (const key of step.idleKeys) fieldOf(runtime, subject, key);
  }
  return endOf(cues[0]);
}

function subjectOf(runtime: TweenRuntime, target: number | object): Subject {
  if (typeof target === "number") {
    return runtime.subjectOf(checkEntity(runtime.state.world, target, "target"));
  }
  const subject = runtime.subjectOf(target);
  if (isGone(subject)) throw new SplineError("the target is destroyed; tween a live object.");
  return subject;
}

function fieldOf({ channels, properties }: TweenRuntime, subject: Subject, key: string): Field {
  return typeof subject.target === "number"
    ? channels.named(subject, key)
    : properties.at(subject, key);
}

/** Checks the value that stands in for the end that a span lacks. */
function checkReadable(field: Field, key: string, span: Spans): void {
  const value = field.sink.read(field);
  if (typeof value !== "number" || !Number.isFinite(value)) {
    throw new SplineError(
      `the target's ${show(key)} is ${show(value)}; set it to a finite number, or give from and to.`,
    );
  }
  checkChange(key, value, span[FROM] || span[TO] || value + span[BY]);
}

function withStrands(playback: Playback, drafts: Draft[]): Playback {
  let strand: Strand | undefined;
  let lane: Lane | undefined;
  for (const draft of drafts) {
    if (draft.cues.length > 1) sortByStart(draft);
    const { field, subject, cues, spans } = draft;
    if (!strand || !areSame(strand.cues, cues)) {
      strand = addStrand(playback, subject, cues);
      lane = undefined;
    }
    lane = addLane(strand, lane, field, spans);
  }
  if (!strand) addStrand(playback, undefined, []);
  return playback;
}

function sortByStart(draft: Draft): void {
  const { cues, spans } = draft;
  const order = [...cues.keys()].sort((a, b) => cues[a].start - cues[b].start);
  draft.cues = order.map((index) => cues[index]);
  draft.spans = order.flatMap((index) => spans.slice(index * SPAN, (index + 1) * SPAN));
}

function areSame(a: readonly Cue[], b: readonly Cue[]): boolean {
  return a === b || (a.length === b.length && a.every((cue, index) => cue === b[index]));
}
