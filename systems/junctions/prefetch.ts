import type { EventPointIndex } from "../splines/event-points.ts";

/** Only keeps the compiler from dropping the reads. */
const sink = /* @__PURE__ */ new Float64Array(1);

/**
 * Reads what some followers need to leave the ends of their splines. In a large network that is mostly
 * waiting for memory, and in a short loop the processor overlaps the waits. It changes no result.
 */
export function prefetchLinks(
  { bySpline }: EventPointIndex,
  splines: Uint32Array,
  followers: Int32Array,
  count: number,
): void {
  let sum = 0;
  for (let index = 0; index < count; index++) {
    const points = followers[index] > 0 && bySpline[splines[followers[index]]]?.forward.points;
    if (!points) continue;
    const { at, links } = points[points.length - 1];
    sum += at + points[0].at;
    for (let link = 0; link < links.length && link < 4; link++) {
      const { length, entity } = links[link].to;
      sum += length + (bySpline[entity]?.forward.points[0].markers.length ?? 0);
    }
  }
  sink[0] = sum;
}
