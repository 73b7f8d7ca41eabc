import { checkNonNegative, refuse, show } from "../../../src/core/checks.ts";
import { suggestName } from "../../../src/core/nearest-name.ts";
import { SplineError } from "../../../src/core/spline-error.ts";
import { IS_DEVELOPMENT } from "../../../src/core/warnings.ts";

/** Times by label. While a timeline is planned, `"<"`, `">"` and `""` (the end so far) are among them. */
export type Labels = Map<string, number>;

/** An anchor, and then an offset like `+=0.2`. After `<` or `>`, a bare number will do. */
const POSITION = /^([<>]|.*?(?=[+-]=))(?:([+-])=)?([^=]+)$/;

/** The time that a label means, with any offset. It may be below 0. */
export function timeOfLabel(text: string, labels: Labels | undefined): number {
  const [, anchor = text, sign = "", amount = 0] =
    (!labels?.has(text) && POSITION.exec(text)) || [];
  const time = labels?.get(anchor);
  if (time !== undefined && Number.isFinite(+amount))
    return time + (sign === "-" ? -1 : 1) * +amount;
  const suggestion = IS_DEVELOPMENT ? suggestName(anchor, labels?.keys() ?? []) : "";
  throw new SplineError(
    `${show(text)} names no label so far, nor a time like "+=0.2" or "<0.1".${suggestion}`,
  );
}

/** Where an entry starts in its timeline. */
export function readPosition(at: unknown, labels: Labels): number {
  if (at !== undefined && typeof at !== "string") return checkNonNegative(at, "at");
  const time = timeOfLabel(at ?? "", labels);
  if (time === Infinity) {
    throw new SplineError("the start would never come, as an earlier step is endless; give it at.");
  }
  // Rounding may leave "-=0.3" just short of 0.
  return time > -1e-9 ? Math.max(time, 0) : refuse("at", at, "a time of 0 or more");
}
