import { describe, expect, it } from "vitest";
import {
  Spline,
  SplineError,
  addTrailer,
  positionAhead,
  remainingDistance,
  setRoute,
} from "../../../index.ts";
import { SQUARE, stage, types } from "../../support/stage.ts";

const POINT = Spline.polyline([
  [3, 4],
  [3, 4],
]);
const AGES = 1e9;
const MAX_LINKS = 100_000;

/** How often each type fired, with markers by their entity. */
function tally(events): Record<string, number> {
  const counts = {};
  for (const { type, marker, count } of events) {
    counts[marker ?? type] = (counts[marker ?? type] ?? 0) + count;
  }
  return counts;
}

/** `count` splines, each linked to the next, and the last to the first. */
function ring(game: ReturnType<typeof stage>, count: number, shape?: Spline): number[] {
  const splines = Array.from({ length: count }, () => game.spline(shape));
  splines.forEach((spline, index) => game.link(spline, splines[(index + 1) % count]));
  return splines;
}

describe("a step of 1e9 seconds", () => {
  it.each([
    [1, 50],
    [-1, 10],
  ])("counts every lap and marker, going %i", (way, end) => {
    const game = stage();
    const square = game.spline(SQUARE);
    const [seam, middle] = [game.marker(square, 0), game.marker(square, 150)];
    const follower = game.follower(square, { distance: 30, speed: 40 * way });
    const events = game.step(AGES + 0.5);
    expect(tally(events)).toEqual({ lap: 1e8, [seam]: 1e8, [middle]: 1e8 });
    expect(events.length).toBeLessThan(10);
    expect(game.PathFollower.distance[follower]).toBe(end);
  });

  it.each([
    ["at a speed", { speed: 100 }],
    ["in a set time", { duration: 1 }],
  ])("counts every turn %s", (_, pace) => {
    const game = stage();
    const line = game.spline();
    const [middle, end] = [game.marker(line, 50), game.marker(line, 100)];
    const follower = game.follower(line, { mode: "pingPong", ...pace });
    expect(tally(game.step(AGES + 1.25))).toEqual({
      turn: AGES + 1,
      [middle]: AGES + 1,
      [end]: AGES / 2 + 1,
    });
    expect(game.at(follower)).toEqual([75, 0]);
    expect(game.PathFollower.direction[follower]).toBe(-1);
  });

  it("counts every lap past a closed link, and on the last spline of a route", () => {
    for (const weight of [0, 1]) {
      const game = stage();
      const square = game.spline(SQUARE);
      game.link(square, game.spline(), { fromDistance: 50, weight });
      const follower = game.follower(square, { speed: 400 });
      if (weight > 0) setRoute(game.world, follower, [square]);
      expect(tally(game.step(AGES))).toEqual({ lap: AGES });
    }
  });

  it("stops after 100,000 links of a cycle, however many it passes by", () => {
    const game = stage();
    const splines = ring(game, 3);
    for (const spline of splines) game.link(spline, spline, { fromDistance: 50, weight: 0 });
    const marker = game.marker(splines[0], 50);
    const follower = game.follower(splines[0], { speed: 100 });
    const trailer = game.make((id) => addTrailer(game.world, id, { leader: follower, gap: 130 }));
    expect(positionAhead(game.world, follower, AGES)).toEqual({ x: 0, y: 0, z: 0 });
    const events = game.step(AGES);
    expect(tally(events)).toEqual({ junction: MAX_LINKS, [marker]: Math.ceil(MAX_LINKS / 3) });
    expect(events.length).toBeLessThan(1000);
    expect(game.PathFollower.spline[follower]).toBe(splines[MAX_LINKS % 3]);
    expect(game.PathTrailer.spline[trailer]).toBe(splines[(MAX_LINKS - 2) % 3]);
    expect(game.at(trailer)).toEqual([70, 0]);
    expect(types(game.step(1))).toEqual(["junction"]);
  });

  it("keeps a train on its way, though that spans 90,000 links", () => {
    const game = stage();
    const splines = ring(game, 7);
    const leader = game.follower(splines[0], { speed: 100 });
    const trailer = game.make((id) => addTrailer(game.world, id, { leader, gap: 9e6 - 25 }));
    game.step(AGES);
    expect(game.PathTrailer.spline[trailer]).toBe(splines[(MAX_LINKS - 90_000) % 7]);
    expect(game.at(trailer)).toEqual([25, 0]);
  });

  it("stops after 100,000 laps past a link that it never picks", () => {
    const game = stage();
    const square = game.spline(SQUARE);
    game.link(square, game.spline(), { fromDistance: 50, weight: 1e-300 });
    game.follower(square, { speed: 400 });
    const events = game.step(AGES);
    expect(tally(events)).toEqual({ lap: MAX_LINKS });
    expect(events.length).toBeLessThan(100);
  });
});

