/* How a follower stands, for the kernel, which has these values written as numbers. */

/** At the start, or waiting before it. */
export const waiting = -2;
/** At the start, with its clock at 0. */
export const timedAtStart = -1;
export const none = 0;
/** At the end, where it has yet to arrive. */
export const placedAtEnd = 1;
/** At the end, until a link there opens. */
export const atGate = 2;
/** At the end, and it takes no link. */
export const finished = 3;
/** Anywhere, but timed or held still, so the kernel only places it. */
export const timed = 4;
