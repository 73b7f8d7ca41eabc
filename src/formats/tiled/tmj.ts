import { refuse } from "../../core/checks.ts";
import { SplineError } from "../../core/spline-error.ts";
import { locating } from "../faults.ts";
import { describeJson, isRecord, type JsonRecord, listOf, recordOf } from "../json/json-tree.ts";
import { unknownJson } from "../other-formats.ts";
import {
  describe,
  numberOf,
  PLAIN_SHAPES,
  POINT_LISTS,
  type TiledLayer,
  type TiledMap,
  type TiledObject,
  type TiledShape,
  typedValue,
} from "./tiled-map.ts";

const MAP_FIELDS = ["tiledversion", "orientation", "tilewidth"];

/** Lottie and other formats have `layers` too, so something else must be Tiled's. */
export function isJsonMap(json: unknown): json is JsonRecord {
  if (!isRecord(json) || !Array.isArray(json.layers)) return false;
  return MAP_FIELDS.some((name) => name in json) || json.layers.some(isTiledLayer);
}

function isTiledLayer(layer: unknown): boolean {
  return isRecord(layer) && ("objects" in layer || "layers" in layer || layer.type === "tilelayer");
}

/** A map in Tiled's JSON format. */
export function mapFromJson(json: unknown): TiledMap {
  if (isRecord(json) && Array.isArray(json.layers) && !isJsonMap(json)) throw unknownJson(json);
  if (!isJsonMap(json)) {
    throw new SplineError(
      `the JSON is ${describeJson(json)}, with no list of "layers"; ` +
        "pass a Tiled map, or use readPaths.",
    );
  }
  return { fields: json, layers: layersIn(json) };
}

/** The object in a `.tj` template. */
export function templateFromJson(json: unknown): TiledObject | undefined {
  return isRecord(json) && isRecord(json.object) ? objectFrom(json.object, () => "") : undefined;
}

function layersIn(parent: JsonRecord): TiledLayer[] {
  return listOf(parent.layers ?? [], '"layers"').map((value) => {
    const fields = recordOf(value, "a layer");
    const place = (): string => describe("layer", fields);
    return locating(place, () => ({
      place,
      fields,
      objects: listOf(fields.objects ?? [], '"objects"').map((object) =>
        objectFrom(recordOf(object, "an object"), () => `${place()}, `),
      ),
      layers: layersIn(fields),
    }));
  });
}

function objectFrom(fields: JsonRecord, prefix: () => string): TiledObject {
  const place = (): string => prefix() + describe("object", fields);
  const shape = locating(place, () => shapeOf(fields));
  return { place, fields, shape, properties: () => propertiesOf(fields.properties ?? []) };
}

function shapeOf(object: JsonRecord): TiledShape | undefined {
  for (const kind of POINT_LISTS) {
    if (object[kind] === undefined || object[kind] === null) continue;
    const points = listOf(object[kind], `"${kind}"`);
    return { kind, count: points.length, coordinates: () => coordinatesOf(points) };
  }
  const kind = PLAIN_SHAPES.find((name) => object[name]);
  if (kind) return { kind };
  return object.gid ? { kind: "tile" } : undefined;
}

function coordinatesOf(points: readonly unknown[]): number[] {
  const coordinates: number[] = [];
  points.forEach((point, index) => {
    const { x, y } = recordOf(point, `point ${index}`);
    coordinates.push(numberOf(x, `x of point ${index}`), numberOf(y, `y of point ${index}`));
  });
  return coordinates;
}

function propertiesOf(properties: unknown): [name: string, value: unknown][] {
  // Before Tiled 1.2 they were one object, from name to value.
  if (isRecord(properties)) return Object.entries(structuredClone(properties));
  return listOf(properties, '"properties"').map((value) => {
    const property = recordOf(value, "a property");
    const { name } = property;
    return [
      typeof name === "string" ? name : refuse("a property's name", name, "text"),
      valueOf(property),
    ];
  });
}

/** A list's items carry their types, as properties do. A template's values are shared, so copied. */
function valueOf({ name = "", type, value = "" }: JsonRecord): unknown {
  if (typeof value === "string") return typedValue(name, type, value);
  if (!Array.isArray(value)) return memberOf(value);
  if (type !== "list") return structuredClone(value);
  return value.map((item: unknown) => (isRecord(item) ? valueOf(item) : item));
}

/** The members of a class carry no types, so a list among them is known by its items. */
function memberOf(value: unknown): unknown {
  if (Array.isArray(value)) {
    return value.map((item: unknown) => (isListItem(item) ? valueOf(item) : memberOf(item)));
  }
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, memberOf(item)]));
}

function isListItem(item: unknown): item is JsonRecord {
  return isRecord(item) && typeof item.type === "string" && "value" in item;
}
