/* Reads what a step does to the fields of one target. */
import { checkFlag } from "../../../src/core/arguments.ts";
import {
  checkChoice,
  checkFinite,
  checkInteger,
  checkObject,
  refuse,
  show,
} from "../../../src/core/checks.ts";
import { suggestName } from "../../../src/core/nearest-name.ts";
import { SplineError } from "../../../src/core/spline-error.ts";
import { IS_DEVELOPMENT } from "../../../src/core/warnings.ts";
import { keyframeShape } from "../shapes/keyframes.ts";
import { type PathOutput, pathShape } from "../shapes/motion-path.ts";
import type { Shape } from "../shapes/shape.ts";
import { BLEND, BY, COLOR, type ClipValues, FROM, TO } from "./clip-values.ts";
import type { TweenBlend } from "./options.ts";
import { ifValid, readRecord } from "./read-options.ts";
import type { MotionPath, TweenFields, TweenKeyframes, TweenSpec } from "./specs.ts";

/** What one step does to one field. */
export interface Move {
  readonly key: string;
  readonly values: ClipValues;
  readonly shape: Shape | undefined;
}

/** A step of an empty array has no target, and is read only to be checked. */
type Target = number | object | undefined;

/** In the order of their numbers, from 1. */
const BLENDS: readonly TweenBlend[] = ["shortest", "color"];
/** In the order of `ClipValues`. */
const ENDS = ["from", "to", "by"];

export function readMoves(options: TweenSpec, index: number, target: Target): Move[] {
  const { from, to, by, keyframes, motionPath } = options;
  const moves: Move[] = [];
  if (from !== undefined) addEnds(moves, options, from, FROM, index, target);
  if (to !== undefined) addEnds(moves, options, to, TO, index, target);
  if (by !== undefined) addEnds(moves, options, by, BY, index, target);
  for (const move of moves) checkEnds(move);
  if (keyframes !== undefined && readRecord(keyframes, "keyframes"))
    addKeyframes(moves, options, keyframes, index, target);
  if (motionPath !== undefined) addPath(moves, motionPath, target);
  if (moves.length > 0) return moves;
  throw new SplineError("the tween names no field; give it to, from or by, like to: { x: 100 }.");
}

function addEnds(
  moves: Move[],
  options: TweenSpec,
  fields: TweenFields,
  end: number,
  index: number,
  target: Target,
): void {
  if (typeof fields !== "object" || fields === null || Array.isArray(fields)) {
    refuse(ENDS[end], fields, "numbers by field, like { x: 100 }");
  }
  const earlier = moves.length > 0 ? new Map(moves.map((move) => [move.key, move])) : undefined;
  for (const key of Object.keys(fields)) {
    let move = earlier?.get(key);
    if (!move) moves.push((move = createMove(options, key)));
    move.values[end] = readValue(fields[key], move, ENDS[end], index, target);
  }
}

function createMove({ blend }: TweenSpec, key: string): Move {
  const values = [NaN, NaN, NaN, blend ? BLENDS.indexOf(blend[key]!) + 1 : 0];
  return { key, values, shape: undefined };
}

/** A colour also sets the move's blend. */
function readValue(
  given: unknown,
  { key, values }: Move,
  option: string,
  index: number,
  target: Target,
): number {
  let value = given;
  if (typeof given === "function") value = target === undefined ? 0 : given(index, target);
  if (Number.isFinite(value)) return value as number;
  if (typeof value === "string" && /^#([\da-f]{3}){1,2}$/i.test(value)) {
    values[BLEND] = COLOR;
    return parseInt(value.slice(1).replace(/./g, value.length > 4 ? "$&" : "$&$&"), 16);
  }
  const hint =
    typeof value === "object" && value
      ? `, under a path like "${key}.x"`
      : /^[+-]=/.test(String(value))
        ? ", under by"
        : ', or a color like "#ff8800"';
  return refuse(`${option}.${key}`, value, `a finite number${hint}`);
}

