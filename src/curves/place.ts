/**
 * A place on a spline: a segment's index, and a `t` of 0..1 within it.
 *
 * Engines box a fraction that is passed to, or returned from, a call that they do not inline.
 * Queries make no garbage because their fractions travel in records like this one.
 */
export class Place {
  index = 0;
  t = 0;
  /** Read or written only by the methods that say so. */
  distance = 0;
}
