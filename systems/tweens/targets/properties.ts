/* The fields of objects. */
import { integerRangeOf } from "../../../components/outputs.ts";
import { show } from "../../../src/core/checks.ts";
import { suggestName } from "../../../src/core/nearest-name.ts";
import { IS_DEVELOPMENT } from "../../../src/core/warnings.ts";
import { SplineError } from "../../../src/core/spline-error.ts";
import type { LoopSource } from "../../../src/core/specialize.ts";
import type { Field, TargetRecord } from "../records.ts";
import type { LoopBuilder } from "../../../src/core/hot-loop.ts";
import type { AddressColumns, FieldAccessor, FieldAddress, WriteRow } from "./field-accessor.ts";
import { addField, findField } from "./target-record.ts";

type Holder = Record<string, unknown>;

const UNSAFE_NAMES = ["__proto__", "constructor", "prototype"];

/** Names beyond this many share one accessor, so that made-up names can't compile without end. */
const MAX_ACCESSORS = 64;

/** How many checked paths are remembered. */
const MOST_PATHS = 256;

/** The properties that one world has tweened. Two paths to one property give the same field. */
export class Properties {
  readonly #recordOf: (holder: object) => TargetRecord;
  readonly #paths = new Map<string, readonly string[]>();
  readonly #accessors = new Map<string, FieldAccessor>();
  readonly #firstIndex: number;

  constructor(firstAccessorIndex: number, recordOf: (holder: object) => TargetRecord) {
    this.#firstIndex = firstAccessorIndex;
    this.#recordOf = recordOf;
  }

  /** A path that ends at a vector gives the paths of its axes. */
  at(targetRecord: TargetRecord, path: string): Field | string[] {
    let holder = targetRecord.target as Holder;
    // A property of its own that was checked before is still writable, unless the target was frozen since.
    const known = findField(targetRecord, path);
    if (known && typeof holder[path] === "number" && Object.isExtensible(holder)) return known;
    const names = this.#namesOf(path);
    const last = names.length - 1;
    for (let depth = 0; depth < last; depth++) {
      const next = holder[names[depth]];
      if (typeof next !== "object" || next === null) refusePath(holder, names, depth);
      holder = next as Holder;
    }
    const key = names[last];
    const value = holder[key];
    if (typeof value !== "number") {
      const axes = ["x", "y", "z"].filter((axis) => typeof (value as Holder)?.[axis] === "number");
      if (axes[1] !== "y") refusePath(holder, names, last);
      return axes.map((axis) => `${path}.${axis}`);
    }
    if (!isWritable(holder, key)) {
      throw new SplineError(`the target's ${show(path)} is read-only; tween a writable property.`);
    }
    return this.#fieldOf(last === 0 ? targetRecord : this.#recordOf(holder), key);
  }

  #namesOf(path: string): readonly string[] {
    let names = this.#paths.get(path);
    if (names) return names;
    names = path.split(".");
    if (names.some((name) => UNSAFE_NAMES.includes(name))) {
      throw new SplineError(
        `the path ${show(path)} leads into a prototype; name a property of the target itself.`,
      );
    }
    if (this.#paths.size === MOST_PATHS) this.#paths.clear();
    this.#paths.set(path, names);
    return names;
  }

  #fieldOf(targetRecord: TargetRecord, key: string): Field {
    const holder = targetRecord.target as Holder;
    return (
      findField(targetRecord, key) ?? addField(targetRecord, this.#accessorFor(holder, key), key)
    );
  }

  #accessorFor(holder: Holder, key: string): FieldAccessor {
    const range = integerRangeOf(holder);
    const hasOwn = this.#accessors.has(key) || this.#accessors.size < MAX_ACCESSORS;
    // No key holds a dot, so these names can't clash with one.
    const name = range ? `.${range.join()}` : hasOwn ? key : ".";
    let accessor = this.#accessors.get(name);
    if (!accessor) {
      const index = this.#firstIndex + this.#accessors.size;
      accessor = { index, range, read: readProperty, createWrite };
      this.#accessors.set(name, accessor);
    }
    return accessor;
  }
}

function readProperty({ holder, key }: FieldAddress): unknown {
  return (holder as Holder)[key];
}

function createWrite(build: LoopBuilder, rows: AddressColumns, cell: Float64Array): WriteRow {
  return build(PROPERTY_WRITE, { rows, cell });
}

/** A setter may stop tweens or destroy targets, so each row is checked just before its write. */
const PROPERTY_WRITE: LoopSource<{ rows: AddressColumns; cell: Float64Array }, WriteRow> = {
  create: ({ rows, cell }) => {
    const { targets, holders, keys } = rows;
    return (row) => {
      const target = targets[row] as Holder | undefined;
      if (target && target.destroyed !== true) (holders[row] as Holder)[keys[row]] = cell[0];
    };
  },
  exercise: (build) => build({ rows: { targets: [{}], holders: [{}], keys: ["x"] } })(0),
};

function isWritable(holder: object, key: string): boolean {
  for (let owner = holder; owner; owner = Object.getPrototypeOf(owner)) {
    const property = Object.getOwnPropertyDescriptor(owner, key);
    if (property) return property.writable === true || property.set !== undefined;
  }
  // Only a proxy gives a value that no object on the chain describes.
  return true;
}

/** Explains why the path goes no further than `names[depth]`. */
function refusePath(holder: Holder, names: readonly string[], depth: number): never {
  const name = names[depth];
  const path = names.slice(0, depth + 1).join(".");
  const value = holder[name];
  if (!(name in holder)) {
    const suggestion = IS_DEVELOPMENT && suggestPath(holder, names, depth);
    throw new SplineError(
      `the target has no property ${show(path)}.${suggestion || " Give it a number first."}`,
    );
  }
  const fix =
    depth < names.length - 1
      ? `it must be an object for the path ${show(names.join("."))}`
      : `only numbers are tweened${IS_DEVELOPMENT ? suggestInnerPath(value, path) : ""}`;
  throw new SplineError(`the target's ${show(path)} is ${show(value)}; ${fix}.`);
}

function suggestPath(holder: Holder, names: readonly string[], depth: number): string {
  const paths = namesIn(holder).map((known) => names.with(depth, known).join("."));
  return suggestName(names.join("."), paths);
}

function suggestInnerPath(value: unknown, path: string): string {
  const inner = typeof value === "object" && value !== null ? namesIn(value) : [];
  const example = inner.includes("x") ? "x" : inner[0];
  return example ? `, so use a path like ${show(`${path}.${example}`)}` : "";
}

/** An object's public data and accessors, found without running any getter. */
function namesIn(object: object): string[] {
  const names: string[] = [];
  for (let owner = object; owner; owner = Object.getPrototypeOf(owner)) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      if (typeof value !== "function" && !name.startsWith("_")) names.push(name);
    }
  }
  return names;
}
