/* The readers advise a programmer. A visitor has only the page. */

export const FORMATS = "a CSV, SVG, Tiled, LDtk or OBJ file, or JSON from the road editor";

/** Each is tried on the advice that follows a message's last semicolon. */
const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [/.*\{columns\b.*/, "choose its columns below"],
  [/^name (the coordinates|just one) x.*/, "choose its columns below"],
  [/.*\{decimal\b.*/, "choose the decimal mark below"],
  [/pass \{shapes\b.*/, 'tick "Rectangles and ellipses" below'],
  [/, or leave out the data option/, ""],
  [/^pass a CSV table.*/, `open ${FORMATS}`],
  [/^update bitecs-splines/, "open it in a newer demo"],
  [/^pass /, "open "],
];

export function forVisitor(message: string): string {
  const [, cause, advice] = /^(.*); (.*?)\.?$/s.exec(message) ?? [];
  if (advice === undefined) return message;
  const reworded = REWORDINGS.reduce((text, [from, to]) => text.replace(from, to), advice);
  return `${cause.replace("the decimal option", "your choice")}; ${reworded}.`;
}
