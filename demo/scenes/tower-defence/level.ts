import { Spline, type SplineAsset } from "bitecs-splines";
import { importedPath } from "../../imported-path.ts";
import type { Box } from "../../viewport.ts";

export const FIELD: Box = { min: { x: 0, y: 0 }, max: { x: 800, y: 760 } };
export const ROAD_WIDTH = 42;
/** How far a tower or a gate must be from the middle of the cave or the keep. */
export const YARD = 70;

export const ROADS = ["approach", "shortcut", "detour", "homeStretch"] as const;
export type Road = (typeof ROADS)[number];
/** The approach forks into the shortcut and the detour, which meet again at the home stretch. */
export type Level = Record<Road, Spline>;

const INNER_FIELD: Box = { min: { x: 65, y: 65 }, max: { x: 735, y: 695 } };

export function homeLevel(): Level {
  const road = (...corners: number[][]): Spline => Spline.polyline(corners, { cornerRadius: 55 });
  return {
    approach: road([70, 80], [400, 80], [400, 215], [150, 215], [150, 295]),
    shortcut: road([150, 295], [150, 580]),
    // prettier-ignore
    detour: road(
      [150, 295], [150, 355], [555, 355], [555, 110], [715, 110], [715, 515], [150, 515], [150, 580],
    ),
    homeStretch: road([150, 580], [150, 670], [700, 670]),
  };
}

/** A file's path, with a second way added where there is most room for one. */
export function importedLevel(assets: readonly SplineAsset[], fileName: string): Level {
  const path = importedPath(assets, fileName, INNER_FIELD);
  // A lap is cut short, or the keep would stand on the cave.
  const road = path.isClosed ? path.slice(0, path.length * 0.9) : path;
  const { from, to, way } = sideWays(road).reduce((best, next) =>
    next.merit > best.merit ? next : best,
  );
  const [shortcut, detour] = [way, road.slice(from, to)].sort((a, b) => a.length - b.length);
  return {
    approach: road.slice(0, from),
    shortcut,
    detour,
    homeStretch: road.slice(to, road.length),
  };
}

export function isWithin({ min, max }: Box, { x, y }: { x: number; y: number }): boolean {
  return x >= min.x && x <= max.x && y >= min.y && y <= max.y;
}

interface SideWay {
  /** Where it leaves the road and rejoins it, as distances. */
  readonly from: number;
  readonly to: number;
  readonly way: Spline;
  readonly merit: number;
}

function sideWays(road: Spline): SideWay[] {
  return [0.15, 0.22, 0.3, 0.38].flatMap((start) =>
    [0.55, 0.65, 0.75, 0.85].flatMap((end) =>
      [0, -0.25, 0.25, -0.6, 0.6].map((bow) =>
        sideWay(road, start * road.length, end * road.length, bow),
      ),
    ),
  );
}

/** Its merit is in keeping clear of the road and its ends, and in differing from it in length. */
function sideWay(road: Spline, from: number, to: number, bow: number): SideWay {
  const [start, end] = [road.evaluateAtDistance(from), road.evaluateAtDistance(to)];
  const middle = {
    x: (start.x + end.x) / 2 + (end.y - start.y) * bow,
    y: (start.y + end.y) / 2 - (end.x - start.x) * bow,
  };
  const way = Spline.through([start, middle, end]);
  const probes = way.sample(15).slice(3, -3);
  const clearance = Math.min(1.5 * ROAD_WIDTH, ...probes.map((probe) => road.distanceTo(probe)));
  const contrast = Math.abs(way.length - (to - from)) / Math.max(way.length, to - from);
  const strays = probes.filter((probe) => !isWithin(INNER_FIELD, probe)).length;
  const ends = [road.evaluate(0), road.evaluate(road.maxParameter)];
  const trespasses = ends.filter((building) => way.distanceTo(building) < YARD).length;
  return { from, to, way, merit: clearance * (0.2 + contrast) - 20 * strays - 100 * trespasses };
}