describe("a step of 64 laps", () => {
  it("folds nothing, round a loop or a cycle of links", () => {
    const game = stage();
    game.follower(game.spline(SQUARE), { speed: 400 });
    game.follower(ring(game, 2)[0], { speed: 200 });
    const events = game.step(64);
    expect(tally(events)).toEqual({ lap: 64, junction: 128 });
    expect(events).toHaveLength(192);
  });
});

describe("ways of no length", () => {
  it.each(["loop", "pingPong"] as const)("hold a %s follower, which fires nothing", (mode) => {
    const game = stage();
    const point = game.spline(POINT);
    game.marker(point, 0);
    const followers = [5, -5].map((speed) => game.follower(point, { mode, speed }));
    expect(game.step(AGES)).toEqual([]);
    for (const follower of followers) expect(game.at(follower)).toEqual([3, 4]);
  });

  it.each([1, 2, 1000])("hold a follower in a cycle of %i, until a way out opens", (count) => {
    const game = stage();
    const [first] = ring(game, count, POINT);
    const gate = game.link(first, game.spline(), { weight: 0 });
    const follower = game.follower(first, { speed: 5 });
    expect([...game.step(1), ...game.step(AGES)]).toEqual([]);
    expect(game.at(follower)).toEqual([3, 4]);
    expect(remainingDistance(game.world, follower)).toBe(Infinity);
    game.PathLink.weight[gate] = 1;
    game.step(1);
    expect(game.at(follower)).toEqual([5, 0]);
  });

  it("hold a follower that always picks a link on to its own place", () => {
    const game = stage();
    const line = game.spline();
    game.link(line, line, { fromDistance: 50, toDistance: 50, weight: 1e300 });
    const follower = game.follower(line, { speed: 80 });
    expect(tally(game.step(1))).toEqual({ junction: MAX_LINKS });
    expect(game.at(follower)).toEqual([50, 0]);
  });
});

describe("a trailer that would lead itself", () => {
  function train() {
    const game = stage();
    const engine = game.follower(game.spline(), { distance: 50, speed: 1 });
    const first = game.make((id) => addTrailer(game.world, id, { leader: engine, gap: 10 }));
    const second = game.make((id) => addTrailer(game.world, id, { leader: first, gap: 10 }));
    return { ...game, first, second };
  }

  it("is refused, and the train goes on", () => {
    const { world, first, second, step, at } = train();
    for (const leader of [first, second]) {
      expect(() => addTrailer(world, first, { leader, gap: 1 })).toThrow(SplineError);
    }
    step(1);
    expect(at(second)).toEqual([31, 0]);
  });

  it.each(["first", "second"] as const)(
    "stands still if the %s is written as its leader",
    (own) => {
      const game = train();
      game.PathTrailer.leader[game.first] = game[own];
      game.step(1);
      expect([game.at(game.first)[0], game.at(game.second)[0]]).toEqual([40, 30]);
    },
  );
});

describe("extreme numbers", () => {
  const EXTREMES = [5e-324, 1e-300, 1e17, 1e300, Number.MAX_VALUE, Infinity].flatMap((size) => [
    size,
    -size,
  ]);
  const SPECK = Spline.polyline([
    [0, 0],
    [1e-150, 0],
  ]);

  it.each(["speed", "distance"])("as a %s keep a follower on its path", (field) => {
    const game = stage();
    const followers: number[] = [];
    for (const shape of [SQUARE, SPECK, POINT]) {
      const spline = game.spline(shape);
      game.marker(spline, shape.length / 2);
      for (const mode of ["once", "loop", "pingPong"] as const) {
        for (const pace of [{ speed: 7 }, { duration: 1e-300 }, { duration: 3, ease: "ease" }]) {
          for (const value of [...EXTREMES, NaN]) {
            const leader = game.follower(spline, { mode, ...pace });
            game.PathFollower[field][leader] = value;
            const trailer = game.make((id) => addTrailer(game.world, id, { leader, gap: 1e300 }));
            followers.push(leader, trailer);
          }
        }
      }
    }
    for (const dt of [0, 5e-324, 1 / 60, AGES, Number.MAX_VALUE, 1]) {
      const unsound = ({ time, count }) =>
        !(time >= 0 && time <= dt && count >= 1 && count < Infinity);
      expect(game.step(dt).filter(unsound)).toEqual([]);
      const strays = followers.filter((id) => !game.at(id).every((at) => at >= 0 && at <= 100));
      expect(strays).toEqual([]);
      expect(game.PathFollower.distance.some(Number.isNaN)).toBe(false);
    }
  });
});
