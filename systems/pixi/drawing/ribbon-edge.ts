import { crossing, gap, type Point } from "./plane.ts";

/** A cut across a ribbon, centred on the path. `right` reaches its edge, in half-widths. */
export interface Section extends Point {
  readonly distance: number;
  readonly right: Point;
}

/** A vertex of an edge, and the section that it ends. */
interface Tip extends Point {
  readonly section: Section;
}

/** How many vertices either side of a fold are searched for the place where it closes. */
const FOLD_SEARCH = 48;

/**
 * One side of a ribbon, `reach` to the right of the path. Inside a corner, or a bend tighter than
 * the half-width, the side runs backward and crosses itself. Drawing that fold in to the crossing
 * leaves nothing painted twice. A fold that cannot be closed safely is left to overlap.
 */
export function edgeOf(sections: readonly Section[], reach: number, isClosed: boolean): Point[] {
  const tips = sections.map((section) => {
    const { x, y, right } = section;
    return { x: x + right.x * reach, y: y + right.y * reach, section };
  });
  const count = tips.length - 1;
  if (isClosed) tips[count] = tips[0];
  /** Up to `most` tips, walking from one. */
  const walk = (from: number, step: number, most: number): Tip[] => {
    const length = isClosed ? most : Math.min(most, step < 0 ? from + 1 : count - from + 1);
    return Array.from({ length }, (_, at) => {
      const index = from + at * step;
      return tips[isClosed ? (index + count) % count : index];
    });
  };

  for (let start = 0; start < count; start++) {
    if (advance(tips[start], tips[start + 1]) >= 0) continue;
    let end = start + 1;
    while (end < count && advance(tips[end], tips[end + 1]) <= 0) end++;
    const most = Math.min(FOLD_SEARCH, isClosed ? (count - end + start) >> 1 : Infinity);
    closeFold(walk(start, -1, most), tips.slice(start, end), walk(end, 1, most), reach);
    start = end - 1;
  }
  return tips;
}

/** How far the edge moves in the direction of travel between two tips. */
function advance(from: Tip, to: Tip): number {
  const { right } = from.section;
  return (to.x - from.x) * right.y - (to.y - from.y) * right.x;
}

/** `before` and `after` both lead away from the fold. The nearest crossing of the two is taken. */
function closeFold(before: Tip[], fold: Tip[], after: Tip[], reach: number): void {
  for (let span = 2; span <= before.length + after.length - 2; span++) {
    const most = Math.min(span, before.length) - 1;
    for (let back = Math.max(1, span - after.length + 1); back <= most; back++) {
      const ahead = span - back;
      const meeting = crossing(before[back], before[back - 1], after[ahead - 1], after[ahead]);
      if (meeting === undefined) continue;
      const drawnIn = [...before.slice(0, back), ...fold, ...after.slice(0, ahead)];
      if (drawnIn.every(({ section }) => canReach(section, meeting, reach))) {
        for (const tip of drawnIn) Object.assign(tip, meeting);
      }
      return;
    }
  }
}

/** Whether a section can end at a point without turning over or growing narrower. */
function canReach(section: Section, point: Point, reach: number): boolean {
  const { x, y, right } = section;
  const sideways = ((point.x - x) * right.x + (point.y - y) * right.y) / reach;
  return sideways > 0.98 && gap(section, point) < 12 * Math.abs(reach);
}
