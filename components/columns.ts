/*
 * A component is a set of columns: arrays indexed by entity. bitecs's serializers learn a column's
 * type from a tag under a global symbol, so we tag them here and keep the serializers out of bundles.
 */

type TypedColumn = Int8Array | Uint8Array | Int32Array | Uint32Array | Float64Array;

const REF: symbol = /* @__PURE__ */ Symbol.for("bitecs-ref");

function tag<T extends object>(column: T, symbol: symbol, value: unknown = true): T {
  return Object.defineProperty(column, symbol, { value });
}

/** Entity ids, with 0 for none. They are remapped on load. */
export function idColumn(capacity: number): Uint32Array {
  return tag(new Uint32Array(capacity), REF);
}

export function textColumn(): (string | undefined)[] {
  return tag([], Symbol.for("bitecs-str"));
}

/** A list for each entity: of numbers, of entity ids that are remapped on load, or of strings. */
export function listColumn<T = number>(type: "f64" | "ref" | "str"): (T[] | undefined)[] {
  return tag([], Symbol.for("bitecs-arr"), Symbol.for(`bitecs-${type}`));
}

/** Empties an entity's cell in a list column, without stretching the column to reach it. */
export function clearCell(column: unknown[], entity: number): void {
  if (column[entity] !== undefined) column[entity] = undefined;
}

/** A longer copy of a column. */
export function grownColumn<T extends TypedColumn>(column: T, length: number): T {
  const grown = new (column.constructor as new (length: number) => T)(length);
  grown.set(column);
  return REF in column ? tag(grown, REF) : grown;
}

/** Replaces each typed column of `component` that is too short to hold `entity`. */
export function growColumns(component: object, entity: number): void {
  const columns = component as Record<string, unknown>;
  for (const field in columns) {
    const column = columns[field] as TypedColumn;
    if (!ArrayBuffer.isView(column)) continue;
    if (entity < column.length) return;
    columns[field] = grownColumn(column, Math.max(entity + 1, Math.ceil(column.length * 1.25)));
  }
}
