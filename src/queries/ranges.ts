/** A stretch of a spline by distance, with both ends included. */
export interface Range {
  from: number;
  to: number;
}

/** Sorts ranges and joins those that touch. On a closed spline, two that meet at the seam become the last. */
export function joinRanges(ranges: readonly Range[], length: number, isClosed: boolean): Range[] {
  const joined: Range[] = [];
  for (const { from, to } of ranges.toSorted((a, b) => a.from - b.from)) {
    const last = joined.at(-1);
    if (last && from <= last.to) last.to = Math.max(last.to, to);
    else joined.push({ from, to });
  }
  if (isClosed && joined.length > 1 && joined[0].from === 0 && joined.at(-1)!.to === length) {
    joined.at(-1)!.to = joined.shift()!.to;
  }
  return joined;
}
