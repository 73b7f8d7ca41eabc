/* The kernel leaves followers that stand at an end alone, so these are the things that must wake them. */
import { describe, expect, it } from "vitest";
import { FollowMode, Spline, setRoute, setSpline } from "../../../index.ts";
import { LINE, stage, types } from "../../support/stage.ts";

function standing(options, gateCount = 1) {
  const game = stage();
  const [road, beyond] = [game.spline(), game.spline()];
  const gates = Array.from({ length: gateCount }, () => game.link(road, beyond, { weight: 0 }));
  const follower = game.follower(road, options);
  for (let step = 0; step < 4; step++) game.step(1);
  return { ...game, road, beyond, gates, follower };
}

const STANDERS = [
  { name: "a finished timed follower", options: { duration: 1 }, x: 100 },
  { name: "one at a closed gate", options: { speed: 100 }, x: 100 },
  { name: "one that was placed at the end", options: { distance: 100 }, x: 100 },
  { name: "one that backed into the start", options: { distance: 5, speed: -9 }, x: 0 },
  { name: "a timed one that did", options: { distance: 5, speed: -1, duration: 1 }, x: 0 },
];

describe.each(STANDERS)("$name", ({ options, x }) => {
  it("fires nothing, and is still written with its offset", () => {
    const game = standing(options);
    game.PathFollower.offset[game.follower] = 7;
    game.position.x[game.follower] = -1;
    expect([game.step(1), game.at(game.follower)]).toEqual([[], [x, 7]]);
  });

  it("leaves when it is sent the other way", () => {
    const game = standing(options);
    game.PathFollower.speed[game.follower] = (x > 0 ? -1 : 1) * ("duration" in options ? 0.25 : 25);
    game.step(1);
    expect(game.position.x[game.follower]).toBe(x > 0 ? 75 : 25);
  });

  it("goes where a jump puts it", () => {
    const game = standing(options);
    game.PathFollower.distance[game.follower] = 50;
    game.step(0);
    expect(game.position.x[game.follower]).toBe(50);
  });

  it("wraps once it loops", () => {
    const game = standing(options);
    game.PathFollower.mode[game.follower] = FollowMode.loop;
    game.PathFollower.speed[game.follower] = (x > 0 ? 1 : -1) * ("duration" in options ? 0.25 : 25);
    game.step(1);
    expect(game.position.x[game.follower]).toBe(x > 0 ? 25 : 75);
  });
});

describe("a follower at a closed gate", () => {
  it.each([0, 17, 18, 39])("goes when gate %i of 40 opens, through a kept array", (index) => {
    const game = standing({ speed: 100 }, 40);
    const { weight } = game.PathLink;
    game.step(1);
    weight[game.gates[index]] = 1;
    expect(types(game.step(0.5))).toEqual(["junction"]);
    expect(game.PathFollower.spline[game.follower]).toBe(game.beyond);
  });

  it("goes when an open link is added, or the road grows", () => {
    const [linked, grown] = [0, 1].map(() => standing({ speed: 100 }));
    linked.link(linked.road, linked.beyond);
    setSpline(
      grown.world,
      grown.road,
      Spline.polyline([
        [0, 0],
        [200, 0],
      ]),
    );
    for (const game of [linked, grown]) game.step(0.5);
    expect([linked, grown].map((game) => game.position.x[game.follower])).toEqual([50, 150]);
  });

  it("stays on the last spline of its route though the gate opens, until the route is dropped", () => {
    const game = standing({ speed: 100 });
    setRoute(game.world, game.follower, [game.road]);
    game.PathLink.weight[game.gates[0]] = 1;
    expect([...game.step(1), ...game.step(1)]).toEqual([]);
    setRoute(game.world, game.follower, null);
    expect(types(game.step(0.5))).toEqual(["junction"]);
  });

  it("arrives again when it is put at the end of a road that has grown", () => {
    const game = stage();
    const road = game.spline(LINE.slice(0, 50));
    const follower = game.follower(road, { speed: 100 });
    for (let step = 0; step < 3; step++) game.step(1);
    setSpline(game.world, road, LINE);
    game.follower(road);
    game.PathFollower.distance[follower] = 100;
    expect(types(game.step(1))).toEqual(["end"]);
  });
});