function checkEnds({ key, values }: Move): void {
  const isColor = values[BLEND] === COLOR;
  if (!Number.isNaN(values[BY])) {
    if (isColor || !Number.isNaN(values[TO])) {
      const clash = isColor ? "is a color, which can't be added to" : "has both to and by";
      throw new SplineError(`${show(key)} ${clash}; give it only to.`);
    }
    values[TO] = values[FROM] + values[BY];
  }
  if (isColor) for (const end of [FROM, TO]) checkColor(values[end] || 0, ENDS[end], key);
  checkChange(key, values[FROM], values[TO]);
}

function checkColor(color: number, option: string, key: string): void {
  checkInteger(color, `the color ${option}.${key}`, 0, 0xffffffff);
}

/** Refuses ends so far apart that the way between them overflows. NaN is an end not yet known. */
export function checkChange(key: string, from: number, to: number): void {
  if (Math.abs(to - from) === Infinity) refuse(`the change in ${show(key)}`, Infinity, "finite");
}

function addKeyframes(
  moves: Move[],
  options: TweenSpec,
  keyframes: TweenKeyframes,
  index: number,
  target: Target,
): void {
  const { times = options.times, easeEach = options.easeEach, ease: _, ...lists } = keyframes;
  for (const [key, list] of Object.entries(lists)) {
    if (!Array.isArray(list) || list.length < 2)
      refuse(`keyframes.${key}`, list, "an array of 2 or more values");
    if (times !== undefined && times?.length !== list.length)
      refuse("times", times, `an array of ${list.length}, like keyframes.${key}`);
    const move = createMove(options, key);
    const values = Array.from(list, (value) => readValue(value, move, "keyframes", index, target));
    const blend = move.values[BLEND];
    const numbers = values.flatMap((value, at) => {
      if (times) checkShare(times[at], `times[${at}]`, times[at - 1] ?? 0);
      if (blend === COLOR) checkColor(value, "keyframes", key);
      checkChange(key, values[at - 1], value);
      return [times?.[at] ?? at / (values.length - 1), value];
    });
    const shape = keyframeShape(easeEach ?? "easeInOutQuad", [blend, ...numbers]);
    addShaped(moves, key, shape, values[0], values.at(-1)!, blend);
  }
}

function addPath(moves: Move[], path: MotionPath, target: Target): void {
  // A spline is known by its method, so that a game with only tweens does not bundle the class.
  const isPath = typeof path?.spline?.evaluateAtDistance === "function";
  if (
    !ifValid(path, isPath, "motionPath", "like { spline }, with a Spline from an asset's build()")
  )
    return;
  const { spline, start = 0, end = 1, autoRotate = false } = path;
  const check = spline.isClosed ? checkFinite : checkShare;
  check(start, "motionPath.start");
  check(end, "motionPath.end");
  checkChange("motionPath", start * spline.length, end * spline.length);
  const add = (key: string, output: PathOutput): void =>
    addShaped(moves, key, ...pathShape(spline, output, start, end), 0);
  add("x", "x");
  add("y", "y");
  if (checkFlag(autoRotate, "motionPath.autoRotate"))
    add(typeof target === "number" ? "angle" : "rotation", end < start ? "behind" : "ahead");
}

function checkShare(value: unknown, name: string, least = 0): void {
  if (!(typeof value === "number" && value >= least && value <= 1))
    refuse(name, value, `a number from ${least} to 1`);
}

function addShaped(
  moves: Move[],
  key: string,
  shape: Shape,
  from: number,
  to: number,
  blend: number,
): void {
  if (moves.some((move) => move.key === key)) {
    throw new SplineError(`${show(key)} has keyframes or a motionPath; give it no other values.`);
  }
  moves.push({ key, values: [from, to, NaN, blend], shape });
}

/** Checks `blend`, and returns its keys. */
export function readBlends({ blend }: TweenSpec): string[] | undefined {
  if (blend === undefined) return undefined;
  return Object.entries(checkObject(blend, "blend")).map(([key, kind]) => {
    if (IS_DEVELOPMENT && typeof kind === "string" && !BLENDS.includes(kind)) {
      throw new SplineError(`there is no blend named ${show(kind)}.${suggestName(kind, BLENDS)}`);
    }
    checkChoice(kind, `blend.${key}`, BLENDS);
    return key;
  });
}
