import { SplineError } from "../../core/spline-error.ts";
import { isCoordinate, refuseCoordinate, type Vec3, vec3 } from "../../core/vector.ts";
import { locating } from "../faults.ts";
import { checkPathPoints } from "../file-limits.ts";
import { lineAt } from "../file-text.ts";
import type { AttributeColumns } from "./csv-attributes.ts";
import type { Layout } from "./csv-layout.ts";
import { isNumeric, type NumberColumnReader } from "./csv-numbers.ts";
import { BLANKS, forEachRow } from "./csv-rows.ts";

const AXES = ["x", "y", "z"] as const;
const SUMMARY = /^(?:grand )?(?:totals?|sum|average|mean):?$/i;

/** The position in each row of data. The same rows go to `attributes`. */
export function readPositions(
  text: string,
  layout: Layout,
  numbers: NumberColumnReader,
  attributes: AttributeColumns | undefined,
): Vec3[] {
  const { columns, separator } = layout;
  const line = (offset: number): string => `line ${lineAt(text, offset)}`;
  const offsets: number[] = [];
  let firstRow: readonly string[] | undefined;
  let hasZ = false;

  forEachRow(text, layout.start, separator, (cells, offset) => {
    if (firstRow && SUMMARY.test(cells.find(Boolean)!)) return;
    firstRow ??= cells;
    // One to spare, for a last row that only closes the path.
    checkPathPoints(offsets.length);
    checkWidth(cells, firstRow, layout, attributes !== undefined);
    // A z column may be empty throughout, but not here and there.
    hasZ = Boolean(firstRow[columns.z]);
    if (!hasZ && cells[columns.z]) {
      throw new SplineError("this row has a z, but the first has none; give every row one.");
    }
    numbers.add(cells[columns.x] ?? "", "x", offset);
    numbers.add(cells[columns.y] ?? "", "y", offset);
    if (hasZ) numbers.add(cells[columns.z] ?? "", "z", offset);
    attributes?.add(cells, offset);
    offsets.push(offset);
  });

  const values = locating(
    () => line(numbers.doubtfulOffset),
    () => numbers.take(separator),
  );
  return offsets.map((offset, row) => {
    const at = row * (hasZ ? 3 : 2);
    const position = vec3(values[at], values[at + 1], hasZ ? values[at + 2] : 0);
    const axis = AXES.find((each) => !isCoordinate(position[each]));
    return axis ? refuseCoordinate(line(offset), axis, position[axis]) : position;
  });
}

/** A stray separator, or a missing one, would move a number into the wrong column. */
function checkWidth(
  cells: readonly string[],
  firstRow: readonly string[],
  layout: Layout,
  usesAll: boolean,
): void {
  const { separator, columns } = layout;
  const width = layout.names?.length;
  const expected = width ?? firstRow.length;
  if (cells.length === expected) return;
  const after = Math.max(columns.x, columns.y, columns.z) + 1;
  const splitsNumbers = separator === "," || separator === BLANKS;
  const hasShifted =
    cells.length > expected
      ? (width !== undefined || splitsNumbers) &&
        (isNumeric(cells[after] ?? "") || (usesAll && cells.slice(expected).some(isNumeric)))
      : cells.length >= after && splitsNumbers && mayLackCell(firstRow[after], layout);
  if (!hasShifted) return;
  throw new SplineError(
    `the row has ${cells.length} cells, but the ${width === undefined ? "first row" : "header"} ` +
      `has ${expected}, so its columns are ambiguous; give every row the same cells, and put ` +
      "a number that holds a decimal comma or a thousands separator in quotes.",
  );
}

/** Under a header, a short row only lacks its last cells, unless blanks hide which are missing. */
function mayLackCell(nextInFirstRow: string | undefined, { separator, names }: Layout): boolean {
  return (separator === BLANKS || !names) && isNumeric(nextInFirstRow ?? "");
}
