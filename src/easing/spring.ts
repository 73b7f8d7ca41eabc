import { refuse } from "../core/checks.ts";
import type { EaseInPlace } from "./easing-curve.ts";

/** The swing shrinks by e to this power over the duration, which leaves about a thousandth. */
const DECAY = 9;

/** A damped spring let go from rest, with a damping ratio of `1 − bounce`. */
export function spring(bounce: number): EaseInPlace {
  if (bounce < 0 || bounce >= 1) {
    refuse("the bounce in spring()", bounce, "0 or more and below 1, where it would never settle");
  }
  const frequency = (DECAY * Math.sqrt(bounce * (2 - bounce))) / (1 - bounce);
  const stretch: EaseInPlace = (times, index) => {
    const time = times[index];
    const sway = frequency === 0 ? time : Math.sin(frequency * time) / frequency;
    times[index] = Math.exp(-DECAY * time) * (Math.cos(frequency * time) + DECAY * sway);
  };
  const leftAtEnd = Float64Array.of(1);
  stretch(leftAtEnd, 0);
  return (times, index) => {
    const time = times[index];
    if (time === 0 || time === 1) return;
    stretch(times, index);
    // What is left at the end is taken up along the way, so that it lands with no jump.
    times[index] = 1 - times[index] + leftAtEnd[0] * time;
  };
}
