import type { EasingSpec } from "../../../src/easing/easing.ts";

/** An entity, an object such as a Pixi sprite, or an array of them, as a query gives. */
export type TweenTarget = number | object | readonly (number | object)[];

/** Numbers by field. For an entity the keys are channels, and for an object, property paths. */
// `undefined` is refused, but TypeScript gives it to the keys that only other steps of an array have.
export type TweenValues = Readonly<Record<string, number | undefined>>;

/**
 * How a field gets from one value to another. `"shortest"` turns an angle in radians the short way
 * round. `"color"` mixes each byte of a number like 0xRRGGBB on its own.
 */
export type TweenBlend = "shortest" | "color";

/** What tweens and timelines both take. Times are in seconds. */
export interface TimelineOptions {
  /** The wait before the first play. 0 by default. */
  delay?: number;
  /** Plays after the first, or `Infinity`. 0 by default. */
  repeat?: number;
  /** The wait between plays. 0 by default. */
  repeatDelay?: number;
  /** Makes each repeat retrace the play before it. */
  yoyo?: boolean;
  /** The clock that `tweenSystem` must advance for it to move: a whole number, 0 by default. */
  clock?: number;
  /** The handle's `name`. It is saved, so it tells loaded tweens apart. */
  name?: string;
}

export interface TweenOptions extends TimelineOptions {
  target: TweenTarget;
  /** End values. A missing one is the field's value now, or the `to` of the tween that owns it. */
  to?: TweenValues;
  /** Start values, which are written at once. A missing one is read after the delay. */
  from?: TweenValues;
  /** End values as amounts to add to the start values. */
  by?: TweenValues;
  /** The seconds that one play takes, 0 or more. */
  duration: number;
  /** `"linear"` by default. */
  ease?: EasingSpec;
  /** The seconds by which each target starts later than the one before it. 0 by default. */
  stagger?: number;
  /** The fields that are not plain numbers. */
  blend?: Readonly<Record<string, TweenBlend | undefined>>;
}

/** One tween of a timeline. */
export interface TimelineStep extends TweenOptions {
  /** Its start, in seconds into the timeline. By default, when all the steps before it have ended. */
  at?: number;
}

/** A step that moves nothing, and only makes those after it start later. */
export interface TimelineWait {
  /** Seconds, 0 or more. */
  duration: number;
  at?: number;
  delay?: number;
  /** A wait has no target. */
  target?: undefined;
}
