/* The readers advise a programmer. A visitor has only the page. */

const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [/pass \{columns: .*/s, "choose its columns below."],
  [/pass \{decimal: .*/s, "choose the decimal mark below."],
  [/pass \{shapes: .*/s, 'tick "Rectangles and ellipses" below.'],
  // The page counts columns from 1, and the reader from 0.
  [/so columns \d+ and \d+ are read/, "so the first two are read"],
  [/columns asks for column .*/s, "the table has no such column; choose another below."],
  [/going by the decimal option/, "going by your choice"],
  [/, or (leave out the data option|use readPaths)/, ""],
  [/the JSON of writeSplines/, "the road editor's JSON"],
  [/; update bitecs-splines/, "; open it in a newer demo"],
  [/; read each of those/, "; open one of those"],
  [/; pass /, "; open "],
];

export function forVisitor(message: string): string {
  return REWORDINGS.reduce((text, [from, to]) => text.replace(from, to), message);
}
