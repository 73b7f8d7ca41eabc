/* Numbers that vary along a spline, such as its width. */
import { checkCount } from "../core/arguments.ts";
import { checkFinite, refuse } from "../core/checks.ts";
import { MAX_ATTRIBUTES } from "../core/limits.ts";
import { IS_DEVELOPMENT, warnOnce } from "../core/warnings.ts";

/** By name, a value for each point, or `NO_VALUE`. Every name has a value somewhere. */
export type Attributes = ReadonlyMap<string, Float64Array>;

/** The values of one point, by name. */
export type PointAttributes = Readonly<Record<string, number>>;

/** By name, one value for each position. */
export type AttributeLists = Readonly<Record<string, ArrayLike<number>>>;

/** Stands for the value of a point that has none. */
export const NO_VALUE: number = Infinity;

/** Released calls took any `attributes` of a game's own, so what has the wrong type is passed over. */
function entriesOf<Value>(
  record: Readonly<Record<string, Value>> | undefined,
  fits: (value: Value) => boolean,
): [string, Value][] {
  const all = Object.entries(record ?? {});
  const entries = Array.isArray(record) ? [] : all.filter(([, value]) => fits(value));
  if (IS_DEVELOPMENT && (entries.length < all.length || typeof (record ?? {}) !== "object")) {
    warnOnce(
      "Attributes that are not numbers are ignored. A point takes {width: 2}, and a list of positions {width: [2, 3]}.",
    );
  }
  checkCount(entries.length, "attributes", 0, MAX_ATTRIBUTES);
  return entries;
}

/** Checks the attributes of a user's point, named by `index`. */
export function readPointAttributes(
  record: PointAttributes | undefined,
  index: number,
): [string, number][] {
  const entries = entriesOf(record, (value) => typeof value === "number");
  for (const [name, value] of entries) checkFinite(value, `attributes.${name} of point ${index}`);
  return entries;
}

export function packAttributes(
  points: readonly { readonly attributes?: PointAttributes }[],
): Attributes {
  const packed = new Map<string, Float64Array>();
  points.forEach(({ attributes }, index) => {
    if (attributes === undefined) return;
    for (const [name, value] of readPointAttributes(attributes, index)) {
      if (!packed.has(name)) packed.set(name, new Float64Array(points.length).fill(NO_VALUE));
      checkCount(packed.size, "attributes", 0, MAX_ATTRIBUTES);
      packed.get(name)![index] = value;
    }
  });
  return packed;
}

/** Checks a builder's `attributes` option against its `count` positions. */
export function readAttributeLists(lists: AttributeLists | undefined, count: number): Attributes {
  const entries = entriesOf(lists, (list) => Array.isArray(list) || ArrayBuffer.isView(list));
  return mapAttributes(new Map(entries), (list, name) =>
    list.length === count
      ? Array.from(list, (value, index) => checkFinite(value, `attributes.${name}[${index}]`))
      : refuse(`attributes.${name}.length`, list.length, `${count}, one for each position`),
  );
}

export function mapAttributes<List>(
  attributes: ReadonlyMap<string, List>,
  convert: (values: List, name: string) => ArrayLike<number>,
): Attributes {
  return new Map(
    Array.from(attributes, ([name, values]) => [name, new Float64Array(convert(values, name))]),
  );
}

/** Exact at both ends and between equal values, and it never overflows. */
export function mix(from: number, to: number, share: number): number {
  return from === to ? from : from * (1 - share) + to * share;
}

/**
 * Gives each point that has no value one from its neighbours that do, by distance. Past the last
 * of them an open spline holds its value. `starts` has each point's distance, then a loop's length.
 */
export function fillGaps(values: Float64Array, starts: Float64Array): Float64Array {
  const count = values.length;
  const closed = starts.length > count;
  const known = [...values.keys()].filter((index) => values[index] !== NO_VALUE);
  const distanceOf = (index: number): number =>
    index < count ? starts[index] : starts[index - count] + starts[count];
  const filled = values.slice().fill(values[known[0]], 0, known[0]);
  known.forEach((from, order) => {
    const to = known[order + 1] ?? (closed ? known[0] + count : count);
    const span = closed || to < count ? distanceOf(to) - starts[from] : 0;
    for (let index = from + 1; index < to; index++) {
      filled[index % count] =
        span > 0
          ? mix(values[from], values[to % count], (distanceOf(index) - starts[from]) / span)
          : values[from];
    }
  });
  return filled;
}
