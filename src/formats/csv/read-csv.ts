import { checkChoice } from "../../core/checks.ts";
import type { SplineAsset } from "../../spline/spline-asset.ts";
import { SplineError } from "../../core/spline-error.ts";
import { checkPathPoints } from "../file-limits.ts";
import { type FileContent, fileText } from "../file-text.ts";
import { joinedAsset } from "../joined-asset.ts";
import { checkReaderOptions, lenientFlag, optionalFlag, type ReaderCall } from "../options.ts";
import { namingOtherFormats } from "../other-formats.ts";
import { AttributeColumns, setAttributes } from "./csv-attributes.ts";
import { readColumnChoice } from "./csv-columns.ts";
import { findLayout, type Layout } from "./csv-layout.ts";
import { NumberColumnReader } from "./csv-numbers.ts";
import { readPositions } from "./csv-table.ts";

/** Options of `readCsv`. */
export interface CsvOptions {
  /** Join the points as `Spline.through` does, which is the default, or with straight lines. */
  readonly smooth?: boolean;
  /** By default, the path is closed only when the last row repeats the first. */
  readonly closed?: boolean;
  /** The decimal mark. It is only needed when the numbers leave it open, as 1,234 alone does. */
  readonly decimal?: "." | ",";
  /** x, y and perhaps z, as headers or as indices from 0. With two, z is 0. */
  readonly columns?: readonly (string | number)[];
  /**
   * Keeps the other numeric columns as attributes of the points, under their headers. A point
   * whose cell is blank lacks that attribute. False by default.
   */
  readonly attributes?: boolean;
  /** Receives each warning, in place of `console.warn`. */
  readonly onWarning?: (message: string) => void;
}

/**
 * Reads a table with a point in each row as one path. It finds the separator, the decimal mark and
 * the x, y and z columns; with no header, x and y are the first two. A closed path leaves out a
 * last row that repeats the first.
 */
export function readCsv(input: FileContent, options: CsvOptions = {}): SplineAsset[] {
  const reader = checkReaderOptions(options, {
    call: "readCsv",
    names: "smooth closed decimal columns attributes onWarning",
    synonyms: { loop: "closed", decimalSeparator: "decimal", usecols: "columns" },
  });
  const text = fileText(input);
  return namingOtherFormats(text, () => readCsvText(text, options, reader));
}

export function readCsvText(text: string, options: CsvOptions, reader: ReaderCall): SplineAsset[] {
  const smooth = optionalFlag(options.smooth, "smooth") ?? true;
  const wantsClosed = optionalFlag(options.closed, "closed");
  const mark = checkChoice(options.decimal, "decimal", [".", ",", undefined] as const);
  const wantsAttributes = lenientFlag(reader, "attributes", options.attributes);
  const layout = findLayout(text, readColumnChoice(reader, options.columns));
  const { names, columns, separator } = layout;
  const numbers = new NumberColumnReader(mark);
  const others = wantsAttributes && names ? new AttributeColumns(text, names, columns) : undefined;
  const positions = readPositions(text, layout, numbers, others);
  if (positions.length < 2) {
    throw new SplineError(
      `the table has ${positions.length === 0 ? "a header but no rows" : "only one row"} of ` +
        "points; a path needs two or more.",
    );
  }
  const [first, last] = [positions[0], positions[positions.length - 1]];
  const repeats =
    positions.length > 2 && first.x === last.x && first.y === last.y && first.z === last.z;
  const closed = wantsClosed ?? repeats;
  if (closed && repeats) positions.pop();
  checkPathPoints(positions.length);
  const asset = joinedAsset(positions, closed, smooth);
  if (others) setAttributes(asset.points, others.finish(numbers, separator, reader.warn));
  if (layout.isGuess) reader.warn(guessWarning(layout));
  if (wantsAttributes && !names) {
    reader.warn("the table has no header to name attributes by, so it gives none; add one.");
  }
  return [asset];
}

function guessWarning({ columns: { x, y } }: Layout): string {
  return (
    `the table has more than two columns and no header that names x and y, so columns ${x} and ` +
    `${y} are read as x and y, and z is 0; pass {columns: [${x}, ${y}]} if that is right, or ` +
    `the right ones, such as {columns: [${x}, ${y}, ${y + 1}]}.`
  );
}
