import { show } from "../../core/checks.ts";
import type { SplineAsset } from "../../spline/spline-asset.ts";
import { MAX_OUTPUT_POINTS } from "../../core/limits.ts";
import { SplineError } from "../../core/spline-error.ts";
import { warnOnce } from "../../core/warnings.ts";
import { locating, tally } from "../faults.ts";
import { checkFilePoints, checkFileProperties } from "../file-limits.ts";
import { type FileContent, fileText } from "../file-text.ts";
import { readMarkup } from "../markup.ts";
import { checkReaderOptions, lenientFlag, type Warn, withoutIndex } from "../options.ts";
import { outlineAsset } from "../outline-asset.ts";
import { POINTS_IN_ELLIPSE } from "../outline-builder.ts";
import { descendants, type XmlTree } from "../xml/xml-tree.ts";
import { Drawing } from "./drawing.ts";
import { referenceOf } from "./elements.ts";
import { countArcPieces, forEachOutline, type Part, shapePart } from "./parts.ts";
import { pathShape } from "./shapes.ts";

/** Options of `readSvg`. */
export interface SvgOptions {
  /**
   * Keeps the `data-*` attributes of each shape and of the groups around it as `properties`, in
   * camel case, and as numbers or booleans where they read as such. False by default.
   */
  readonly data?: boolean;
  /** Receives each warning, in place of `console.warn`. */
  readonly onWarning?: (message: string) => void;
}

/** Reads a drawing as `readSvg(input)` does. With `data`, its `data-*` attributes are kept too. */
export function readSvg(input: FileContent, options: SvgOptions | undefined): SplineAsset[];
/**
 * Reads each subpath that an SVG drawing renders and that has any length, in drawing order and in
 * the units of the root's `viewBox`. A path is named by its Inkscape label, or else by its id.
 * No other file or address is ever opened.
 */
export function readSvg(input: FileContent): SplineAsset[];
export function readSvg(input: FileContent, given?: SvgOptions): SplineAsset[] {
  const options = lenientOptions(given);
  const reader = checkReaderOptions(options, {
    call: "readSvg",
    names: "data onWarning",
    synonyms: { dataset: "data", attributes: "data" },
  });
  const keepsData = lenientFlag(reader, "data", options.data);
  return readSvgTree(readMarkup(fileText(input)), keepsData, reader.warn);
}

function lenientOptions(given: SvgOptions | undefined): SvgOptions {
  const options = withoutIndex(given ?? undefined);
  if (typeof options === "object" && !Array.isArray(options)) return options;
  warnOnce(`readSvg ignores its options, as they are ${show(options)}; give it {data: true}.`);
  return {};
}

/** Reads path data, as in a `d` attribute. Each subpath that has any length gives one asset. */
export function readSvgPath(d: FileContent): SplineAsset[] {
  const shape = pathShape(fileText(d));
  const assets = assetsOf(shape && shapePart(shape, "", () => "d"));
  if (assets.length > 0) return assets;
  throw new SplineError(
    'the path data has no subpath of any length; draw one, as "M0 0 L10 0" does.',
  );
}

export function readSvgTree(tree: XmlTree, keepsData: boolean, warn: Warn): SplineAsset[] {
  const { root } = tree;
  if (root.name !== "svg") {
    throw new SplineError(
      `the root element is ${show(root.name)}, not "svg"; pass a drawing, or use readPaths.`,
    );
  }
  const whole = new Drawing(tree, keepsData, warn).whole();
  const assets = locating(
    () => "the drawing",
    () => assetsOf(whole, keepsData),
  );
  if (assets.length > 0) return assets;
  const kinds = descendants(root).map((element) =>
    element.name === "use" && referenceOf(element) === undefined
      ? "<use> of something outside this file"
      : `<${element.name}>`,
  );
  const found = tally(kinds) || "no elements";
  throw new SplineError(
    `the drawing has no visible path of any length (found: ${found}); ` +
      "show its hidden layers, or turn its text, pictures and linked shapes into paths.",
  );
}

function assetsOf(part: Part | undefined, keepsData = false): SplineAsset[] {
  const assets: SplineAsset[] = [];
  if (!part) return assets;
  if (part.points * POINTS_IN_ELLIPSE > MAX_OUTPUT_POINTS) checkFilePoints(countArcPieces(part));
  if (keepsData) {
    let count = 0;
    forEachOutline(part, (_outline, _matrix, _name, data) =>
      checkFileProperties(
        (count += data.size),
        "remove some data-* attributes, or leave out the data option",
      ),
    );
  }
  forEachOutline(part, (outline, matrix, name, data) => {
    assets.push(outlineAsset(outline, matrix, name, Object.fromEntries(data)));
  });
  return assets;
}
