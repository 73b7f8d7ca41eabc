import { addEntity, removeComponent, removeEntity } from "bitecs";
import { describe, expect, it } from "vitest";
import { addZone, moveFollower, positionAhead, setSpline, zoneEvents } from "../../../index.ts";
import { LINE, SQUARE, fullStage } from "../../support/stage.ts";

describe("a zone", () => {
  it("scales the pace from the instant of crossing, and leaves speed alone", () => {
    const { spline, zone, follower, step, crossings, at, PathFollower } = fullStage();
    const line = spline();
    const mud = zone(line, { from: 20, to: 40, speedScale: 0.5 });
    const id = follower(line, { speed: 10 });
    step(7);
    expect(crossings()).toEqual([
      ["enter", mud, 2],
      ["leave", mud, 6],
    ]);
    expect(at(id)).toEqual([50, 0]);
    expect(PathFollower.speed[id]).toBe(10);
  });

  it("multiplies with those that overlap it, and is seen by positionAhead", () => {
    const { world, spline, zone, follower, step, at } = fullStage();
    const line = spline();
    zone(line, { speedScale: 0.5 });
    zone(line, { from: 10, speedScale: 4 });
    const id = follower(line, { speed: 10 });
    expect(positionAhead(world, id, 3).x).toBe(30);
    step(3);
    expect(at(id)).toEqual([30, 0]);
  });

  it("is entered on reaching one edge, and left only beyond the other", () => {
    const { spline, zone, follower, step, crossings } = fullStage();
    const line = spline();
    const id = zone(line, { from: 10, to: 20 });
    follower(line, { speed: 10 });
    const seen = [1, 1, 0, 1].map((dt) => (step(dt), crossings()));
    expect(seen).toEqual([[["enter", id, 1]], [], [], [["leave", id, 0]]]);
  });

  it("of scale 0 holds followers at its edge until the scale is changed", () => {
    const { spline, zone, follower, step, at, PathZone } = fullStage();
    const line = spline();
    const ice = zone(line, { from: 10, to: 20, speedScale: 0 });
    const id = follower(line, { speed: 10 });
    for (let count = 0; count < 5; count++) step(1);
    expect(at(id)).toEqual([10, 0]);
    PathZone.speedScale[ice] = 0.5;
    step(1);
    expect(at(id)).toEqual([15, 0]);
  });

  it("crosses the seam of a closed spline with no event there", () => {
    const { spline, zone, follower, step, crossings } = fullStage();
    const ring = spline(SQUARE);
    const id = zone(ring, { from: 390, to: 10 });
    follower(ring, { speed: 10, distance: 380 });
    step(5);
    expect(crossings()).toEqual([
      ["enter", id, 1],
      ["leave", id, 3],
    ]);
  });

  it("reports a spawn, a short jump, a knock-back, an edit and its own moving", () => {
    const game = fullStage();
    const { world, spline, zone, follower, step, crossings, PathFollower, PathZone } = game;
    const line = spline(SQUARE);
    const id = zone(line, { from: 110, to: 120 });
    const unit = follower(line, { distance: 120, mode: "once" });
    const changes = [
      () => {},
      () => (PathFollower.distance[unit] = 120.001),
      () => moveFollower(world, unit, -5),
      () => (PathZone.from[id] = 119),
      () => setSpline(world, line, LINE),
    ];
    const seen = changes.map((change) => (change(), step(1), crossings()));
    expect(seen).toEqual(
      ["enter", "leave", "enter", "leave", "enter"].map((type) => [[type, id, 0]]),
    );
  });

  it("reports a jump from just outside it on to its very edge", () => {
    const { spline, zone, follower, step, crossings, PathFollower } = fullStage();
    const line = spline();
    const id = zone(line, { from: 10, to: 20 });
    const unit = follower(line, { distance: 21 });
    step(1);
    PathFollower.distance[unit] = 20;
    step(1);
    expect(crossings()).toEqual([["enter", id, 0]]);
  });

  it("is left by a follower that ends up on no spline", () => {
    const { spline, zone, follower, step, crossings, PathFollower } = fullStage();
    const line = spline();
    const [id, unit] = [zone(line), follower(line)];
    step(1);
    PathFollower.spline[unit] = 0;
    expect([1, 1].map((dt) => (step(dt), crossings()))).toEqual([[["leave", id, 0]], []]);
  });

  it("holds nobody who waits in a wave, and doesn't scale the wait", () => {
    const { spline, zone, follower, step, crossings, at } = fullStage();
    const line = spline();
    const id = zone(line, { speedScale: 0.5 });
    const unit = follower(line, { speed: 10, distance: -20 });
    step(1);
    expect(crossings()).toEqual([]);
    step(2);
    expect(crossings()).toEqual([["enter", id, 1]]);
    expect(at(unit)).toEqual([5, 0]);
  });

  it("fires nothing for what was removed, and a reused id starts afresh", () => {
    const { world, spline, zone, follower, step, crossings } = fullStage();
    const line = spline();
    const [id, unit] = [zone(line), follower(line, { distance: 5 })];
    step(1);
    removeEntity(world, id);
    expect(crossings()).toEqual([]);
    expect(zone(line)).toBe(id);
    step(1);
    expect(crossings()).toEqual([["enter", id, 0]]);
    removeEntity(world, unit);
    expect(follower(line, { distance: 5 })).toBe(unit);
    step(1);
    expect(crossings()).toEqual([["enter", id, 0]]);
  });

  it("may be a component of the entity that it follows about", () => {
    const { world, spline, follower, step, crossings, PathZone } = fullStage();
    const line = spline();
    const unit = follower(line, { distance: 5 });
    addZone(world, unit, { spline: line, to: 10 });
    step(1);
    expect(crossings()).toEqual([["enter", unit, 0]]);
    removeComponent(world, unit, PathZone);
    addZone(world, addEntity(world), { spline: line, from: 50 });
    step(1);
    expect(crossings()).toEqual([]);
  });
});

