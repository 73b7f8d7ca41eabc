export type GrowableArray = Int8Array | Uint8Array | Int32Array | Uint32Array | Float64Array;

/** A longer copy of an array. */
export function grown<T extends GrowableArray>(array: T, length: number): T {
  const copy = new (array.constructor as new (length: number) => T)(length);
  copy.set(array);
  return copy;
}
