import { SplineError } from "../../core/spline-error.ts";
import { locating } from "../faults.ts";
import { checkNesting } from "../file-limits.ts";
import { checkFileSize, lineAt } from "../file-text.ts";

const SUBSET_START = /<!--[^]*?(?:-->|$)|<!DOCTYPE[^[>]*(?:(\[)|>|$)|<[^!?]/g;
const SUBSET_TOKEN =
  /<!--[^]*?(?:-->|$)|<!ENTITY\s+([^\s%<]+)\s+(?:"([^"]*)"|'([^']*)'|SYSTEM|PUBLIC)|"[^"]*"|'[^']*'|\]/g;
const REFERENCE = /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|&([^\s#&;<]+);/g;
const PREDEFINED = ["amp", "lt", "gt", "quot", "apos"];

/** An entity's text, or `undefined` when it lives in another file. */
type Declarations = Map<string, string | undefined>;

/**
 * Replaces references to the entities that a DOCTYPE declares, as Illustrator's does.
 * Every line keeps its number.
 */
export function expandEntities(text: string): string {
  const subset = readSubset(text);
  if (!subset) return text;
  const { declarations, start, end } = subset;
  const expanded = new Map<string, string>();
  const open = new Set<string>();
  let offset = 0;

  const valueOf = (name: string): string => {
    const known = expanded.get(name);
    if (known !== undefined) return known;
    const declared = declarations.get(name);
    if (declared === undefined) {
      throw new SplineError(
        `the entity &${name}; lives in another file, which is never opened; write its text here.`,
      );
    }
    if (open.has(name)) throw new SplineError(`the entity &${name}; refers to itself; remove it.`);
    checkNesting(open.add(name).size);
    const value = expand(replacementText(declared));
    open.delete(name);
    expanded.set(name, value);
    return value;
  };

  // Joining with + shares the pieces, so that entities which double are measured without a copy.
  const expand = (source: string): string => {
    let result = "";
    let copied = 0;
    for (const { 0: reference, 1: name, index } of source.matchAll(REFERENCE)) {
      if (!declarations.has(name)) continue;
      if (open.size === 0) offset = end + index;
      result += source.slice(copied, index) + valueOf(name);
      copied = index + reference.length;
      checkFileSize(result.length + source.length - copied, "with its entities expanded, the file");
    }
    return result + source.slice(copied);
  };

  const body = locating(
    () => `line ${lineAt(text, offset)}`,
    () => expand(text.slice(end)),
  );
  return text.slice(0, start) + "\n".repeat(lineAt(text.slice(start), end - start) - 1) + body;
}

/** The declarations between a DOCTYPE's square brackets. */
function readSubset(
  text: string,
): { declarations: Declarations; start: number; end: number } | undefined {
  let start = -1;
  for (const { 0: token, 1: bracket, index } of text.matchAll(SUBSET_START)) {
    if (token.startsWith("<!--")) continue;
    if (bracket) start = index + token.length;
    break;
  }
  if (start < 0) return undefined;
  const declarations: Declarations = new Map();
  for (const match of text.slice(start).matchAll(SUBSET_TOKEN)) {
    const [token, name, doubleQuoted, singleQuoted] = match;
    if (token === "]") return { declarations, start, end: start + match.index };
    if (name && !declarations.has(name) && !PREDEFINED.includes(name)) {
      declarations.set(name, doubleQuoted ?? singleQuoted);
    }
  }
  return undefined;
}

/** Text may land in an attribute, whose quotes it must not close. Markup never does. */
function replacementText(declared: string): string {
  const text = declared
    .replace(/&#(?:60|x3c);/gi, "<")
    .replace(/&#(?:38|x26);/g, "&")
    .replaceAll("\n", " ");
  return text.includes("<") ? text : text.replaceAll('"', "&quot;").replaceAll("'", "&apos;");
}
