/* How a journey has left a follower that has a destination. */

export const going = 0;
/** It rests there, and `"end"` has fired. */
export const arrived = 1;
/** It waits at a link that is closed or gone, with no other way. */
export const blocked = 2;
