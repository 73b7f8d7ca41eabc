/* Checks a user's options, and puts them in the form that planning needs. */
import {
  checkChoice,
  checkInteger,
  checkNonNegative,
  checkObject,
  refuse,
  show,
} from "../../../src/core/checks.ts";
import { checkFlag } from "../../../src/core/arguments.ts";
import { easingCurve } from "../../../src/easing/easing.ts";
import { suggestName } from "../../../src/core/nearest-name.ts";
import { SplineError } from "../../../src/core/spline-error.ts";
import { IS_DEVELOPMENT } from "../../../src/core/warnings.ts";
import type {
  TimelineOptions,
  TweenBlend,
  TweenOptions,
  TweenTarget,
  TweenValues,
} from "./options.ts";
import { BLENDS, type ClipValues } from "./clip-values.ts";
import { clipOf, type Clip, type Timing } from "./timing.ts";

/** One tween's options, checked. */
export interface CheckedStep {
  readonly targets: readonly (number | object)[];
  /** For its first target. */
  readonly clip: Clip;
  readonly stagger: number;
  readonly keys: readonly string[];
  /** One for each key. */
  readonly values: readonly ClipValues[];
  /** Keys of `blend` that it does not move. */
  readonly unusedBlendKeys: readonly string[];
}

const BLEND_NAMES: readonly TweenBlend[] = ["shortest", "color"];

export function readStep(options: TweenOptions, start: number): CheckedStep {
  const timing = readTiming(options, start, checkNonNegative(options.duration, "duration"));
  const keys = readKeys(options);
  return {
    targets: readTargets(options.target),
    clip: clipOf(timing, easingCurve(options.ease ?? "linear")),
    stagger: checkNonNegative(options.stagger ?? 0, "stagger"),
    keys,
    values: keys.map((key) => readClipValues(options, key)),
    unusedBlendKeys: readBlends(options, keys),
  };
}

export function readTiming(options: TimelineOptions, start: number, duration: number): Timing {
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
  return { start: start + delay, duration, repeat, repeatDelay, yoyo };
}

export function readClock(clock: unknown): number {
  return checkInteger(clock ?? 0, "clock", 0, Number.MAX_SAFE_INTEGER);
}

export function readName({ name }: TimelineOptions): string | undefined {
  return name === undefined || typeof name === "string" ? name : refuse("name", name, "a string");
}

export function readTargets(target: TweenTarget): (number | object)[] {
  // A buffered query gives a Uint32Array.
  const many = Array.isArray(target) || target instanceof Uint32Array;
  const targets: (number | object)[] = many ? Array.from(target) : [target];
  for (const each of targets) {
    if (Number.isInteger(each) || (typeof each === "object" && each !== null)) continue;
    refuse(many ? "one target" : "target", each, "an entity or an object");
  }
  return targets;
}

function readKeys({ from, to, by }: TweenOptions): string[] {
  const keys = withKeys(withKeys(withKeys([], from, "from"), to, "to"), by, "by");
  if (keys.length > 0) return keys;
  throw new SplineError("the tween names no field; give it to, from or by, like to: { x: 100 }.");
}

function withKeys(keys: string[], values: TweenValues | undefined, name: string): string[] {
  if (values === undefined) return keys;
  if (typeof values !== "object" || values === null || Array.isArray(values)) {
    refuse(name, values, "numbers by field, like { x: 100 }");
  }
  return keys.length === 0 ? Object.keys(values) : [...new Set(keys.concat(Object.keys(values)))];
}

function readClipValues(options: TweenOptions, key: string): ClipValues {
  const blend = options.blend && Object.hasOwn(options.blend, key) ? options.blend[key] : undefined;
  const from = readValue(options.from, "from", key);
  const to = readValue(options.to, "to", key);
  const by = readValue(options.by, "by", key);
  if (!Number.isNaN(by) && (!Number.isNaN(to) || blend === "color")) {
    const clash = blend === "color" ? "is a color, which can't be added to" : "has both to and by";
    throw new SplineError(`${show(key)} ${clash}; give it only to.`);
  }
  if (blend === "color") {
    if (!Number.isNaN(from)) checkInteger(from, `the color from.${key}`, 0, 0xffffffff);
    if (!Number.isNaN(to)) checkInteger(to, `the color to.${key}`, 0, 0xffffffff);
  }
  const end = Number.isNaN(by) ? to : from + by;
  checkChange(key, from, end);
  return [from, end, by, BLENDS.indexOf(blend)];
}

/** Refuses ends so far apart that the way between them overflows. NaN is an end not yet known. */
export function checkChange(key: string, from: number, to: number): void {
  if (Math.abs(to - from) === Infinity) refuse(`the change in ${show(key)}`, Infinity, "finite");
}

function readValue(values: TweenValues | undefined, end: string, key: string): number {
  if (!values || !Object.hasOwn(values, key)) return NaN;
  const value = values[key];
  if (Number.isFinite(value)) return value!;
  const hint = typeof value === "object" && value ? `, under a path like "${key}.x"` : "";
  return refuse(`${end}.${key}`, value, `a finite number${hint}`);
}

/** Returns the keys of `blend` that are not among `keys`. */
function readBlends({ blend }: TweenOptions, keys: readonly string[]): string[] {
  if (blend === undefined) return [];
  return Object.entries(checkObject(blend, "blend")).flatMap(([key, kind]) => {
    if (IS_DEVELOPMENT && typeof kind === "string" && !BLEND_NAMES.includes(kind)) {
      throw new SplineError(
        `there is no blend named ${show(kind)}.${suggestName(kind, BLEND_NAMES)}`,
      );
    }
    checkChoice(kind, `blend.${key}`, BLEND_NAMES);
    return keys.includes(key) ? [] : key;
  });
}
