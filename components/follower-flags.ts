/* The bits of `PathFollower.flags`. As separate constants, a bundler writes them in place. */

/** It is at the end of its spline, and the markers there have fired. */
export const arrived = 1;
/** It is at the end of its spline, and `"end"` has fired. */
export const ended = 2;
/** Both of those: it has come to rest at a dead end. */
export const resting = 3;
/** `"lost"` is yet to fire. */
export const lost = 4;
/** `route` holds its route. */
export const routed = 8;
/** It has a duration, in `stored`, and an `ease`. */
export const timed = 16;
/** `trail` and `legs` hold the way that it came. */
export const trailed = 32;
/** It stands at a point whose links and end are yet to come, and has stood there for `time` seconds. */
export const paused = 64;
/** `stored` is at version 2. A load leaves a list alone if the save had none, so the list can't tell. */
export const extended = 128;
