import { addEntity } from "bitecs";
import { Spline, addLink } from "../../index.ts";
import { seededRandom } from "../../src/core/random.ts";
import type { Stage } from "./stage.ts";

/** A town of one-way streets. Each is linked to every way on but the way back. */
export interface Grid {
  readonly splines: readonly number[];
  readonly links: readonly number[];
  /** By index in `splines`, each street's length and the streets that it leads to. */
  readonly lengths: readonly number[];
  readonly next: readonly (readonly number[])[];
}

/** An upper bound on the entities of a grid. */
export function gridEntities(side: number): number {
  return 16 * side * side;
}

/** `side` × `side` crossings, 100 apart. `jitter` moves each by up to that much. */
export function addGrid(stage: Stage, side: number, jitter = 0): Grid {
  const random = seededRandom(3);
  const crossings = Array.from({ length: side * side }, (_, index) => [
    100 * (index % side) + jitter * random(),
    100 * Math.floor(index / side) + jitter * random(),
  ]);
  const streets = crossings.flatMap((_, from) =>
    [from % side < side - 1 ? from + 1 : Infinity, from + side]
      .filter((to) => to < crossings.length)
      .flatMap((to) => [
        { from, to },
        { from: to, to: from },
      ]),
  );
  const leaving = crossings.map((): number[] => []);
  streets.forEach(({ from }, index) => leaving[from].push(index));
  const shapes = streets.map(({ from, to }) => Spline.polyline([crossings[from], crossings[to]]));
  const splines = shapes.map((shape, index) => stage.spline(shape, `street ${index}`));
  const next = streets.map(({ from, to }) => leaving[to].filter((on) => streets[on].to !== from));
  const links = next.flatMap((ways, index) =>
    ways.map((way) => {
      const link = addEntity(stage.world);
      addLink(stage.world, link, { from: splines[index], to: splines[way] });
      return link;
    }),
  );
  return { splines, links, next, lengths: shapes.map(({ length }) => length) };
}
