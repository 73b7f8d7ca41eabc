import { removeEntity } from "bitecs";
import { expect, it } from "vitest";
import { Spline, addDolly, dollySystem, snapDolly } from "../../../index.ts";
import { LINE, SQUARE, stage } from "../../support/stage.ts";

function film(shape, [x, y], options = {}) {
  const game = stage();
  const spline = game.spline(shape);
  const target = game.make(() => {});
  const put = (toX, toY) => ([game.position.x[target], game.position.y[target]] = [toX, toY]);
  put(x, y);
  const dolly = game.make((id) => addDolly(game.world, id, { spline, target, ...options }));
  const run = (dt, steps = 1) => {
    for (let step = 0; step < steps; step++) dollySystem(game.world, dt);
    return game.Dolly.distance[dolly];
  };
  return { ...game, track: spline, target, dolly, put, run };
}

it("starts at the nearest point, and heads for the look-ahead", () => {
  const game = film(LINE, [30, 9], { lookAhead: 20, offset: 4 });
  expect(game.at(game.dolly)[0]).toBeCloseTo(30, 9);
  expect(game.run(0.1)).toBeCloseTo(50, 9);
  expect(game.at(game.dolly)[1]).toBe(4);
});

it("closes half of the gap in each half-life, at any frame rate", () => {
  for (const steps of [1, 7, 240]) {
    const game = film(LINE, [0, 0], { damping: 0.5 });
    game.put(80, 5);
    expect(game.run(1 / steps, steps)).toBeCloseTo(60, 9);
  }
});

it("moves nothing and fires nothing while time is frozen", () => {
  const game = film(LINE, [10, 0], { damping: 0.5 });
  const follower = game.follower(game.track, { distance: 40, speed: 10 });
  game.marker(game.track, 40);
  game.put(80, 0);
  const before = game.at(game.dolly);
  for (let step = 0; step < 10; step++) {
    game.run(0);
    expect([game.step(0), game.at(follower), game.at(game.dolly)]).toEqual([[], [40, 0], before]);
  }
});

it("goes the short way round a loop", () => {
  const game = film(SQUARE, [10, -5], { damping: 1 });
  game.put(-5, 30);
  game.Dolly.target[game.dolly] = 0;
  game.Dolly.goal[game.dolly] = 370;
  expect(game.run(1)).toBeCloseTo(390, 9);
});

it("does not leap where the track crosses itself, until it is snapped", () => {
  const knot = Spline.polyline([
    [-100, 0],
    [100, 0],
    [100, 100],
    [0, 100],
    [0, -100],
  ]);
  const game = film(knot, [-20, 5]);
  game.put(1, 5);
  expect(game.run(0.1)).toBeCloseTo(101, 9);
  snapDolly(game.world, game.dolly);
  expect(game.run(0.1)).toBeCloseTo(495, 9);
});

it("holds still when its target goes, whoever gets the id", () => {
  const game = film(LINE, [0, 0], { damping: 1 });
  game.put(80, 0);
  game.run(1);
  removeEntity(game.world, game.target);
  expect(game.follower(game.track, { distance: 5 })).toBe(game.target);
  expect(game.run(1)).toBeCloseTo(40, 9);
});

it("holds still when its track goes, whoever gets the id", () => {
  const game = film(LINE, [30, 0]);
  const before = game.at(game.dolly);
  removeEntity(game.world, game.track);
  expect(game.spline(SQUARE.reverse())).toBe(game.track);
  game.run(1);
  expect(game.at(game.dolly)).toEqual(before);
});

it("lets no NaN through from its target or its fields", () => {
  const game = film(LINE, [30, 0], { damping: 1 });
  game.put(NaN, 0);
  expect(game.run(1)).toBeCloseTo(30, 9);
  game.put(50, 0);
  for (const field of ["goal", "lookAhead", "damping", "offset", "distance"]) {
    game.Dolly[field][game.dolly] = NaN;
    game.run(1);
    expect(game.at(game.dolly).every(Number.isFinite)).toBe(true);
  }
});

it("does not stick at a corner when its target is on the same track", () => {
  const game = stage();
  const spline = game.spline(
    Spline.polyline([
      [0, 0],
      [100, 0],
      [100, 500],
    ]),
  );
  const target = game.follower(spline, { speed: 70 });
  const dolly = game.make((id) => addDolly(game.world, id, { spline, target }));
  for (let step = 0; step < 100; step++) {
    game.step(0.1);
    dollySystem(game.world, 0.1);
    expect(game.Dolly.distance[dolly]).toBeCloseTo(game.PathFollower.distance[target], 6);
  }
  expect(game.at(dolly)).toEqual([100, 500]);
});

it.each([
  ["moves to a place under half as far, within four separations", 10, 9.5, 123],
  ["stays when the other place is more than half as far", 10, 6, 87],
  ["stays when the other place is further along than four separations", 3, 2.5, 87],
])("on a hairpin, %s", (_, width, y, expected) => {
  const hairpin = Spline.polyline([
    [0, 0],
    [100, 0],
    [100, width],
    [0, width],
  ]);
  const game = film(hairpin, [87, 0]);
  // The far side is 2 × 13 + width along from the near side.
  game.put(87, y);
  expect(game.run(1)).toBeCloseTo(expected, 6);
});
