/* Every public call on a world, each in the way that would most easily cost the whole of it. */
import { addEntity, removeEntity } from "bitecs";
import {
  Spline,
  addDolly,
  addFollower,
  addLink,
  addMarker,
  addTrailer,
  copyFollower,
  findRoute,
  findSpline,
  followSystem,
  followersIn,
  getSpline,
  moveFollower,
  nearestPlace,
  positionAhead,
  refreshSpline,
  remainingDistance,
  setDestination,
  setRoute,
  setSpline,
  snapDolly,
  spansAround,
  spansWithin,
  startTween,
  stopTweens,
} from "../../index.ts";
import { seededRandom } from "../../src/core/random.ts";
import { type Grid, addGrid, gridEntities } from "./grid.ts";
import { Stage } from "./stage.ts";

const line = (length: number): Spline =>
  Spline.polyline([
    [0, 0],
    [length, 0],
  ]);
const LINES = [line(100), line(101)];

/** A grid with a way out, and on each street a car, a wagon, a marker, a dolly and a tween. */
export class BusyTown extends Stage {
  readonly grid: Grid;
  readonly cars: number[];
  readonly dollies: number[];
  readonly #random = seededRandom(7);

  constructor(side: number) {
    super(3 * gridEntities(side) + 20_000);
    const { world } = this;
    this.grid = addGrid(this, side, 60);
    const { splines } = this.grid;
    addLink(world, addEntity(world), { from: splines[0], to: this.spline(LINES[0]) });
    this.cars = splines.map((spline) => this.follower({ spline, speed: 10 }));
    this.dollies = splines.map((spline, index) => {
      const [leader, dolly] = [this.cars[index], addEntity(world)];
      addTrailer(world, addEntity(world), { leader, gap: 5 });
      addMarker(world, addEntity(world), { spline, distance: 50 });
      addDolly(world, dolly, { spline, target: leader });
      startTween(world, { target: leader, to: { speed: 20 }, duration: 9 });
      return dolly;
    });
    this.run();
  }

  pick(list: readonly number[]): number {
    return list[Math.floor(this.#random() * list.length)];
  }

  street(): number {
    return this.pick(this.grid.splines);
  }

  distanceLeft(): number {
    return remainingDistance(this.world, this.cars[9]);
  }
}

export const CALLS: Record<string, (town: BusyTown, round: number) => unknown> = {
  "Toggle a gate, then remainingDistance": (town) => {
    const gate = town.pick(town.grid.links);
    for (const weight of [0, 1]) {
      town.components.PathLink.weight[gate] = weight;
      town.distanceLeft();
    }
  },
  "addMarker, then remainingDistance": (town) => {
    addMarker(town.world, addEntity(town.world), { spline: town.street(), distance: 20 });
    town.distanceLeft();
  },
  "addSpline, then remainingDistance": (town) => {
    town.spline(LINES[0]);
    town.distanceLeft();
  },
  "addLink, then findRoute along it": (town) => {
    const [from, to] = [town.street(), town.spline(LINES[0])];
    const link = addEntity(town.world);
    addLink(town.world, link, { from, to });
    findRoute(town.world, from, to);
    removeEntity(town.world, link);
  },
  "addEntity with PathFollower, then addFollower": (town) => {
    const entity = addEntity(town.world, town.components.PathFollower);
    addFollower(town.world, entity, { spline: town.street() });
  },
  "addMarker, then addFollower": (town) => {
    const spline = town.street();
    addMarker(town.world, addEntity(town.world), { spline, distance: 30 });
    town.follower({ spline });
  },
  "addFollower with a duration": (town) =>
    town.follower({ spline: town.street(), distance: 9, duration: 5, ease: "ease" }),
  addTrailer: (town) =>
    addTrailer(town.world, addEntity(town.world), { leader: town.pick(town.cars), gap: 9 }),
  "addDolly, then snapDolly": (town) => {
    const dolly = addEntity(town.world);
    addDolly(town.world, dolly, { spline: town.street(), target: town.cars[0] });
    snapDolly(town.world, dolly);
  },
  "findSpline, then getSpline": (town, round) =>
    getSpline(town.world, findSpline(town.world, `street ${10_000 - round}`)!),
  "setSpline, then refreshSpline": (town, round) => {
    const spline = town.street();
    setSpline(town.world, spline, LINES[round % 2]);
    refreshSpline(town.world, spline);
  },
  "setRoute, then positionAhead": (town, round) => {
    const { splines, next } = town.grid;
    setRoute(town.world, town.cars[round], [splines[round], splines[next[round][0]]]);
    positionAhead(town.world, town.cars[round], 20);
  },
  "setDestination nearby, then moveFollower": (town, round) => {
    const { splines, next } = town.grid;
    const car = town.follower({ spline: splines[round], history: 50 });
    setDestination(town.world, car, { spline: splines[next[round][0]], distance: 20 });
    for (const by of [200, -90]) moveFollower(town.world, car, by);
  },
  "copyFollower, then followersIn spansAround": (town) => {
    copyFollower(town.world, addEntity(town.world), town.pick(town.cars));
    followersIn(
      town.world,
      spansAround(town.world, { spline: town.street(), distance: 9 }, 40, 40),
    );
  },
  "addSpline, then nearestPlace and spansWithin": (town, round) => {
    const [x, y] = [round * 3.7, round * 1.9];
    town.spline(
      Spline.polyline([
        [x, y],
        [x + 9, y],
      ]),
    );
    nearestPlace(town.world, [y, x]);
    spansWithin(town.world, [y, x], 60);
  },
  "startTween, then stopTweens": (town) => {
    const target = town.pick(town.cars);
    startTween(town.world, { target, to: { offset: 1 }, duration: 1 });
    stopTweens(town.world, target);
  },
  "Remove any other entity": ({ world }) => removeEntity(world, addEntity(world)),
  "Remove the oldest follower": (town, round) => removeEntity(town.world, town.cars[10 + round]),
  "Remove the oldest dolly": (town, round) => removeEntity(town.world, town.dollies[round]),
  "Remove the oldest spline": (town, round) => removeEntity(town.world, town.grid.splines[round]),
};

/** Adds a marker and a follower in turn to one long spline. */
export function markersAndFollowers(count: number): void {
  const stage = new Stage(2 * count + 1);
  const spline = stage.spline(line(count));
  for (let distance = 0; distance < count; distance++) {
    addMarker(stage.world, addEntity(stage.world), { spline, distance });
    stage.follower({ spline, distance });
  }
  stage.run();
}

/** Returns a function that adds a marker under timed followers, steps, and takes it away again. */
export function markerUnderTimed(
  size: number,
  ease: () => string | ((time: number) => number),
): () => void {
  const stage = new Stage(size + 100);
  const { world } = stage;
  const spline = stage.spline(line(1000));
  for (let index = 0; index < size; index++) {
    stage.follower({
      spline,
      distance: (900 * index) / size,
      duration: 1000 + index,
      ease: ease(),
    });
  }
  const mark = (distance: number): number => {
    const marker = addEntity(world);
    addMarker(world, marker, { spline, distance });
    return marker;
  };
  for (let index = 0; index < 20; index++) mark(50 * index);
  return () => {
    const marker = mark(333);
    followSystem(world, 1 / 60);
    removeEntity(world, marker);
  };
}
