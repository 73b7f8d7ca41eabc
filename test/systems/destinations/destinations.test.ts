import { removeEntity } from "bitecs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { getRoute, remainingDistance, setDestination, setRoute } from "../../../index.ts";
import { randomNetwork } from "../../support/networks.ts";
import { copyOf } from "../../support/snapshots.ts";
import { SQUARE, fullStage, stage, types } from "../../support/stage.ts";

it("agrees with a plain Dijkstra, and every follower that was sent arrives on time", () => {
  let sentCount = 0;
  const property = fc.property(fc.nat(), (seed) => {
    const { world, links, follower, anyPlace, waysFrom, step, placeOf, shapeOf } =
      randomNetwork(seed);
    const open = links.filter(({ weight }) => weight > 0);
    const trips = Array.from({ length: 12 }, () => {
      const [start, goal] = [anyPlace(), anyPlace()];
      const id = follower(start.spline, { distance: start.distance, speed: 50, mode: "once" });
      const length = waysFrom(start, open)(goal);
      expect(setDestination(world, id, goal)).toBe(length < Infinity);
      if (length < Infinity) expect(remainingDistance(world, id)).toBeCloseTo(length, 8);
      else removeEntity(world, id);
      return { id, goal, length };
    }).filter(({ length }) => length < Infinity);
    const ends = Array.from({ length: 150 }, (_, index) =>
      step(0.9).flatMap((event) =>
        event.type === "end" ? { ...event, time: event.time + 0.9 * index } : [],
      ),
    ).flat();
    for (const { id, goal, length } of trips) {
      expect(ends.filter(({ entity }) => entity === id).map(({ time }) => time)).toEqual([
        expect.closeTo(length / 50, 8),
      ]);
      expect(placeOf(id)).toEqual([
        goal.spline,
        Math.min(goal.distance, shapeOf(goal.spline).length),
      ]);
    }
    sentCount += trips.length;
  });
  fc.assert(property, { numRuns: 40 });
  expect(sentCount).toBeGreaterThan(150);
});

/** A road that forks into a short way and a long one, which meet again on the last. */
function diamond() {
  const game = fullStage();
  const { spline, link, follower } = game;
  const [road, short, long, longer, last] = Array.from({ length: 5 }, () => spline());
  const [toShort, toLong] = [link(road, short), link(road, long)];
  link(short, last);
  link(long, longer);
  link(longer, last);
  const car = follower(road, { speed: 100 });
  const goal = { spline: last, distance: 30 };
  setDestination(game.world, car, goal);
  return { ...game, road, short, long, longer, last, toShort, toLong, car, goal };
}

describe("a follower with a destination", () => {
  it("rests there with its speed, and goes on when that is cleared", () => {
    const { world, car, step, placeOf, last, PathFollower } = diamond();
    expect(types(step(5))).toEqual(["junction", "junction", "end"]);
    expect([step(1), step(1)]).toEqual([[], []]);
    expect([placeOf(car), PathFollower.speed[car], getRoute(world, car)]).toEqual([
      [last, 30],
      100,
      [last],
    ]);
    expect(remainingDistance(world, car)).toBe(0);
    setDestination(world, car, null);
    step(0.5);
    expect([placeOf(car), getRoute(world, car)]).toEqual([[last, 80], undefined]);
  });

  it("goes round the block to a place behind it", () => {
    const { world, car, step, link, last, road, short, placeOf } = diamond();
    step(0.5);
    expect(setDestination(world, car, { spline: road, distance: 20 })).toBe(false);
    expect(getRoute(world, car)).toEqual([road, short, last]);
    link(last, road);
    expect(setDestination(world, car, { spline: road, distance: 20 })).toBe(true);
    expect(step(9).at(-1)).toMatchObject({ type: "end", time: 2.7 });
    expect(placeOf(car)).toEqual([road, 20]);
  });

  it("plans again when its next link is closed", () => {
    const { world, car, step, toShort, long, longer, last, PathLink } = diamond();
    PathLink.weight[toShort] = 0;
    expect(remainingDistance(world, car)).toBe(330);
    step(1.5);
    expect(getRoute(world, car)).toEqual([long, longer, last]);
  });

  it("waits in silence while there is no way, however that opens", () => {
    for (const open of ["weight", "link"]) {
      const { world, car, step, link, toShort, toLong, road, long, placeOf, PathLink } = diamond();
      const { weight } = PathLink;
      weight[toLong] = 0;
      removeEntity(world, toShort);
      for (let count = 0; count < 5; count++) expect(step(1)).toEqual([]);
      expect([placeOf(car), remainingDistance(world, car)]).toEqual([[road, 100], Infinity]);
      if (open === "weight") weight[toLong] = 1;
      else link(road, long);
      step(0.25);
      expect(placeOf(car)).toEqual([long, 25]);
    }
  });

  it("waits where a link was, in the middle of a spline", () => {
    const { world, spline, link, follower, step, placeOf } = fullStage();
    const [ring, exit] = [spline(SQUARE), spline()];
    const ramp = link(ring, exit, { fromDistance: 40 });
    const car = follower(ring, { speed: 100, distance: 90 });
    setDestination(world, car, { spline: exit, distance: Infinity });
    removeEntity(world, ramp);
    step(1e6);
    expect(placeOf(car)).toEqual([ring, 40]);
  });

  it.each([
    ["setRoute", ({ world, car, road }) => setRoute(world, car, [road])],
    ["setRoute(null)", ({ world, car }) => setRoute(world, car, null)],
    ["a write to spline", ({ PathFollower, car, long }) => (PathFollower.spline[car] = long)],
    [
      "the removal of its spline",
      ({ world, last, spline }) => (removeEntity(world, last), spline()),
    ],
  ])("loses it, and is saved as version 1 again, on %s", (name, clear) => {
    const game = diamond();
    clear(game);
    expect(getRoute(game.world, game.car)).toEqual(name === "setRoute" ? [game.road] : undefined);
    game.step(9);
    expect(game.placeOf(game.car)[1]).toBe(100);
    expect(game.PathFollower.stored[game.car]).toBeUndefined();
  });

  it("that takes no links can reach only what lies ahead on its own spline", () => {
    const { world, follower, road, goal, step, placeOf } = diamond();
    const back = follower(road, { speed: 10, distance: 50, direction: -1 });
    const guard = follower(road, { speed: 10, distance: 50, mode: "pingPong" });
    const sends = (id, distance) => setDestination(world, id, { spline: road, distance });
    expect([setDestination(world, guard, goal), sends(guard, 40), sends(back, 60)]).toEqual([
      false,
      false,
      false,
    ]);
    expect([sends(guard, 100), sends(back, 40)]).toEqual([true, true]);
    step(99);
    expect([placeOf(guard)[1], placeOf(back)[1]]).toEqual([100, 40]);
  });

  it("needs no plugin, and carries on in a world that has had no call but a step", () => {
    const game = stage();
    const [first, second] = [game.spline(), game.spline()];
    game.link(first, second);
    const car = game.follower(first, { speed: 10 });
    setDestination(game.world, car, { spline: second, distance: 25 });
    const copy = copyOf(game);
    expect(types(copy.step(60))).toEqual(["junction", "end"]);
    expect(copy.at(copy.id(car))).toEqual([25, 0]);
  });
});
