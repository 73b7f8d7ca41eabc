/* The user's own arrays, which the systems write into. */
import { checkObject, refuse } from "../src/core/checks.ts";
import { SplineError } from "../src/core/spline-error.ts";
import type { Vec3 } from "../src/core/vector.ts";

/** A typed or plain array of numbers, indexed by entity. */
export interface NumberArray {
  [entity: number]: number;
  readonly length: number;
}

/** Positions kept as one array for each axis. */
export interface PositionArrays {
  x: NumberArray;
  y: NumberArray;
  z?: NumberArray;
}

/** Positions kept as one object for each entity. */
export type PositionObjects = ({ x: number; y: number; z?: number } | undefined)[];

export interface QuaternionArrays {
  x: NumberArray;
  y: NumberArray;
  z: NumberArray;
  w: NumberArray;
}

/** Where places on a path are written. */
export interface Outputs {
  readonly position: PositionArrays | PositionObjects | undefined;
  readonly angle?: NumberArray | undefined;
  readonly quaternion?: QuaternionArrays | undefined;
  /** A unit vector. */
  readonly up: Vec3;
  /** Whether `up` was given, which a position with a z needs. */
  readonly upGiven: boolean;
}

export function checkNumberArray(array: unknown, name: string): NumberArray {
  const typed =
    ArrayBuffer.isView(array) && "length" in array && !array.constructor.name.startsWith("Big");
  return typed || Array.isArray(array)
    ? (array as NumberArray)
    : refuse(name, array, "a typed or plain array of numbers");
}

export function checkAxes(component: object, name: string, axes: string): void {
  const arrays = checkObject(component, name) as Record<string, unknown>;
  for (const axis of axes) checkNumberArray(arrays[axis], `${name}.${axis}`);
}

/** A plain array grows when it is written to. A typed one drops the write, so it is refused. */
export function checkFits(array: NumberArray | undefined, name: string, entity: number): void {
  if (array && entity >= array.length && !Array.isArray(array)) {
    throw new SplineError(
      `entity ${entity} does not fit ${name}, which holds ${array.length}; make that array longer.`,
    );
  }
}

export type IntegerRange = readonly [least: number, most: number];

/** The values that an integer array can hold, or `undefined` for anything else. */
export function integerRangeOf(array: NumberArray | object): IntegerRange | undefined {
  if (!ArrayBuffer.isView(array)) return undefined;
  const kind = /^(Int|Uint)(\d+)/.exec((array as Uint8Array)[Symbol.toStringTag]);
  if (!kind) return undefined;
  const size = 2 ** Number(kind[2]);
  return kind[1] === "Int" ? [-size / 2, size / 2 - 1] : [0, size - 1];
}
