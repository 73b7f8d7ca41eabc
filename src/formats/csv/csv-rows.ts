import Papa from "papaparse";
import { SplineError } from "../../core/spline-error.ts";
import { locating } from "../faults.ts";
import { lineAt } from "../file-text.ts";

/** The separator that stands for any run of spaces and tabs. */
export const BLANKS = " ";

/** A spreadsheet's `#N/A` or `#DIV/0!` starts like a comment, but is a broken row. */
const COMMENT = /^[ \t]*(?:#(?!N\/?[AV]\b|[A-Z][A-Z/0]+[!?]|#{2,}[,;\t] *[\d#-])|\/\/|%).*/gm;

export function isComment(line: string): boolean {
  return line.search(COMMENT) === 0;
}

/** The trimmed cells of one line. A quote that is left open runs to the line's end. */
export function splitLine(line: string, separator: string): string[] {
  const text = tightened(line, separator);
  const cells = text.includes('"')
    ? Papa.parse<string[]>(text, { delimiter: separator, newline: "\n" }).data[0]
    : text.split(separator);
  return tidied(cells, separator);
}

/**
 * Visits each row from `start` on that is neither blank nor a comment. `line` gives the number
 * of the line that a row starts on, from the offset that came with it.
 */
export function rowsOf(text: string, start: number, separator: string): Rows {
  const body = tightened(text.slice(start).replace(COMMENT, ""), separator);
  const line = (offset: number): string => `line ${lineAt(text, start) + lineAt(body, offset) - 1}`;
  const forEach: Rows["forEach"] = (visit) => {
    let offset = 0;
    const step = ({ data, errors, meta }: Papa.ParseStepResult<string[]>): void => {
      if (errors.length > 0) {
        throw new SplineError('a quote is left open; close it, and double any " inside it.');
      }
      const cells = tidied(data, separator);
      if (cells.length > 0) visit(cells, offset);
      offset = meta.cursor;
    };
    // The fast mode splits the whole text before the first row, which makes a refusal slow.
    const config = { delimiter: separator, newline: "\n", fastMode: false, step } as const;
    locating(
      () => line(offset),
      () => Papa.parse(body, config),
    );
  };
  return { forEach, line };
}

export interface Rows {
  readonly forEach: (visit: (cells: string[], offset: number) => void) => void;
  readonly line: (offset: number) => string;
}

/** The parser knows one separator, and sees a quote only straight after it. */
function tightened(text: string, separator: string): string {
  if (separator === BLANKS) return text.replace(/[\t\u00a0]/g, " ");
  if (!text.includes(' "')) return text;
  return text.replace(new RegExp(`(^|[${separator}]) +"`, "gm"), '$1"');
}

/** Trims the cells, and drops a closing comment and the empty cells at the end. */
function tidied(row: readonly string[], separator: string): string[] {
  const cells = row.map((cell) => cell.trim());
  if (separator === BLANKS) {
    const comment = cells.findIndex((cell, index) => index > 1 && /^(#|\/\/)/.test(cell));
    return cells.filter((cell, index) => cell !== "" && (comment < 0 || index < comment));
  }
  while (cells.at(-1) === "") cells.pop();
  return cells;
}
