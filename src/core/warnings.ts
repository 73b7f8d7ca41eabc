/* A released call can't start to throw, so a likely mistake gets a warning. */
import { checkObject } from "./checks.ts";
import { editsBetween, simplify } from "./nearest-name.ts";

/** Words that games keep in their own records, and that happen to be one letter from an option. */
const COMMON_WORDS = ["model", "move", "spine", "decay", "click", "frames", "offsetx", "offsety"];
/** Bounds the memory that made-up keys can take. */
const MOST_REMEMBERED = 1000;

const warned = /* @__PURE__ */ new Set<string>();

export function warnOnce(message: string): void {
  if (warned.has(message)) return;
  warned.add(message);
  console.warn(`bitecs-splines: ${message}`);
}

export type OptionChecker = <Options>(
  options: Options,
  warn?: (message: string) => void,
) => Options & object;

/**
 * A function that refuses options which are not an object, and warns of each unknown key that looks
 * like a mistake. Other keys stay silent, since games spread their own records into options.
 *
 * `names` lists the options, with spaces between. `synonyms` turns other libraries' words into ours.
 */
export function optionChecker(
  call: string,
  names: string,
  synonyms: Readonly<Record<string, string>> = {},
): OptionChecker {
  const known = names.split(" ");
  /** By key, what was likely meant, or "" if it is no mistake. */
  const verdicts = new Map([
    ...known.map((name) => [name, ""] as const),
    ...Object.entries(synonyms),
  ]);
  return (options, warn = warnOnce) => {
    const checked = checkObject(options, "options");
    for (const key in checked) {
      let meant = verdicts.get(key);
      if (meant === undefined) {
        meant = known.find((name) => isNearMiss(key, name)) ?? "";
        if (verdicts.size < MOST_REMEMBERED) verdicts.set(key, meant);
      }
      if (meant) warn(`${call} ignores the option "${key}". Did you mean "${meant}"?`);
    }
    return checked;
  };
}

/** A slip seldom changes the first letter, and that rule keeps `weight` apart from `height`. */
function isNearMiss(key: string, name: string): boolean {
  const [given, wanted] = [simplify(key), simplify(name)];
  const allowed = wanted.length < 4 ? 0 : wanted.length < 10 ? 1 : 2;
  return (
    key[0]?.toLowerCase() === name[0] &&
    !COMMON_WORDS.includes(given) &&
    editsBetween(given, wanted) <= allowed
  );
}
