/*
 * Version 1 of a spline's `stored` list is its packed points. Version 2, for one with attributes, is the
 * count of points, the packed points, and for each attribute its name's length, its name and its values.
 */
import { SplineError } from "../src/core/spline-error.ts";
import { type Attributes, NO_VALUE } from "../src/spline/attributes.ts";
import { POINT_STRIDE } from "../src/spline/packed-points.ts";
import type { Codec } from "./codec.ts";
import type { SplinePathComponent } from "./spline-path.ts";

interface StoredSpline {
  readonly packed: Float64Array;
  readonly attributes?: Attributes;
}

export const SPLINE_PATH_CODEC: Codec<SplinePathComponent, StoredSpline> = {
  readers: [(list: Float64Array): StoredSpline => ({ packed: list }), readVersion2].map(
    (read) =>
      ({ stored, followersAdded }, entity) =>
        Number.isSafeInteger(followersAdded[entity])
          ? read(Float64Array.from(stored[entity] ?? []).slice(1))
          : undefined,
  ),
  write({ stored }, entity, { packed, attributes }): void {
    const list = new Array<number>(packed.length + 1);
    list[0] = 1;
    for (let at = 0; at < packed.length; at++) list[at + 1] = packed[at];
    if (attributes?.size) list.splice(0, 1, 2, packed.length / POINT_STRIDE);
    attributes?.forEach((values, name) => {
      list.push(name.length);
      for (const letter of name.split("")) list.push(letter.charCodeAt(0));
      for (const value of values) list.push(value);
    });
    stored[entity] = list;
  },
};

function readVersion2(list: Float64Array): StoredSpline {
  let at = 1;
  const take = (count: number): Float64Array => {
    const part = list.slice(at, (at += count));
    return part.length === count ? part : fail();
  };
  const packed = take(list[0] * POINT_STRIDE);
  const attributes = new Map<string, Float64Array>();
  do {
    const name = Array.from(take(list[at++]), (code) => String.fromCharCode(code)).join("");
    const values = take(list[0]);
    if (!values.some(Number.isFinite) || values.some((value) => !(value > -NO_VALUE))) fail();
    attributes.set(name, values);
  } while (at < list.length);
  return { packed, attributes };
}

function fail(): never {
  throw new SplineError(
    "it is damaged, or in a later form of version 2; if so, update bitecs-splines.",
  );
}
