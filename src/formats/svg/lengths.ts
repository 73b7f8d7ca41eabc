import { refuse } from "../../core/checks.ts";
import { DECIMAL, parseDecimal } from "../decimal.ts";

/** The surroundings that relative lengths are measured against. */
export interface LengthContext {
  readonly width: number;
  readonly height: number;
  readonly fontSize: number;
  /** Hears of each relative unit that is measured. */
  readonly onUnit?: (unit: string) => void;
}

/** What a percentage is a share of. */
export type Extent = "width" | "height" | "diagonal" | "fontSize";

export const DEFAULT_FONT_SIZE = 16;

const PIXELS: Readonly<Record<string, number>> = {
  "": 1,
  px: 1,
  in: 96,
  cm: 96 / 2.54,
  mm: 96 / 25.4,
  q: 96 / 101.6,
  pt: 96 / 72,
  pc: 16,
  rem: DEFAULT_FONT_SIZE,
};
/** With no font at hand, CSS takes an x and a zero to be half an em. */
const EMS: Readonly<Record<string, number>> = { em: 1, ex: 0.5, ch: 0.5 };

/** A number and its unit in lower case, or NaN and no unit. */
export function splitUnit(text: string): [value: number, unit: string] {
  const trimmed = text.trim();
  const unit = /(?<![a-z])(?:[a-z]{1,4}|%)$/i.exec(trimmed)?.[0] ?? "";
  return [parseDecimal(trimmed.slice(0, trimmed.length - unit.length)), unit.toLowerCase()];
}

/** A length in user units, or NaN. It reads `context` only when the length is relative. */
export function measure(text: string, extent: Extent, context: LengthContext): number {
  const [value, unit] = splitUnit(text);
  if (unit === "%" || unit === "rem" || Object.hasOwn(EMS, unit)) context.onUnit?.(unit);
  if (Object.hasOwn(PIXELS, unit)) return value * PIXELS[unit];
  if (Object.hasOwn(EMS, unit)) return value * EMS[unit] * context.fontSize;
  if (unit !== "%") return NaN;
  const whole =
    extent === "diagonal"
      ? Math.hypot(context.width, context.height) / Math.SQRT2
      : context[extent];
  return (value * whole) / 100;
}

/** The length that an attribute gives, or `undefined` when it is absent or left to the default. */
export function readLength(
  name: string,
  text: string | undefined,
  extent: Extent,
  context: LengthContext,
): number | undefined {
  if (text === undefined || /^\s*(?:(?:auto|initial|unset)\s*)?$/i.test(text)) return undefined;
  const length = measure(text, extent, context);
  return Number.isFinite(length) ? length : refuse(name, text, "a length, such as 10, 5mm or 50%");
}

/** Visits a list of numbers, which commas, blanks or their own signs keep apart. */
export function forEachNumber(name: string, text: string, visit: (value: number) => void): void {
  const next = new RegExp(String.raw`(${DECIMAL})\s*(?:,\s*)?`, "y");
  const list = text.trim();
  while (next.lastIndex < list.length) {
    const at = next.lastIndex;
    const match = next.exec(list) ?? refuse(`part of ${name}`, list.slice(at), "a list of numbers");
    visit(Number(match[1]));
  }
}

export function readNumbers(name: string, text: string): number[] {
  const numbers: number[] = [];
  forEachNumber(name, text, (value) => numbers.push(value));
  return numbers;
}
