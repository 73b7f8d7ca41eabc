/* Checks the options that tweens and timelines share. */
import { checkFlag } from "../../../src/core/arguments.ts";
import { checkInteger, checkNonNegative, refuse } from "../../../src/core/checks.ts";
import { SplineError } from "../../../src/core/spline-error.ts";
import { warnOnce } from "../../../src/core/warnings.ts";
import { CALLBACK_NAMES, type Handlers } from "../callbacks/cue.ts";
import type { TimelineOptions } from "./options.ts";
import type { PlaybackSpec } from "./specs.ts";
import type { Timing } from "./timing.ts";

export function readTiming(
  options: TimelineOptions,
  start: number,
  duration: number,
  nest?: Timing,
): Timing {
  const { repeat = 0, yoyo = false } = options;
  const repeatDelay = checkNonNegative(options.repeatDelay ?? 0, "repeatDelay");
  if (!(Number.isInteger(repeat) && repeat >= 0) && repeat !== Infinity) {
    refuse("repeat", repeat, "a whole number, 0 or more, or Infinity");
  }
  checkFlag(yoyo, "yoyo");
  if (repeat === Infinity && duration + repeatDelay === 0) {
    throw new SplineError("an endless repeat must take time; give it a duration or a repeatDelay.");
  }
  const delay = checkNonNegative(options.delay ?? 0, "delay");
  return { start: start + delay, duration, repeat, repeatDelay, yoyo, nest };
}

export function readClock(clock: unknown): number {
  return checkInteger(clock ?? 0, "clock", 0, Number.MAX_SAFE_INTEGER);
}

export function readName({ name }: TimelineOptions): string | undefined {
  return name === undefined || typeof name === "string" ? name : refuse("name", name, "a string");
}

export function readTargets(target: unknown): (number | object)[] {
  // A buffered query gives a Uint32Array.
  const many = Array.isArray(target) || target instanceof Uint32Array;
  const targets: (number | object)[] = many ? Array.from(target) : [target as object];
  for (const each of targets) {
    if (Number.isInteger(each) || (typeof each === "object" && each !== null)) continue;
    refuse(many ? "one target" : "target", each, "an entity or an object");
  }
  return targets;
}

/** A released call can't start to throw, so a newer option of the wrong type is ignored, with a warning. */
export function ifValid<T>(value: T, isValid: boolean, name: string, rule: string): T | undefined {
  if (isValid) return value;
  if ((value ?? undefined) !== undefined)
    warnOnce(`the option "${name}" is ignored; it must be ${rule}.`);
  return undefined;
}

export function readFlag(value: boolean | undefined, name: string): boolean | undefined {
  return ifValid(value, typeof value === "boolean", name, "true or false");
}

export function readRecord<T>(value: T, name: string): T | undefined {
  const isRecord = typeof value === "object" && value !== null && !Array.isArray(value);
  return ifValid(value, isRecord, name, "an object, and no array");
}

export function readFunction<T>(value: T, name: string): T | undefined {
  return ifValid(value, typeof value === "function", name, "a function");
}

export function readCallbacks(options: PlaybackSpec): Handlers | undefined {
  // Most tweens have none, and reading by a variable name is slow.
  const { onStart, onUpdate, onRepeat, onComplete, onReverseComplete, onCancel } = options;
  if (
    (onStart ?? onUpdate ?? onRepeat ?? onComplete ?? onReverseComplete ?? onCancel) === undefined
  )
    return undefined;
  const handlers: Handlers = {};
  for (const name of CALLBACK_NAMES) handlers[name] = readFunction(options[name], name);
  return handlers;
}
