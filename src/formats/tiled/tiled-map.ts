import { refuse, show } from "../../core/checks.ts";
import { parseDecimal } from "../decimal.ts";

/** Attributes in XML and fields in JSON, which Tiled names alike. */
export type Fields = Readonly<Record<string, unknown>>;

/** A map, whichever of the two formats it came in. */
export interface TiledMap {
  readonly fields: Fields;
  readonly layers: readonly TiledLayer[];
}

export interface TiledLayer {
  readonly place: () => string;
  readonly fields: Fields;
  readonly objects: readonly TiledObject[];
  /** The layers inside a group. */
  readonly layers: readonly TiledLayer[];
}

export interface TiledObject {
  readonly place: () => string;
  readonly fields: Fields;
  /** `undefined` for a rectangle, and for an object that leaves its shape to its template. */
  readonly shape: TiledShape | undefined;
  readonly properties: () => [name: string, value: unknown][];
}

export type TiledShape =
  | { readonly kind: (typeof PLAIN_SHAPES)[number] | "tile" }
  | {
      readonly kind: (typeof POINT_LISTS)[number];
      readonly count: number;
      /** x and y of each point in turn, from the object's origin. */
      readonly coordinates: () => number[];
    };

export const POINT_LISTS = ["polyline", "polygon"] as const;
export const PLAIN_SHAPES = ["ellipse", "capsule", "point", "text"] as const;

export function numberOf(value: unknown, name: string): number {
  const number = typeof value === "string" ? parseDecimal(value) : value;
  return Number.isFinite(number) ? (number as number) : refuse(name, value, "a finite number");
}

/** Tiled leaves out a number that is 0. */
export function numberField(fields: Fields, name: string): number {
  return fields[name] === undefined ? 0 : numberOf(fields[name], name);
}

/** `object 7 "patrol"`, as far as the file gives an id and a name. */
export function describe(kind: string, { id, name }: Fields): string {
  const hasId = typeof id === "number" || (typeof id === "string" && /^\d{1,20}$/.test(id));
  return [kind, hasId && id, name && show(name)].filter(Boolean).join(" ");
}

/** The value of a custom property that is written as text. An object is referred to by its id. */
export function typedValue(name: unknown, type: unknown, text: string): string | number | boolean {
  if (type === "bool") return /^(?:true|1)$/i.test(text.trim());
  if (type !== "int" && type !== "float" && type !== "object") return text;
  return numberOf(text || 0, `the property ${show(name)}`);
}
