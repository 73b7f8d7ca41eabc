import { checkFinite, refuse, show } from "../core/checks.ts";
import type { CubicSegment } from "../spline/cubic-segment.ts";
import { EaseSolver, easingCoefficients } from "./ease-solver.ts";
import { SplineError } from "../core/spline-error.ts";
import { IS_DEVELOPMENT } from "../core/warnings.ts";
import { linearThrough, readNumber, steps } from "./css-easings.ts";
import type { EaseInPlace, EasingCurve } from "./easing-curve.ts";
import {
  type ClassicEasingName,
  type GsapEasingName,
  easingNames,
  namedEasing,
} from "./named-easings.ts";
import { suggestName } from "../core/nearest-name.ts";
import { spring } from "./spring.ts";

/** Turns a share of the time, from 0 to 1, into a share of the way, which may overshoot. */
export type EasingFunction = (time: number) => number;

/**
 * What `easing` and every `ease` option take: a CSS easing, one of the thirty classic names,
 * one of GSAP's such as `"power2.out"`, `"back.out(1.7)"` or `"elastic.out(1, 0.3)"`, `"spring"` or
 * `"spring(bounce)"`, the `[x1, y1, x2, y2]` of a `cubic-bezier`, a `CubicSegment` whose x rises
 * from 0 to 1, or a function.
 */
export type EasingSpec =
  | keyof typeof ALIASES
  | ClassicEasingName
  | GsapEasingName
  // Any other string, written so that editors still offer the names above.
  | (string & {})
  | readonly number[]
  | CubicSegment
  | EasingFunction;

const ALIASES = {
  ease: "cubic-bezier(0.25,0.1,0.25,1)",
  "ease-in": "cubic-bezier(0.42,0,1,1)",
  "ease-out": "cubic-bezier(0,0,0.58,1)",
  "ease-in-out": "cubic-bezier(0.42,0,0.58,1)",
  "step-start": "steps(1,start)",
  "step-end": "steps(1,end)",
  linear: "power0",
  none: "power0",
  spring: "spring(0.4)",
} as const;

/** Each function that a string may call: its fewest and most arguments, and some as an example. */
const CALLS: Record<string, readonly [least: number, most: number, example: string]> = {
  "cubic-bezier": [4, 4, "(0.25, 0.1, 0.25, 1)"],
  steps: [1, 2, "(4, jump-end)"],
  linear: [2, Infinity, "(0, 0.8 25%, 1)"],
  spring: [1, 1, "(0.4)"],
  back: [0, 1, "(1.7)"],
  elastic: [0, 2, "(1, 0.3)"],
};

/** Starts the saved form of a `CubicSegment`, which lists its coefficients. */
const SEGMENT = "segment:";

const MOST_REMEMBERED = 256;
const remembered = /* @__PURE__ */ new Map<string, EasingCurve>();

/**
 * The function for an easing. It clamps time to 0..1, takes NaN as 0, and gives exactly 0 and 1 at
 * the ends, except where CSS gives another value there, as for `"step-start"`.
 */
export function easing(spec: EasingSpec): EasingFunction {
  const { ease } = easingCurve(spec);
  const cell = new Float64Array(1);
  return (time) => {
    cell[0] = time > 0 ? (time < 1 ? time : 1) : 0;
    ease(cell, 0);
    return cell[0];
  };
}

/** An easing in the form that loops use. */
export function easingCurve(spec: EasingSpec): EasingCurve {
  if (typeof spec === "function") return curveOf(guarded(spec), undefined);
  const description = typeof spec === "string" ? spec : spellOut(spec);
  let curve = remembered.get(description);
  if (!curve) {
    curve = curveOf(parse(description), description);
    if (remembered.size === MOST_REMEMBERED) remembered.clear();
    remembered.set(description, curve);
  }
  return curve;
}

function curveOf(ease: EaseInPlace | EaseSolver, description: string | undefined): EasingCurve {
  if (typeof ease === "function") return { ease, easeRun: undefined, description };
  return {
    ease: (times, index) => ease.solveInPlace(times, index, index + 1),
    easeRun: (times, start, end) => ease.solveInPlace(times, start, end),
    description,
  };
}

/** A user's function gets exact ends, and is linear wherever it fails to give a finite number. */
function guarded(custom: EasingFunction): EaseInPlace {
  return (times, index) => {
    const time = times[index];
    if (time === 0 || time === 1) return;
    const value = custom(time);
    if (Number.isFinite(value)) times[index] = value;
  };
}

function spellOut(spec: readonly number[] | CubicSegment): string {
  // A segment is known by its field, so that a game with only tweens does not bundle the class.
  const coefficients = (spec as CubicSegment)?.coefficients;
  if (Array.isArray(coefficients)) return SEGMENT + coefficients.join();
  if (!Array.isArray(spec) || spec.length !== 4) {
    refuse("ease", spec, 'a name like "ease-out", [x1, y1, x2, y2], a CubicSegment or a function');
  }
  return `cubic-bezier(${Array.from(spec, (value, at) => checkFinite(value, `ease[${at}]`)).join()})`;
}

function parse(description: string): EaseInPlace | EaseSolver {
  // CSS ignores case and outer spaces.
  const text = description.trim().toLowerCase();
  if (Object.hasOwn(ALIASES, text)) return parse(ALIASES[text as keyof typeof ALIASES]);
  if (text.startsWith(SEGMENT)) {
    const parts = text.split(/[:,]/);
    return new EaseSolver(Array.from({ length: 12 }, (_, at) => readNumber(parts[at + 1], "ease")));
  }

  const [name] = text.split("(", 1);
  if (!Object.hasOwn(CALLS, name) && !namedEasing(name, [])) {
    const hint = IS_DEVELOPMENT ? suggestName(name, knownNames(name !== text)) : "";
    throw new SplineError(`there is no easing named ${show(description)}.${hint}`);
  }
  const [least, most, example] = CALLS[/^back|^elastic/.exec(name)?.[0] ?? name] ?? [0, 0, ""];
  const list = text.slice(name.length + 1, -1).trim();
  const parts = list ? list.split(",").map((part) => part.trim()) : [];
  if ((name !== text && !text.endsWith(")")) || parts.length < least || parts.length > most) {
    refuse("ease", text, `written like "${name}${example}"`);
  }
  if (name === "steps") return steps(parts[0], parts[1]);
  if (name === "linear") return linearThrough(parts);
  const numbers = parts.map((part, index) => readNumber(part, `value ${index} of ${name}()`));
  if (name === "spring") return spring(numbers[0]);
  return (
    namedEasing(name, numbers) ??
    new EaseSolver(easingCoefficients(numbers.slice(0, 2), numbers.slice(2)))
  );
}

function knownNames(isCall: boolean): string[] {
  const names = [...Object.keys(ALIASES), ...easingNames()];
  return isCall
    ? [...Object.keys(CALLS), ...names.filter((name) => /^(back|elastic)/.test(name))]
    : names;
}
