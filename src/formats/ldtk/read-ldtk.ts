import { show } from "../../core/checks.ts";
import { SplineError } from "../../core/spline-error.ts";
import type { SplineAsset } from "../../spline/spline-asset.ts";
import { IDENTITY } from "../affine.ts";
import { locating, tally } from "../faults.ts";
import { checkFilePoints, checkFileProperties, checkPathPoints } from "../file-limits.ts";
import { type FileContent, fileText } from "../file-text.ts";
import { describeJson, type JsonRecord, readJson } from "../json/json-tree.ts";
import { checkReaderOptions, type Warn, withoutIndex } from "../options.ts";
import { namingOtherFormats } from "../other-formats.ts";
import { outlineAsset } from "../outline-asset.ts";
import { straightOutline } from "../outline-builder.ts";
import { centersOf, type Entity, type LdtkField, forEachEntity, placeOf } from "./ldtk-entities.ts";
import { isLdtk, type Level, levelsOf } from "./ldtk-levels.ts";

/** Options of `readLdtk`. */
export interface LdtkOptions {
  /** Receives each warning, in place of `console.warn`. */
  readonly onWarning?: (message: string) => void;
}

/** Reads a project or a level as `readLdtk(input)` does, and sends its warnings to `onWarning`. */
export function readLdtk(input: FileContent, options: LdtkOptions | undefined): SplineAsset[];
/**
 * Reads each `Array<Point>` field in an LDtk project (`.ldtk`) or level (`.ldtkl`) as an open path,
 * from the centre of its entity's cell through the centres of its cells, in world pixels. It is
 * named like `Level_0/Guard/patrol`, and has the entity's other fields as properties. Levels that
 * are kept in other files are never opened.
 */
export function readLdtk(input: FileContent): SplineAsset[];
export function readLdtk(input: FileContent, options?: LdtkOptions): SplineAsset[] {
  const names = { call: "readLdtk", names: "onWarning" };
  const { warn } = checkReaderOptions(withoutIndex(options), names);
  const text = fileText(input);
  const json = namingOtherFormats(text, () => readJson(text));
  if (isLdtk(json)) return readLdtkJson(json, warn);
  throw new SplineError(
    `the JSON is ${describeJson(json)}, with no "levels" or "layerInstances" of LDtk's; ` +
      "pass a .ldtk or .ldtkl file, or use readPaths.",
  );
}

export function readLdtkJson(json: JsonRecord, warn: Warn): SplineAsset[] {
  const levels = levelsOf(json);
  const { found, others } = findPaths(levels);
  const external = levels.flatMap(({ externalPath }) => externalPath ?? []);
  if (found.length === 0) {
    throw new SplineError(
      external.length > 0
        ? externalLevels(external)
        : "the file has no entity with a point in an Array<Point> field " +
            `(found: ${tally(others) || `${levels.length} levels and no entities`}); ` +
            "give an entity an array of points, and place some.",
    );
  }
  const assets = found.map(([entity, field]) =>
    locating(
      () => placeOf(entity),
      () => assetOf(entity, field),
    ),
  );
  if (external.length > 0) warn(externalLevels(external));
  return assets;
}

/** Counts everything before any asset is made, so that a file past a limit is refused quickly. */
function findPaths(levels: readonly Level[]): { found: [Entity, LdtkField][]; others: string[] } {
  const found: [Entity, LdtkField][] = [];
  const others: string[] = [];
  let [points, properties] = [0, 0];
  const visit = (entity: Entity): void => {
    const paths = entity.fields.filter(({ cells }) => cells.length > 0);
    if (paths.length === 0) others.push(show(entity.identifier));
    const all = entity.fields.reduce((sum, { value }) => sum + countValues(value), 0);
    for (const field of paths) {
      checkPathPoints(field.cells.length + 1);
      checkFilePoints((points += field.cells.length + 1));
      checkFileProperties(
        (properties += all - countValues(field.value)),
        "give entities fewer fields",
      );
      found.push([entity, field]);
    }
  };
  for (const level of levels) forEachEntity(level, visit);
  return { found, others };
}

function assetOf(entity: Entity, field: LdtkField): SplineAsset {
  const rest = entity.fields.filter((other) => other !== field);
  return outlineAsset(
    straightOutline(centersOf(entity, field), false),
    IDENTITY,
    `${entity.level.name}/${entity.identifier}/${field.name}`,
    Object.fromEntries(rest.map(({ name, value }) => [name, value])),
  );
}

/** A list or an object counts as one, and so does each thing in it. */
function countValues(value: unknown): number {
  if (typeof value !== "object" || value === null) return 1;
  return Object.values(value).reduce((sum: number, item) => sum + countValues(item), 1);
}

function externalLevels(paths: readonly string[]): string {
  const listed = paths.slice(0, 4).map(show).join(", ");
  return (
    `the project keeps levels in other files, which are never opened (${listed}` +
    `${paths.length > 4 ? ` and ${paths.length - 4} more` : ""}); read each of those .ldtkl ` +
    "files, or have LDtk stop saving levels separately."
  );
}
