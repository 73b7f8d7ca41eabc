import { type EasingSpec, easingCurve } from "../../src/easing/easing.ts";
import { type TimedEasing, createTimedEasing } from "./timed-easing.ts";

/** By the user's function, or else by the curve. */
const easings: WeakMap<object, TimedEasing> = /* @__PURE__ */ new WeakMap();

export function timedEasingOf(spec: EasingSpec): TimedEasing {
  const curve = easingCurve(spec);
  const key = typeof spec === "function" ? spec : curve;
  if (!easings.has(key)) easings.set(key, createTimedEasing(curve));
  // A function may have changed its ways since another follower was given it.
  else if (key === spec) easings.get(key)!.forget();
  return easings.get(key)!;
}

/** How a follower with a duration crosses its spline. It travels in time, and its distance follows. */
export interface TimedMotion {
  readonly duration: number;
  readonly easing: TimedEasing;
}

/** The first time at which it is at `distance`. Before time 0, in a wave, it goes at the mean speed. */
export function timeAt(
  { duration, easing }: TimedMotion,
  distance: number,
  length: number,
): number {
  if (length === 0) return Math.min(distance, 0);
  if (distance <= 0 || distance >= length) return (distance / length) * duration;
  const share = easing.shareAt(distance, length);
  const time = share * duration;
  // If rounding left it just short, it would meet a marker that it stands on. This gives the next float.
  return time / duration < share ? time / (1 - Number.EPSILON / 2) : time;
}
