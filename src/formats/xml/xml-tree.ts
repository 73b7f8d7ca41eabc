import { parseXml, XmlElement as ParsedElement, XmlError } from "@rgrove/parse-xml";
import { MAX_OUTPUT_POINTS } from "../../core/limits.ts";
import { SplineError } from "../../core/spline-error.ts";
import { faultAt, locating } from "../faults.ts";
import { checkNesting } from "../file-limits.ts";
import { lineAt } from "../file-text.ts";
import { expandEntities } from "./entities.ts";

export interface XmlElement {
  /** The name without its prefix. */
  readonly name: string;
  /** Empty when none is declared, and `undefined` under a prefix that nothing declares. */
  readonly namespace: string | undefined;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly parent: XmlElement | undefined;
  /** Its place among its parent's children. */
  readonly index: number;
  readonly children: readonly XmlElement[];
  /** The text inside an element that has no children. */
  readonly text: string;
  readonly offset: number;
}

export interface XmlTree {
  readonly root: XmlElement;
  /** The length of the text, with its entities expanded. */
  readonly size: number;
  /** What its `xml-stylesheet` instructions say. */
  readonly styleSheets: readonly string[];
  /** "line 12", for a fault. */
  readonly lineOf: (element: XmlElement) => string;
}

/** With a path of two points in each, this many elements reach the limit on points. */
const MAX_ELEMENTS = MAX_OUTPUT_POINTS / 2;
const LONG_LINE = 1 << 20;
/** A comment, a CDATA section, an instruction, or the start of a tag. */
const MARKUP = /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<\?[^]*?(?:\?>|$)|<[^!]/g;

/** `inspect` sees the text with its entities expanded, and may refuse it before it is parsed. */
export function readXml(source: string, inspect?: (text: string) => void): XmlTree {
  // The declaration has done its work, and the parser would refuse a blank line above it.
  const text = expandEntities(source.replace(/^(\s*)<\?xml\s[^>\n]*\?>/, "$1"));
  const line = (offset: number): string => `line ${lineAt(text, offset)}`;
  inspect?.(text);
  checkStructure(text, line);
  try {
    const parsed = parseXml(withShortLines(text), { includeOffsets: true });
    const root = convert(parsed.root!, undefined, 0, "");
    const styleSheets = parsed.children.flatMap((node) =>
      "content" in node && "name" in node && node.name === "xml-stylesheet" ? [node.content] : [],
    );
    return { root, styleSheets, size: text.length, lineOf: (element) => line(element.offset) };
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    const cause = error.message.slice(0, error.message.indexOf(" (line ")).slice(0, 200);
    throw faultAt(
      text.length > LONG_LINE ? line(error.pos) : `line ${error.line}`,
      `the XML is broken (${cause}); mend it, or save the file again.`,
    );
  }
}

/** The value of an attribute in a namespace, under its usual prefix or any other. */
export function namespacedAttribute(
  element: XmlElement,
  namespace: string,
  usualName: string,
): string | undefined {
  const { attributes } = element;
  if (usualName in attributes) return attributes[usualName];
  const suffix = usualName.slice(usualName.indexOf(":"));
  for (const name in attributes) {
    if (name.endsWith(suffix) && lookUp(element, name.slice(0, -suffix.length)) === namespace) {
      return attributes[name];
    }
  }
  return undefined;
}

/** Every element under `root`, in file order, added to `found`. */
export function descendants(root: XmlElement, found: XmlElement[] = []): XmlElement[] {
  for (const child of root.children) {
    found.push(child);
    descendants(child, found);
  }
  return found;
}

/** Applies the limits before parsing, as the parser recurses and builds the whole tree. */
function checkStructure(text: string, line: (offset: number) => string): void {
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

/**
 * The parser takes some 30 bytes for each character of a line to report a fault in it, so a
 * minified file gets a line break in place of a space now and then. Offsets stay the same.
 */
function withShortLines(text: string): string {
  const pieces: string[] = [];
  let start = 0;
  for (let at = text.indexOf(" ", LONG_LINE); at >= 0; at = text.indexOf(" ", start + LONG_LINE)) {
    if (text.lastIndexOf("\n", at) >= at - LONG_LINE / 2) {
      pieces.push(text.slice(start, at + 1));
    } else {
      pieces.push(text.slice(start, at), "\n");
    }
    start = at + 1;
  }
  return pieces.join("") + text.slice(start);
}

function convert(
  parsed: ParsedElement,
  parent: XmlElement | undefined,
  index: number,
  outerNamespace: string,
): XmlElement {
  const colon = parsed.name.indexOf(":");
  const defaultNamespace = parsed.attributes.xmlns ?? outerNamespace;
  const children: XmlElement[] = [];
  const element = {
    name: parsed.name.slice(colon + 1),
    namespace: defaultNamespace as string | undefined,
    attributes: parsed.attributes,
    parent,
    index,
    children,
    text: "",
    offset: parsed.start,
  };
  if (colon >= 0) element.namespace = lookUp(element, parsed.name.slice(0, colon));
  for (const child of parsed.children) {
    if (child instanceof ParsedElement) {
      children.push(convert(child, element, children.length, defaultNamespace));
    }
  }
  if (children.length === 0 && !parsed.isEmpty) element.text = parsed.text;
  return element;
}

function lookUp(element: XmlElement | undefined, prefix: string): string | undefined {
  const declaration = `xmlns:${prefix}`;
  while (element && !(declaration in element.attributes)) element = element.parent;
  return element?.attributes[declaration];
}
