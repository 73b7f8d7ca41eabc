/* Picks the doubtful declarations that matter to one element. */
import type { XmlElement } from "../xml/xml-tree.ts";
import { describe } from "./declarations.ts";
import { type Doubt, Reason } from "./doubts.ts";
import type { Styling } from "./style-sheet.ts";

const GEOMETRY: Readonly<Record<string, readonly string[] | undefined>> = {
  rect: ["x", "y", "width", "height", "rx", "ry"],
  circle: ["cx", "cy", "r"],
  ellipse: ["cx", "cy", "rx", "ry"],
  path: ["d"],
  use: ["x", "y", "width", "height"],
};
const ANY_ELEMENT = /^(?:transform|translate|rotate|scale|offset-path|animation|content-|all)/;

/** Doubts about whether it is drawn. Choosing between two ways to show it changes nothing. */
export function displayDoubts({ attributes }: XmlElement, { style, doubtful }: Styling): Doubt[] {
  const displays = doubtful.filter(({ name }) => name === "display");
  if (displays.length === 0) return [];
  const values = [attributes.display, style.get("display"), ...displays.map(({ value }) => value)];
  const mayHide = values.some((value) => /none|contents|\(/i.test(value ?? ""));
  // A value that is applied with a doubt may have overridden a `none` that is no longer seen.
  return displays.flatMap(({ doubt, isApplied }) => (mayHide || isApplied ? doubt! : []));
}

/** Doubts about its place and size. */
export function geometryDoubts(element: XmlElement, { style, doubtful }: Styling): Doubt[] {
  const own = GEOMETRY[element.name] ?? [];
  const doubts = doubtful
    .filter(({ name }) => own.includes(name) || ANY_ELEMENT.test(name))
    .map(({ doubt }) => doubt!);
  if (element.name !== "use") return doubts;
  return [...doubts, ...own.flatMap((name) => unapplied(name, element, style.get(name)) ?? [])];
}

export function fontDoubt({ doubtful }: Styling): Doubt | undefined {
  return doubtful.find(({ name }) => name === "font-size")?.doubt;
}

/** With no viewBox, CSS may give the root the size that percentages are shares of. */
export function rootSizeDoubt(root: XmlElement, { style, doubtful }: Styling): Doubt | undefined {
  if (root.attributes.viewBox) return undefined;
  return (
    doubtful.find(({ name }) => name === "width" || name === "height")?.doubt ??
    unapplied("width", root, style.get("width")) ??
    unapplied("height", root, style.get("height"))
  );
}

function unapplied(
  name: string,
  { attributes }: XmlElement,
  value: string | undefined,
): Doubt | undefined {
  const bare = (length: string | undefined): string | undefined => length?.replace(/px$/, "");
  if (value === undefined || bare(value) === bare(attributes[name])) return undefined;
  if (attributes[name] === undefined && /^(?:auto|0|0px)$/.test(value)) return undefined;
  return { subject: describe(name, value), reason: Reason.property };
}