describe("a timed follower", () => {
  it("is reported, and never scaled", () => {
    const { spline, zone, follower, step, crossings, at } = fullStage();
    const line = spline();
    const id = zone(line, { from: 25, to: 64, speedScale: 0 });
    const unit = follower(line, { duration: 10, ease: "easeInQuad" });
    step(9);
    expect(crossings()).toEqual([
      ["enter", id, expect.closeTo(5, 9)],
      ["leave", id, expect.closeTo(8, 9)],
    ]);
    expect(at(unit)[0]).toBeCloseTo(81, 9);
  });

  it.each([1, 7, 400])("that leaps on to an edge leaves at its next leap, in %i steps", (steps) => {
    const { world, spline, zone, follower, step } = fullStage();
    const line = spline();
    zone(line, { from: 10, to: 25 });
    zone(line, { from: 30, to: 40 });
    follower(line, { duration: 4, ease: "steps(4)" });
    const times = Array.from({ length: steps }, (_, index) => {
      step(3.3 / steps);
      return [...zoneEvents(world)].map(({ time }) => time + (index * 3.3) / steps);
    }).flat();
    expect(times).toEqual([1, 2, 2, 2].map((time) => expect.closeTo(time, 6)));
  });
});

it("folds the crossings of a cycle of links, and still alternates", () => {
  const { world, spline, link, zone, follower, step, at } = fullStage();
  const line = spline();
  link(line, line);
  zone(line, { from: 20, to: 70, speedScale: 0.5 });
  const unit = follower(line, { speed: 100 });
  step(3000 * 1.5 + 0.7);
  const events = [...zoneEvents(world)];
  const total = (type) =>
    events.reduce((sum, each) => sum + (each.type === type ? each.count : 0), 0);
  expect([total("enter"), total("leave")]).toEqual([3001, 3000]);
  expect(events.length).toBeLessThan(200);
  expect(events.every(({ type }, index) => type === (index % 2 ? "leave" : "enter"))).toBe(true);
  expect(at(unit)[0]).toBeCloseTo(45, 5);
});

it("keeps the zone events of a step that threw for the next", () => {
  const { spline, zone, follower, step, crossings } = fullStage();
  const [line, other] = [spline(), spline()];
  const id = zone(line, { from: 5 });
  follower(line, { speed: 10 });
  let isBroken = false;
  const ease = (time: number) => {
    if (isBroken) throw new Error("broken");
    return time;
  };
  follower(other, { duration: 9, ease });
  isBroken = true;
  expect(() => step(1)).toThrow("broken");
  isBroken = false;
  step(1);
  expect(crossings()).toEqual([["enter", id, 0.5]]);
});
