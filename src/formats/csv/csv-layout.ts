import { show } from "../../checks.ts";
import { SplineError } from "../../spline-error.ts";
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

interface Header {
  readonly line: Line;
  readonly names: readonly string[];
}

/** Commas and blanks come last, since they also occur inside numbers. */
const SEPARATORS = ["\t", ";", "|", BLANKS, ","];
const SAMPLED_ROWS = 200;
const SAMPLED_COMMENTS = 200;
const SAMPLED_WIDTH = 20_000;
const BROKEN_NUMBER = /^(?:[+-]?(?:nan|inf|infinity)|n\/?a|null|#.+[!?A])$/i;

export function findLayout(text: string): Layout {
  const lines = firstLines(text);
  const declared = /^"?sep=([\t -/:;|])"?[,;\t]*$/i.exec(lines[0]?.text ?? "")?.[1];
  if (declared !== undefined) lines.shift();
  const separator = declared === undefined || declared === '"' ? findSeparator(lines) : declared;
  const rows = lines
    .filter((line) => !line.isComment)
    .map((line) => ({ line, cells: splitLine(line.text, separator) }))
    .filter(({ cells }) => cells.length > 0);
  const firstColumn = Math.min(
    ...rows.filter(({ cells }) => cells.length > 1).map(({ cells }) => cells.findIndex(Boolean)),
  );
  const leading = (cells: string[]): string[] => cells.slice(firstColumn, firstColumn + 2);

  // Nothing below a row that starts with two numbers can be a header.
  const plain = rows.find(({ cells }) => leading(cells).filter(isNumeric).length === 2);
  const above = lines.filter(({ start }) => start < (plain?.line.start ?? Infinity));
  const header = findHeader(above, separator, (plain ?? rows.at(-1))?.cells.length);
  const layoutUnder = ({ line, names }: Header): Layout => {
    const columns = locating(
      () => `line ${lineAt(text, line.start)}`,
      () => columnsOf(names, firstColumn),
    );
    const [first, second] = rows.filter((row) => row.line.start > line.start);
    const hasUnits = first && [columns.x, columns.y].every((at) => isUnit(first.cells[at] ?? ""));
    const start = (hasUnits ? second : first)?.line.start ?? text.length;
    return { separator, columns, width: names.length, start };
  };
  if (header) return layoutUnder(header);
  if (!plain) throw noTable(rows[0]?.line);

  // The lines above are titles, but a broken row of data among them must be refused, not skipped.
  let first = rows.indexOf(plain);
  const isLikeData = (cells: string[]): boolean =>
    cells.length <= plain.cells.length &&
    leading(cells).some((cell) => isNumeric(cell) || BROKEN_NUMBER.test(cell));
  while (first > 0 && isLikeData(rows[first - 1].cells)) first--;
  const labels = rows
    .slice(0, first)
    .findLast(({ cells }) => cells.length === plain.cells.length && !leading(cells).every(isUnit));
  const names = labels?.cells ?? commentedNames(above, separator, plain.cells.length);
  const columns = locating(
    () => `line ${lineAt(text, (labels ?? plain).line.start)}`,
    () => columnsOf(names, firstColumn),
  );
  return { separator, columns, width: labels?.cells.length, start: rows[first].line.start };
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
  const scores = SEPARATORS.map((separator) => {
    const rows = lines
      .filter((line) => !line.isComment)
      .map(({ text }) => splitLine(text, separator));
    const numeric = rows.filter((cells) => cells.filter(isNumeric).length >= 2);
    // Blanks that leave "1," or a lone "," behind only pad another separator.
    const pads = (cells: string[]): boolean => cells.some((cell) => /^[,;|]|[,;|]$/.test(cell));
    const data = separator === BLANKS ? numeric.filter((cells) => !pads(cells)) : numeric;
    // A header breaks a tie, and lets a table of broken rows be refused by its line.
    const isNamed = separator !== BLANKS && rows.slice(0, 20).some(namesBothAxes);
    return data.length + (isNamed ? 0.5 : 0);
  });
  const best = Math.max(...scores);
  return best > 0 ? SEPARATORS[scores.indexOf(best)] : ",";
}

/** The line that names x and y. A plain line wins over a comment, which may be prose. */
function findHeader(lines: readonly Line[], separator: string, width = 0): Header | undefined {
  const headers: Header[] = [];
  for (const line of lines) {
    // Tools that write the header as a comment don't always use the rows' separator in it.
    const names = [separator, ...SEPARATORS]
      .map((each) => namesIn(line, each))
      .find((cells, index) => {
        const mustFit = index > 0 || separator === BLANKS;
        return (!mustFit || cells.length === width) && namesBothAxes(cells);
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

/** The cells of the last comment, if they fit the rows, so that a missing x or y is noticed. */
function commentedNames(lines: readonly Line[], separator: string, width: number): string[] {
  const last = lines.at(-1);
  const names = last?.isComment && separator !== BLANKS ? namesIn(last, separator) : [];
  return names.length === width ? names : [];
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
