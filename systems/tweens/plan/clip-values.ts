import { VALUES_PER_CLIP } from "../../../components/tween-codec.ts";

export { VALUES_PER_CLIP };

/**
 * What a field track's clips do to its field: four numbers for each clip. NaN marks a value that was not
 * given and is not yet known. One flat list takes a third of the memory that objects would.
 */
export type ClipValues = number[];

export const FROM = 0;
export const TO = 1;
export const BY = 2;
/** 0, `SHORTEST` or `COLOR`. Snapshots hold these numbers. */
export const BLEND = 3;

export const SHORTEST = 1;
export const COLOR = 2;

/** Whether the clip whose values start at `at` was given only a `from`, and has no `to` yet. */
export function lacksEnd(values: ClipValues, at: number): boolean {
  return Number.isNaN(values[at + TO]) && Number.isNaN(values[at + BY]);
}
