import { removeEntity } from "bitecs";
import { describe, expect, it } from "vitest";
import {
  Spline,
  addStop,
  getRoute,
  positionAhead,
  releaseFollower,
  setRoute,
  setSpline,
  stopPlugin,
  waitingAt,
} from "../../../index.ts";
import { SQUARE, fullStage, stage } from "../../support/stage.ts";

const timed = (events) => events.map(({ type, time }) => [type, time]);

describe("a stop", () => {
  it.each([1, -1])("holds a follower going %i for its wait, within one step", (direction) => {
    const { world, spline, stop, follower, step, at } = fullStage();
    const line = spline();
    stop(line, 50, 2);
    const id = follower(line, { speed: 10, direction, distance: 50 - 10 * direction });
    expect(positionAhead(world, id, 4).x).toBe(50 + 10 * direction);
    step(4);
    expect(at(id)).toEqual([50 + 10 * direction, 0]);
  });

  it("comes after the markers at its place, and before the links and the end", () => {
    const { spline, stop, marker, link, follower, step } = fullStage();
    const [first, second] = [spline(), spline()];
    link(first, second);
    marker(first, 100);
    for (const line of [first, second]) stop(line, Infinity, 3);
    follower(first, { speed: 100 });
    expect(timed(step(9))).toEqual([
      ["marker", 1],
      ["junction", 4],
      ["end", 8],
    ]);
  });

  it("is a red light that keeps every route", () => {
    const { world, spline, stop, link, follower, step, PathStop, PathFollower } = fullStage();
    const [road, left, right] = [spline(), spline(), spline()];
    link(road, left, { weight: 100 });
    link(road, right);
    const light = stop(road, Infinity, Infinity);
    const cars = Array.from({ length: 100 }, (_, index) =>
      follower(road, { speed: 50, distance: index }),
    );
    for (const car of cars) setRoute(world, car, [road, right]);
    for (let count = 0; count < 9; count++) expect(step(1)).toEqual([]);
    expect(cars.map((car) => [waitingAt(world, car), getRoute(world, car)])).toEqual(
      cars.map(() => [light, [road, right]]),
    );
    PathStop.wait[light] = 0;
    step(1);
    expect(cars.map((car) => [PathFollower.spline[car], PathFollower.distance[car]])).toEqual(
      cars.map(() => [right, 50]),
    );
  });

  it("holds neither a timed follower nor one that is placed on it", () => {
    const { spline, stop, follower, step, at } = fullStage();
    const line = spline();
    stop(line, 50, Infinity);
    const ids = [
      follower(line, { duration: 10, distance: 40 }),
      follower(line, { speed: 5, distance: 50 }),
    ];
    step(2);
    expect(ids.map((id) => at(id)[0])).toEqual([expect.closeTo(60, 9), 60]);
  });

  it("lets one follower go on releaseFollower, and holds it again a lap later", () => {
    const { world, spline, stop, follower, step, placeOf } = fullStage();
    const ring = spline(SQUARE);
    const gate = stop(ring, 0, Infinity);
    const [first, second] = [0, 1].map(() => follower(ring, { speed: 100, distance: 300 }));
    releaseFollower(world, first);
    expect(step(2)).toEqual([]);
    releaseFollower(world, first);
    expect([waitingAt(world, first), waitingAt(world, second)]).toEqual([undefined, gate]);
    expect(timed(step(1))).toEqual([["lap", 0]]);
    expect([placeOf(first)[1], placeOf(second)[1]]).toEqual([100, 400]);
    step(9);
    expect(waitingAt(world, first)).toBe(gate);
  });

  it("that is removed lets its followers go, even if another takes its id and place", () => {
    const { world, spline, stop, follower, step, at } = fullStage();
    const line = spline();
    const gate = stop(line, 10, Infinity);
    const id = follower(line, { speed: 10 });
    step(2);
    removeEntity(world, gate);
    expect(stop(line, 10, Infinity)).toBe(gate);
    expect(waitingAt(world, id)).toBeUndefined();
    step(1);
    expect(at(id)).toEqual([20, 0]);
  });

  it("at the seam keeps its follower when the ring is made shorter", () => {
    const { world, spline, stop, follower, step, placeOf } = fullStage();
    const ring = spline(SQUARE);
    const gate = stop(ring, 0, Infinity);
    const id = follower(ring, { speed: 10, distance: 390 });
    step(5);
    setSpline(
      world,
      ring,
      Spline.polyline(
        [
          [0, 0],
          [100, 0],
          [100, 99],
          [0, 99],
        ],
        { closed: true },
      ),
    );
    expect([step(1), placeOf(id)[1], waitingAt(world, id)]).toEqual([[], 398, gate]);
  });

  it("no longer holds a follower that has jumped, however little", () => {
    const { world, spline, make, follower, step, at, PathFollower } = stage({
      plugins: [stopPlugin],
    } as any);
    const line = spline();
    make((id) => addStop(world, id, { spline: line, distance: 10, wait: Infinity }));
    const id = follower(line, { speed: 10 });
    for (let count = 0; count < 4; count++) step(1);
    PathFollower.distance[id] = 10.5;
    expect(waitingAt(world, id)).toBeUndefined();
    step(1);
    expect(at(id)).toEqual([20.5, 0]);
  });

  it("at Infinity stays the end through an edit", () => {
    const { world, spline, stop, follower, step, at } = fullStage();
    const line = spline();
    const gate = stop(line, Infinity, Infinity);
    const id = follower(line, { speed: 100 });
    for (const length of [100, 150, 60]) {
      setSpline(
        world,
        line,
        Spline.polyline([
          [0, 0],
          [length, 0],
        ]),
      );
      expect(step(2)).toEqual([]);
      expect([at(id)[0], waitingAt(world, id)]).toEqual([length, gate]);
    }
  });
});
