/** A decimal number, as the source of a pattern. It never gives digits back to what follows. */
export const DECIMAL: string =
  "[+-]?(?:\\d+\\.\\d*|\\d+(?!\\.)|\\.\\d+)(?!\\d)(?:[eE][+-]?\\d+(?!\\d))?";

const WHOLE_TEXT = /^\s*[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?\s*$/;

/** The number that `text` spells, or NaN. Unlike `Number`, it takes neither blanks nor hex. */
export function parseDecimal(text: string): number {
  return WHOLE_TEXT.test(text) ? Number(text) : NaN;
}
