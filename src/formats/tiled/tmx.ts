import { refuse, show } from "../../core/checks.ts";
import { SplineError } from "../../core/spline-error.ts";
import type { XmlElement, XmlTree } from "../xml/xml-tree.ts";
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

const LAYER_NAMES = ["objectgroup", "group", "layer", "imagelayer"];

/** A map in Tiled's XML format. */
export function mapFromXml(tree: XmlTree): TiledMap {
  const { root } = tree;
  if (root.name !== "map") {
    throw new SplineError(
      `the root element is ${show(root.name)}, not "map"; pass a Tiled map, or use readPaths.`,
    );
  }
  return { fields: root.attributes, layers: layersIn(root, tree) };
}

/** The object in a `.tx` template. */
export function templateFromXml(tree: XmlTree): TiledObject | undefined {
  const object = tree.root.name === "template" ? childNamed(tree.root, "object") : undefined;
  return object && objectFrom(object, tree);
}

function layersIn(parent: XmlElement, tree: XmlTree): TiledLayer[] {
  return parent.children
    .filter(({ name }) => LAYER_NAMES.includes(name))
    .map((layer) => ({
      place: () => `${tree.lineOf(layer)}, ${describe("layer", layer.attributes)}`,
      fields: layer.attributes,
      objects: childrenNamed(layer, "object").map((object) => objectFrom(object, tree)),
      layers: layersIn(layer, tree),
    }));
}

function objectFrom(object: XmlElement, tree: XmlTree): TiledObject {
  return {
    place: () => `${tree.lineOf(object)}, ${describe("object", object.attributes)}`,
    fields: object.attributes,
    shape: shapeOf(object),
    properties: () => propertiesOf(object),
  };
}

function shapeOf(object: XmlElement): TiledShape | undefined {
  for (const kind of POINT_LISTS) {
    const list = childNamed(object, kind);
    if (!list) continue;
    const { points } = list.attributes;
    return { kind, count: countPairs(points), coordinates: () => parsePoints(points) };
  }
  const kind = PLAIN_SHAPES.find((name) => childNamed(object, name));
  if (kind) return { kind };
  return Number(object.attributes.gid) > 0 ? { kind: "tile" } : undefined;
}

/** Each pair has one comma. */
function countPairs(points = ""): number {
  let commas = 0;
  for (let at = points.indexOf(","); at >= 0; at = points.indexOf(",", at + 1)) commas++;
  return commas;
}

function parsePoints(points: string | undefined): number[] {
  const list = (points ?? refuse("points", points, 'pairs such as "0,0 10,5"')).trim();
  const pair = /([^\s,]+)\s*,\s*([^\s,]+)(?:\s+|$)/y;
  const coordinates: number[] = [];
  while (pair.lastIndex < list.length) {
    const [at, name] = [pair.lastIndex, `point ${coordinates.length / 2}`];
    const [, x, y] = pair.exec(list) ?? refuse(name, list.slice(at), 'a pair such as "10,5"');
    coordinates.push(numberOf(x, `x of ${name}`), numberOf(y, `y of ${name}`));
  }
  return coordinates;
}

function propertiesOf(owner: XmlElement): [name: string, value: unknown][] {
  return childrenNamed(owner, "properties")
    .flatMap((list) => childrenNamed(list, "property"))
    .map((property) => [property.attributes.name ?? "", valueOf(property)]);
}

function valueOf(property: XmlElement): unknown {
  const { name = "", type, value = property.text } = property.attributes;
  if (type === "class") return Object.fromEntries(propertiesOf(property));
  if (type === "list") return childrenNamed(property, "item").map(valueOf);
  return typedValue(name, type, value);
}

function childNamed(parent: XmlElement, name: string): XmlElement | undefined {
  return parent.children.find((child) => child.name === name);
}

function childrenNamed(parent: XmlElement, name: string): XmlElement[] {
  return parent.children.filter((child) => child.name === name);
}
