import { checkPositive, refuse, show } from "../../core/checks.ts";
import type { SplineAsset } from "../../spline/spline-asset.ts";
import { SplineError } from "../../core/spline-error.ts";
import { type Affine, compose, IDENTITY, rotation, translation } from "../affine.ts";
import { locating, tally } from "../faults.ts";
import { checkFilePoints, checkPathPoints } from "../file-limits.ts";
import { type FileContent, fileText } from "../file-text.ts";
import { readJson } from "../json/json-tree.ts";
import { readMarkup } from "../markup.ts";
import { checkOptions, checkReaderOptions, optionalFlag } from "../options.ts";
import { otherTextFormat } from "../other-formats.ts";
import { outlineAsset } from "../outline-asset.ts";
import {
  type Outline,
  OutlineBuilder,
  POINTS_IN_ELLIPSE,
  straightOutline,
} from "../outline-builder.ts";
import { syntaxOf } from "../syntax.ts";
import { templateResolver, type TiledTemplates } from "./templates.ts";
import {
  type Fields,
  numberField,
  numberOf,
  type TiledLayer,
  type TiledMap,
  type TiledObject,
} from "./tiled-map.ts";
import { mapFromJson } from "./tmj.ts";
import { mapFromXml } from "./tmx.ts";

/** Options of `readTiled`. */
export interface TiledOptions {
  /** Also read rectangles, ellipses and capsules, as closed paths. The default is false. */
  readonly shapes?: boolean;
  /**
   * Place the paths of an isometric or oblique map where Tiled draws them, which is the default.
   * With false they stay as they are stored.
   */
  readonly project?: boolean;
  /** The templates that the map's objects refer to, since no other file is ever opened. */
  readonly templates?: TiledTemplates;
  /** Receives each warning, in place of `console.warn`. */
  readonly onWarning?: (message: string) => void;
}

/** An object that gives a path, and the sum of the offsets of the layers around it. */
interface Found {
  readonly object: TiledObject;
  readonly offset: Affine;
}

const POINTS_IN_SHAPE: Readonly<Record<string, number | undefined>> = {
  rectangle: 4,
  ellipse: POINTS_IN_ELLIPSE,
  capsule: POINTS_IN_ELLIPSE + 2,
};

/**
 * Reads the polylines and polygons of a Tiled map, in XML (`.tmx`) or JSON (`.tmj`), in file order
 * and in pixels, hidden ones included. Each has its object's name and custom properties.
 */
export function readTiled(input: FileContent, options: TiledOptions = {}): SplineAsset[] {
  checkReaderOptions(options, { call: "readTiled", names: "shapes project templates onWarning" });
  const text = fileText(input);
  const syntax = syntaxOf(text);
  if (syntax !== "xml" && syntax !== "json") {
    throw (
      otherTextFormat(text) ??
      new SplineError(
        `the file starts with ${show(text)}, and is neither XML nor JSON; pass a .tmx or .tmj map.`,
      )
    );
  }
  const map = syntax === "xml" ? mapFromXml(readMarkup(text)) : mapFromJson(readJson(text));
  return readTiledMap(map, options);
}

export function readTiledMap(map: TiledMap, options: TiledOptions): SplineAsset[] {
  const project = optionalFlag(options.project, "project") ?? true;
  const found = findPaths(map, options);
  const projection = project
    ? locating(
        () => "the map",
        () => projectionOf(map.fields),
      )
    : IDENTITY;
  return found.map(({ object, offset }) =>
    locating(object.place, () => {
      const { fields } = object;
      const [a, b, c, d] = projection;
      const [, , , , x, y] = compose(
        projection,
        translation(numberField(fields, "x"), numberField(fields, "y")),
      );
      // Tiled turns an object on the screen, after projecting it, about its own origin.
      const turned = compose(rotation(numberField(fields, "rotation")), [a, b, c, d, 0, 0]);
      const matrix = compose(offset, compose(translation(x, y), turned));
      const name = fields.name ?? "";
      if (typeof name !== "string") refuse("name", name, "text");
      return outlineAsset(outlineOf(object), matrix, name, Object.fromEntries(object.properties()));
    }),
  );
}

