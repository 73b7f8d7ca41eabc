/* Worlds of many followers, each of one kind. `size` is the number of entities that move. */
import { addEntity } from "bitecs";
import { Spline, addLink, addMarker, addTrailer, followSystem } from "../../index.ts";
import { seededRandom } from "../../src/core/random.ts";
import { makeCrowd } from "../followers/crowd.ts";
import { addGrid, gridEntities } from "./grid.ts";
import { Stage } from "./stage.ts";

const { splines: TRACKS, corners: CORNERS } = makeCrowd({ tracks: 8, size: 0 });
const OPEN_TRACKS = CORNERS.map((positions) => Spline.through(positions, { alpha: 0 }));

/** Calls `add` with a random track, `count` times. */
function fill(
  stage: Stage,
  shapes: readonly Spline[],
  count: number,
  add: (spline: number, length: number, random: () => number) => void,
): number[] {
  const random = seededRandom(4);
  const splines = shapes.map((shape) => stage.spline(shape));
  for (let index = 0; index < count; index++) {
    const track = Math.floor(random() * splines.length);
    add(splines[track], shapes[track].length, random);
  }
  return splines;
}

/** Adds followers like those of the headline to a stage. */
export function addPlain(stage: Stage, size: number): Stage {
  addLapping(stage, size);
  return stage;
}

/** Returns the tracks. */
export function addLapping(stage: Stage, size: number, history = 0): number[] {
  return fill(stage, TRACKS, size, (spline, length, random) =>
    stage.follower({ spline, distance: length * random(), speed: 50 + 100 * random(), history }),
  );
}

/** Laps of 5 to 30 s. */
export function timed(size: number, markers = 0): Stage {
  const stage = new Stage(size + 100);
  const splines = fill(stage, TRACKS, size, (spline, length, random) => {
    const duration = 5 + 25 * random();
    stage.follower({ spline, distance: length * random(), duration, ease: "ease-in-out" });
  });
  splines.forEach((spline, track) => {
    for (let index = 0; index < markers; index++) {
      const distance = (TRACKS[track].length * (index + 0.5)) / markers;
      addMarker(stage.world, addEntity(stage.world), { spline, distance });
    }
  });
  return stage;
}

function addWagons({ world }: Stage, engine: number): void {
  for (let leader = engine, count = 1; count < 10; count++) {
    const wagon = addEntity(world);
    addTrailer(world, wagon, { leader, gap: 12 });
    leader = wagon;
  }
}

export function trains(size: number): Stage {
  const stage = new Stage(size + 100);
  fill(stage, TRACKS, size / 10, (spline, length, random) => {
    const options = { spline, distance: length * random(), speed: 50 + 100 * random() };
    addWagons(stage, stage.follower(options));
  });
  return stage;
}

export function standing(size: number, kind: "finished" | "gate" | "backed"): Stage {
  const stage = new Stage(size + 100);
  const options = {
    finished: { duration: 1, ease: "ease-in-out" },
    gate: { speed: 5000 },
    backed: { distance: 50, speed: -100 },
  }[kind];
  const splines = fill(stage, OPEN_TRACKS, size, (spline) =>
    stage.follower({ spline, ...options }),
  );
  for (const from of kind === "gate" ? splines : []) {
    addLink(stage.world, addEntity(stage.world), { from, to: splines[0], weight: 0 });
  }
  followSystem(stage.world, 5);
  return stage;
}

/** Each takes a link about once a second. */
export function town(size: number, side: number, kind: "cars" | "trains"): Stage {
  const stage = new Stage(size + gridEntities(side));
  const { splines } = addGrid(stage, side);
  const random = seededRandom(5);
  for (let index = 0; index < (kind === "cars" ? size : size / 10); index++) {
    const spline = splines[Math.floor(random() * splines.length)];
    const follower = stage.follower({ spline, distance: 100 * random(), speed: 100 });
    if (kind === "trains") addWagons(stage, follower);
  }
  return stage;
}
