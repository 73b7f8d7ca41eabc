import { checkChoice } from "../../core/checks.ts";
import { SplineAsset } from "../../spline/spline-asset.ts";
import { Spline } from "../../spline/spline.ts";
import { SplineError } from "../../core/spline-error.ts";
import { isCoordinate, refuseCoordinate, type Vec3, vec3 } from "../../core/vector.ts";
import { locating } from "../faults.ts";
import { checkPathPoints } from "../file-limits.ts";
import { type FileContent, fileText } from "../file-text.ts";
import { checkReaderOptions, optionalFlag } from "../options.ts";
import { findLayout, type Layout } from "./csv-layout.ts";
import { type DecimalMark, isNumeric, NumberColumnReader } from "./csv-numbers.ts";
import { BLANKS, rowsOf } from "./csv-rows.ts";

/** Options of `readCsv`. */
export interface CsvOptions {
  /** Join the points as `Spline.through` does, which is the default, or with straight lines. */
  readonly smooth?: boolean;
  /** By default, the path is closed only when the last row repeats the first. */
  readonly closed?: boolean;
  /** The decimal mark. It is only needed when the numbers leave it open, as 1,234 alone does. */
  readonly decimal?: "." | ",";
  /** Receives each warning, in place of `console.warn`. */
  readonly onWarning?: (message: string) => void;
}

const AXES = ["x", "y", "z"] as const;
const SUMMARY = /^(?:grand )?(?:totals?|sum|average|mean):?$/i;

/**
 * Reads a table with a point in each row as one path. It finds the separator, the decimal mark and
 * the x, y and z columns; with no header, x and y are the first two. A closed path leaves out a
 * last row that repeats the first.
 */
export function readCsv(input: FileContent, options: CsvOptions = {}): SplineAsset[] {
  checkReaderOptions(options, {
    call: "readCsv",
    names: "smooth closed decimal onWarning",
    synonyms: { loop: "closed", decimalSeparator: "decimal" },
  });
  return readCsvText(fileText(input), options);
}

export function readCsvText(text: string, options: CsvOptions): SplineAsset[] {
  const smooth = optionalFlag(options.smooth, "smooth") ?? true;
  const wantsClosed = optionalFlag(options.closed, "closed");
  const mark = checkChoice(options.decimal, "decimal", [".", ",", undefined] as const);
  const positions = readPositions(text, mark);
  if (positions.length < 2) {
    throw new SplineError(
      `the table has ${positions.length === 0 ? "a header but no rows" : "only one row"} of ` +
        "points; a path needs two or more.",
    );
  }
  const [first, last] = [positions[0], positions[positions.length - 1]];
  const repeats = positions.length > 2 && AXES.every((axis) => first[axis] === last[axis]);
  const closed = wantsClosed ?? repeats;
  if (closed && repeats) positions.pop();
  checkPathPoints(positions.length);
  const spline = smooth
    ? Spline.through(positions, { closed })
    : Spline.polyline(positions, { closed });
  return [SplineAsset.from(spline)];
}

function readPositions(text: string, mark: DecimalMark | undefined): Vec3[] {
  const layout = findLayout(text);
  const { columns, separator } = layout;
  const rows = rowsOf(text, layout.start, separator);
  const numbers = new NumberColumnReader(mark);
  const offsets: number[] = [];
  let firstRow: readonly string[] | undefined;
  let hasZ = false;

  rows.forEach((cells, offset) => {
    if (firstRow && SUMMARY.test(cells.find(Boolean)!)) return;
    firstRow ??= cells;
    // One to spare, for a last row that only closes the path.
    checkPathPoints(offsets.length);
    checkWidth(cells, firstRow, layout);
    // A z column may be empty throughout, but not here and there.
    hasZ = Boolean(firstRow[columns.z]);
    if (!hasZ && cells[columns.z]) {
      throw new SplineError("this row has a z, but the first has none; give every row one.");
    }
    numbers.add(cells[columns.x] ?? "", "x", offset);
    numbers.add(cells[columns.y] ?? "", "y", offset);
    if (hasZ) numbers.add(cells[columns.z] ?? "", "z", offset);
    offsets.push(offset);
  });

  const values = locating(
    () => rows.line(numbers.doubtfulOffset),
    () => numbers.finish(separator),
  );
  return offsets.map((offset, row) => {
    const at = row * (hasZ ? 3 : 2);
    const position = vec3(values[at], values[at + 1], hasZ ? values[at + 2] : 0);
    const axis = AXES.find((each) => !isCoordinate(position[each]));
    return axis ? refuseCoordinate(rows.line(offset), axis, position[axis]) : position;
  });
}

/** A stray separator, or a missing one, would move a number into the wrong column. */
function checkWidth(cells: readonly string[], firstRow: readonly string[], layout: Layout): void {
  const { separator, columns, width } = layout;
  const expected = width ?? firstRow.length;
  if (cells.length === expected) return;
  const after = Math.max(columns.x, columns.y, columns.z) + 1;
  const splitsNumbers = separator === "," || separator === BLANKS;
  const hasShifted =
    cells.length > expected
      ? (width !== undefined || splitsNumbers) && isNumeric(cells[after] ?? "")
      : cells.length >= after && splitsNumbers && mayLackCell(firstRow[after], layout);
  if (!hasShifted) return;
  throw new SplineError(
    `the row has ${cells.length} cells, but the ${width === undefined ? "first row" : "header"} ` +
      `has ${expected}, so its columns are ambiguous; give every row the same cells, and put ` +
      "a number that holds a decimal comma or a thousands separator in quotes.",
  );
}

/** Under a header, a short row only lacks its last cells, unless blanks hide which are missing. */
function mayLackCell(nextInFirstRow: string | undefined, { separator, width }: Layout): boolean {
  return (separator === BLANKS || width === undefined) && isNumeric(nextInFirstRow ?? "");
}
