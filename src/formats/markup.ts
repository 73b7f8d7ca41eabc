import { MAX_OUTPUT_POINTS } from "../core/limits.ts";
import { locating } from "./faults.ts";
import { checkFilePoints } from "./file-limits.ts";
import { lineAt } from "./file-text.ts";
import { POINTS_IN_ELLIPSE } from "./outline-builder.ts";
import { countPathPoints } from "./svg/path-data.ts";
import { readXml, type XmlTree } from "./xml/xml-tree.ts";

const SHAPE = /<(rect|circle|ellipse|line)\s|\s(d|points)=(?:"([^"]*)"|'([^']*)')/g;
const POINTS_IN_SHAPE: Readonly<Record<string, number>> = {
  line: 2,
  rect: 4,
  circle: POINTS_IN_ELLIPSE,
  ellipse: POINTS_IN_ELLIPSE,
};

/**
 * Parses a drawing or a map. A million small shapes take seconds to parse, so the points that a
 * large file spells out, hidden or not, are first held against the limit.
 */
export function readMarkup(text: string): XmlTree {
  return readXml(text, checkWrittenPoints);
}

function checkWrittenPoints(text: string): void {
  if (text.length <= MAX_OUTPUT_POINTS) return;
  let [total, offset] = [0, 0];
  const count = (): void => {
    for (const match of text.matchAll(SHAPE)) {
      const [, tag, attribute, doubleQuoted, singleQuoted] = match;
      const start = attribute === "points" ? "M" : "";
      offset = match.index + 1;
      total += tag ? POINTS_IN_SHAPE[tag] : countPathPoints(start + (doubleQuoted ?? singleQuoted));
      checkFilePoints(total);
    }
  };
  locating(() => `line ${lineAt(text, offset)}`, count);
}
