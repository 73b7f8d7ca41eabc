/**
 * Replaces the time at `times[index]`, which is within 0..1, with its eased value.
 * It takes an array in place of a float, so that a loop over mixed easings allocates nothing.
 */
export type EaseInPlace = (times: Float64Array, index: number) => void;

/** An easing, ready to run. */
export interface EasingCurve {
  readonly ease: EaseInPlace;
  /** `ease` for each index in `start..end`, where that is faster. It leaves NaN as it is. */
  readonly easeRun: ((times: Float64Array, start: number, end: number) => void) | undefined;
  /** The string that `easing` turns back into the same curve. A user's function has none. */
  readonly description: string | undefined;
}
