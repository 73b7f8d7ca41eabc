import type { IntegerRange } from "../../../components/outputs.ts";
import type { Copier } from "../step/hot-loop.ts";
import type { FieldTable } from "../step/field-table.ts";
import type { FieldTrack, TargetTrack } from "../playback.ts";

/** Up to this many fields, a search of a chain beats a map, and takes far less memory. */
const MOST_SEARCHED = 8;

/** An entity or an object that tweens have aimed at. An id that is reused gets a new one. */
export interface TargetRecord {
  readonly target: number | object;
  /** Set once an entity is removed. */
  removed: boolean;
  /** The start of the chain of live tracks that move it. */
  firstTrack: TargetTrack | undefined;
  /** The start of the chain of its fields. */
  firstField: Field | undefined;
  /** Its fields by key, once there are too many to search the chain. */
  fieldsByKey: Map<string, Field> | undefined;
}

/** One number that tweens write. At most one field track owns it, so two tweens never fight. */
export interface Field {
  readonly accessor: FieldAccessor;
  /** The entity, or the object at the end of the property path. */
  readonly holder: number | object;
  /** The channel's label, or the last name in the property path. */
  readonly key: string;
  owner: FieldTrack | undefined;
  /** Its place among the plans of the last tween that was planned for it. */
  plan: number;
  /** The next field of the same holder. */
  readonly next: Field | undefined;
}

export function addField(targetRecord: TargetRecord, accessor: FieldAccessor, key: string): Field {
  const { target: holder, firstField: next } = targetRecord;
  const field: Field = { accessor, holder, key, owner: undefined, plan: 0, next };
  targetRecord.fieldsByKey?.set(key, field);
  return (targetRecord.firstField = field);
}

export function findField(targetRecord: TargetRecord, key: string): Field | undefined {
  if (targetRecord.fieldsByKey) return targetRecord.fieldsByKey.get(key);
  let searched = 0;
  for (let field = targetRecord.firstField; field; field = field.next, searched++) {
    if (field.key === key) return field;
  }
  if (searched >= MOST_SEARCHED) {
    const byKey = (targetRecord.fieldsByKey = new Map());
    for (let field = targetRecord.firstField; field; field = field.next)
      byKey.set(field.key, field);
  }
  return undefined;
}

/** The way to a kind of field: one channel, or every property of one name. */
export interface FieldAccessor {
  /** Numbers the accessors of a world from 0. */
  readonly index: number;
  /** The values that an integer array can hold. */
  readonly range: IntegerRange | undefined;
  read(field: Field): unknown;
  /** The array that it writes to, if that may be replaced. */
  storage?(): unknown;
  /** Built through `copy`, because a store that meets many kinds of array or name is very slow. */
  createWrite(copy: Copier, table: FieldTable, cell: Float64Array): WriteRow;
}

/** Stores the number in its cell in the field of a table's row. An argument would make garbage. */
export type WriteRow = (row: number) => void;

export function createTargetRecord(target: number | object): TargetRecord {
  return {
    target,
    removed: false,
    firstTrack: undefined,
    firstField: undefined,
    fieldsByKey: undefined,
  };
}

export function isGone(targetRecord: TargetRecord | undefined): boolean {
  if (!targetRecord) return false;
  const { target } = targetRecord;
  if (typeof target === "number") return targetRecord.removed;
  return (target as { destroyed?: unknown }).destroyed === true;
}
