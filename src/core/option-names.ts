/* Warns of options whose names look mistaken. Other unknown keys stay silent, since games spread their own records into options. */
import { editsBetween, simplify } from "./nearest-name.ts";
import { warnOnce } from "./warnings.ts";

export interface OptionNames {
  readonly call: string;
  /** The options, with spaces between. */
  readonly names: string;
  /** Other libraries' words, each with what to use here. */
  readonly synonyms?: Readonly<Record<string, string>>;
}

export const CLOSED_SYNONYMS: OptionNames["synonyms"] = { loop: "closed" };

/** Words that games keep in their own records, and that happen to be one letter from an option. */
const COMMON_WORDS = ["model", "move", "spine", "decay", "click", "frames"];
/** Bounds the memory that made-up keys can take. */
const MOST_REMEMBERED = 1000;

/** For each call, by key, what was likely meant, or "" if the key is no mistake. */
const verdicts = /* @__PURE__ */ new Map<string, Map<string, string>>();

export function checkNames(
  options: object | undefined,
  { call, names, synonyms }: OptionNames,
  warn: (message: string) => void = warnOnce,
): void {
  let known = verdicts.get(call);
  if (!known) {
    known = new Map(Object.entries(synonyms ?? {}));
    for (const name of names.split(" ")) known.set(name, "");
    verdicts.set(call, known);
  }
  for (const key in options) {
    let meant = known.get(key);
    if (meant === undefined) {
      meant = names.split(" ").find((name) => isNearMiss(key, name)) ?? "";
      if (known.size < MOST_REMEMBERED) known.set(key, meant);
    }
    if (meant) warn(`${call} ignores the option "${key}". Did you mean "${meant}"?`);
  }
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
