import { checkCount } from "../../core/arguments.ts";
import { show } from "../../core/checks.ts";
import { MAX_ATTRIBUTES } from "../../core/limits.ts";
import { type SplinePoint, withAttributes } from "../../spline/packed-points.ts";
import { locating } from "../faults.ts";
import { checkFileAttributes } from "../file-limits.ts";
import { lineAt } from "../file-text.ts";
import type { Warn } from "../options.ts";
import { type Columns, listNames } from "./csv-header.ts";
import { isFiniteNumber, type NumberColumnReader } from "./csv-numbers.ts";

/** By name, a value for each row, or NaN where its cell is blank. */
export type AttributeTable = readonly (readonly [name: string, values: Float64Array])[];

interface Column {
  readonly name: string;
  /** Its cells that hold numbers, by row. */
  readonly cells: (string | undefined)[];
  /** Its first cell that is neither a number nor blank. */
  word?: { readonly cell: string; readonly offset: number };
}

/** How spreadsheets, R and pandas write that there is no value. */
const MISSING = /^(?:|-|–|—|nan|#?n\/?a|null|none)$/i;

/** Gathers the columns beside the coordinates, until the last row shows which are numeric. */
export class AttributeColumns {
  readonly #text: string;
  readonly #columns: (Column | undefined)[];
  readonly #rowOffsets: number[] = [];
  #valueCount = 0;

  constructor(text: string, names: readonly string[], { x, y, z }: Columns) {
    this.#text = text;
    this.#columns = names.map((name, index) =>
      name === "" || [x, y, z].includes(index)
        ? undefined
        : { name: name.replace(/\s*\n\s*/g, " "), cells: [] },
    );
  }

  add(cells: readonly string[], offset: number): void {
    const row = this.#rowOffsets.push(offset) - 1;
    cells.forEach((cell, index) => {
      const column = this.#columns[index];
      if (!column || (column.word && column.cells.length > 0) || MISSING.test(cell)) return;
      if (isFiniteNumber(cell)) {
        column.cells[row] = cell;
        checkFileAttributes(++this.#valueCount);
      } else {
        column.word ??= { cell, offset };
      }
    });
  }

  /** `numbers` has read the coordinates, so it knows their decimal mark. */
  finish(numbers: NumberColumnReader, separator: string, warn: Warn): AttributeTable {
    const columns = this.#numericColumns(warn);
    checkCount(columns.length, "columns of attributes", 0, MAX_ATTRIBUTES);
    let offset = 0;
    const values = locating(
      () => `line ${lineAt(this.#text, offset)}`,
      () => {
        for (const { name, cells } of columns) {
          const label = show(name);
          cells.forEach((cell, row) => numbers.add(cell!, label, (offset = this.#rowOffsets[row])));
        }
        offset = numbers.doubtfulOffset;
        return numbers.take(separator);
      },
    );
    let taken = 0;
    return columns.map(({ name, cells }) => {
      const byRow = new Float64Array(this.#rowOffsets.length).fill(NaN);
      cells.forEach((_, row) => (byRow[row] = values[taken++]));
      return [name, byRow];
    });
  }

  #numericColumns(warn: Warn): Column[] {
    const kept = new Map<string, Column>();
    const mixed: Column[] = [];
    const repeated = new Set<string>();
    for (const column of this.#columns) {
      if (!column || column.cells.length === 0) continue;
      if (column.word) mixed.push(column);
      else if (kept.has(column.name)) repeated.add(column.name);
      else kept.set(column.name, column);
    }
    if (mixed.length > 0) {
      const [{ name, word }] = mixed;
      warn(
        `line ${lineAt(this.#text, word!.offset)}: ${show(name)} is ${show(word!.cell)}, which is ` +
          "not a number; correct or clear that cell. Columns that mix numbers and text give no " +
          `attribute: ${listNames(mixed.map((column) => column.name))}.`,
      );
    }
    if (repeated.size > 0) {
      warn(
        `the header repeats ${listNames([...repeated])}, and only the first column of a name ` +
          "gives an attribute; rename the others.",
      );
    }
    return [...kept.values()];
  }
}

/** A last row that only closes the path has no point, but fills in what the first leaves blank. */
export function setAttributes(points: readonly SplinePoint[], table: AttributeTable): void {
  for (const [, values] of table) {
    if (Number.isNaN(values[0])) values[0] = values[points.length] ?? NaN;
  }
  points.forEach((point, row) => {
    const given = table.filter(([, values]) => !Number.isNaN(values[row]));
    withAttributes(
      point,
      given.map(([name, values]) => [name, values[row]]),
    );
  });
}
