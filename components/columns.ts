/* A component is a set of columns: arrays indexed by entity, tagged for bitecs's serializers. */
import { type GrowableArray, grown } from "../src/core/typed-arrays.ts";
import { serializerTag } from "./bitecs-internals.ts";

function tag<T extends object>(column: T, symbol: symbol, value: unknown = true): T {
  return Object.defineProperty(column, symbol, { value });
}

export function numberColumn(): Float64Array {
  return new Float64Array(0);
}

/** Entity ids, with 0 for none. They are remapped on load. */
export function idColumn(): Uint32Array {
  return tag(new Uint32Array(0), serializerTag("ref"));
}

export function textColumn(): (string | undefined)[] {
  return tag([], serializerTag("str"));
}

/**
 * A list for each entity: of numbers, of entity ids that are remapped on load, or of strings.
 * Replace a list to change it, since bitecs's diff mode compares lists by identity.
 */
export function listColumn<T = number>(type: "f64" | "ref" | "str"): (T[] | undefined)[] {
  return tag([], serializerTag("arr"), serializerTag(type));
}

export function isIdColumn(column: object): boolean {
  return serializerTag("ref") in column;
}

/** Replaces each typed column of `component` that is too short to hold `entity`. */
export function growColumns(component: object, entity: number): void {
  const columns = component as Record<string, GrowableArray>;
  for (const [field, column] of Object.entries(columns)) {
    if (!ArrayBuffer.isView(column) || entity < column.length) continue;
    const longer = grown(column, Math.max(entity + 1, 2 * column.length));
    columns[field] = isIdColumn(column) ? tag(longer, serializerTag("ref")) : longer;
  }
}
