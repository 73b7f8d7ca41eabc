import { show } from "../../core/checks.ts";
import { SplineError } from "../../core/spline-error.ts";

/** Where the coordinates stand in a row, from 0. `z` is −1 when there is none. */
export interface Columns {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

type Axis = keyof Columns;

const UNIT =
  /^(?:[µμumckd]?m|(?:milli|centi|kilo)?met(?:er|re)s?|px|pixels?|pt|ft|feet|in|inch(?:es)?|yd|deg|degrees?|units?|tiles?)$/;
const POSITION_WORD =
  /^(?:p|pos|pose|position|coord|coords|coordinate|point|loc|location|world|map|utm|ref|cent(?:er|re)|axis|value)$/;
// Not keyed by axis: one `{x, y, z}` of anything but numbers makes engines box every vector's numbers.
const EASTING = /^(?:east|easting|lon|lng|long|longitude)$/;
const NORTHING = /^(?:north|northing|lat|latitude)$/;
const ELEVATION = /^(?:elevation|elev|ele|altitude|alt|height)$/;
/** A first column by such a name counts the rows, and is surely not x. */
const COUNTER = /^(?:|id|i|idx|index|n|no|nr|num|number|point|row|frame|step|t|time|timestamp|s)$/;

/** How surely a name means an axis: `x_m`, then `pos_x`, then `easting`, then `ball_x`. */
const Match = { none: 0, loose: 1, map: 2, position: 3, exact: 4 } as const;

export function namesBothAxes(names: readonly string[]): boolean {
  const [x, y] = [bestMatches(names, "x"), bestMatches(names, "y")];
  return x.columns.length > 0 && y.columns.length > 0 && x.columns[0] !== y.columns[0];
}

/** The columns that a header names, or the first two when it names neither x nor y. */
export function columnsOf(names: readonly string[], firstTwo: Columns): Columns {
  const [x, y, z] = (["x", "y", "z"] as const).map((axis) => bestMatches(names, axis));
  const listed = listNames(names);
  if (!namesBothAxes(names)) {
    const counts =
      names.length > firstTwo.y + 1 && COUNTER.test(wordsOf(names[firstTwo.x])[0] ?? "");
    if (counts || Math.max(x.match, y.match) > Match.loose) {
      const missing = x.match > Match.loose ? "y" : "x";
      throw new SplineError(
        `the header (${listed}) has no ${missing} column; name the coordinates x and y, ` +
          "or pass {columns: [x, y]}.",
      );
    }
    return firstTwo;
  }
  // Beside x and y, a height may be a wall's, and accel_z is no position.
  const hasZ = z.match >= Match.position || z.match === x.match;
  if ((hasZ ? [x, y, z] : [x, y]).some(({ columns }) => columns.length > 1)) {
    throw new SplineError(
      `the header (${listed}) is ambiguous, as several columns may be the same coordinate; ` +
        "name just one x and one y, or pass {columns: [x, y]}.",
    );
  }
  return { x: x.columns[0], y: y.columns[0], z: hasZ ? z.columns[0] : -1 };
}

export function listNames(names: readonly string[]): string {
  return names.slice(0, 12).map(show).join(", ") + (names.length > 12 ? " and more" : "");
}

export function wordsBesideUnits(name: string): string[] {
  return wordsOf(name).filter((word, index) => index === 0 || !UNIT.test(word));
}

/** Whether a cell under a column's name gives its unit, as `m` and `[furlong]` do. */
export function isUnit(cell: string): boolean {
  return UNIT.test(cell.toLowerCase()) || /^(?:[[(]\D*[\])]|°|-)$/.test(cell.normalize("NFKC"));
}

function bestMatches(names: readonly string[], axis: Axis): { match: number; columns: number[] } {
  const matches = names.map((name) => matchOf(wordsOf(name), axis));
  const match = matches.reduce((best, each) => Math.max(best, each), 0);
  const columns = matches.flatMap((each, column) => (each === match && each > 0 ? [column] : []));
  return { match, columns };
}

function matchOf(words: readonly string[], axis: Axis): number {
  const rest = words.filter((word) => word !== axis && !UNIT.test(word));
  if (words.includes(axis)) {
    if (rest.length === 0) return Match.exact;
    return rest.every((word) => POSITION_WORD.test(word)) ? Match.position : Match.loose;
  }
  if (words.length === 1 && words[0] === `p${axis}`) return Match.position;
  const mapWord = axis === "x" ? EASTING : axis === "y" ? NORTHING : ELEVATION;
  return rest.length === 1 && mapWord.test(rest[0]) ? Match.map : Match.none;
}

/** The lower-case words of a name, without a unit in brackets: `PosX [m]` gives pos and x. */
function wordsOf(name: string): string[] {
  const spaced = name
    .slice(0, 100)
    .normalize("NFKC")
    .replace(/(?<=[\p{L}\d][\s_]*)[[(][^\])]{2,}[\])]/gu, " ")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .replace(/\b([xyz])(pos|coord)/, "$1 $2")
    .replace(/(pos|position|coord)([xyz])\b/, "$1 $2");
  return spaced.match(/\p{L}+|\d+/gu) ?? [];
}
