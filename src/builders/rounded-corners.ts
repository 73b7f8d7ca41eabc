/* Puts a circular arc in each corner of a polyline. */
import type { Vec3 } from "../core/vector.ts";
import {
  add,
  dot,
  gapBetween,
  magnitude,
  normalize,
  scale,
  subtract,
} from "../core/vector-algebra.ts";
import { SegmentChain } from "./segment-chain.ts";

interface Polygon {
  /** The unit direction from each point to the next, and the gap between them. */
  readonly sides: Vec3[];
  readonly lengths: number[];
  /** The tangent of half the turn at each point. An open end counts as a U-turn. */
  readonly turns: number[];
}

/** A turn below this is rounding, and one above its inverse is a U-turn. */
const STRAIGHT = 1e-9;

/**
 * The rounded shape, yet to be finished. For each of the finished shape's points, `sources` has the
 * one of `points` that it stands for, or two where their arcs touch.
 */
export function roundCorners(
  points: readonly Vec3[],
  closed: boolean,
  radius: number,
): { chain: SegmentChain; sources: Vec3[][] } {
  // Points in the middle of a straight side don't limit an arc. Those that it cuts off are dropped.
  const { turns } = polygonOf(points, closed);
  const corners = points.filter((_, index) => turns[index] >= STRAIGHT);
  const cornerCuts = cutsOf(polygonOf(corners, closed), radius);
  const isCutOff = (point: Vec3, corner: number): boolean =>
    gapBetween(point, corners.at(corner)!) <= cornerCuts.at(corner)! * (1 + 1e-12);
  const kept: Vec3[] = [];
  const cuts: number[] = [];
  let ahead = 0;
  for (const point of points) {
    const isCorner = point === corners[ahead];
    if (!isCorner && (isCutOff(point, ahead - 1) || isCutOff(point, ahead % corners.length)))
      continue;
    kept.push(point);
    cuts.push(isCorner ? cornerCuts[ahead++] : 0);
  }
  // A loop whose start was cut off begins where that arc ends.
  if (kept[0] !== points[0] && isCutOff(points[0], -1)) {
    kept.unshift(kept.pop()!);
    cuts.unshift(cuts.pop()!);
  }

  const { sides, lengths } = polygonOf(kept, closed);
  const chain = new SegmentChain(add(kept[0], sides[0], cuts[0]));
  const sources = [[kept[0]]];
  for (let side = 0; side < (closed ? kept.length : kept.length - 1); side++) {
    const next = (side + 1) % kept.length;
    const [corner, cut] = [kept[next], cuts[next]];
    if (cuts[side] + cut < lengths[side] * (1 - 1e-12))
      chain.lineTo(add(corner, sides[side], -cut));
    else if (cut === 0) sources.pop();
    else if (cuts[side] > 0) sources.at(-1)!.push(corner);
    if (cut > 0) {
      const chord = cut * magnitude(add(sides[side], sides[next]));
      drawArc(chain, sides[side], sides[next], chord, add(corner, sides[next], cut));
    }
    while (sources.length < chain.pointCount) sources.push([corner]);
  }
  if (closed && chain.isAt(add(kept[0], sides[0], cuts[0]))) sources.pop();
  return { chain, sources };
}

function polygonOf(points: readonly Vec3[], closed: boolean): Polygon {
  const sides = points.map((point, index) => subtract(points[(index + 1) % points.length], point));
  const lengths = sides.map(magnitude);
  sides.forEach(normalize);
  const turns = sides.map((leaving, index) => {
    const arriving = sides.at(index - 1)!;
    const isEnd = !closed && (index === 0 || index === points.length - 1);
    return isEnd ? Infinity : gapBetween(leaving, arriving) / magnitude(add(leaving, arriving));
  });
  return { sides, lengths, turns };
}

/** How far from each corner its arc begins. U-turns get no arc. */
function cutsOf({ lengths, turns }: Polygon, radius: number): number[] {
  const wishes = turns.map((turn, index) =>
    turn < STRAIGHT || turn > 1 / STRAIGHT
      ? 0
      : Math.min(radius * turn, lengths[index], lengths.at(index - 1)!),
  );
  // Two arcs that want more than their side has share it in proportion.
  const shares = lengths.map((length, index) =>
    Math.min(1, length / (wishes[index] + wishes[(index + 1) % wishes.length])),
  );
  return wishes.map((wish, index) => wish && wish * Math.min(shares[index], shares.at(index - 1)!));
}

/**
 * Draws the circular arc between two unit directions, halved until no cubic turns by much more
 * than 45°. It uses no angles, so that every engine draws the same.
 */
function drawArc(chain: SegmentChain, from: Vec3, to: Vec3, chord: number, end: Vec3): void {
  const halfway = normalize(add(from, to));
  const quarterWay = add(from, halfway);
  const reach = chord / dot(quarterWay, quarterWay);
  if (dot(from, to) > 0.7) return chain.curveTo(scale(from, 4 * reach), end, scale(to, 4 * reach));
  const halfChord = chord / magnitude(quarterWay);
  drawArc(chain, from, halfway, halfChord, add(chain.end, quarterWay, reach));
  drawArc(chain, halfway, to, halfChord, end);
}
