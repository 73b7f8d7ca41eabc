/* Lays a timeline's entries out in time. */
import { checkNonNegative, checkObject, refuse } from "../../../src/core/checks.ts";
import { checkNames } from "../../../src/core/option-names.ts";
import { SplineError } from "../../../src/core/spline-error.ts";
import { IS_DEVELOPMENT } from "../../../src/core/warnings.ts";
import { type Cue, NO_CUES } from "../callbacks/cue.ts";
import { type Playback, createPlayback } from "../records.ts";
import type { TargetRegistry } from "../targets/target-registry.ts";
import { type FieldPlan, withTracks } from "./field-plans.ts";
import { STEP_OPTIONS } from "./option-names.ts";
import { type PlanContext, addStep } from "./plan.ts";
import { type Labels, readPosition } from "./position.ts";
import {
  ifValid,
  readCallbacks,
  readClock,
  readFunction,
  readName,
  readRecord,
  readTiming,
} from "./read-options.ts";
import type {
  NestedTimeline,
  TimelineCall,
  TimelineLabel,
  TimelineSpec,
  TimelineTween,
  TweenSpec,
} from "./specs.ts";
import { type Timing, endOf } from "./timing.ts";

/** Far more than any design needs, and few enough for the stack. */
const DEEPEST = 256;

/** An entry of any kind. */
type Entry = TimelineTween & Partial<TimelineLabel & TimelineCall & NestedTimeline>;

/** What all the timelines under one handle share. */
interface Draft {
  readonly registry: TargetRegistry;
  readonly plans: FieldPlan[];
  readonly clockId: number;
  /** The index of the entry that is being read, at each depth. */
  readonly indices: number[];
}

/** Returns the timeline, and the cues of its entries. */
export function planTimeline(
  context: PlanContext,
  steps: unknown,
  options: TimelineSpec,
): [Playback, Cue[]] {
  if (!Array.isArray(steps)) refuse("steps", steps, "an array of tween options");
  const clockId = readClock(options.clock);
  const draft: Draft = { registry: context.targets, plans: [], clockId, indices: [] };
  const labels: Labels = new Map();
  let layout: [number, Cue[]];
  try {
    layout = addEntries(draft, steps, defaultsOf(options), labels, undefined);
  } catch (error) {
    if (!(error instanceof SplineError)) throw error;
    const place = draft.indices.slice(0, 9).join(".");
    throw new SplineError(`in step ${place} of the timeline, ${error.message}`);
  }
  const whole = readTiming(options, 0, layout[0]);
  const clock = context.clock(clockId);
  const playback = createPlayback(clock, readName(options), whole, whole, whole.start);
  if (labels.size > 0) playback.labels = labels;
  return [withTracks(playback, draft.plans), layout[1]];
}

/** Fills `labels`. It returns the length of one play, and the cues that have callbacks, by their starts. */
function addEntries(
  draft: Draft,
  steps: readonly (Entry | Entry[])[],
  defaults: Entry,
  labels: Labels,
  nest: Timing | undefined,
): [number, Cue[]] {
  const depth = draft.indices.length;
  if (depth > DEEPEST) {
    throw new SplineError(
      `timelines nest more than ${DEEPEST} deep; check that none holds itself.`,
    );
  }
  const cues: Cue[] = [];
  let duration = 0;
  labels.set("<", 0).set(">", 0);
  for (const [index, group] of steps.entries()) {
    draft.indices[depth] = index;
    labels.set("", duration);
    let [first, last] = [Infinity, 0];
    for (const entry of Array.isArray(group) ? group : [group]) {
      const cue = addEntry(draft, entry, defaults, labels, nest);
      if (!cue) continue;
      labels.set("<", cue.start).set(">", endOf(cue.last));
      first = Math.min(first, cue.start);
      last = Math.max(last, endOf(cue.last));
      if (cue.handlers || cue.cues.length > 0) cues.push(cue);
    }
    // To the next entry, an array is one entry.
    if (first < Infinity) labels.set("<", first).set(">", last);
    duration = Math.max(duration, last);
  }
  for (const anchor of ["", "<", ">"]) labels.delete(anchor);
  draft.indices.length = depth;
  return [duration, cues.sort((a, b) => a.start - b.start)];
}

