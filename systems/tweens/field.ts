import type { IntegerRange } from "../../components/outputs.ts";
import type { Copier } from "./hot-loop.ts";
import type { LaneTable } from "./lane-table.ts";
import type { Lane, Strand } from "./playback.ts";

/** Up to this many fields, a search of a chain beats a map, and takes far less memory. */
const MOST_SEARCHED = 8;

/** An entity or an object that tweens have aimed at. An id that is reused gets a new one. */
export interface Subject {
  readonly target: number | object;
  /** Set once an entity is removed. */
  removed: boolean;
  /** The start of the chain of live strands that move it. */
  firstStrand: Strand | undefined;
  /** The start of the chain of its fields. */
  firstField: Field | undefined;
  /** Its fields by key, once there are too many to search the chain. */
  fieldsByKey: Map<string, Field> | undefined;
}

/** One number that tweens write. At most one lane owns it, so two tweens never fight. */
export interface Field {
  readonly sink: Sink;
  /** The entity, or the object at the end of the property path. */
  readonly holder: number | object;
  /** The channel's label, or the last name in the property path. */
  readonly key: string;
  owner: Lane | undefined;
  /** Its place among the drafts of the last tween that was planned for it. */
  draft: number;
  /** The next field of the same holder. */
  readonly next: Field | undefined;
}

export function addField(subject: Subject, sink: Sink, key: string): Field {
  const { target: holder, firstField: next } = subject;
  const field: Field = { sink, holder, key, owner: undefined, draft: 0, next };
  subject.fieldsByKey?.set(key, field);
  return (subject.firstField = field);
}

export function findField(subject: Subject, key: string): Field | undefined {
  if (subject.fieldsByKey) return subject.fieldsByKey.get(key);
  let searched = 0;
  for (let field = subject.firstField; field; field = field.next, searched++) {
    if (field.key === key) return field;
  }
  if (searched >= MOST_SEARCHED) {
    const byKey = (subject.fieldsByKey = new Map());
    for (let field = subject.firstField; field; field = field.next) byKey.set(field.key, field);
  }
  return undefined;
}

/** The way to a kind of field: one channel, or every property of one name. */
export interface Sink {
  /** Numbers the sinks of a world from 0. */
  readonly index: number;
  /** The values that an integer array can hold. */
  readonly range: IntegerRange | undefined;
  read(field: Field): unknown;
  /** The array that it writes to, if that may be replaced. */
  storage?(): unknown;
  /** Built through `copy`, because a store that meets many kinds of array or name is very slow. */
  createStore(copy: Copier, table: LaneTable, cell: Float64Array): Store;
}

/** Stores the number in its cell in the field of a table's row. An argument would make garbage. */
export type Store = (row: number) => void;

export function createSubject(target: number | object): Subject {
  return {
    target,
    removed: false,
    firstStrand: undefined,
    firstField: undefined,
    fieldsByKey: undefined,
  };
}

export function isGone(subject: Subject | undefined): boolean {
  if (!subject) return false;
  const { target } = subject;
  if (typeof target === "number") return subject.removed;
  return (target as { destroyed?: unknown }).destroyed === true;
}
