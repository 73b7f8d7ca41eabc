import { show } from "../../core/checks.ts";
import { SplineError } from "../../core/spline-error.ts";
import { locating } from "../faults.ts";
import { lineAt } from "../file-text.ts";
import { chosenColumns, type ColumnChoice, hasChosenNames } from "./csv-columns.ts";
import { type Columns, columnsOf, isUnit, namesBothAxes } from "./csv-header.ts";
import { isNumeric } from "./csv-numbers.ts";
import { BLANKS, type Line, linesOf, splitLine } from "./csv-rows.ts";

/** How a table is laid out, as its first lines show. */
export interface Layout {
  readonly separator: string;
  readonly columns: Columns;
  /** The cells of the header, if there is one. */
  readonly names: readonly string[] | undefined;
  /** Whether x and y are merely the first two columns of several. */
  readonly isGuess: boolean;
  /** Where the first row of data starts in the text. */
  readonly start: number;
}

type HeaderTest = (names: readonly string[]) => boolean;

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

/** The file holds nothing that looks like a table. */
export class NoTableError extends SplineError {}

export function findLayout(text: string, choice: ColumnChoice | undefined): Layout {
  const indices = choice?.every((column) => typeof column === "number") ? choice : undefined;
  const isChosen: HeaderTest | undefined =
    choice && !indices ? (names) => hasChosenNames(names, choice) : undefined;
  const { separator, lines } = sample(text, isChosen ?? namesBothAxes);
  const rows: Row[] = lines
    .filter((line) => !line.isComment)
    .map((line) => ({ line, cells: splitLine(line.text, separator) }))
    .filter(({ cells }) => cells.length > 0);
  const filled = filledColumns(rows);
  const widest = Math.max(0, ...rows.map(({ cells }) => cells.length));
  const [x = 0, y = x + 1] = indices ?? filled;
  const guess = { x, y, z: -1 };

  // Nothing below a row that starts with two numbers can be a header.
  const plain = rows.find((row) => cellsAt(row, guess).every(isNumeric));
  const above = lines.filter(({ start }) => start < (plain?.line.start ?? Infinity));
  const width = (plain ?? rows.at(-1))?.cells.length;
  // Headers that were asked for may be numbers, as pandas's are by default.
  const named =
    (isChosen && findHeader(above, separator, isChosen, width)) ??
    (isChosen && plain && findHeader([plain.line], separator, isChosen)) ??
    findHeader(above, separator, namesBothAxes, width);
  if (!named && !plain) {
    // A choice that the table doesn't fit is the likelier fault.
    if (choice && filled.length > 0) chosenColumns(choice, rows[0].cells, widest);
    throw noTable(rows[0]?.line);
  }
  const first = named ? undefined : firstDataRow(rows, plain!, guess);
  const header = named ?? findLabels(above, first!, separator, plain!.cells.length);
  const names = header?.names;
  const top = (header ?? first!).line.start;
  const columns = locating(
    () => `line ${lineAt(text, top)}`,
    () => {
      if (choice) return chosenColumns(choice, names ?? [], names?.length ?? widest);
      return names ? columnsOf(names, guess) : guess;
    },
  );
  const [next, afterNext] = rows.filter(({ line }) => line.start > top);
  const start = (first ?? (next && isUnitsRow(next.cells, columns) ? afterNext : next))?.line.start;
  const isGuess = !choice && !named && filledColumns(rows.slice(rows.indexOf(first!))).length > 2;
  return { separator, columns, names, isGuess, start: start ?? text.length };
}

/** The separator, and the first lines as it cuts them. */
function sample(text: string, isHeader: HeaderTest): { separator: string; lines: Line[] } {
  const rough = firstLines(text, SEPARATORS);
  // Excel's way to name the separator.
  const declared = /^"?sep=([\t ,:;|])"?[,;\t]*$/i.exec(rough[0]?.text ?? "")?.[1];
  const separator = declared ?? findSeparator(rough, isHeader);
  return { separator, lines: firstLines(text, [separator]).slice(declared ? 1 : 0) };
}

function firstLines(text: string, separators: readonly string[]): Line[] {
  const lines: Line[] = [];
  let rows = 0;
  for (const whole of linesOf(text, separators)) {
    const line = { ...whole, text: whole.text.slice(0, SAMPLED_WIDTH) };
    // Of a long preamble, only the end can name the columns.
    if (rows === 0 && lines.length === SAMPLED_COMMENTS) lines.shift();
    if (!line.isComment || lines.length < SAMPLED_COMMENTS + SAMPLED_ROWS) lines.push(line);
    if (!line.isComment && ++rows === SAMPLED_ROWS) break;
  }
  return lines;
}

/** The separator that cuts the most lines into two numbers or more. */
function findSeparator(lines: readonly Line[], isHeader: HeaderTest): string {
  const texts = lines.filter((line) => !line.isComment).map(({ text }) => text);
  const scores = SEPARATORS.map((separator) => {
    const rows = texts.map((text) => splitLine(text, separator));
    if (separator === BLANKS) return rows.filter(isRowBetweenBlanks).length;
    const count = rows.filter((cells) => cells.filter(isNumeric).length >= 2).length;
    if (!rows.slice(0, HEADER_ROWS).some(isHeader)) return count;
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
function findHeader(
  lines: readonly Line[],
  separator: string,
  isHeader: HeaderTest,
  width = 0,
): Header | undefined {
  const headers: Header[] = [];
  for (const line of lines) {
    // Tools that write the header as a comment don't always use the rows' separator in it.
    const names = [separator, ...SEPARATORS]
      .map((each) => namesIn(line, each))
      .find((cells, index) => {
        const mayBeProse = index > 0 || (separator === BLANKS && line.isComment);
        return (!mayBeProse || cells.length <= width) && isHeader(cells);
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

/** The columns that hold anything, as a spreadsheet may leave some empty. */
function filledColumns(rows: readonly Row[]): number[] {
  const filled = new Set<number>();
  for (const { cells } of rows.filter((row) => row.cells.some(isNumeric))) {
    cells.forEach((cell, column) => cell !== "" && filled.add(column));
  }
  return [...filled].sort((a, b) => a - b);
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
  return new NoTableError(
    `the file has no row that starts with two numbers, and no header that names x and y. ` +
      `${found}. Give it a header such as "x,y", and a row for each point, or pass ` +
      "{columns: [x, y]}.",
  );
}
