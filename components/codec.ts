/* How a component's `stored` list is read and written. Its first number is its version. */
import { SplineError } from "../src/core/spline-error.ts";

export interface StoredColumns {
  readonly stored: (number[] | undefined)[];
}

/** A method's type, unlike a function's, lets one list hold the codecs of different components. */
interface Reader<Columns, State> {
  read(columns: Columns, entity: number): State | undefined;
}

export interface Codec<Columns, State> {
  /** One for each version, from 1. Each gives `undefined` for data that is damaged. */
  readonly readers: readonly Reader<Columns, State>["read"][];
  /** Writes the oldest version that can hold `state`, so that older releases can still read it. */
  write(columns: Columns, entity: number, state: State): void;
}

/** For a component whose columns hold all of its state. Having no list counts as version 1. */
export const STATELESS_CODEC: Codec<StoredColumns, null> = { readers: [() => null], write() {} };

export function readStored<Columns extends StoredColumns, State>(
  { readers }: Codec<Columns, State>,
  columns: Columns,
  entity: number,
): State {
  const stored = columns.stored[entity];
  const version = stored ? stored[0] : 1;
  if (Number.isInteger(version) && version > readers.length) {
    throw new SplineError(
      `it was saved as version ${version}, which this release can't read; update bitecs-splines.`,
    );
  }
  const state = readers[version - 1]?.(columns, entity);
  if (state !== undefined) return state;
  throw new SplineError("it is cut short or damaged.");
}

/** Adds to a refusal the entity that could not be loaded, and the way to go on without it. */
export function loadFailure(error: unknown, componentName: string, entity: number): unknown {
  if (!(error instanceof SplineError)) return error;
  return new SplineError(
    `the ${componentName} of entity ${entity} can't be loaded: ${error.message} Remove that entity to go on.`,
  );
}
