import type { Field, TargetRecord } from "../records.ts";
import type { FieldAccessor } from "./field-accessor.ts";

/** Up to this many fields, searching a linked list beats a map, and takes far less memory. */
const MOST_SEARCHED = 8;

export function createTargetRecord(target: number | object): TargetRecord {
  return {
    target,
    removed: false,
    firstTrack: undefined,
    plainTween: undefined,
    lastPlainFields: undefined,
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

export function addField(targetRecord: TargetRecord, accessor: FieldAccessor, key: string): Field {
  const { target: holder, firstField: next } = targetRecord;
  const field: Field = {
    accessor,
    holder,
    key,
    owner: undefined,
    track: undefined,
    row: 0,
    planIndex: 0,
    next,
  };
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