/** Counts every point before any is made, so that a map past a limit is refused quickly. */
function findPaths(map: TiledMap, options: TiledOptions): Found[] {
  const { templates = {} } = options;
  const shapes = optionalFlag(options.shapes, "shapes") ?? false;
  if (typeof templates !== "function") checkOptions(templates, "templates");
  const resolve = templateResolver(templates);
  const found: Found[] = [];
  const others: string[] = [];
  let total = 0;

  const visitObject = (stored: TiledObject, offset: Affine): void => {
    const object = resolve(stored);
    const points = object ? countPoints(object, shapes) : 0;
    checkPathPoints(points);
    checkFilePoints((total += points));
    if (object && points >= 2) found.push({ object, offset });
    else others.push(object ? (object.shape?.kind ?? "rectangle") : "skipped template");
  };
  const visitLayer = ({ place, fields, objects, layers }: TiledLayer, outer: Affine): void => {
    const own = locating(place, () =>
      translation(numberField(fields, "offsetx"), numberField(fields, "offsety")),
    );
    const offset = compose(outer, own);
    for (const object of objects) locating(object.place, () => visitObject(object, offset));
    for (const layer of layers) visitLayer(layer, offset);
  };
  for (const layer of map.layers) visitLayer(layer, IDENTITY);
  if (found.length > 0) return found;

  const hasShapes = !shapes && others.some((kind) => POINTS_IN_SHAPE[kind]);
  throw new SplineError(
    "the map has no polyline or polygon of two points or more " +
      `(found: ${tally(others) || `${map.layers.length} layers and no objects`}); draw one on an ` +
      `object layer${hasShapes ? ", or pass {shapes: true} to read rectangles and ellipses" : ""}.`,
  );
}

function countPoints({ shape, fields }: TiledObject, shapes: boolean): number {
  if (shape && "count" in shape) {
    // A list that seems too short may be broken instead, which reading it shows.
    return shape.count < 2 ? shape.coordinates().length / 2 : shape.count;
  }
  const points = (shapes && POINTS_IN_SHAPE[shape?.kind ?? "rectangle"]) || 0;
  // Maps from before there were point objects mark a place with a rectangle of no size.
  return points > 0 && (numberField(fields, "width") || numberField(fields, "height")) ? points : 0;
}

function outlineOf({ shape, fields }: TiledObject): Outline {
  if (shape && "count" in shape)
    return straightOutline(shape.coordinates(), shape.kind === "polygon");
  const [width, height] = [numberField(fields, "width"), numberField(fields, "height")];
  const radius = shape?.kind === "capsule" ? Math.min(width, height) / 2 : 0;
  const builder = new OutlineBuilder();
  if (shape?.kind === "ellipse") builder.ellipse(width / 2, height / 2, width / 2, height / 2);
  else builder.rectangle(0, 0, width, height, radius, radius);
  return builder.finish()[0] ?? refuse("the size", width || height, "large enough to draw");
}

/** From stored pixels to the screen. Staggered and hexagonal maps store screen pixels already. */
function projectionOf(fields: Fields): Affine {
  const orientation =
    typeof fields.orientation === "string" ? fields.orientation.toLowerCase() : "";
  if (orientation !== "isometric" && orientation !== "oblique") return IDENTITY;
  const tileWidth = checkPositive(numberField(fields, "tilewidth"), "tilewidth");
  const tileHeight = checkPositive(numberField(fields, "tileheight"), "tileheight");
  if (orientation === "oblique") {
    const [skewX, skewY] = [numberField(fields, "skewx"), numberField(fields, "skewy")];
    return [1, skewY / tileWidth, skewX / tileHeight, 1, 0, 0];
  }
  // Both stored axes count a tile as its height. The top corner is half a tile in for each row.
  const across = tileWidth / tileHeight / 2;
  return [across, 0.5, -across, 0.5, (numberOf(fields.height, "height") * tileWidth) / 2, 0];
}
