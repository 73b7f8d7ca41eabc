import { checkFinite, checkPositive, show } from "../../core/checks.ts";
import { locating } from "../faults.ts";
import { type JsonRecord, listOf, recordOf } from "../json/json-tree.ts";
import { identifierOf, type Level } from "./ldtk-levels.ts";

export interface Entity {
  readonly identifier: string;
  readonly level: Level;
  readonly layer: JsonRecord;
  readonly json: JsonRecord;
  readonly fields: readonly LdtkField[];
}

export interface LdtkField {
  readonly name: string;
  readonly value: unknown;
  /** The cells of an `Array<Point>`, without those that were left unset. Empty for other types. */
  readonly cells: readonly unknown[];
}

export function forEachEntity(level: Level, visit: (entity: Entity) => void): void {
  const visitOne = (layer: JsonRecord, json: JsonRecord): void =>
    locating(
      () => placeOf({ level, json }),
      () => {
        const fields = listOf(json.fieldInstances ?? [], '"fieldInstances"').map(fieldFrom);
        visit({ identifier: identifierOf(json["__identifier"]), level, layer, json, fields });
      },
    );
  locating(
    () => `level ${show(level.name)}`,
    () => {
      for (const layer of level.layers.map((value) => recordOf(value, "a layer"))) {
        for (const item of listOf(layer.entityInstances ?? [], '"entityInstances"')) {
          visitOne(layer, recordOf(item, "an entity"));
        }
      }
    },
  );
}

export function placeOf({ level, json }: Pick<Entity, "level" | "json">): string {
  const iid = typeof json.iid === "string" ? ` with iid ${show(json.iid)}` : "";
  return `level ${show(level.name)}, entity ${show(json["__identifier"])}${iid}`;
}

/** x and y in world pixels of the centre of the entity's cell, and then of each of the field's. */
export function centersOf({ level, layer, json }: Entity, { name, cells }: LdtkField): number[] {
  const size = checkPositive(layer["__gridSize"], "the layer's __gridSize");
  const offset = (axis: string): number =>
    checkFinite(
      layer[`__pxTotalOffset${axis}`] ?? layer[`pxOffset${axis}`] ?? 0,
      `the layer's ${axis} offset`,
    );
  const [left, top] = [level.x + offset("X"), level.y + offset("Y")];
  const centers: number[] = [];
  const add = (column: unknown, row: unknown, cell: string): void => {
    centers.push(
      left + (checkFinite(column, `the column of ${cell}`) + 0.5) * size,
      top + (checkFinite(row, `the row of ${cell}`) + 0.5) * size,
    );
  };
  const [column, row] = listOf(json["__grid"], '"__grid"');
  add(column, row, '"__grid"');
  const label = `a point of ${show(name)}`;
  for (const cell of cells) {
    const { cx, cy } = recordOf(cell, label);
    add(cx, cy, label);
  }
  return centers;
}

function fieldFrom(item: unknown): LdtkField {
  const {
    __identifier: identifier,
    __type: type,
    __value: value = null,
  } = recordOf(item, "a field");
  const name = identifierOf(identifier);
  const cells = type === "Array<Point>" ? listOf(value ?? [], `the field ${show(name)}`) : [];
  return { name, value, cells: cells.filter((cell) => cell !== null) };
}
