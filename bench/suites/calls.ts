/* A change should cost what it touches, so a call should cost about the same in a world ten times as large. */
import { addEntity, createWorld } from "bitecs";
import { addFollower, addSpline, followSystem, setupSplines } from "../../index.ts";
import { DT, makeCrowd } from "../followers/crowd.ts";
import { race } from "../race.ts";
import { printTable, ratio } from "../report.ts";
import { BusyTown, CALLS, markerUnderTimed, markersAndFollowers } from "../scenes/calls.ts";

const BURST = 50;
const HEADER = ["", "The usual size, µs", "Ten times that", "Ratio"];

function calls(): void {
  const towns = [new BusyTown(51), new BusyTown(161)];
  const rows = Object.entries(CALLS).map(([name, call]) => {
    const contestants = towns.map((town) => {
      let round = 0;
      const run = (): void => {
        for (let count = 0; count < BURST; count++) call(town, round++);
      };
      return { name, run };
    });
    const [small, large] = race(contestants, { items: 1000 * BURST, rounds: 21, warmUp: 10 });
    return [name, small, large, ratio(large / small)];
  });
  printTable("Calls in a town of 10,200 streets, bitecs's own work included", HEADER, rows);
}

function markers(): void {
  const easings = {
    "one easing": () => "ease-in-out",
    "a function each": () => (t: number) => t * t,
  };
  const rows = Object.entries(easings).map(([name, ease]) => {
    const contestants = [1000, 10_000].map((size) => ({ name, run: markerUnderTimed(size, ease) }));
    const [small, large] = race(contestants, { items: 1000 });
    return [
      `A 21st marker under 1,000 timed followers with ${name}`,
      small,
      large,
      ratio(large / small),
    ];
  });
  const [few, many] = race(
    [2000, 20_000].map((count) => ({ name: "", run: () => markersAndFollowers(count) })),
    { items: 1000, rounds: 5 },
  );
  rows.push(["2,000 markers and followers in turn, in all", few, many, ratio(many / few)]);
  printTable("Changes to one spline, with the next step", HEADER, rows);
}

/** Positions are objects here, so that nothing tells our arrays how large to start. */
function compilations(size: number, perStep: number): number {
  const { Function } = globalThis;
  let count = 0;
  globalThis.Function = new Proxy(Function, {
    construct: (target, texts: string[]) => (count++, new target(...texts)),
  });
  const world = createWorld();
  setupSplines(world, { position: [] });
  const splines = makeCrowd({ tracks: 8, size: 0 }).splines.map((shape) => {
    const spline = addEntity(world);
    addSpline(world, spline, shape);
    return spline;
  });
  for (let index = 1; index <= size; index++) {
    addFollower(world, addEntity(world), { spline: splines[index % 8], speed: 9 });
    if (index % perStep === 0) followSystem(world, DT);
  }
  globalThis.Function = Function;
  return count;
}

calls();
markers();
printTable(
  "Compilations of the kernel while followers spawn",
  ["", "20,000", "200,000"],
  [
    ["All before one step", compilations(20_000, 20_000), compilations(200_000, 200_000)],
    ["Over 100 steps", compilations(20_000, 200), compilations(200_000, 2000)],
  ],
);
