import { Spline, type SplineAsset, type Vec3 } from "bitecs-splines";
import { UP, beside } from "../../beside.ts";
import { importedPath } from "../../imported-path.ts";

/** A stretch of single track, then a switch to two lines that meet again at the next stretch. */
export interface Section {
  readonly single: Spline;
  /** The main line, and a branch. */
  readonly lines: readonly Spline[];
}

const SECTION_COUNT = 3;
const LONGEST_FORK = 1050;
/** Any shorter, and a train that waits at a signal would foul the switch behind it. */
const SHORTEST_RING = 3300;
const GROUNDS = { min: { x: 0, y: 0 }, max: { x: 2200, y: 1600 } };

export function homeRing(): Spline {
  // prettier-ignore
  const corners = [
    [100, 700], [0, 100], [650, 60], [1250, 20], [1800, 150], [1640, 680], [1850, 1250],
    [1250, 1500], [850, 1150], [250, 1400], [-60, 1150],
  ];
  return Spline.bSpline(corners, { closed: true });
}

/** A file's path, closed if it is open, with its corners eased for trains. */
export function importedRing(assets: readonly SplineAsset[], fileName: string): Spline {
  const path = importedPath(assets, fileName, GROUNDS);
  const points = path.sample(60);
  const lap = path.isClosed ? path : Spline.through(withWayBack(points), { closed: true });
  const ring = Spline.bSpline(lap.sample(64), { closed: true });
  if (ring.length < SHORTEST_RING) throw new Error("its path is too cramped for a railway.");
  return ring;
}

export function sectionsOf(ring: Spline): Section[] {
  const length = ring.length / SECTION_COUNT;
  const forkLength = Math.min(length * 0.6, LONGEST_FORK);
  return Array.from({ length: SECTION_COUNT }, (_, index) => {
    const end = Math.min((index + 1) * length, ring.length);
    const main = ring.slice(end - forkLength, end);
    const [left, right] = [branchOf(main, -1), branchOf(main, 1)];
    const branch = roominess(left, ring) > roominess(right, ring) ? left : right;
    return { single: ring.slice(index * length, end - forkLength), lines: [main, branch] };
  });
}

/** A smooth way for the camera, midway between each pair of lines. */
export function cameraRail(sections: readonly Section[]): Spline {
  const points = sections.flatMap(({ single, lines }) => {
    const [main, branch] = lines.map((line) => line.sample(7));
    const between = main.map(({ x, y }, at) => [(x + branch[at].x) / 2, (y + branch[at].y) / 2]);
    return [...single.sample(Math.ceil(single.length / 170) + 1).slice(1, -1), ...between];
  });
  return Spline.bSpline(points, { closed: true });
}

/** It leaves and rejoins the main line along that line's own tangents. */
function branchOf(main: Spline, side: number): Spline {
  const swing = side * main.length * 0.2;
  const stops = [0, 0.36, 0.64, 1].map((share, index) =>
    beside(main, share * main.length, index % 3 === 0 ? 0 : swing),
  );
  const along = (parameter: number, reach: number): number[] => {
    const { x, y } = main.tangent(parameter);
    return [x * reach * main.length, y * reach * main.length];
  };
  const [first, second, third, last] = Spline.smoothTangents(stops);
  return new Spline([
    { ...first, tangentOut: along(0, 0.4) },
    second,
    third,
    { ...last, tangentIn: along(main.maxParameter, -0.4) },
  ]);
}

/** The least of its clearance from the ring and the radius of its bends. */
function roominess(branch: Spline, ring: Spline): number {
  const clearances = branch.sample(15).map((point) => ring.distanceTo(point));
  const radii = clearances.map((_, at) => 1 / branch.curvature((branch.maxParameter * at) / 14));
  return Math.min(...clearances.slice(4, -4), ...radii);
}

/** Adds a way from the last point to the first, round the side that the path leaves more free. */
function withWayBack(points: readonly Vec3[]): { x: number; y: number }[] {
  const chord = Spline.polyline([points[0], points.at(-1)!]);
  const { position, binormal } = chord.frameAt(0, UP);
  const offsets = points.map(
    ({ x, y }) => (x - position.x) * binormal.x + (y - position.y) * binormal.y,
  );
  const [left, right] = [Math.min(...offsets), Math.max(...offsets)];
  const offset = right < -left ? right + 450 : left - 450;
  return [...points, beside(chord, chord.length, offset), beside(chord, 0, offset)];
}
