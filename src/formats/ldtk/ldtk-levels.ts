import { checkFinite, refuse, show } from "../../core/checks.ts";
import { locating } from "../faults.ts";
import { isRecord, type JsonRecord, listOf, recordOf } from "../json/json-tree.ts";

export interface Level {
  /** Its identifier, after its world's in a project of worlds. */
  readonly name: string;
  /** Its top left corner, in world pixels. */
  readonly x: number;
  readonly y: number;
  readonly layers: readonly unknown[];
  /** The file that holds its layers, if this one doesn't. */
  readonly externalPath: string | undefined;
}

/** A project, or the file of one level. */
export function isLdtk(json: unknown): json is JsonRecord {
  if (!isRecord(json)) return false;
  return (
    isLevel(json) ||
    hasLevels(json) ||
    (Array.isArray(json.worlds) && json.worlds.some(hasLevels)) ||
    ("jsonVersion" in json && ("levels" in json || "worlds" in json))
  );
}

/** The levels of a file, in order. They are in the root, or in its worlds, or it is one itself. */
export function levelsOf(json: JsonRecord): Level[] {
  if (isLevel(json)) return [levelFrom(json, "", undefined)];
  const worlds = listOf(json.worlds ?? [], '"worlds"').map((world) => recordOf(world, "a world"));
  return [
    ...levelsIn(json, ""),
    ...worlds.flatMap((world) => levelsIn(world, `${identifierOf(world.identifier)}/`)),
  ];
}

export function identifierOf(value: unknown = ""): string {
  return typeof value === "string" ? value : refuse("an identifier", value, "text");
}

function isLevel(value: unknown): boolean {
  return isRecord(value) && "layerInstances" in value;
}

function hasLevels(value: unknown): boolean {
  return isRecord(value) && Array.isArray(value.levels) && value.levels.some(isLevel);
}

function levelsIn(world: JsonRecord, prefix: string): Level[] {
  return listOf(world.levels ?? [], '"levels"').map((level) =>
    levelFrom(recordOf(level, "a level"), prefix, world.worldLayout),
  );
}

function levelFrom(level: JsonRecord, prefix: string, layout: unknown): Level {
  const name = prefix + identifierOf(level.identifier);
  return locating(
    () => `level ${show(name)}`,
    () => {
      const { layerInstances, externalRelPath } = level;
      const x = checkFinite(level.worldX ?? 0, "worldX");
      const y = checkFinite(level.worldY ?? 0, "worldY");
      // A linear layout writes -1 for "no place". A level's own file doesn't name its layout.
      const isLinear =
        typeof layout === "string" ? layout.startsWith("Linear") : x === -1 && y === -1;
      const isExternal = !layerInstances && typeof externalRelPath === "string";
      return {
        name,
        x: isLinear && x === -1 ? 0 : x,
        y: isLinear && y === -1 ? 0 : y,
        layers: listOf(layerInstances ?? [], '"layerInstances"'),
        externalPath: isExternal ? externalRelPath : undefined,
      };
    },
  );
}
