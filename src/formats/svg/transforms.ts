import { refuse, show } from "../../core/checks.ts";
import { about, type Affine, compose, IDENTITY, rotation, translation } from "../affine.ts";
import { Reason, type ReportDoubt } from "./doubts.ts";
import type { Style } from "./elements.ts";
import { type Extent, type LengthContext, measure, readLength, splitUnit } from "./lengths.ts";
import { fitsAttributeGrammar } from "./transform-grammars.ts";

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

const DEGREES: Readonly<Record<string, number | undefined>> = {
  "": 1,
  deg: 1,
  rad: 180 / Math.PI,
  grad: 0.9,
  turn: 360,
};
const ORIGIN_KEYWORDS = { left: "0%", top: "0%", center: "50%", right: "100%", bottom: "100%" };
/** A number with its unit, or any stray character, which is then refused. */
const ARGUMENT = /[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?(?:[a-z]+|%)?|[^\s,]/gi;
export const NO_TRANSFORM: RegExp = /^\s*(?:(?:none|initial|unset)\s*)?$/i;

/**
 * An element's transform, from its style or its attribute. `boundingBox` is only called when
 * the style measures the transform against the element's own box.
 */
export function transformOf(
  attributes: Readonly<Record<string, string | undefined>>,
  style: Style,
  context: LengthContext,
  boundingBox: () => Box,
  report: ReportDoubt,
): Affine {
  const list = style.get("transform") ?? attributeList(attributes.transform ?? "", report);
  const parts = [...separateTransforms(style), list].filter((part) => !NO_TRANSFORM.test(part));
  if (parts.length === 0) return IDENTITY;

  const isOwnBox = /^(?:fill|stroke|content|border)-box$/i.test(style.get("transform-box") ?? "");
  const box = isOwnBox ? boundingBox() : undefined;
  const onUnit = (unit: string): void => (unit === "%" ? undefined : context.onUnit?.(unit));
  const reference = box ? { ...box, fontSize: context.fontSize, onUnit } : context;
  const matrix = parseTransformList(parts.join(" "), reference);
  if (typeof matrix === "string")
    refuse("transform", matrix, "a list of 2D transforms, such as rotate(90)");
  const origin = style.get("transform-origin") ?? attributes["transform-origin"];
  const [x, y] = origin?.trim() ? parseOrigin(origin, reference) : [0, 0];
  return about(x + (box?.x ?? 0), y + (box?.y ?? 0), matrix);
}

/** Whether it is a list of 2D transforms in the attribute's grammar, in CSS's, or in a mix of them. */
export function isReadableTransform(text: string): boolean {
  return typeof parseTransformList(text, { width: 1, height: 1, fontSize: 1 }) !== "string";
}

/** A browser drops an attribute that is written as CSS is. One that is neither is refused later. */
function attributeList(list: string, report: ReportDoubt): string {
  if (NO_TRANSFORM.test(list) || fitsAttributeGrammar(list) || !isReadableTransform(list))
    return list;
  report({ subject: `transform=${show(list)}`, reason: Reason.notAttributeSyntax });
  return "";
}

/** The `translate`, `rotate` and `scale` properties, as functions, in the order that they apply. */
function separateTransforms(style: Style): string[] {
  if (style.size === 0) return [];
  return ["translate", "rotate", "scale"].flatMap((name) => {
    const value = style.get(name) ?? "";
    return NO_TRANSFORM.test(value) ? [] : [`${name}(${value})`];
  });
}

/** Takes either grammar. It gives the matrix, or else the text that it can't read. */
function parseTransformList(text: string, context: LengthContext): Affine | string {
  const list = text.trim();
  const next = /(\w+)\s*\(([^()]{0,1000})\)[\s,]*/y;
  let matrix = IDENTITY;
  while (next.lastIndex < list.length) {
    const match = next.exec(list);
    const step = match && parseFunction(match[1].toLowerCase(), splitArguments(match[2]), context);
    if (!step?.every(Number.isFinite)) return match?.[0] ?? list;
    matrix = compose(matrix, step);
  }
  return matrix;
}

function splitArguments(text: string): string[] {
  return text.match(ARGUMENT) ?? [];
}

function parseFunction(
  name: string,
  values: readonly string[],
  context: LengthContext,
): Affine | undefined {
  const length = (index: number, extent: Extent): number =>
    measure(values[index] ?? "0", extent, context);
  const degrees = (index: number): number => {
    const [value, unit] = splitUnit(values[index] ?? "0");
    return value * (DEGREES[unit] ?? NaN);
  };
  const slope = (index: number): number => Math.tan((degrees(index) * Math.PI) / 180);
  const factor = (index: number): number => {
    const [value, unit] = splitUnit(values[index] ?? values[0]);
    return unit === "" ? value : unit === "%" ? value / 100 : NaN;
  };
  switch (`${name}/${values.length}`) {
    case "matrix/6":
      return [factor(0), factor(1), factor(2), factor(3), factor(4), factor(5)];
    case "translate/1":
    case "translate/2":
    case "translatex/1":
    case "translate3d/3":
      return translation(length(0, "width"), length(1, "height"));
    case "translatey/1":
      return translation(0, length(0, "height"));
    case "translatez/1":
      return IDENTITY;
    case "scale/1":
    case "scale/2":
    case "scale3d/3":
      return [factor(0), 0, 0, factor(1), 0, 0];
    case "scalex/1":
      return [factor(0), 0, 0, 1, 0, 0];
    case "scaley/1":
      return [1, 0, 0, factor(0), 0, 0];
    case "rotate/1":
    case "rotate/3":
    case "rotatez/1":
      return about(length(1, "width"), length(2, "height"), rotation(degrees(0)));
    case "rotatex/1":
      return [1, 0, 0, rotation(degrees(0))[0], 0, 0];
    case "rotatey/1":
      return [rotation(degrees(0))[0], 0, 0, 1, 0, 0];
    case "skew/1":
    case "skew/2":
    case "skewx/1":
      return [1, slope(1), slope(0), 1, 0, 0];
    case "skewy/1":
      return [1, slope(0), 0, 1, 0, 0];
    default:
      return undefined;
  }
}

function parseOrigin(text: string, context: LengthContext): [x: number, y: number] {
  const [first, second = "center"] = text.trim().toLowerCase().split(/\s+/, 2);
  if (first === "initial" || first === "unset") return [0, 0];
  const isSwapped = /^(?:top|bottom)$/.test(first) || /^(?:left|right)$/.test(second);
  const along = (word: string, extent: Extent): number => {
    const isKeyword = Object.hasOwn(ORIGIN_KEYWORDS, word);
    const length = isKeyword ? ORIGIN_KEYWORDS[word as keyof typeof ORIGIN_KEYWORDS] : word;
    return readLength("transform-origin", length, extent, context) ?? 0;
  };
  return [along(isSwapped ? second : first, "width"), along(isSwapped ? first : second, "height")];
}