/** A label takes no time, and has no cue. */
function addEntry(
  draft: Draft,
  entry: Entry,
  defaults: Entry,
  labels: Labels,
  nest: Timing | undefined,
): Cue | undefined {
  if (Array.isArray(entry)) refuse("an entry", entry, "tween options, as arrays nest only once");
  if ((checkObject(entry, "the step").clock ?? draft.clockId) !== draft.clockId) {
    refuse("clock", entry.clock, "given to the timeline instead");
  }
  if (IS_DEVELOPMENT) checkNames(entry, STEP_OPTIONS);
  const at = readPosition(entry.at, labels);
  const label = ifValid(entry.label, isLabel(entry.label), "label", "a name");
  if (label) labels.set(label, at);

  // An entry that moves fields is a tween, whatever else a game keeps in it.
  if (!hasValues(entry)) {
    const steps = ifValid(entry.steps, Array.isArray(entry.steps), "steps", "an array");
    if (steps) {
      // Its entries refer to its timing, whose duration they decide.
      const timing = readTiming(entry, at, 1, nest);
      const inner = defaultsOf(entry, defaults);
      const [duration, cues] = addEntries(draft, steps as Entry[], inner, new Map(), timing);
      timing.duration = readTiming(entry, at, duration).duration;
      return { start: timing.start, timing, last: timing, handlers: readCallbacks(entry), cues };
    }
    const call = readFunction(entry.call, "call");
    if (label && !call && entry.duration === undefined) return undefined;
    if (call || isWait(entry, defaults)) {
      const duration = checkNonNegative(entry.duration ?? (call && 0), "duration");
      const timing = readTiming(entry, at, duration, nest);
      const handlers = call ? { onComplete: call, onReverseComplete: call } : readCallbacks(entry);
      return { start: timing.start, timing, last: timing, handlers, cues: NO_CUES };
    }
  }
  const step = withDefaults(entry, defaults) as TweenSpec;
  const { start, timing, last } = addStep(draft.registry, draft.plans, step, at, nest);
  return { start, timing, last, handlers: readCallbacks(step), cues: NO_CUES };
}

function isLabel(label: unknown): boolean {
  return typeof label === "string" && !/^[<>]?$/.test(label);
}

function hasValues({ to, from, by, keyframes, motionPath }: Entry): boolean {
  return [to, from, by, keyframes, motionPath].some((values) => values !== undefined);
}

/** A step with no values only waits. `{target, x: 100}` is no wait, but values that lack their `to`. */
function isWait(entry: Entry, defaults: Entry): boolean {
  if (hasValues(defaults) && (entry.target ?? defaults.target) !== undefined) return false;
  return (
    entry.target === undefined ||
    Object.entries(entry).every(
      ([key, value]) => value === undefined || /^(target|duration|delay|at|on[A-Z].*)$/.test(key),
    )
  );
}

/** A timeline's defaults, over those of the timelines round it. `save: false` is one too. */
function defaultsOf({ defaults, save }: TimelineSpec, outer: Entry = {}): Entry {
  const own = readRecord(defaults, "defaults") ?? {};
  if (IS_DEVELOPMENT) checkNames(own, STEP_OPTIONS);
  return withDefaults(own, withDefaults({ save }, outer));
}

function withDefaults(entry: Entry, defaults: Entry): Entry {
  // A step that needs no default is not copied, so it keeps the options that it inherits.
  let merged: Record<string, unknown> | undefined;
  for (const [key, value] of Object.entries(defaults)) {
    // As in GSAP, keyframes have easings of their own.
    const isLacking =
      entry[key as keyof Entry] === undefined && !(key === "ease" && entry.keyframes);
    if (isLacking && value !== undefined) (merged ??= { ...entry })[key] = value;
  }
  return merged ?? entry;
}
