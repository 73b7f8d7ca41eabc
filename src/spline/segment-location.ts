/**
 * A place on a spline: a segment's index, and a `t` of 0..1 within it.
 * Queries pass this record in place of float arguments, so that they allocate nothing.
 */
export class SegmentLocation {
  index = 0;
  t = 0;
  /** Read or written only by the methods that say so. */
  distance = 0;
}
