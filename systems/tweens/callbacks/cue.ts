import type { Timing } from "../plan/timing.ts";

/** A user's callback, which is given the tween's handle. */
export type Handler = (handle: never) => unknown;

export const CALLBACK_NAMES = [
  "onStart",
  "onUpdate",
  "onRepeat",
  "onComplete",
  "onReverseComplete",
  "onCancel",
] as const;

export type Handlers = Partial<Record<(typeof CALLBACK_NAMES)[number], Handler>>;

/** A tween, a step, a call or a timeline, as its callbacks see it. Times are those of whatever holds it. */
export interface Cue {
  /** The end of its delay. */
  readonly start: number;
  /** The timing whose repeats are its own. With a stagger, that is the first target's. */
  readonly timing: Timing;
  /** The timing whose end is its own. */
  readonly last: Timing;
  handlers: Handlers | undefined;
  /** Those of its entries that have callbacks, by their starts. */
  readonly cues: readonly Cue[];
}

export const NO_CUES: readonly Cue[] = [];
