/* Which slot of a layout a timed follower is in, by its clock. */
import { easeShare, shareCell } from "../timed/timed-easing.ts";
import type { TimedMotion } from "../timed/timed-motion.ts";
import { NO_SLOT, type ZoneLayout } from "./zone-layout.ts";

/** An easing comes to an edge only to within rounding, so this share of the length away counts as on it. */
const ON_EDGE = 1e-13;

export function slotAtTime(layout: ZoneLayout, motion: TimedMotion, time: number): number {
  const { edges } = layout;
  const length = edges[edges.length - 1];
  if (time < 0) return NO_SLOT;
  shareCell[0] = time / motion.duration;
  easeShare(motion.easing.curve);
  const distance = length * shareCell[0];
  const slot = layout.slotAt(distance);
  if (!(slot & 1)) return slot;
  if (distance - edges[slot >> 1] <= ON_EDGE * length) return slot - 1;
  return edges[(slot >> 1) + 1] - distance <= ON_EDGE * length ? slot + 1 : slot;
}

/** The time nearest to `from` at which it is in the slot that it is in at `to`. */
export function timeOfSlot(
  layout: ZoneLayout,
  motion: TimedMotion,
  from: number,
  to: number,
): number {
  const slot = slotAtTime(layout, motion, to);
  for (let round = 0; round < 48; round++) {
    const middle = (from + to) / 2;
    if (slotAtTime(layout, motion, middle) === slot) to = middle;
    else from = middle;
  }
  return to;
}
