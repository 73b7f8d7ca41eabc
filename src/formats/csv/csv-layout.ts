import { show } from "../../core/checks.ts";
import { SplineError } from "../../core/spline-error.ts";
import { locating } from "../faults.ts";
import { lineAt } from "../file-text.ts";
import { type Columns, columnsOf, isUnit, namesBothAxes } from "./csv-header.ts";
import { isNumeric } from "./csv-numbers.ts";
import { BLANKS, isComment, splitLine } from "./csv-rows.ts";

/** How a table is laid out, as its first lines show. */
export interface Layout {
  readonly separator: string;
  readonly columns: Columns;
  /** The number of columns that the header names, if there is one. */
  readonly width: number | undefined;
  /** Where the first row of data starts in the text. */
  readonly start: number;
}

interface Line {
  readonly text: string;
  readonly start: number;
  readonly isComment: boolean;
}

interface Row {
  readonly line: Line;
  readonly cells: readonly string[];
}

interface Header {
  readonly line: Line;
  readonly names: readonly string[];
}

/** Commas and blanks come last, since they also occur inside numbers. */
const SEPARATORS = ["\t", ";", "|", BLANKS, ","];
const SAMPLED_ROWS = 200;
const HEADER_ROWS = 20;
const SAMPLED_COMMENTS = 200;
const SAMPLED_WIDTH = 20_000;
const BROKEN_NUMBER = /^(?:[+-]?(?:nan|inf|infinity)|n\/?a|null|#.+[!?A])$/i;

export function findLayout(text: string): Layout {
  const lines = firstLines(text);
  // Excel's way to name the separator.
  const declared = /^"?sep=([\t ,:;|])"?[,;\t]*$/i.exec(lines[0]?.text ?? "")?.[1];
  if (declared) lines.shift();
  const separator = declared ?? findSeparator(lines);
  const rows = lines
    .filter((line) => !line.isComment)
    .map((line) => ({ line, cells: splitLine(line.text, separator) }))
    .filter(({ cells }) => cells.length > 0);
  const firstTwo = firstFilledColumns(rows);

  // Nothing below a row that starts with two numbers can be a header.
  const plain = rows.find((row) => cellsAt(row, firstTwo).every(isNumeric));
  const above = lines.filter(({ start }) => start < (plain?.line.start ?? Infinity));
  const named = findHeader(above, separator, (plain ?? rows.at(-1))?.cells.length);
  if (!named && !plain) throw noTable(rows[0]?.line);
  const first = named ? undefined : firstDataRow(rows, plain!, firstTwo);
  const header = named ?? findLabels(above, first!, separator, plain!.cells.length);
  if (!header) return { separator, columns: firstTwo, width: undefined, start: first!.line.start };

  const columns = locating(
    () => `line ${lineAt(text, header.line.start)}`,
    () => columnsOf(header.names, firstTwo),
  );
  const [next, afterNext] = rows.filter(({ line }) => line.start > header.line.start);
  const start = (first ?? (next && isUnitsRow(next.cells, columns) ? afterNext : next))?.line.start;
  return { separator, columns, width: header.names.length, start: start ?? text.length };
}

function firstLines(text: string): Line[] {
  const lines: Line[] = [];
  let rows = 0;
  for (const { 0: whole, index: start } of text.matchAll(/[^\n]+/g)) {
    if (!/[^\s,;]/.test(whole)) continue;
    const line = { text: whole.slice(0, SAMPLED_WIDTH), start, isComment: isComment(whole) };
    // Of a long preamble, only the end can name the columns.
    if (rows === 0 && lines.length === SAMPLED_COMMENTS) lines.shift();
    if (!line.isComment || lines.length < SAMPLED_COMMENTS + SAMPLED_ROWS) lines.push(line);
    if (!line.isComment && ++rows === SAMPLED_ROWS) break;
  }
  return lines;
}

/** The separator that cuts the most lines into two numbers or more. */
function findSeparator(lines: readonly Line[]): string {
  const texts = lines.filter((line) => !line.isComment).map(({ text }) => text);
  const scores = SEPARATORS.map((separator) => {
    const rows = texts.map((text) => splitLine(text, separator));
    if (separator === BLANKS) return rows.filter(isRowBetweenBlanks).length;
    const count = rows.filter((cells) => cells.filter(isNumeric).length >= 2).length;
    if (!rows.slice(0, HEADER_ROWS).some(namesBothAxes)) return count;
    // A header settles it. Over broken rows it is only a hint, which lets them be refused by line.
    return count > 0 ? count + SAMPLED_ROWS : 0.5;
  });
  const best = Math.max(...scores);
  return best > 0 ? SEPARATORS[scores.indexOf(best)] : ",";
}

/** Blanks also stand between the words of a title, and beside other separators, as in "1, 2". */
function isRowBetweenBlanks(cells: readonly string[]): boolean {
  const numeric = cells.map(isNumeric);
  return (
    numeric.some((isNumber, index) => isNumber && numeric[index + 1]) &&
    !cells.some((cell) => /^[,;|]|[,;|]$/.test(cell))
  );
}

/** The line that names x and y. A plain line wins over a comment, which may be prose. */
function findHeader(lines: readonly Line[], separator: string, width = 0): Header | undefined {
  const headers: Header[] = [];
  for (const line of lines) {
    // Tools that write the header as a comment don't always use the rows' separator in it.
    const names = [separator, ...SEPARATORS]
      .map((each) => namesIn(line, each))
      .find((cells, index) => {
        const mayBeProse = index > 0 || (separator === BLANKS && line.isComment);
        return (!mayBeProse || cells.length <= width) && namesBothAxes(cells);
      });
    if (names) headers.push({ line, names });
    else if (headers.length > 0 && isRowUnder(headers[headers.length - 1], line, separator)) break;
  }
  return headers.findLast(({ line }) => !line.isComment) ?? headers.at(-1);
}

function isRowUnder(header: Header, line: Line, separator: string): boolean {
  if (line.isComment) return false;
  const cells = splitLine(line.text, separator);
  return cells.length >= header.names.length && cells.filter(isNumeric).length >= 2;
}

/** The first two columns that hold anything, as a spreadsheet may leave some empty. */
function firstFilledColumns(rows: readonly Row[]): Columns {
  const filled = new Set<number>();
  for (const { cells } of rows.filter((row) => row.cells.some(isNumeric))) {
    cells.forEach((cell, column) => cell !== "" && filled.add(column));
  }
  const [x = 0, y = x + 1] = [...filled].sort((a, b) => a - b);
  return { x, y, z: -1 };
}

function cellsAt({ cells }: Row, { x, y }: Columns): string[] {
  return [cells[x] ?? "", cells[y] ?? ""];
}

/** Titles are skipped, but broken rows just above the first good one must be refused. */
function firstDataRow(rows: readonly Row[], plain: Row, columns: Columns): Row {
  const isLikeData = (row: Row): boolean =>
    cellsAt(row, columns).some((cell) => isNumeric(cell) || BROKEN_NUMBER.test(cell)) ||
    SEPARATORS.some((other) => splitLine(row.line.text, other).slice(0, 2).every(isNumeric));
  let first = rows.indexOf(plain);
  while (first > 0 && isLikeData(rows[first - 1])) first--;
  return rows[first];
}

/** A header with other names than x and y: the last line that is as wide as the data. */
function findLabels(
  lines: readonly Line[],
  first: Row,
  separator: string,
  width: number,
): Header | undefined {
  return lines
    .filter((line) => line.start < first.line.start && !(line.isComment && separator === BLANKS))
    .map((line) => ({ line, names: namesIn(line, separator) }))
    .findLast(
      ({ names }) => names.length === width && !names.some(isNumeric) && !names.every(isUnit),
    );
}

function isUnitsRow(cells: readonly string[], { x, y }: Columns): boolean {
  const fits = (cell: string | undefined): boolean => !cell || isUnit(cell);
  return fits(cells[x]) && fits(cells[y]) && cells.some(isUnit) && !cells.some(isNumeric);
}

function namesIn(line: Line, separator: string): string[] {
  let { text } = line;
  if (line.isComment) text = text.replace(/^\s*[#%/]+ *(?:\p{L}+: +)?/u, "");
  // Between blanks, a unit in brackets belongs to the name before it.
  if (separator === BLANKS) text = text.replace(/(?<=\S)[ \t]+(?=[[(])/g, "");
  return splitLine(text, separator);
}

function noTable(first: Line | undefined): SplineError {
  const found = first ? `It starts with ${show(first.text)}` : "It holds only comments or blanks";
  return new SplineError(
    `the file has no row that starts with two numbers, and no header that names x and y. ` +
      `${found}. Give it a header such as "x,y", and a row for each point.`,
  );
}
