/* Zones, stops, destinations and range queries, each against its yardstick, at the usual size and ten times that. */
import assert from "node:assert/strict";
import { addEntity, query } from "bitecs";
import {
  type Span,
  addStop,
  addZone,
  followSystem,
  followersIn,
  getSpline,
  remainingDistance,
  setDestination,
  spansWithin,
  stopPlugin,
  waitingAt,
  zonePlugin,
} from "../../index.ts";
import { seededRandom } from "../../src/core/random.ts";
import { raceSteps, warmed } from "../followers/leads.ts";
import { garbagePerCall } from "../garbage.ts";
import { race } from "../race.ts";
import { printTable, ratio } from "../report.ts";
import { addLapping, addPlain } from "../scenes/crowds.ts";
import { plainRoute } from "../scenes/dijkstra.ts";
import { addGrid, gridEntities } from "../scenes/grid.ts";
import { Stage } from "../scenes/stage.ts";

const SCALES = [1, 10];
const HEADER = ["", "The usual size", "Ten times that"];

const followersOf = ({ world, components }: Stage): number[] => [
  ...query(world, [components.PathFollower]),
];

/** Calls `add` at eight even places round each track. */
function eightEach(
  stage: Stage,
  tracks: number[],
  add: (spline: number, from: number, to: number) => void,
): void {
  for (const spline of tracks) {
    const eighth = getSpline(stage.world, spline)!.length / 8;
    for (let index = 0; index < 8; index++)
      add(spline, (index + 0.25) * eighth, (index + 0.75) * eighth);
  }
}

const CROWDS: Record<string, (size: number) => Stage> = {
  "8 zones a track": (size) => {
    const stage = new Stage(size + 200, [zonePlugin]);
    eightEach(stage, addLapping(stage, size), (spline, from, to) =>
      addZone(stage.world, addEntity(stage.world), { spline, from, to, speedScale: 0.6 }),
    );
    return stage;
  },
  "Waiting at a stop": (size) => atStops(new Stage(size + 200, [stopPlugin]), size),
  "The same, with both plugins": (size) =>
    atStops(new Stage(size + 200, [zonePlugin, stopPlugin]), size),
  "Both plugins, and no zone or stop": (size) =>
    addPlain(new Stage(size + 200, [zonePlugin, stopPlugin]), size),
  "With a history": (size) => {
    const stage = new Stage(size + 200);
    addLapping(stage, size, 100);
    return stage;
  },
  "On the way to a destination": (size) => sent(size, 0),
  "At rest there": (size) => sent(size, 1000),
};

function atStops(stage: Stage, size: number): Stage {
  const { world } = stage;
  eightEach(stage, addLapping(stage, size), (spline, distance) =>
    addStop(world, addEntity(world), { spline, distance, wait: 1e6 }),
  );
  followSystem(world, 100);
  assert(followersOf(stage).every((entity) => waitingAt(world, entity)));
  return stage;
}

/** Each is sent to a place just behind it, which is a lap away. */
function sent(size: number, seconds: number): Stage {
  const stage = addPlain(new Stage(size + 200), size);
  const { spline, distance } = stage.components.PathFollower;
  for (const entity of followersOf(stage)) {
    setDestination(stage.world, entity, {
      spline: spline[entity],
      distance: distance[entity] * 0.999,
    });
  }
  followSystem(stage.world, seconds);
  return stage;
}

function crowds(): void {
  const plain = SCALES.map((scale) =>
    warmed(addPlain(new Stage(50_000 * scale + 100), 50_000 * scale)),
  );
  const rows = Object.entries(CROWDS).map(([name, build]) => [
    name,
    ...SCALES.flatMap((scale, index) => {
      const stage = warmed(build(50_000 * scale));
      const [ours, yardstick] = raceSteps([stage, plain[index]], 1);
      return [ratio(ours / yardstick), garbagePerCall(stage.run)];
    }),
  ]);
  printTable(
    "The cost of a follower, against a plain one in a world with no plugins",
    ["", "50,000", "Garbage, bytes a step", "500,000", "Garbage"],
    rows,
  );
}

/** 200 towers beside the tracks. It gives our lead, and how many creeps each tower lists. */
function towers(size: number, range: number): string {
  const stage = new Stage(size + 100);
  const tracks = addLapping(stage, size);
  const creeps = Int32Array.from(followersOf(stage));
  const random = seededRandom(9);
  const sites = Array.from({ length: 200 }, (_, index) => {
    const track = getSpline(stage.world, tracks[index % tracks.length])!;
    const { x, y } = track.evaluateAtDistance(track.length * random());
    return { x: x + range * (random() - 0.5), y: y + range * (random() - 0.5) };
  });
  const spans: Span[][] = sites.map((site) => spansWithin(stage.world, site, range));
  const found: number[] = [];
  let [listed, scanned] = [0, 0];
  const ours = (): void => {
    stage.run();
    listed = 0;
    for (const each of spans) listed += followersIn(stage.world, each, found).length;
  };
  const hits = new Int32Array(size);
  const scan = (): void => {
    const { x: xs, y: ys } = stage.position;
    scanned = 0;
    for (const { x, y } of sites) {
      let count = 0;
      for (let index = 0; index < creeps.length; index++) {
        const dx = xs[creeps[index]] - x;
        const dy = ys[creeps[index]] - y;
        if (dx * dx + dy * dy <= range * range) hits[count++] = creeps[index];
      }
      scanned += count;
    }
  };
  const [fast, slow] = raceSteps(
    [warmed({ name: "ours", run: ours }), { name: "scan", run: scan }],
    1,
    8,
  );
  assert(Math.abs(listed - scanned) <= 1e-3 * scanned);
  return `${ratio(slow / fast)} (${Math.round(listed / 200)} each)`;
}

/** Calls between any two streets, against as many searches. */
function destinations(side: number, calls: number, jitter: number): string {
  const stage = new Stage(gridEntities(side) + calls);
  const grid = addGrid(stage, side, jitter);
  const { splines, lengths } = grid;
  const random = seededRandom(6);
  const trips = Array.from({ length: calls }, () => {
    const [from, to] = [0, 1].map(() => Math.floor(random() * splines.length));
    return { from, to, car: stage.follower({ spline: splines[from], speed: 10 }) };
  });
  const ours = (): void => {
    for (const { car, to } of trips)
      setDestination(stage.world, car, { spline: splines[to], distance: 50 });
  };
  const theirs = (): void => trips.forEach(({ from, to }) => plainRoute(grid, from, to));
  const times = race(
    [ours, theirs].map((run) => ({ name: run.name, run })),
    { rounds: 5, warmUp: 1 },
  );
  for (const { from, to, car } of trips.slice(0, 5)) {
    const way = plainRoute(grid, from, to)!.slice(0, -1);
    const length = way.reduce((sum, street) => sum + lengths[street], 50);
    assert(Math.abs(remainingDistance(stage.world, car) - length) < 1e-6);
  }
  return ratio(times[0] / times[1]);
}

printTable(
  "200 towers list the creeps in range: a step and followersIn, as a lead over a scan of positions alone",
  ["Range", "20,000 creeps", "200,000"],
  [30, 60, 120].map((range) => [range, ...SCALES.map((scale) => towers(20_000 * scale, range))]),
);
crowds();
printTable(
  "setDestination on the grid, against a plain Dijkstra",
  HEADER,
  [0, 60].map((jitter) => [
    jitter ? "All streets differ in length" : "All streets are alike",
    destinations(51, 2000, jitter),
    destinations(161, 200, jitter),
  ]),
);
