import { show } from "../../core/checks.ts";
import { type Doubt, Reason } from "./doubts.ts";
import { fitsCssGrammar } from "./transform-grammars.ts";
import { isReadableTransform, NO_TRANSFORM } from "./transforms.ts";

/** A CSS declaration that bears on geometry. */
export interface Declaration {
  /** The property that it sets. A shorthand or an alias goes by the longhand that matters. */
  readonly name: string;
  readonly value: string;
  readonly isImportant: boolean;
  readonly isApplied: boolean;
  readonly doubt: Doubt | undefined;
}

type Verdict = readonly [isApplied: boolean, reason?: string];

const DECLARATION =
  /(?:^|;)\s*(display|(?:-webkit-)?(?:transform(?:-origin|-box)?|animation(?:-name)?)|translate|rotate|scale|font(?:-size)?|[xydr]|[cr][xy]|width|height|offset(?:-path)?|content-visibility|all)\s*:([^;]*)/gi;
const LONGHANDS: Readonly<Record<string, string | undefined>> = {
  font: "font-size",
  offset: "offset-path",
  animation: "animation-name",
};
const DISPLAY =
  /^(?:(?:none|inline|block|flow|root|flex|grid|list|item|table|ruby|marker|run|in|compact|row|column|cell|caption|header|footer|group|inherit|initial|unset|revert)(?:[\s-]+|$)){1,4}$/i;
/** CSS drops a whole transform in which a length or an angle other than 0 has no unit. */
const LACKS_UNIT =
  /(?:translate|rotate|skew)\w{0,2}\((?:[^()]{0,99},)?\s*[+-]?0*\.?0*[1-9][\d.]{0,30}\s*[,)]/i;
const APPLIED: Verdict = [true];

/** `isInline` for a `style` attribute, where browsers let a size go without its unit. */
export function parseDeclarations(text: string, isInline: boolean): Declaration[] {
  const declarations: Declaration[] = [];
  for (const [, writtenName, written] of text.matchAll(DECLARATION)) {
    const bare = written.replace(/!\s*important\s*$/i, "");
    const [property, value] = [writtenName.toLowerCase(), bare.trim()];
    if (value === "") continue;
    const unprefixed = property.replace("-webkit-", "");
    const [isApplied, reason] = judge(property, value, isInline);
    declarations.push({
      name: LONGHANDS[unprefixed] ?? unprefixed,
      value,
      isImportant: bare !== written,
      isApplied,
      doubt: reason === undefined ? undefined : { subject: describe(property, value), reason },
    });
  }
  return declarations;
}

export function describe(property: string, value: string): string {
  return `the CSS ${show(`${property}: ${value}`)}`;
}

/** The path data in a value of `d`, if it holds any. */
export function pathDataIn(value: string): string | undefined {
  return value === "none" ? value : /^path\(\s*(["'])([^"']*)\1\s*\)$/i.exec(value)?.[2];
}

/** A value that nothing can read counts as applied, and is refused once a shape needs it. */
function judge(property: string, value: string, isInline: boolean): Verdict {
  if (property.includes("animation")) return [false, Reason.animation];
  if (/\b(?:var|env|attr)\(/i.test(value)) return [property === "display", Reason.variable];
  const lacksUnit = !isInline && Boolean(Number(value));
  switch (property) {
    case "display":
      if (DISPLAY.test(value)) return APPLIED;
      return [true, /^contents$/i.test(value) ? Reason.property : Reason.onlyHere];
    case "transform":
    case "translate":
    case "rotate":
    case "scale":
      return judgeTransform(property, value);
    case "transform-origin":
      return isBrokenOrigin(value) ? [false, Reason.notCssSyntax] : APPLIED;
    case "transform-box":
      return /^(?:stroke|border)-box$/i.test(value) ? [true, Reason.approximate] : APPLIED;
    case "d":
      return pathDataIn(value) === undefined ? [true, Reason.property] : APPLIED;
    case "font":
      return [false, Reason.fontSize];
    case "font-size":
      return lacksUnit ? [true, Reason.onlyHere] : APPLIED;
    case "width":
    case "height":
      if (parseFloat(value) < 0) return [false, Reason.notValid];
      return lacksUnit ? [true, Reason.onlyHere] : APPLIED;
    case "r":
    case "rx":
    case "ry":
      return parseFloat(value) < 0 ? [false, Reason.notValid] : APPLIED;
    case "x":
    case "y":
    case "cx":
    case "cy":
      return APPLIED;
    default:
      return [false, Reason.property];
  }
}

function judgeTransform(property: string, value: string): Verdict {
  if (NO_TRANSFORM.test(value)) return APPLIED;
  if (fitsCssGrammar(property, value)) {
    // Each function is flattened by itself, so a turn loses the depth that another gave.
    const leavesPlane = /rotate[xy].*?(?:rotate[xy]|translate[z3])/is.test(value);
    return leavesPlane ? [true, Reason.approximate] : APPLIED;
  }
  const isIgnored =
    property === "transform"
      ? isReadableTransform(value) || LACKS_UNIT.test(value.slice(0, 1000))
      : isReadableTransform(`${property}(${value})`);
  return isIgnored ? [false, Reason.notCssSyntax] : APPLIED;
}

/** A length needs its unit, and beside one, a keyword must be in the place of its own axis. */
function isBrokenOrigin(value: string): boolean {
  return (
    value.split(/\s+/).some((word) => Number(word)) ||
    /^(?:(?:top|bottom)\s+[-+.\d]|[-+.\d]\S*\s+(?:left|right))/i.test(value)
  );
}
