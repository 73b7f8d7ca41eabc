import type { IntegerRange } from "../../../components/outputs.ts";
import type { LoopBuilder } from "../../../src/core/hot-loop.ts";

export interface FieldAddress {
  /** The entity, or the object at the end of the property path. */
  readonly holder: number | object;
  /** The channel's label, or the last name in the property path. */
  readonly key: string;
}

/** The addresses of a field table's rows, as columns. */
export interface AddressColumns {
  /** For a channel, each row's entity. */
  readonly entities: Uint32Array;
  /** For a property, each row's target, the object that holds the property, and its name. */
  readonly targets: readonly (object | undefined)[];
  readonly holders: readonly (object | undefined)[];
  readonly keys: readonly string[];
}

/** Writes the number in its cell to the field of one row. The cell stands in for a float argument. */
export type WriteRow = (row: number) => void;

/** Reads and writes one kind of field: a channel, or every property of one name. */
export interface FieldAccessor {
  /** Numbers the accessors of a world from 0. */
  readonly index: number;
  /** The values that an integer array can hold. */
  readonly range: IntegerRange | undefined;
  read(address: FieldAddress): unknown;
  /** The array that it writes to, if that may be replaced. */
  storage?(): unknown;
  /** For a distance, the spline that an entity is on. */
  readonly splineOf?: ((entity: number) => number) | undefined;
  /** Made through `build`, because a write that meets many kinds of array or name is very slow. */
  createWrite(build: LoopBuilder, rows: AddressColumns, cell: Float64Array): WriteRow;
}
