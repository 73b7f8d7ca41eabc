// package.json gives bundlers its ES build by this name, as esbuild can't follow the one for Node.
import { visit } from "#jsonc-parser";
import { refuse, show } from "../../core/checks.ts";
import { faultAt, locating } from "../faults.ts";
import { checkNesting } from "../file-limits.ts";
import { lineAt } from "../file-text.ts";

export type JsonRecord = Readonly<Record<string, unknown>>;

/** Parses JSON as people edit it, with comments and trailing commas. */
export function readJson(source: string): unknown {
  const text = strictJson(source);
  try {
    return JSON.parse(text);
  } catch {
    // Engines word this fault in their own ways, and not all of them give its place.
    const offset = firstFault(text);
    const found = offset < text.length ? show(text.slice(offset, offset + 20)) : "its early end";
    throw faultAt(
      `line ${lineAt(text, offset)}`,
      `the JSON is broken at ${found}; mend it, or save the file again.`,
    );
  }
}

export function isRecord(value: unknown): value is JsonRecord {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function recordOf(value: unknown, name: string): JsonRecord {
  return isRecord(value) ? value : refuse(name, value, "an object");
}

export function listOf(value: unknown, name: string): readonly unknown[] {
  return Array.isArray(value) ? value : refuse(name, value, "a list");
}

/** What a file turned out to hold, for a fault. */
export function describeJson(value: unknown): string {
  const keys = isRecord(value) ? Object.keys(value).slice(0, 6) : [];
  return keys.length > 0 ? `an object with ${keys.map(show).join(", ")}` : show(value);
}

/** Drops comments and trailing commas, keeping each line's number, and checks the nesting. */
function strictJson(text: string): string {
  const depths = [0];
  let kept = "";
  let copied = 0;
  let at = 0;
  let previous = "";
  /** Comments wait here until it is known whether the comma before them stays. */
  let comments: [start: number, end: number][] = [];
  let comma = -1;
  const drop = (start: number, end: number): void => {
    kept += `${text.slice(copied, start)} ${text.slice(start, end).replace(/[^\n]+/g, "")}`;
    copied = end;
  };
  const dropComments = (): void => {
    for (const [start, end] of comments) drop(start, end);
    comments = [];
  };
  const scan = (): void => {
    for (; at < text.length; at++) {
      const char = text[at];
      if (char <= " ") continue;
      const commentEnd = char === "/" ? endOfComment(text, at) : -1;
      if (commentEnd >= 0) {
        comments.push([at, commentEnd]);
        at = commentEnd - 1;
        continue;
      }
      if (char === "}" || char === "]") {
        if (previous === "," && comma >= 0) drop(comma, comma + 1);
        if (depths.length > 1) depths.pop();
      } else if (char === "{" || char === "[") {
        // A field's list is on its object's level, so that a map nests as it does in XML.
        depths.push(depths[depths.length - 1] + (char === "[" && previous === ":" ? 0 : 1));
        checkNesting(depths[depths.length - 1]);
      } else if (char === ",") {
        comma = previous === "[" || previous === "{" ? -1 : at;
      } else if (char === '"') {
        at = endOfString(text, at) - 1;
      }
      if (comments.length > 0) dropComments();
      previous = char;
    }
  };
  locating(() => `line ${lineAt(text, at)}`, scan);
  dropComments();
  return kept + text.slice(copied);
}

function endOfComment(text: string, start: number): number {
  const closer = text[start + 1] === "/" ? "\n" : text[start + 1] === "*" ? "*/" : undefined;
  if (closer === undefined) return -1;
  const end = text.indexOf(closer, start + 2);
  return end < 0 ? text.length : end + closer.length;
}

function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
  return Math.min(at + 1, text.length);
}

/** The offset of the first thing that is out of place in text that failed to parse. */
function firstFault(text: string): number {
  let fault = text.length;
  const stop = (_: unknown, offset: number): never => {
    fault = offset;
    // The parser would go on, and broken text can nest deeper than it was counted to.
    throw new SyntaxError();
  };
  try {
    // The build shortens our own properties of this name, and leaves a computed one alone.
    visit(text, { [`onError`]: stop }, { disallowComments: true });
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  return fault;
}
