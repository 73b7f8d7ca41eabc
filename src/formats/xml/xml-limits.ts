import { MAX_OUTPUT_POINTS } from "../../core/limits.ts";
import { SplineError } from "../../core/spline-error.ts";
import { locating } from "../faults.ts";
import { checkNesting } from "../file-limits.ts";

/** With a path of two points in each, this many elements reach the limit on points. */
const MAX_ELEMENTS = MAX_OUTPUT_POINTS / 2;
/** A comment, a CDATA section, an instruction, or the start of a tag. */
const MARKUP = /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<\?[^]*?(?:\?>|$)|<[^!]/g;

/** Applies the limits before parsing, so that a refusal takes no memory for a tree. */
export function checkStructure(text: string, line: (offset: number) => string): void {
  const markup = new RegExp(MARKUP);
  let depth = 0;
  let elements = 0;
  locating(
    () => line(markup.lastIndex),
    () => {
      while (markup.test(text)) {
        const end = markup.lastIndex;
        if (text[end - 2] !== "<") continue;
        if (text[end - 1] === "/") {
          depth--;
          continue;
        }
        checkNesting(depth + 1);
        if (++elements > MAX_ELEMENTS) {
          throw new SplineError(
            "the file has more than 2,500,000 elements, which is as many paths as the limit of " +
              "5,000,000 points allows; split it.",
          );
        }
        markup.lastIndex = endOfTag(text, end);
        if (text[markup.lastIndex - 1] !== "/") depth++;
      }
    },
  );
}

/** Where the `>` stands that ends a start tag. One inside quotes doesn't. */
function endOfTag(text: string, from: number): number {
  for (let at = from; at < text.length; at++) {
    const char = text[at];
    if (char === ">") return at;
    if (char === '"' || char === "'") at = text.indexOf(char, at + 1);
    if (at < 0) break;
  }
  return text.length;
}
