import { checkChoice, checkNonNegative } from "../../../src/core/checks.ts";
import type { TweenStagger } from "./specs.ts";

/** Each target's delay, or nothing if there is no stagger. */
export function readStagger(
  stagger: TweenStagger | undefined,
  targets: readonly (number | object)[],
): number[] | undefined {
  if ((stagger ?? 0) === 0) return undefined;
  if (typeof stagger === "function") {
    return targets.map((target, index) =>
      checkNonNegative(stagger(index, target), `stagger(${index})`),
    );
  }
  if (typeof stagger !== "object") {
    const each = checkNonNegative(stagger, "stagger");
    return targets.map((_, index) => index * each);
  }
  const { each, from = "start" } = stagger;
  const last = targets.length - 1;
  const total = checkNonNegative(each, "stagger.each") * last;
  const origins = { start: 0, end: last, center: last / 2, edges: last / 2 };
  const origin =
    Number.isInteger(from) && (from as number) >= 0
      ? (from as number)
      : origins[checkChoice(from, "stagger.from, if no index,", Object.keys(origins)) as "end"];
  // As in GSAP, the nearest target starts at once and the farthest after `total`.
  const nearest = Math.max(origin % 1, origin - last);
  const farthest = Math.max(origin, last - origin);
  return targets.map((_, index) => {
    const share = (Math.abs(index - origin) - nearest) / (farthest - nearest) || 0;
    return total * (from === "edges" ? 1 - share : share);
  });
}
