/*
 * Version 2 of `PathFollower.stored`, which holds while `Flag.extended` is set. After the version and
 * the duration come the cells below. A follower with no destination has none from `GOAL` on.
 */
import * as Flag from "./follower-flags.ts";
import type { PathFollowerComponent } from "./path-follower.ts";

export const HISTORY = 2;
/** For a copy, the count of followers added up to and including it, which orders it among its twins. */
export const COPY_NUMBER = 3;
/** The distance of its destination, on the last spline of `route`, or else on its own. */
export const GOAL = 4;
/** Each link of its way has a `fromDistance` and a `toDistance`. Those that `route` has left are last. */
export const LINKS = 5;

export function extraOf(
  { flags, stored }: PathFollowerComponent,
  entity: number,
  cell: typeof HISTORY | typeof COPY_NUMBER,
): number {
  return flags[entity] & Flag.extended ? stored[entity]![cell] : 0;
}

export function hasDestination({ flags, stored }: PathFollowerComponent, entity: number): boolean {
  return (flags[entity] & Flag.extended) !== 0 && stored[entity]!.length > GOAL;
}

/** `destination` is the cells from `GOAL` on. With nothing to hold, the follower goes back to version 1. */
export function writeExtras(
  columns: PathFollowerComponent,
  entity: number,
  destination: readonly number[],
  {
    history = extraOf(columns, entity, HISTORY),
    copyNumber = extraOf(columns, entity, COPY_NUMBER),
  }: { readonly history?: number; readonly copyNumber?: number } = {},
): void {
  const { flags, stored } = columns;
  const duration = flags[entity] & Flag.timed ? stored[entity]![1] : 0;
  if (history > 0 || copyNumber > 0 || destination.length > 0) {
    stored[entity] = [2, duration, history, copyNumber].concat(destination);
    flags[entity] |= Flag.extended;
  } else {
    stored[entity] = duration > 0 ? [1, duration] : undefined;
    flags[entity] &= ~Flag.extended;
  }
}

/** Whether a loaded follower with `Flag.extended` has all that it needs. */
export function hasSoundExtras({ stored, route }: PathFollowerComponent, entity: number): boolean {
  const cells = stored[entity];
  if (cells?.[0] !== 2 || cells.length < GOAL || cells.some(Number.isNaN)) return false;
  return cells.length === GOAL || cells.length >= LINKS + 2 * (route[entity]?.length ?? NaN);
}
