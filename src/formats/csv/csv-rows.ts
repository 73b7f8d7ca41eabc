import Papa from "papaparse";
import { SplineError } from "../../core/spline-error.ts";
import { locating } from "../faults.ts";
import { lineAt } from "../file-text.ts";

/** The separator that stands for any run of spaces and tabs. */
export const BLANKS = " ";

/** A spreadsheet's `#N/A` or `#DIV/0!` starts like a comment, but is a broken row. */
const COMMENT = /^[ \t]*(?:#(?!N\/?[AV]\b|[A-Z][A-Z/0]+[!?]|#{2,}[,;\t] *[\d#-])|\/\/|%)/;

/** A comment, or a row with all the lines that its quoted cells run over. */
export interface Line {
  readonly text: string;
  /** Where it starts in the file. */
  readonly start: number;
  readonly isComment: boolean;
}

interface QuotedRow {
  readonly cells: string[];
  readonly end: number;
}

/** The trimmed cells of one line. A quote that is left open runs to the line's end. */
export function splitLine(line: string, separator: string): string[] {
  const cells = line.includes('"')
    ? firstRowOf(line, separator).data[0]
    : tightened(line, separator).split(separator);
  return tidied(cells, separator);
}

/**
 * Each line that holds anything. Quotes count after any of `separators`. One that is never closed,
 * as in a title, ends with its line.
 */
export function* linesOf(text: string, separators: readonly string[]): Generator<Line> {
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = endOfLine(text, start);
    const line = text.slice(start, end);
    if (!/[^\s,;]/.test(line)) continue;
    const isComment = COMMENT.test(line);
    if (!isComment && line.includes('"')) {
      end = Math.max(end, ...separators.map((each) => quotedRow(text, start, each)?.end ?? 0));
    }
    yield { text: text.slice(start, end), start, isComment };
  }
}

/** Visits each row from `from` on that is neither blank nor a comment. Faults get its line. */
export function forEachRow(
  text: string,
  from: number,
  separator: string,
  visit: (cells: string[], offset: number) => void,
): void {
  let start = from;
  const visitAll = (): void => {
    for (let end = start; start < text.length; start = end + 1) {
      end = endOfLine(text, start);
      const line = text.slice(start, end);
      if (line === "" || COMMENT.test(line)) continue;
      const row = line.includes('"')
        ? quotedRow(text, start, separator)
        : { cells: splitLine(line, separator), end };
      if (!row)
        throw new SplineError('a quote is left open; close it, and double any " inside it.');
      if (row.cells.length > 0) visit(row.cells, start);
      end = row.end;
    }
  };
  locating(() => `line ${lineAt(text, start)}`, visitAll);
}

/**
 * The row at `start`, as far as papaparse finds that its quotes run, or `undefined` if they are
 * broken. It is given one row at a time, since a quote in a comment must open nothing.
 */
function quotedRow(text: string, start: number, separator: string): QuotedRow | undefined {
  let end = endOfLine(text, start);
  for (let reach = end; ; reach = endOfLine(text, 2 * reach - start)) {
    const { data, errors } = firstRowOf(text.slice(start, reach + 1), separator);
    if (errors.length === 0) {
      const breaks = reach > end ? data[0].join("").matchAll(/\n/g) : [];
      for (const _ of breaks) end = endOfLine(text, end + 1);
      return { cells: tidied(data[0], separator), end };
    }
    if (errors[0].code !== "MissingQuotes" || !text.includes('"', reach)) return undefined;
  }
}

function firstRowOf(text: string, delimiter: string): Papa.ParseResult<string[]> {
  // `Papa.parse` would set up a stream for each row, which costs more than the row does.
  const parser = new Papa.Parser({ delimiter, newline: "\n", preview: 1, fastMode: false });
  return parser.parse(tightened(text, delimiter), 0, false) as Papa.ParseResult<string[]>;
}

function endOfLine(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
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
