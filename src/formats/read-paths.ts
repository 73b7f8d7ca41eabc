import { show } from "../core/checks.ts";
import type { SplineAsset } from "../spline/spline-asset.ts";
import { SplineError } from "../core/spline-error.ts";
import { NoTableError } from "./csv/csv-layout.ts";
import { type CsvOptions, readCsvText } from "./csv/read-csv.ts";
import { unknownFormat } from "./faults.ts";
import { type FileContent, fileText } from "./file-text.ts";
import { readJson } from "./json/json-tree.ts";
import { isSplinesFile, readSplinesJson } from "./json/splines-file.ts";
import { isLdtk } from "./ldtk/ldtk-levels.ts";
import { readLdtkJson } from "./ldtk/read-ldtk.ts";
import { readMarkup } from "./markup.ts";
import { isObj, mayBeObj } from "./obj/obj-statements.ts";
import { readObjText } from "./obj/read-obj.ts";
import { checkReaderOptions, lenientFlag, type ReaderCall } from "./options.ts";
import { namingOtherFormats, unknownJson } from "./other-formats.ts";
import { readSvgPath, readSvgTree, type SvgOptions } from "./svg/read-svg.ts";
import { syntaxOf } from "./syntax.ts";
import { readTiledMap, type TiledOptions } from "./tiled/read-tiled.ts";
import { isJsonMap, mapFromJson } from "./tiled/tmj.ts";
import { mapFromXml } from "./tiled/tmx.ts";

/**
 * Options of `readPaths`. Each applies only when the file turns out to be of its format. `smooth`
 * is true by default for a table, and false for an OBJ file.
 */
export interface PathsOptions extends CsvOptions, SvgOptions, TiledOptions {}

/**
 * Reads a table, an SVG drawing, bare SVG path data, a Tiled map, an LDtk project or level, a
 * Wavefront OBJ file or a file from `writeSplines`. The content decides which, so a file's name
 * doesn't matter.
 */
export function readPaths(input: FileContent, options: PathsOptions = {}): SplineAsset[] {
  const reader = checkReaderOptions(options, {
    call: "readPaths",
    names: "smooth closed decimal columns attributes data shapes project templates onWarning",
    synonyms: { loop: "closed", decimalSeparator: "decimal", usecols: "columns", dataset: "data" },
  });
  const text = fileText(input);
  switch (syntaxOf(text)) {
    case "xml": {
      const tree = readMarkup(text);
      if (tree.root.name === "svg") {
        return readSvgTree(tree, lenientFlag(reader, "data", options.data), reader.warn);
      }
      if (tree.root.name === "map") return readTiledMap(mapFromXml(tree), options);
      throw unknownFormat(`XML whose root element is ${show(tree.root.name)}`);
    }
    case "json": {
      const json = readJson(text);
      if (isSplinesFile(json)) return readSplinesJson(json);
      if (isJsonMap(json)) return readTiledMap(mapFromJson(json), options);
      if (isLdtk(json)) return readLdtkJson(json, reader.warn);
      throw unknownJson(json);
    }
    case "path":
      return readSvgPath(text);
    case "table":
      return namingOtherFormats(text, () => readLines(text, options, reader));
  }
}

/** Text with no markup is an OBJ file or a table, or else none of ours. */
function readLines(text: string, options: PathsOptions, reader: ReaderCall): SplineAsset[] {
  if (isObj(text)) return readObjText(text, options, reader.warn);
  try {
    return readCsvText(text, options, reader);
  } catch (error) {
    if (error instanceof SplineError && mayBeObj(text))
      return readObjText(text, options, reader.warn);
    if (!(error instanceof NoTableError)) throw error;
    throw unknownFormat("text of some other kind", ` If it is meant as a table: ${error.message}`);
  }
}
