/* The convex patches that together cover a ribbon: the two halves of each leg, and a fan outside each corner. */
import { gap, type Point } from "./plane.ts";
import type { CentreLine, Station } from "./centre-line.ts";
import type { Polygon, Vertex } from "./polygon.ts";

export interface Patch {
  /** Wound so that `sideOf` is positive inside. Its first vertex is on the centre line. */
  readonly outline: Polygon;
  /** A point's depth, which is how far it lies from the centre line, grows by this gradient. */
  readonly outward: Point;
}

export interface RibbonLeg {
  /** With the fan before it, and for the last leg the one after it. None overlaps another. */
  readonly patches: readonly Patch[];
  /** The radians by which its edges turn from the last leg's, or π if the two overlap. */
  readonly bend: number;
}

/** A turn of up to this many radians is mitred where there is room, and a fan turns in such steps. */
const JOIN_STEP = 0.18;
/** No point of a patch has a depth below this share of its true separation from the patch's leg. */
export const LEAST_DEPTH = 0.995;

/** How one leg ends and the next begins. Each of the two is the way to the right edge, in radii. */
interface Join {
  readonly arriving: Point;
  readonly leaving: Point;
  readonly turn: number;
}

/** An open line's ends are cut square to `endTangents`, so two ribbons that meet leave no wedge. */
export function legsOf(
  { stations, isClosed }: CentreLine,
  endTangents: readonly Point[],
): RibbonLeg[] {
  const count = stations.length - 1;
  const normals = stations.slice(1).map((to, at) => {
    const from = stations[at];
    return normalTo({ x: to.x - from.x, y: to.y - from.y });
  });
  const rooms = normals.map((_, at) => {
    const [from, to] = [stations[at], stations[at + 1]];
    return gap(from, to) / 2 / Math.max(from.radius, to.radius);
  });
  const flares = normals.map((_, at) => {
    const [from, to] = [stations[at], stations[at + 1]];
    return Math.atan2(to.radius - from.radius, gap(from, to));
  });
  const joins = stations.map((_, at) => {
    const [before, after] = [(at + count - 1) % count, at % count];
    if (isClosed || (at > 0 && at < count)) {
      return joinOf(normals[before], normals[after], Math.min(rooms[before], rooms[after]));
    }
    return at === 0
      ? endOf(endTangents[0], normals[0], rooms[0], true)
      : endOf(endTangents[1], normals[before], rooms[before], false);
  });

  return normals.map((normal, at) => {
    const start = joins[at];
    const patches = halvesOf(
      stations[at],
      stations[at + 1],
      normal,
      start.leaving,
      joins[at + 1].arriving,
    );
    addFan(patches, stations[at], start);
    if (!isClosed && at === count - 1) addFan(patches, stations[count], joins[count]);
    const flare = Math.abs(flares[at] - flares[(at || count) - 1]);
    const bend = start.arriving === start.leaving ? Math.abs(start.turn) + flare : Math.PI;
    return { patches, bend };
  });
}

function halvesOf(from: Station, to: Station, normal: Point, start: Point, end: Point): Patch[] {
  if (from.radius + to.radius === 0) return [];
  const first = vertexAt(from, normal, 0);
  const last = vertexAt(to, normal, 0);
  const right = [first, last, vertexAt(to, end, 1), vertexAt(from, start, 1)];
  const left = [last, first, vertexAt(from, start, -1), vertexAt(to, end, -1)];
  return [
    { outline: right, outward: normal },
    { outline: left, outward: { x: -normal.x, y: -normal.y } },
  ];
}

function normalTo({ x, y }: Point): Point {
  const length = Math.sqrt(x * x + y * y);
  return { x: -y / length, y: x / length };
}

function turnBetween(from: Point, to: Point): number {
  return Math.atan2(from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y);
}

/** `room` is how far a mitre may lean along the legs, in radii. */
function joinOf(arriving: Point, leaving: Point, room: number): Join {
  const turn = turnBetween(arriving, leaving);
  const size = Math.abs(turn);
  if (size > JOIN_STEP || Math.tan(size / 2) > room) return { arriving, leaving, turn };
  const mitre = bisector(arriving, leaving);
  return { arriving: mitre, leaving: mitre, turn };
}

function endOf(tangent: Point, normal: Point, room: number, isStart: boolean): Join {
  const square = tangent.x === 0 && tangent.y === 0 ? normal : normalTo(tangent);
  const [arriving, leaving] = isStart ? [square, normal] : [normal, square];
  const turn = turnBetween(arriving, leaving);
  const fits = Math.abs(turn) <= Math.min(JOIN_STEP / 2, Math.atan(room));
  return fits ? { arriving: square, leaving: square, turn } : { arriving, leaving, turn };
}

/** The vector whose dot product with each of two unit vectors is 1. */
function bisector(a: Point, b: Point): Point {
  const size = 1 + a.x * b.x + a.y * b.y;
  return { x: (a.x + b.x) / size, y: (a.y + b.y) / size };
}

/** `side` is -1 for the left edge, 0 for the centre and 1 for the right. */
function vertexAt({ x, y, distance, radius }: Station, right: Point, side: number): Vertex {
  const reach = radius * side;
  return { x: x + right.x * reach, y: y + right.y * reach, u: distance, v: (1 + side) / 2 };
}

function addFan(patches: Patch[], corner: Station, { arriving, leaving, turn }: Join): void {
  if (arriving === leaving || corner.radius === 0) return;
  const steps = Math.ceil(Math.abs(turn) / JOIN_STEP);
  const side = turn > 0 ? -1 : 1;
  const centre = vertexAt(corner, arriving, 0);
  const spokes = Array.from({ length: steps + 1 }, (_, step) => {
    const [cos, sin] = [Math.cos((turn * step) / steps), Math.sin((turn * step) / steps)];
    const { x, y } = arriving;
    return step === steps ? leaving : { x: x * cos - y * sin, y: x * sin + y * cos };
  });
  if (turn < 0) spokes.reverse();
  spokes.slice(1).forEach((to, at) => {
    const { x, y } = bisector(spokes[at], to);
    const outline = [centre, vertexAt(corner, spokes[at], side), vertexAt(corner, to, side)];
    patches.push({ outline, outward: { x: x * side, y: y * side } });
  });
}

export function depthOf({ outline, outward }: Patch, { x, y }: Point): number {
  return (x - outline[0].x) * outward.x + (y - outline[0].y) * outward.y;
}
