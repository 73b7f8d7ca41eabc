/* The worlds that games really have, each against its own yardstick, at the usual size and ten times that. */
import assert from "node:assert/strict";
import { removeEntity } from "bitecs";
import { createSnapshotSerializer } from "bitecs/serialization";
import { Spline, findRoute } from "../../index.ts";
import { seededRandom } from "../../src/core/random.ts";
import { raceSteps, warmed } from "../followers/leads.ts";
import { garbagePerCall } from "../garbage.ts";
import type { Contestant } from "../race.ts";
import { printTable, ratio } from "../report.ts";
import { addPlain, standing, timed, town, trains } from "../scenes/crowds.ts";
import { plainRoute } from "../scenes/dijkstra.ts";
import { addGrid, gridEntities } from "../scenes/grid.ts";
import { Stage } from "../scenes/stage.ts";

/** The side of the grid, by scale. 161 gives ten times the streets of 51. */
const SIDES: Record<number, number> = { 1: 51, 10: 161 };
const SCALES = [1, 10];

const plain = warmed(addPlain(new Stage(100_100), 100_000));

function crowds(): void {
  const scenes: Record<string, (size: number, side: number) => Stage> = {
    "Timed followers": (size) => timed(size),
    "Timed followers, with 8 markers a track": (size) => timed(size, 8),
    "Trains of ten": trains,
    "Finished timed followers": (size) => standing(size, "finished"),
    "Followers at a closed gate": (size) => standing(size, "gate"),
    "Followers backed into the start": (size) => standing(size, "backed"),
    "Cars on the grid": (size, side) => town(size, side, "cars"),
    "Trains of ten on the grid": (size, side) => town(size, side, "trains"),
  };
  const rows = Object.entries(scenes).map(([name, build]) => {
    const cells = SCALES.flatMap((scale) => {
      const stage = warmed(build(50_000 * scale, SIDES[scale]));
      const [ours, yardstick] = raceSteps([stage, plain], 1);
      const cost = ratio(ours / (50_000 * scale) / (yardstick / 100_000));
      return [cost, garbagePerCall(stage.run)];
    });
    return [name, ...cells];
  });
  printTable(
    "The cost of each entity, against one of 100,000 plain followers",
    ["", "50,000", "Garbage, bytes a step", "500,000", "Garbage"],
    rows,
  );
}

function against(ours: Contestant, yardstick: Contestant, rounds?: number): string {
  const times = raceSteps([ours, yardstick], 1, rounds);
  return ratio(times[0] / times[1]);
}

function besideTheGrid(scale: number, wasSaved: boolean): string {
  const size = 2000 * scale;
  const [beside, alone] = [0, 1].map(() => new Stage(size + gridEntities(SIDES[scale])));
  addGrid(beside, SIDES[scale]);
  if (wasSaved) {
    createSnapshotSerializer(beside.world, beside.components.saved, new ArrayBuffer(5e8))();
  }
  return against(warmed(addPlain(beside, size), 2000), warmed(addPlain(alone, size), 2000));
}

/** `reach` is the most links that a trip is from its start, or `Infinity` for any two streets. */
function routes(scale: number, reach: number, jitter: number): string {
  const stage = new Stage(gridEntities(SIDES[scale]));
  const grid = addGrid(stage, SIDES[scale], jitter);
  const { splines, next, lengths } = grid;
  const random = seededRandom(6);
  const pick = (count: number): number => Math.floor(random() * count);
  const trips = Array.from({ length: reach < Infinity ? 500 : 20 }, () => {
    const from = pick(splines.length);
    let to = reach < Infinity ? from : pick(splines.length);
    for (let step = 0; reach < Infinity && step < reach; step++)
      to = next[to][pick(next[to].length)];
    return [from, to];
  });
  const ours = ([from, to]: number[]): number[] =>
    findRoute(stage.world, splines[from], splines[to])!;
  const theirs = ([from, to]: number[]): number[] => plainRoute(grid, from, to)!;
  const lengthOf = (route: number[]): number => route.reduce((sum, at) => sum + lengths[at], 0);
  for (const trip of trips.slice(0, 5)) {
    const found = ours(trip).map((spline) => splines.indexOf(spline));
    assert(Math.abs(lengthOf(found) - lengthOf(theirs(trip))) < 1e-6);
  }
  const [first, second] = [ours, theirs].map((find) => ({
    name: find.name,
    run: (): void => trips.forEach(find),
  }));
  return against(first, second, 5);
}

function splineComesAndGoes(scale: number): string {
  const [raised, flat] = [30, 0].map((z) => {
    const stage = addPlain(new Stage(10_000 * scale + 100), 10_000 * scale);
    const shape = Spline.through([
      [0, 0],
      [50, 20, z],
      [100, 0],
    ]);
    const run = (): void => {
      const spline = stage.spline(shape);
      stage.run();
      removeEntity(stage.world, spline);
      stage.run();
    };
    return warmed({ name: `z = ${z}`, run }, 200);
  });
  return against(raised, flat);
}

function others(): void {
  const scenes: Record<string, (scale: number) => string> = {
    "2,000 followers beside the empty grid, against the same alone": (scale) =>
      besideTheGrid(scale, false),
    "The same, once the world has been saved": (scale) => besideTheGrid(scale, true),
    "findRoute within 5 links, against a plain Dijkstra": (scale) => routes(scale, 5, 0),
    "The same, between any two streets": (scale) => routes(scale, Infinity, 0),
    "The same, where all streets differ in length": (scale) => routes(scale, Infinity, 60),
    "A spline with a z comes and goes, against a flat one": splineComesAndGoes,
  };
  printTable(
    "Other scenes",
    ["", "The usual size", "Ten times that"],
    Object.entries(scenes).map(([name, measure]) => [name, ...SCALES.map(measure)]),
  );
}

crowds();
others();
