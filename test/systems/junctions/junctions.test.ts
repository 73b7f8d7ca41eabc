import { entityExists, hasComponent, removeEntity } from "bitecs";
import { describe, expect, it } from "vitest";
import {
  Spline,
  addTrailer,
  findRoute,
  positionAhead,
  remainingDistance,
  setRoute,
} from "../../../index.ts";
import { SQUARE, stage, types } from "../../support/stage.ts";

/** A trunk of 100 that forks into a branch of 50 along +Y, and one of 200 along +X. */
function fork() {
  const game = stage();
  const trunk = game.spline();
  const short = game.spline(
    Spline.polyline([
      [100, 0],
      [100, 50],
    ]),
  );
  const long = game.spline(
    Spline.polyline([
      [100, 0],
      [300, 0],
    ]),
  );
  const gate = game.link(trunk, short, { weight: 3 });
  game.link(trunk, long);
  const trailer = (leader, gap) => game.make((id) => addTrailer(game.world, id, { leader, gap }));
  return { ...game, trunk, short, long, gate, trailer };
}

describe("links", () => {
  it("share followers out by weight", () => {
    const game = fork();
    const followers = Array.from({ length: 4000 }, () => game.follower(game.trunk, { speed: 120 }));
    game.step(1);
    const turned = followers.filter((id) => game.position.y[id] === 20).length;
    // Four standard deviations of the binomial.
    expect(Math.abs(turned / 4000 - 0.75)).toBeLessThan(4 * Math.sqrt((0.75 * 0.25) / 4000));
    expect(followers.filter((id) => game.position.x[id] === 120).length).toBe(4000 - turned);
  });

  it("give staying a weight of 1 at a pit lane", () => {
    const game = stage();
    const [circuit, pit] = [game.spline(SQUARE), game.spline()];
    game.link(circuit, pit, { fromDistance: 50 });
    for (let car = 0; car < 4000; car++) game.follower(circuit, { speed: 60 });
    expect(Math.abs(game.step(1).length / 4000 - 0.5)).toBeLessThan(4 * Math.sqrt(0.25 / 4000));
  });

  it("let a resting follower on when they open", () => {
    const game = stage();
    const [first, second] = [game.spline(), game.spline()];
    const gate = game.link(first, second, { weight: 0 });
    const follower = game.follower(first, { speed: 150 });
    expect(types(game.step(1))).toEqual(["end"]);
    game.PathLink.weight[gate] = 1;
    expect(game.step(0.5)).toMatchObject([{ type: "junction", spline: second, time: 0 }]);
    expect(game.at(follower)).toEqual([75, 0]);
  });

  it("lose their component with either spline, as markers do", () => {
    const game = fork();
    const marker = game.marker(game.short, 5);
    removeEntity(game.world, game.short);
    expect(hasComponent(game.world, game.gate, game.PathLink)).toBe(false);
    expect(hasComponent(game.world, marker, game.PathMarker)).toBe(false);
    expect([game.gate, marker].map((id) => entityExists(game.world, id))).toEqual([true, true]);
  });
});

describe("routes", () => {
  it("lead a follower the way that was found", () => {
    const { world, trunk, short, long, ...game } = fork();
    const follower = game.follower(trunk, { speed: 100, distance: 10 });
    expect([findRoute(world, trunk, long), findRoute(world, short, long)]).toEqual([
      [trunk, long],
      undefined,
    ]);
    expect(remainingDistance(world, follower)).toBe(140);
    setRoute(world, follower, [trunk, long]);
    expect(remainingDistance(world, follower)).toBe(290);
    expect(positionAhead(world, follower, 1.5)).toEqual({ x: 160, y: 0, z: 0 });
    expect(types(game.step(5))).toEqual(["junction", "end"]);
  });

  it("see a gate close at once, in a network of any size", () => {
    const { world, trunk, ...game } = fork();
    for (let link = 0; link < 100; link++) game.link(game.spline(), trunk);
    const follower = game.follower(trunk);
    expect(remainingDistance(world, follower)).toBe(150);
    game.PathLink.weight[game.gate] = 0;
    expect(remainingDistance(world, follower)).toBe(300);
  });
});

describe("trailers", () => {
  it("follow through a junction, and back again on their own side", () => {
    const game = fork();
    const engine = game.follower(game.trunk, { distance: 50, speed: 60 });
    setRoute(game.world, engine, [game.trunk, game.short]);
    const first = game.trailer(engine, 5);
    const second = game.trailer(first, 15);
    expect([first, second].map(game.at)).toEqual([
      [45, 0],
      [30, 0],
    ]);
    game.step(1);
    expect([engine, first, second].map(game.at)).toEqual([
      [100, 10],
      [100, 5],
      [90, 0],
    ]);
    game.PathFollower.speed[engine] = -8;
    game.step(1);
    expect([engine, first, second].map(game.at)).toEqual([
      [100, 2],
      [97, 0],
      [82, 0],
    ]);
  });

  it("measure back round a seam", () => {
    const game = fork();
    const engine = game.follower(game.spline(SQUARE), { distance: 10 });
    expect(game.at(game.trailer(engine, 30))).toEqual([0, 20]);
  });

  it("fire lost when their leader goes, and ignore the reused id", () => {
    const game = fork();
    const engine = game.follower(game.trunk, { distance: 50 });
    const wagon = game.trailer(engine, 5);
    removeEntity(game.world, engine);
    expect(game.follower(game.long, { distance: 80 })).toBe(engine);
    expect(game.step(1)).toMatchObject([{ type: "lost", entity: wagon }]);
    expect([game.at(wagon), game.PathTrailer.leader[wagon]]).toEqual([[45, 0], 0]);
  });
});
