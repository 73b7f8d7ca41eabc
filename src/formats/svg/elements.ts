import { namespacedAttribute, type XmlElement } from "../xml/xml-tree.ts";

/** The CSS properties of an element that bear on its geometry. */
export type Style = ReadonlyMap<string, string>;

export const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
export const INKSCAPE_NAMESPACE = "http://www.inkscape.org/namespaces/inkscape";
const XLINK_NAMESPACE = "http://www.w3.org/1999/xlink";
const BROWSER_EXTENSIONS = ["http://www.w3.org/1999/xhtml", "http://www.w3.org/1998/Math/MathML"];

/** A drawing that was cut out of a web page often declares no namespace, so the root's counts. */
export function isSvg({ namespace }: XmlElement, root: XmlElement): boolean {
  return namespace === SVG_NAMESPACE || namespace === root.namespace;
}

export function labelOf(element: XmlElement): string {
  const label = namespacedAttribute(element, INKSCAPE_NAMESPACE, "inkscape:label");
  return label || (element.attributes.id ?? "");
}

/** The id that a `use` refers to. One of another file has none, as in a drawing shown as an image. */
export function referenceOf(use: XmlElement): string | undefined {
  const written = use.attributes.href ?? namespacedAttribute(use, XLINK_NAMESPACE, "xlink:href");
  const href = written?.trim();
  if (!href?.startsWith("#")) return undefined;
  try {
    return decodeURIComponent(href.slice(1));
  } catch {
    return href.slice(1);
  }
}

/** Whether an English browser would draw it. The result must not depend on the player's language. */
export function passesConditions({ attributes }: XmlElement): boolean {
  const { requiredExtensions: extensions, systemLanguage: languages } = attributes;
  const isKnown = (extension: string): boolean => BROWSER_EXTENSIONS.includes(extension);
  return (
    (extensions === undefined || extensions.trim().split(/\s+/).every(isKnown)) &&
    (languages === undefined || /(?:^|,)\s*en\b/i.test(languages))
  );
}
