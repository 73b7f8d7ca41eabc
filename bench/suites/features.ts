/* What followers cost beyond the plain case: features, numbers, garbage, memory, edits and removals. */
import { addEntity, removeComponent, removeEntity } from "bitecs";
import {
  Spline,
  SplineAsset,
  addFollower,
  addSpline,
  followSystem,
  positionAhead,
  remainingDistance,
  setSpline,
} from "../../index.ts";
import { DT, makeCrowd } from "../followers/crowd.ts";
import { raceSteps, warmed } from "../followers/leads.ts";
import { Game } from "../followers/ours.ts";
import { threeRunner } from "../followers/peers.ts";
import { garbagePerCall } from "../garbage.ts";
import { race } from "../race.ts";
import { figure, printTable, ratio } from "../report.ts";

const crowd = makeCrowd({ tracks: 8 });

function arrayBytes(): number {
  for (let pass = 0; pass < 3; pass++) globalThis.gc?.();
  return process.memoryUsage().arrayBuffers;
}

function features(): void {
  const before = arrayBytes();
  const plain = warmed(new Game(crowd));
  // Less the game's own four arrays, of four bytes a follower each.
  const bytes = (arrayBytes() - before) / crowd.size - 16;
  const hilly = makeCrowd({ tracks: 8, hills: 100 });
  const games = {
    Plain: plain,
    "8 markers a track, and an offset": warmed(new Game(crowd, { markers: 8, offset: 5 })),
    "3D with quaternions": warmed(new Game(hilly, { spatial: true })),
  };
  const times = raceSteps([...Object.values(games), threeRunner(hilly, true)], crowd.size);
  const garbage = Object.values(games).map((game) => garbagePerCall(warmed(game).run));
  printTable(
    "100,000 followers on 8 tracks",
    ["", "ns a follower", "Against plain", "Garbage, bytes a step"],
    [...Object.keys(games), "three.js, 3D with quaternions"].map((name, index) => [
      name,
      times[index],
      ratio(times[index] / times[0]),
      garbage[index] ?? "",
    ]),
  );
  console.log(`\nLead over three.js in 3D: ${ratio(times[3] / times[2])}`);
  console.log(`A plain follower holds ${figure(bytes)} bytes of our arrays.`);
}

function million(): void {
  const games = [crowd, makeCrowd({ tracks: 8, size: 1_000_000 })].map((each) => new Game(each));
  const [small, large] = raceSteps(
    games.map((game) => warmed(game)),
    1e6,
  );
  console.log(`A million followers take ${figure(large)} ms, ${ratio(large / small)} 100,000.`);
}

function drag(): void {
  const long = makeCrowd({ tracks: 1, points: 1000, size: 10_000 });
  const game = warmed(new Game(long));
  const { world } = game;
  const asset = SplineAsset.from(long.splines[0]);
  const { x, y } = asset.points[500].position;
  let pull = 0;
  const edit = (): void => {
    asset.moveTo(500, [x + (++pull % 20), y]);
    setSpline(world, game.splines[0], asset);
  };
  let spare = addEntity(world);
  const build = (): void => {
    removeEntity(world, spare);
    addSpline(world, (spare = addEntity(world)), asset);
  };
  const editAndStep = (): void => {
    edit();
    game.run();
  };
  const works = { "Build afresh": build, "Drag a point": edit, "Drag, and step": editAndStep };
  const contestants = Object.entries(works).map(([name, run]) => ({ name, run }));
  const times = race(contestants, { items: 1e6, rounds: 31, warmUp: 15 });
  printTable(
    "A 1,000-point spline with 10,000 followers",
    ["", "ms", "Against building"],
    contestants.map(({ name }, index) => [name, times[index], ratio(times[index] / times[0])]),
  );
}

function singleCalls(): void {
  const line = Spline.polyline([
    [0, 0],
    [100, 0],
  ]);
  const out = { x: 0, y: 0, z: 0 };
  const columns = [1000, 100_000].map((size) => {
    const game = new Game(makeCrowd({ tracks: 8, size }));
    const { world, followers } = game;
    // One entity serves for every spline, as bitecs itself is slower to reuse an id in a large world.
    const spline = addEntity(world);
    const works: Record<string, (follower: number) => unknown> = {
      "Remove a follower and add it again": (follower) => {
        removeEntity(world, followers[follower]);
        game.spawn(follower);
      },
      "Add a spline, put a follower on it and remove it": (follower) => {
        addSpline(world, spline, line);
        addFollower(world, followers[follower], { spline });
        removeComponent(world, spline, game.components.SplinePath);
      },
      remainingDistance: (follower) => remainingDistance(world, followers[500 + follower]),
      positionAhead: (follower) => positionAhead(world, followers[500 + follower], 0.5, out),
    };
    const contestants = Object.entries(works).map(([name, work]) => ({
      name,
      prepare: (): void => void followSystem(world, DT),
      run: (): void => {
        for (let follower = 0; follower < 500; follower++) work(follower);
      },
    }));
    return { names: Object.keys(works), times: race(contestants, { items: 500, warmUp: 20 }) };
  });
  const [small, large] = columns.map(({ times }) => times);
  printTable(
    "Single calls, in ns, bitecs's own work included",
    ["", "Among 1,000 followers", "Among 100,000", "Ratio"],
    columns[0].names.map((name, at) => [name, small[at], large[at], ratio(large[at] / small[at])]),
  );
}

features();
million();
drag();
singleCalls();
