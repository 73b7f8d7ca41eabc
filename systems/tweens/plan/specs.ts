/* The options that the start calls take. They are wider than the released types in `options.ts`. */
import type { EasingSpec } from "../../../src/easing/easing.ts";
import type { Spline } from "../../../src/spline/spline.ts";
import type { TweenCallbacks, TweenHandle } from "../handle.ts";
import type { TimelineOptions, TweenOptions } from "./options.ts";

/** A function of a target and its index. As a method's type, it may name a narrower target. */
type ByTarget<Target, Result> = { of(index: number, target: Target): Result }["of"];

/** A number, a colour like `"#ff8800"` or `"#f80"`, or a function that the start call asks for one. */
export type TweenValue<Target = number | object> =
  | number
  | string
  | ByTarget<Target, number | string>;

/** Values by channel or property path. A path that ends at an `{x, y}` sets both. */
export type TweenFields<Target = number | object> = Readonly<
  Record<string, TweenValue<Target> | undefined>
>;

/** Two or more values for each field, the first of which is its start. */
export interface TweenKeyframes<Target = number | object> {
  /** Each value's share of the duration, from 0 to 1 and never falling. Even by default. */
  readonly times?: readonly number[];
  /** Spans the whole list, in place of the tween's `ease`. */
  readonly ease?: EasingSpec;
  /** Eases each stretch between two values. `"power1.inOut"` by default. */
  readonly easeEach?: EasingSpec;
  readonly [name: string]: readonly TweenValue<Target>[] | EasingSpec | undefined;
}

/**
 * How much later each target starts: seconds between neighbours, a function that gives a target's
 * delay, or a wave that spreads from `from` and reaches its last target after `each × (count − 1)`.
 */
export type TweenStagger<Target = number | object> =
  | number
  | { readonly each: number; readonly from?: "start" | "end" | "center" | "edges" | number }
  | ByTarget<Target, number>;

/** Moves `x` and `y` along a spline, by distance. An overshoot goes on along the end's tangent. */
export interface MotionPath {
  readonly spline: Spline;
  /** A share of the length, 0 by default. Only on a closed spline may it lie outside 0..1. */
  readonly start?: number;
  /** The same, and 1 by default. It may be less than `start`. */
  readonly end?: number;
  /** Writes the heading from `start` to `end`, in radians, to an object's `rotation` or an entity's `angle`. */
  readonly autoRotate?: boolean;
}

/** What every start call takes. */
export interface PlaybackSpec extends TimelineOptions, TweenCallbacks {
  /** Starts it paused. It takes no field over until it plays, but for those with a `from`. */
  paused?: boolean;
  /** `false` leaves it out of snapshots. It then needs no entity, and starts faster. */
  save?: boolean;
}

/** What `startTween` takes. */
export interface TweenSpec<Target = number | object>
  extends PlaybackSpec, Pick<TweenOptions, "duration" | "ease" | "blend"> {
  /** An entity, an object such as a Pixi sprite, or an array of them, as a query gives. */
  target: Target | readonly Target[] | Readonly<Uint32Array>;
  /** End values. A missing one is the field's value now, or the `to` of the tween that owns it. */
  to?: TweenFields<Target>;
  /** Start values, which are written at once. A missing one is read after the delay. */
  from?: TweenFields<Target>;
  /** End values as amounts to add to the start values. */
  by?: TweenFields<Target>;
  keyframes?: TweenKeyframes<Target>;
  /** The same as `keyframes.times`. */
  times?: readonly number[];
  /** The same as `keyframes.easeEach`. */
  easeEach?: EasingSpec;
  /** A tween with one is not saved. */
  motionPath?: MotionPath;
  stagger?: TweenStagger<Target>;
}

/** What `startTimeline` takes after its entries. */
export interface TimelineSpec extends PlaybackSpec {
  /** Options for the steps that lack them, in nested timelines too. */
  defaults?: Partial<TweenSpec>;
}

/** Where an entry of a timeline starts. */
export interface TimelinePosition {
  /**
   * Seconds into its timeline, a label, `"<"` or `">"` for the start or end of the entry before, or
   * `"+=0.2"` from the end of everything so far, which is the default. The others take offsets too,
   * as in `"label-=0.2"` and `"<0.1"`.
   */
  at?: number | string;
}

/** A tween in a timeline. One with only a `duration` waits. */
export interface TimelineTween extends Partial<TweenSpec>, TimelinePosition {}

/** Names a time, for later entries' `at` and for `seek`. */
export interface TimelineLabel extends TimelinePosition {
  label: string;
}

/** Runs a function each time that play passes it, either way. */
export interface TimelineCall extends TimelinePosition {
  call: (handle: TweenHandle) => unknown;
}

/** A timeline inside another, with labels of its own. */
export interface NestedTimeline extends Omit<TimelineSpec, "paused">, TimelinePosition {
  steps: readonly (TimelineEntry | readonly TimelineEntry[])[];
}

/** Anything that a timeline can hold. */
export type TimelineEntry = TimelineTween | TimelineLabel | TimelineCall | NestedTimeline;
