/* The `columns` option. */
import { checkInteger, refuse, show } from "../../core/checks.ts";
import { SplineError } from "../../core/spline-error.ts";
import { type ReaderCall, warnIgnored } from "../options.ts";
import { type Columns, listNames, wordsBesideUnits } from "./csv-header.ts";

/** x, y and perhaps z, each a header or an index from 0. */
export type ColumnChoice = readonly (string | number)[];

const WANTED = "[x, y] or [x, y, z], as headers or as indices from 0";

/** Ways to compare a name with a header, from the strictest on. */
const SPELLINGS: readonly ((name: string) => string)[] = [
  (name) => name,
  (name) =>
    name
      .normalize("NFKC")
      .replace(/^[\s#%/]+|\s+/g, "")
      .toLowerCase(),
  (name) => wordsBesideUnits(name).join(" "),
];

export function readColumnChoice(reader: ReaderCall, value: unknown): ColumnChoice | undefined {
  if (value === undefined) return undefined;
  const given: unknown[] = Array.isArray(value) ? [...value] : [value];
  if (given.length === 3 && (given[2] === undefined || given[2] === null)) given.pop();
  if (!Array.isArray(value) || !given.every(isColumn)) {
    warnIgnored(reader, "columns", value, WANTED);
    return undefined;
  }
  if (given.length < 2 || given.length > 3) refuse("columns", value, WANTED);
  given.forEach((column, at) => {
    if (typeof column === "number") checkInteger(column, `columns[${at}]`, 0, 2 ** 31);
  });
  return given;
}

/** Whether a line with these cells is the header that `choice` speaks of. */
export function hasChosenNames(names: readonly string[], choice: ColumnChoice): boolean {
  return (
    names.length >= choice.length &&
    choice.every((column) => typeof column === "number" || columnsNamed(names, column).length > 0)
  );
}

/** Where the chosen columns stand in a table that is `width` cells wide. */
export function chosenColumns(
  choice: ColumnChoice,
  names: readonly string[],
  width: number,
): Columns {
  const indices = choice.map((column) => {
    if (typeof column === "string") return columnNamed(names, column);
    if (column < width) return column;
    throw new SplineError(
      `columns asks for column ${column}, but the table has ${width}; count them from 0.`,
    );
  });
  if (new Set(indices).size < indices.length) {
    throw new SplineError(
      `columns (${choice.map(show).join(", ")}) has one column twice; give each axis its own.`,
    );
  }
  const [x, y, z = -1] = indices;
  return { x, y, z };
}

function isColumn(value: unknown): value is string | number {
  return typeof value === "string" || typeof value === "number";
}

function columnNamed(names: readonly string[], name: string): number {
  const found = columnsNamed(names, name);
  if (found.length === 1) return found[0];
  const problem =
    names.length === 0
      ? "the table has no header"
      : `the header (${listNames(names)}) has ${found.length === 0 ? "none" : "several"} of that name`;
  throw new SplineError(
    `columns asks for ${show(name)}, but ${problem}; give that column's index, from 0.`,
  );
}

function columnsNamed(names: readonly string[], name: string): number[] {
  for (const spell of SPELLINGS) {
    const wanted = spell(name);
    const found = names.flatMap((each, column) => (spell(each) === wanted ? [column] : []));
    if (wanted !== "" && found.length > 0) return found;
  }
  return [];
}
