/*
 * Where patches overlap, the one of least depth keeps the ground, as in a Voronoi diagram of the legs.
 * A patch gives up only what another covers, so a search that ends early leaves no hole.
 */
import { crosses, gap, mix, nearestShare, sideOf, type Point } from "./plane.ts";
import { Bridges } from "./bridges.ts";
import type { CentreLine } from "./centre-line.ts";
import { type Capsule, comeWithin, LegTree } from "./leg-tree.ts";
import { depthOf, LEAST_DEPTH, type RibbonLeg, type Patch } from "./patches.ts";
import { type Polygon, split } from "./polygon.ts";

/** What is left of a patch, or a convex part of that. */
interface Fragment {
  readonly patch: Patch;
  readonly polygon: Polygon;
}

export interface CutLeg {
  readonly polygons: readonly Polygon[];
  /** Whether it lost ground to another leg, or gained some. */
  isContested: boolean;
}

/** Legs can't overlap while the bends between them add up to fewer radians than this. */
const MOST_BEND = 1;
/** A leg looks no further once this many others have crossed it: a scribble has crossings by the square. */
const MOST_CROSSINGS = 8;

/** Each leg's polygons, with the ground that it shares with nearer legs cut away. */
export function cutFolds(line: CentreLine, legs: readonly RibbonLeg[]): CutLeg[] {
  const tree = new LegTree(line);
  const bridges = new Bridges(line, tree);
  const [clearBehind, clearAhead] = [clearRuns(legs, -1), clearRuns(legs, 1)];
  const contested = new Set<number>();
  const polygonsOf = ({ patches }: RibbonLeg, leg: number): Polygon[] => {
    const own = tree.capsuleOf(leg);
    let fragments: Fragment[] = patches.map((patch) => ({ patch, polygon: patch.outline }));
    let crossings = 0;
    tree.search(leg, clearBehind[leg], clearAhead[leg], {
      wants: (capsule) =>
        comeWithin(own, capsule, (own.radius + capsule.radius) / LEAST_DEPTH) &&
        fragments.some((fragment) => isAtRisk(fragment, capsule)),
      visit(other) {
        if (bridges.isBridge(leg, other)) return ++crossings < MOST_CROSSINGS;
        const rival = tree.capsuleOf(other);
        const kept: Fragment[] = [];
        for (const fragment of fragments) {
          const rest = isAtRisk(fragment, rival) && cutBy(fragment, legs[other], other < leg, line);
          if (rest) contested.add(leg).add(other);
          kept.push(...(rest || [fragment]));
        }
        fragments = kept;
        if (crosses(own.from, own.to, rival.from, rival.to)) crossings++;
        return crossings < MOST_CROSSINGS && fragments.length > 0;
      },
    });
    return fragments.map(({ polygon }) => polygon);
  };
  return legs
    .map(polygonsOf)
    .map((polygons, leg) => ({ polygons, isContested: contested.has(leg) }));
}

/** For each leg, how many of the next in a direction bend too little to reach it. It wraps round. */
function clearRuns(legs: readonly RibbonLeg[], direction: 1 | -1): number[] {
  const count = legs.length;
  /** The bend that is passed on the way from the leg that is this far along to the next. */
  const bendAfter = (at: number): number =>
    legs[direction > 0 ? (at + 1) % count : (2 * count - 1 - at) % count].bend;
  let end = 0;
  let total = 0;
  const runs = legs.map((_, start) => {
    if (end <= start) [end, total] = [start, 0];
    while (end - start < count - 1 && total + bendAfter(end) < MOST_BEND) total += bendAfter(end++);
    total -= bendAfter(start);
    return end - start;
  });
  return direction > 0 ? runs : runs.reverse();
}

/** False if a line parts the fragment from the capsule, by more than its depth or the capsule's radius. */
function isAtRisk({ patch, polygon }: Fragment, { from, to, spread, radius }: Capsule): boolean {
  let foot: Point = from;
  let exposed: Point = from;
  let least = Infinity;
  for (const vertex of polygon) {
    const nearest = mix(from, to, nearestShare(from, to, vertex));
    const margin = gap(nearest, vertex) - Math.min(depthOf(patch, vertex), radius) / LEAST_DEPTH;
    if (margin <= spread) return true;
    if (margin >= least) continue;
    least = margin;
    foot = nearest;
    exposed = vertex;
  }
  const scale = LEAST_DEPTH / gap(foot, exposed);
  let isDeeper = false;
  let isInReach = false;
  for (const vertex of polygon) {
    const along =
      (vertex.x - foot.x) * (exposed.x - foot.x) + (vertex.y - foot.y) * (exposed.y - foot.y);
    const clearance = along * scale - spread;
    isDeeper ||= clearance <= depthOf(patch, vertex);
    isInReach ||= clearance <= radius;
  }
  return isDeeper && isInReach;
}

/** What is left of a fragment once a leg has taken its ground, or `undefined` if it takes none. */
function cutBy(
  { patch, polygon }: Fragment,
  { patches }: RibbonLeg,
  winsTies: boolean,
  { epsilon }: CentreLine,
): Fragment[] | undefined {
  let polygons = [polygon];
  for (const rival of patches) {
    const kept: Polygon[] = [];
    for (const each of polygons) {
      const [lost, safe] = splitByDepth(each, patch, rival, winsTies, epsilon);
      const outside = lost.length > 0 && subtract(lost, rival.outline, epsilon);
      if (!outside) kept.push(each);
      else kept.push(...outside, ...(safe.length > 0 ? [safe] : []));
    }
    polygons = kept;
  }
  if (polygons.length === 1 && polygons[0] === polygon) return undefined;
  return polygons.map((each) => ({ patch, polygon: each }));
}

/** The part of a patch's polygon where the rival's depth would be the less, and the rest. */
function splitByDepth(
  polygon: Polygon,
  patch: Patch,
  rival: Patch,
  winsTies: boolean,
  epsilon: number,
): [Polygon, Polygon] {
  const slope = gap(patch.outward, rival.outward);
  if (slope > 1e-7) {
    return split(polygon, (at) => depthOf(rival, at) - depthOf(patch, at), epsilon * slope);
  }
  // The two are parallel. Each must reach the same verdict, so both measure from the earlier one.
  const isLost = winsTies
    ? depthOf(patch, rival.outline[0]) >= -epsilon
    : depthOf(rival, patch.outline[0]) < -epsilon;
  return isLost ? [polygon, []] : [[], polygon];
}

/** The parts of a polygon that lie outside another, or `undefined` if none of it lies inside. */
function subtract(polygon: Polygon, hole: Polygon, epsilon: number): Polygon[] | undefined {
  const parts: Polygon[] = [];
  let rest = polygon;
  for (let at = 0; at < hole.length; at++) {
    const from = hole[at];
    const to = hole[(at + 1) % hole.length];
    const length = gap(from, to);
    if (length <= epsilon) continue;
    const [inside, outside] = split(rest, (vertex) => sideOf(to, from, vertex), epsilon * length);
    if (inside.length === 0) return undefined;
    if (outside.length > 0) parts.push(outside);
    rest = inside;
  }
  return parts;
}
