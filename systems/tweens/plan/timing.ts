import type { EasingCurve } from "../../../src/easing/easing-curve.ts";

/** When something plays, in seconds on the time line of whatever holds it. */
export interface Timing {
  readonly start: number;
  /** The length of one play. */
  duration: number;
  repeat: number;
  readonly repeatDelay: number;
  readonly yoyo: boolean;
  /** The nested timeline that holds it, if any. */
  readonly nest: Timing | undefined;
}

/** One timeline step, or a whole tween, as it plays for one target. */
export interface Clip extends Timing {
  readonly curve: EasingCurve;
  /** Whether a snapshot may hold it. */
  readonly isSaved: boolean;
}

/**
 * A time short of a boundary by no more than this share of itself has reached it.
 * Ten steps of 0.1 s add up to less than 1 s, and should still finish a tween of 1 s.
 */
export const SLACK = 1e-11;

export function clipOf(timing: Timing, curve: EasingCurve, isSaved: boolean, extraDelay = 0): Clip {
  const { start, duration, repeat, repeatDelay, yoyo, nest } = timing;
  return { start: start + extraDelay, duration, repeat, repeatDelay, yoyo, nest, curve, isSaved };
}

/** When it first starts, on the time line of the outermost timeline. */
export function firstStartOf(timing: Timing): number {
  let { start } = timing;
  for (let { nest } = timing; nest; nest = nest.nest) start += nest.start;
  return start;
}

export function endOf({ start, duration, repeat, repeatDelay }: Timing): number {
  return start + duration + (repeat > 0 ? repeat * (duration + repeatDelay) : 0);
}

/** The play, from 0, that is under way or was the last to be, at a time on the holder's time line. */
export function playAt({ start, duration, repeat, repeatDelay }: Timing, time: number): number {
  return Math.min(Math.max(Math.floor((time - start) / (duration + repeatDelay)) || 0, 0), repeat);
}

/**
 * A moment of a tween, and where that falls within nested timings.
 * Its fields stand in for float arguments and results.
 */
export class Playhead {
  /** Seconds since the tween was started. */
  time = 0;
  /** `time` with its slack. This decides which side of a boundary it is on. */
  probe = 0;
  /** Local time is `sign × (time − origin)`. */
  origin = 0;
  sign = 1;
  /** Between these times, no boundary that was looked at is crossed. */
  low = 0;
  high = 0;
  /** The play of the last timing entered, from 0. */
  play = 0;
  /** The same play, counted on through the repeats of the timings round it. */
  pass = 0;
  /** Whether that play is under way, rather than still to come or over. */
  moving = false;

  /** Starts a search from `time`, with no boundaries yet. */
  reset(): void {
    this.low = -Infinity;
    this.high = Infinity;
    // The least number puts time 0 past the end of a play that takes no time.
    this.probe = this.time * (1 + SLACK) + Number.MIN_VALUE;
    this.origin = 0;
    this.sign = 1;
    this.pass = 0;
  }

  /**
   * Whether a field has passed to `clip` from the clip before it. That is judged in the innermost timeline
   * which holds both, so a nested timeline keeps a field through its repeats.
   */
  passedTo(clip: Timing, before: Timing): boolean {
    const { origin, sign, pass } = this;
    let { nest } = clip;
    let offset = 0;
    for (; nest && !holds(nest, before); nest = nest.nest) offset += nest.start;
    if (nest) this.enter(nest);
    const boundary = this.origin + this.sign * (offset + clip.start);
    const passed = this.sign > 0 === this.probe >= boundary;
    this.#bound(boundary);
    this.origin = origin;
    this.sign = sign;
    this.pass = pass;
    return passed;
  }

  /** Makes local time that of the current play of `timing`: 0 at `from`, and its duration at `to`. */
  enter(timing: Timing): void {
    if (timing.nest) this.enter(timing.nest);
    const { start, duration, repeat } = timing;
    const { origin, sign } = this;
    const local = sign * (this.probe - origin) - start;
    const period = duration + timing.repeatDelay;
    const play = repeat === 0 || local <= 0 ? 0 : Math.min(Math.floor(local / period), repeat);
    const begins = start + (play > 0 ? play * period : 0);
    const ends = begins + duration;
    const over = local + start >= ends;
    this.play = play;
    this.pass = (this.pass > 0 ? this.pass * (repeat + 1) : 0) + play;
    this.moving = local >= 0 && !over;

    this.#bound(origin + sign * begins);
    this.#bound(origin + sign * ends);
    if (play < repeat) this.#bound(origin + sign * (begins + period));

    const retraces = timing.yoyo && play % 2 === 1;
    this.origin = origin + sign * (retraces ? ends : begins);
    this.sign = retraces ? -sign : sign;
  }

  #bound(boundary: number): void {
    if (this.probe >= boundary) this.low = Math.max(this.low, boundary);
    else this.high = Math.min(this.high, boundary);
  }
}

function holds(outer: Timing, { nest }: Timing): boolean {
  return nest !== undefined && (nest === outer || holds(outer, nest));
}
