import { removeEntity } from "bitecs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { addTrailer, remainingDistance, setRoute, setSpline } from "../../../index.ts";
import { LINE, SQUARE, stage, types } from "../../support/stage.ts";

describe("a follower that has come to rest at the end", () => {
  function rested() {
    const game = stage();
    const line = game.spline();
    const follower = game.follower(line, { speed: 100 });
    game.step(1);
    return { ...game, line, follower };
  }

  it("arrives again after a jump past it", () => {
    const { PathFollower, follower, step } = rested();
    PathFollower.distance[follower] = 500;
    expect([types(step(1)), types(step(1))]).toEqual([["end"], []]);
  });

  it("does not arrive again when the path shrinks", () => {
    const { world, line, step } = rested();
    setSpline(world, line, LINE.slice(0, 50));
    expect(step(1)).toEqual([]);
  });

  it("arrives again if it has backed away before the path shrinks", () => {
    const { world, PathFollower, line, follower, step } = rested();
    PathFollower.speed[follower] = -1;
    step(1);
    PathFollower.speed[follower] = 1;
    setSpline(world, line, LINE.slice(0, 50));
    expect(types(step(1))).toEqual(["end"]);
  });
});

describe("markers at a seam", () => {
  it.each([
    [150, ["end", "start"]],
    [400, ["end"]],
  ])("fire once each for a route that leaves at %i", (fromDistance, expected) => {
    const game = stage();
    const [square, line] = [game.spline(SQUARE), game.spline()];
    const names = { [game.marker(square, 0)]: "start", [game.marker(square, 400)]: "end" };
    game.link(square, line, { fromDistance });
    const follower = game.follower(square, { distance: 390, speed: 10, mode: "once" });
    setRoute(game.world, follower, [square, line]);
    const events = [...game.step(1), ...game.step(1)];
    expect(events.flatMap(({ marker }) => names[marker!] ?? [])).toEqual(expected);
  });

  it("all fire when a looping follower lands at 0", () => {
    const game = stage();
    const [line, square] = [game.spline(), game.spline(SQUARE)];
    game.link(line, square, { weight: 1e300 });
    game.marker(square, 400);
    game.follower(line, { speed: 110, mode: "loop" });
    expect(types(game.step(1))).toEqual(["lap", "junction", "marker"]);
  });
});

describe("a timed follower", () => {
  it("fires the markers at 0 when its wait ends", () => {
    const game = stage();
    const line = game.spline();
    game.marker(line, 0);
    game.follower(line, { duration: 4, distance: -10 });
    expect(types(game.step(1))).toEqual(["marker", "enter"]);
  });

  it("fires the markers at the end when a jump has put it there", () => {
    const game = stage();
    const line = game.spline();
    game.marker(line, 100);
    game.follower(line, { duration: 4, distance: 100, ease: "easeOutBack" });
    expect(types(game.step(1))).toEqual(["marker", "end"]);
  });

  it("fires nothing as it leaves a marker, either way", () => {
    const eases = fc.constantFrom("linear", "ease", "easeInQuad", "easeOutSine");
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 699 }), eases, (sevenths, ease) => {
        const game = stage();
        const line = game.spline();
        const distance = sevenths / 7;
        game.marker(line, distance);
        for (const speed of [1, -1]) game.follower(line, { duration: 3, distance, ease, speed });
        expect(types(game.step(3)).toSorted()).toEqual(["end", "start"]);
      }),
    );
  });
});

describe("a write that no step has seen yet", () => {
  it("of a spline is lost with that spline, whoever gets the id", () => {
    const game = stage();
    const [line, doomed] = [game.spline(), game.spline()];
    const follower = game.follower(line, { distance: 70, speed: 10 });
    game.PathFollower.spline[follower] = doomed;
    removeEntity(game.world, doomed);
    expect(game.spline(SQUARE)).toBe(doomed);
    expect(types(game.step(1))).toEqual(["lost"]);
    expect(game.at(follower)).toEqual([70, 0]);
  });

  it("places a new trailer by the leader's new spline", () => {
    const game = stage();
    const leader = game.follower(game.spline());
    game.PathFollower.spline[leader] = game.spline(SQUARE);
    const trailer = game.make((id) => addTrailer(game.world, id, { leader, gap: 30 }));
    expect(game.at(trailer)).toEqual([0, 30]);
  });
});

describe("remainingDistance", () => {
  it("does not take a closed gate for an end", () => {
    const game = stage();
    const [first, second] = [game.spline(), game.spline()];
    const gate = game.link(first, second, { weight: 0 });
    const follower = game.follower(first, { distance: 30 });
    expect(remainingDistance(game.world, follower)).toBe(Infinity);
    game.PathLink.weight[gate] = 1;
    expect(remainingDistance(game.world, follower)).toBe(170);
  });

  it("counts another lap for a follower that has passed up the link at its seam", () => {
    const game = stage();
    const square = game.spline(SQUARE);
    game.link(square, game.spline(), { weight: 1e-300 });
    const follower = game.follower(square, { speed: 400 });
    game.step(1);
    expect(remainingDistance(game.world, follower)).toBe(500);
  });
});
