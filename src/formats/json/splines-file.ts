import { checkFinite, refuse, show } from "../../core/checks.ts";
import { checkCount } from "../../core/arguments.ts";
import { readPointAttributes } from "../../spline/attributes.ts";
import { POINT_STRIDE, type SplinePointLike } from "../../spline/packed-points.ts";
import { SplineAsset, type SplineAssetOptions } from "../../spline/spline-asset.ts";
import { MAX_ATTRIBUTES, MAX_SPLINE_POINTS } from "../../core/limits.ts";
import { SplineError } from "../../core/spline-error.ts";
import { locating } from "../faults.ts";
import { checkNesting } from "../file-limits.ts";
import { type FileContent, fileText } from "../file-text.ts";
import { type Charge, checkWritten, writeEach } from "../written-assets.ts";
import {
  describeJson,
  isRecord,
  type JsonRecord,
  listOf,
  readJson,
  recordOf,
} from "./json-tree.ts";

const FORMAT = "bitecs-splines";
/** Version 2 lets a point's row end with its attributes. A file that has none is written as version 1. */
const LATEST_VERSION = 2;
/** The file, a spline, and its properties. */
const PROPERTIES_DEPTH = 3;

/** Reads a file that `writeSplines` wrote. One from a newer version of the format is refused. */
export function readSplines(input: FileContent): SplineAsset[] {
  return readSplinesJson(readJson(fileText(input)));
}

/**
 * The assets as JSON that `readSplines` reads back exactly. An asset that cannot build is refused,
 * and so is a property that JSON cannot hold, such as a function, a `Map` or NaN.
 */
export function writeSplines(assets: readonly SplineAsset[]): string {
  let version = 1;
  const splines = writeEach(assets, (asset, rows, charge) => {
    const { name, closed, properties } = asset;
    const data = dataJson(
      recordOf(properties, "properties"),
      "properties",
      PROPERTIES_DEPTH,
      charge,
    );
    const points = rows.map((row, index) => {
      const cells = Array.from(row, numberJson);
      const values = readPointAttributes(asset.points[index].attributes, index).map(
        ([key, value]) => `${JSON.stringify(key)}:${numberJson(value)}`,
      );
      if (values.length > 0) {
        cells.push(`{${values.join(",")}}`);
        version = 2;
      }
      return charge(`        [${cells.join(",")}]`);
    });
    return [
      "    {",
      `      "name": ${charge(JSON.stringify(name))},`,
      `      "closed": ${closed},`,
      `      "properties": ${data},`,
      `      "points": [\n${points.join(",\n")}\n      ]`,
      "    }",
    ].join("\n");
  });
  const head = `{\n  "format": "${FORMAT}",\n  "version": ${version},`;
  return checkWritten(`${head}\n  "splines": [\n${splines.join(",\n")}\n  ]\n}\n`);
}

export function isSplinesFile(json: unknown): json is JsonRecord {
  return isRecord(json) && (json.format === undefined ? "splines" in json : json.format === FORMAT);
}

export function readSplinesJson(json: unknown): SplineAsset[] {
  if (!isSplinesFile(json)) {
    throw new SplineError(
      `the JSON is ${describeJson(json)}, not a file of splines with a "version"; ` +
        "pass what writeSplines wrote, or use readPaths.",
    );
  }
  const { version } = json;
  if (typeof version === "number" && version > LATEST_VERSION) {
    throw new SplineError(
      `the file has version ${version}, which is newer than version ${LATEST_VERSION}, ` +
        "the latest that this release reads; update bitecs-splines.",
    );
  }
  if (version !== 1 && version !== 2) refuse('"version"', version, "1 or 2");
  const splines = listOf(json.splines, '"splines"');
  if (splines.length === 0) {
    throw new SplineError('the list of "splines" is empty; the file must hold a path.');
  }
  // A point takes over 20 bytes, so the limit on size comes before the one on a file's points.
  const assets = splines.map((spline, index) =>
    locating(
      () => `spline ${index}${isRecord(spline) && spline.name ? ` ${show(spline.name)}` : ""}`,
      () => assetFrom(recordOf(spline, "it"), version),
    ),
  );
  if (version === 2 && !assets.some(({ points }) => points.some(({ attributes }) => attributes))) {
    throw new SplineError(
      "the file has version 2 but no attributes, so a newer release may have written it; " +
        'update bitecs-splines, or set its "version" to 1.',
    );
  }
  return assets;
}

function assetFrom(
  { name, closed, properties = {}, points }: JsonRecord,
  version: number,
): SplineAsset {
  const rows = listOf(points, '"points"');
  checkCount(rows.length, "points", 2, MAX_SPLINE_POINTS);
  recordOf(properties, '"properties"');
  // The asset checks the types of its own fields.
  const read = rows.map(version === 1 ? pointFrom : pointWithAttributesFrom);
  const asset = new SplineAsset({ name, closed, properties, points: read } as SplineAssetOptions);
  const names = new Set(asset.points.flatMap(({ attributes }) => Object.keys(attributes ?? {})));
  checkCount(names.size, "attributes", 0, MAX_ATTRIBUTES);
  return asset;
}

function pointWithAttributesFrom(row: unknown, index: number): SplinePointLike {
  if (!Array.isArray(row) || !isRecord(row.at(-1))) return pointFrom(row, index);
  const attributes = row.at(-1) as Record<string, number>;
  for (const [name, value] of Object.entries(attributes)) {
    checkFinite(value, `attributes.${name} of point ${index}`);
  }
  return { ...pointFrom(row.slice(0, -1), index), attributes };
}

function pointFrom(row: unknown, index: number): SplinePointLike {
  if (
    !Array.isArray(row) ||
    row.length !== POINT_STRIDE ||
    row.some((n) => typeof n !== "number")
  ) {
    refuse(`point ${index}`, row, "ten numbers: position, tangentIn, tangentOut and roll");
  }
  const [x, y, z, inX, inY, inZ, outX, outY, outZ, roll] = row as number[];
  return { position: [x, y, z], tangentIn: [inX, inY, inZ], tangentOut: [outX, outY, outZ], roll };
}

/** `JSON.stringify` would lose the sign of −0. */
function numberJson(value: number): string {
  return Object.is(value, -0) ? "-0" : String(value);
}

/** Refuses what `JSON.stringify` would drop or change without a word. */
function dataJson(value: unknown, name: string, depth: number, charge: Charge): string {
  if (Number.isFinite(value)) return charge(numberJson(value as number));
  if (value === null || typeof value === "string" || typeof value === "boolean") {
    return charge(JSON.stringify(value));
  }
  const inner = (item: unknown, key: string | number): string =>
    dataJson(item, `the property ${show(key)}`, depth + 1, charge);
  checkNesting(depth);
  charge("[]");
  if (Array.isArray(value)) {
    return `[${Array.from(value, (item) => dataJson(item, `an item of ${name}`, depth + 1, charge)).join(", ")}]`;
  }
  if (!isPlainObject(value)) {
    refuse(
      name,
      value,
      "text, a finite number, a boolean, null, or a plain list or object of those",
    );
  }
  const fields = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => `${charge(JSON.stringify(key))}: ${inner(item, key)}`);
  return `{${fields.join(", ")}}`;
}

/** Its prototype is the root of the chain, in whichever realm it was made. */
function isPlainObject(value: unknown): value is JsonRecord {
  return isRecord(value) && Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value) === null;
}
