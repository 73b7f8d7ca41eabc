import { SaxesParser } from "saxes";
import { show } from "../../core/checks.ts";
import { faultAt } from "../faults.ts";
import { lineAt } from "../file-text.ts";
import { expandEntities } from "./entities.ts";
import { checkStructure } from "./xml-limits.ts";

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

type OpenElement = { -readonly [Key in keyof XmlElement]: XmlElement[Key] };

/** A file may have millions of elements, so those with nothing in them share these. */
const NO_ATTRIBUTES: XmlElement["attributes"] = /* @__PURE__ */ Object.create(null);
const NO_CHILDREN: readonly XmlElement[] = [];

/** `inspect` sees the text with its entities expanded, and may refuse it before it is parsed. */
export function readXml(source: string, inspect?: (text: string) => void): XmlTree {
  // The declaration has done its work, and the parser would refuse a blank line above it.
  const text = expandEntities(source.replace(/^(\s*)<\?xml\s[^>\n]*\?>/, "$1"));
  const line = (offset: number): string => `line ${lineAt(text, offset)}`;
  inspect?.(text);
  checkStructure(text, line);
  return { ...parse(text), size: text.length, lineOf: (element) => line(element.offset) };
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

/** Builds the tree as the parser streams, so that no second one is ever held. */
function parse(text: string): Pick<XmlTree, "root" | "styleSheets"> {
  const parser = new SaxesParser({
    xmlns: false,
    position: false,
    defaultXMLVersion: "1.0",
    forceXMLVersion: true,
  } as const);
  const styleSheets: string[] = [];
  const roots: XmlElement[] = [];
  const open: { element: OpenElement; children: XmlElement[]; defaultNamespace: string }[] = [];
  const addText = (piece: string): void => {
    const inner = open.at(-1);
    if (inner?.children.length === 0) inner.element.text += piece;
  };
  parser.on("opentag", ({ name, attributes }) => {
    const outer = open.at(-1);
    const siblings = outer?.children ?? roots;
    const colon = name.indexOf(":");
    const defaultNamespace = attributes.xmlns ?? outer?.defaultNamespace ?? "";
    const element: OpenElement = {
      name: name.slice(colon + 1),
      namespace: defaultNamespace,
      attributes: compacted(attributes),
      parent: outer?.element,
      index: siblings.length,
      children: NO_CHILDREN,
      text: "",
      offset: text.lastIndexOf("<", parser.position - 1),
    };
    if (colon >= 0) element.namespace = lookUp(element, name.slice(0, colon));
    siblings.push(element);
    open.push({ element, children: [], defaultNamespace });
  });
  parser.on("closetag", () => {
    const { element, children } = open.pop()!;
    if (children.length === 0) return;
    // The copy has no spare room.
    element.children = children.slice();
    element.text = "";
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("processinginstruction", ({ target, body }) => {
    if (target === "xml-stylesheet") styleSheets.push(body);
  });
  parser.on("error", ({ message }) => {
    const end = Math.min(parser.position, text.length);
    const cause = message.slice(0, 200).replace(/\.$/, "");
    throw faultAt(
      `line ${lineAt(text, end - 1)}`,
      `the XML is broken (${cause}) after ${show(text.slice(Math.max(0, end - 30), end))}; ` +
        "mend it, or save the file again.",
    );
  });
  // The build shortens our own properties of this name, and leaves a computed one alone.
  parser[`write`](text).close();
  return { root: roots[0], styleSheets };
}

/** An object with no prototype is a hash table, several times the size of one that has a bare one. */
function compacted(attributes: Readonly<Record<string, string>>): XmlElement["attributes"] {
  let copy: Record<string, string> | undefined;
  for (const name in attributes) {
    copy ??= Object.create(NO_ATTRIBUTES) as Record<string, string>;
    copy[name] = attributes[name];
  }
  return copy ?? NO_ATTRIBUTES;
}

function lookUp(element: XmlElement | undefined, prefix: string): string | undefined {
  const declaration = `xmlns:${prefix}`;
  while (element && !(declaration in element.attributes)) element = element.parent;
  return element?.attributes[declaration];
}
