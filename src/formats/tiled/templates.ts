import { refuse, show } from "../../core/checks.ts";
import { SplineError } from "../../core/spline-error.ts";
import { faultAt } from "../faults.ts";
import { type FileContent, fileText } from "../file-text.ts";
import { readJson } from "../json/json-tree.ts";
import { syntaxOf } from "../syntax.ts";
import { readXml } from "../xml/xml-tree.ts";
import type { TiledObject } from "./tiled-map.ts";
import { templateFromJson } from "./tmj.ts";
import { templateFromXml } from "./tmx.ts";

/**
 * The content of each `.tx` or `.tj` template, by the path that the map gives or by file name
 * alone, or a function from that path to the content. `null` leaves a template's objects out.
 */
export type TiledTemplates =
  | Readonly<Record<string, FileContent | null>>
  | ((path: string) => FileContent | null | undefined);

/** Returns a function that fills an object in from its template, or drops it. */
export function templateResolver(
  templates: TiledTemplates,
): (object: TiledObject) => TiledObject | undefined {
  const known = new Map<string, TiledObject | null | undefined>();
  return (object) => {
    const { template: path } = object.fields;
    if (path === undefined || path === "") return object;
    if (typeof path !== "string") return refuse("template", path, "the path of a file");
    if (!known.has(path)) known.set(path, load(templates, path, object));
    const template = known.get(path);
    if (template) return filledIn(object, template);
    if (object.shape) return object;
    if (template === null) return undefined;
    throw new SplineError(
      `its shape lives in the template ${show(path)}, and no other file is ever opened; ` +
        `pass {templates: {${show(path)}: content}}, with null to leave such objects out, ` +
        'or export the map with "Detach templates".',
    );
  };
}

function load(
  templates: TiledTemplates,
  path: string,
  user: TiledObject,
): TiledObject | null | undefined {
  const content = typeof templates === "function" ? templates(path) : lookUp(templates, path);
  if (content === undefined || content === null) return content;
  try {
    const text = fileText(content);
    const isXml = syntaxOf(text) === "xml";
    const object = isXml ? templateFromXml(readXml(text)) : templateFromJson(readJson(text));
    if (object) return object;
    throw new SplineError("it holds no object; pass the content of a .tx or .tj file.");
  } catch (error) {
    if (!(error instanceof SplineError)) throw error;
    throw faultAt(`${user.place()}, in the template ${show(path)}`, error.message);
  }
}

function lookUp(
  templates: Readonly<Record<string, FileContent | null>>,
  path: string,
): FileContent | null | undefined {
  const fileName = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
  const key = [path, fileName].find((each) => Object.hasOwn(templates, each));
  return key === undefined ? undefined : templates[key];
}

/**
 * An object keeps what it states itself, and its position is always its own. As in Tiled, an empty
 * name or a size of 0 states nothing.
 */
function filledIn(object: TiledObject, template: TiledObject): TiledObject {
  const [own, inherited] = [object.fields, template.fields];
  const isZero = (name: string): boolean =>
    typeof own[name] !== "object" && Number(own[name]) === 0;
  const { width, height } = { ...inherited, ...(isZero("width") && isZero("height") ? {} : own) };
  return {
    place: object.place,
    fields: {
      rotation: inherited.rotation,
      ...own,
      name: own.name || inherited.name,
      width,
      height,
    },
    shape: object.shape ?? template.shape,
    properties: () => [...template.properties(), ...object.properties()],
  };
}
