import { show } from "../../core/checks.ts";
import { SplineError } from "../../core/spline-error.ts";
import { parseDecimal } from "../decimal.ts";

export type DecimalMark = "." | ",";

/** The number in a cell when each of the marks is taken as the decimal one, or NaN. */
type Readings = Record<DecimalMark, number>;

/** Whole parts in groups: 1,234,567, or 12,34,567 as in India. */
const GROUPED = {
  ".": /^[+-]?[1-9]\d{0,2}(?:(?:,\d\d)*,\d{3}(?:,\d{3})*|(?:[ ']\d{3})+)(?:\.\d*)?$/,
  ",": /^[+-]?[1-9]\d{0,2}(?:(?:\.\d{3})+|(?:[ ']\d{3})+)(?:,\d*)?$/,
};
const LONGEST_NUMBER = 400;

function readingsOf(cell: string): Readings {
  if (cell.length > LONGEST_NUMBER) return { ".": NaN, ",": NaN };
  const text = /^[\d.,+-]*$/.test(cell) ? cell : plainSpelling(cell);
  return { ".": readWith(".", text), ",": readWith(",", text) };
}

export function isNumeric(cell: string): boolean {
  const readings = readingsOf(cell);
  return !Number.isNaN(readings["."]) || !Number.isNaN(readings[","]);
}

export function isFiniteNumber(cell: string): boolean {
  if (Number.isFinite(parseDecimal(cell))) return true;
  return Object.values(readingsOf(cell)).some(Number.isFinite);
}

/** Collects a table's numbers under both decimal marks, until its cells show which is meant. */
export class NumberColumnReader {
  #values: Record<DecimalMark, number[]> = { ".": [], ",": [] };
  #mark: DecimalMark | undefined;
  #reason = "the decimal option";
  /** The first cell that reads both ways, such as 1,234. */
  #doubtful: { readonly cell: string; readonly offset: number } | undefined;
  readonly #doubtfulMarks = new Set<DecimalMark>();
  #sawWholeNumber = false;

  constructor(mark: DecimalMark | undefined) {
    this.#mark = mark;
  }

  /** Where the row with the first doubtful cell starts. */
  get doubtfulOffset(): number {
    return this.#doubtful?.offset ?? 0;
  }

  add(cell: string, axis: string, offset: number): void {
    const plain = this.#mark === "." ? parseDecimal(cell) : NaN;
    const readings = Number.isNaN(plain) ? readingsOf(cell) : { ".": plain, ",": NaN };
    const { ".": withPoint, ",": withComma } = readings;
    if (Number.isNaN(withPoint) && Number.isNaN(withComma)) {
      throw new SplineError(
        `${axis} is ${cell === "" ? "empty" : show(cell)}, which is not a number; ` +
          "correct the row, or start it with # to skip it.",
      );
    }
    if (this.#mark !== undefined) {
      if (Number.isNaN(readings[this.#mark])) {
        throw new SplineError(
          `${axis} is ${show(cell)}, but the decimal mark is "${this.#mark}", going by ` +
            `${this.#reason}; use one decimal mark throughout.`,
        );
      }
    } else if (Number.isNaN(withPoint) || Number.isNaN(withComma)) {
      this.#mark = Number.isNaN(withPoint) ? "," : ".";
      this.#reason = `the earlier ${show(cell)}`;
    } else if (withPoint === withComma) {
      this.#sawWholeNumber ||= withPoint !== 0;
    } else {
      this.#doubtful ??= { cell, offset };
      this.#doubtfulMarks.add(cell.includes(",") ? "," : ".");
    }
    this.#values["."].push(withPoint);
    this.#values[","].push(withComma);
  }

  /** Hands over the numbers added since the last call, in order. Later ones keep to their mark. */
  take(separator: string): number[] {
    if (this.#mark === undefined && this.#doubtful) {
      this.#mark = this.#likelyMark(separator, this.#doubtful.cell);
      this.#reason = `the earlier ${show(this.#doubtful.cell)}`;
    }
    const values = this.#values[this.#mark ?? "."];
    this.#values = { ".": [], ",": [] };
    return values;
  }

  /** It refuses to guess at a factor of 1000. */
  #likelyMark(separator: string, doubtfulCell: string): DecimalMark {
    // 1.234 is a fraction, and so is 1,234 between semicolons, unless there it stands beside 950.
    const mayBeGrouped = separator === ";" ? this.#sawWholeNumber : this.#doubtfulMarks.has(",");
    const [mark, otherMark] = this.#doubtfulMarks;
    if (!mayBeGrouped && !otherMark) return mark;
    throw new SplineError(
      `${show(doubtfulCell)} is ambiguous, as its mark may be a decimal mark or a ` +
        'thousands separator; pass {decimal: ","} or {decimal: "."} to name the decimal mark.',
    );
  }
}

/** Undoes typography: wide digits, true minus signs, hard spaces, and a remark after the number. */
function plainSpelling(cell: string): string {
  return cell
    .normalize("NFKC")
    .replace(/\s(#|\/\/).*/s, "")
    .replace(/[\u2212\u2013]/g, "-")
    .replaceAll("\u2019", "'")
    .trim();
}

function readWith(mark: DecimalMark, text: string): number {
  const grouping = mark === "." ? /[, ']/g : /[. ']/g;
  const digits = GROUPED[mark].test(text) ? text.replace(grouping, "") : text;
  if (mark === ".") return parseDecimal(digits);
  return digits.includes(".") ? NaN : parseDecimal(digits.replace(",", "."));
}
