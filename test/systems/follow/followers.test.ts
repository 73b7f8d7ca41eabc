import { hasComponent, removeComponent, removeEntity } from "bitecs";
import { describe, expect, it } from "vitest";
import { FollowMode, addSpline, followSystem, refreshSpline } from "../../../index.ts";
import { LINE, SQUARE, stage, types } from "../../support/stage.ts";

describe("modes", () => {
  it("rests exactly at the end, and fires once", () => {
    const game = stage();
    const follower = game.follower(game.spline(), { speed: 50 });
    const steps = [1, 2, 3].map(() => [types(game.step(1)), game.position.x[follower]]);
    expect(steps).toEqual([
      [[], 50],
      [["end"], 100],
      [[], 100],
    ]);
  });

  it("shows a looping follower at the end when it is put there", () => {
    const game = stage();
    const follower = game.follower(game.spline(), { mode: "loop" });
    game.PathFollower.distance[follower] = 100;
    expect(game.step(1)).toEqual([]);
    expect(game.at(follower)).toEqual([100, 0]);
  });

  it("keeps the overshoot of each lap", () => {
    const game = stage();
    const follower = game.follower(game.spline(), { mode: "loop", speed: 100 });
    for (let step = 0; step < 7; step++) game.step(0.375);
    expect(game.PathFollower.distance[follower]).toBe(62.5);
  });

  it("loops by default on a closed spline alone", () => {
    const game = stage();
    const modes = [LINE, SQUARE].map((shape) => game.follower(game.spline(shape)));
    expect(modes.map((id) => game.PathFollower.mode[id])).toEqual([
      FollowMode.once,
      FollowMode.loop,
    ]);
  });

  it("turns a ping-pong follower round to face the other way", () => {
    const game = stage();
    const spline = game.spline();
    const entity = game.follower(spline, { mode: "pingPong", speed: 40 });
    expect(game.step(3)).toEqual([
      { type: "turn", entity, spline, direction: 1, time: 2.5, count: 1 },
    ]);
    expect([game.at(entity), game.angle[entity]]).toEqual([[80, 0], Math.PI]);
    expect(game.PathFollower.direction[entity]).toBe(-1);
  });

  it("backs up without turning round, and fires start", () => {
    const game = stage();
    const follower = game.follower(game.spline(), { distance: 30, speed: -20 });
    expect(game.step(2)).toMatchObject([{ type: "start", direction: -1, time: 1.5 }]);
    expect([game.at(follower), game.angle[follower], game.step(1)]).toEqual([[0, 0], 0, []]);
  });

  it("keeps writing a resting follower, and lets it go when it has reason to", () => {
    const game = stage();
    const spline = game.spline();
    const [backer, looper, rester] = [0, 1, 2].map(() => game.follower(spline, { speed: 100 }));
    game.step(2);
    game.step(1);
    game.PathFollower.speed[backer] = -10;
    game.PathFollower.mode[looper] = FollowMode.loop;
    game.PathFollower.offset[rester] = 3;
    expect(game.step(0.25)).toEqual([]);
    expect([backer, looper, rester].map(game.at)).toEqual([
      [97.5, 0],
      [25, 0],
      [100, 3],
    ]);
    game.link(spline, game.spline());
    expect(game.step(0.25)).toMatchObject([{ type: "junction", entity: rester }]);
  });

  it("holds a wave at the start until its distance is made up", () => {
    const game = stage();
    const spline = game.spline();
    game.marker(spline, 0);
    const follower = game.follower(spline, { distance: -30, speed: 20 });
    expect([game.step(1), game.at(follower)]).toEqual([[], [0, 0]]);
    expect(game.step(1)).toMatchObject([
      { type: "marker", time: 0.5 },
      { type: "enter", time: 0.5 },
    ]);
    expect(game.at(follower)).toEqual([10, 0]);
  });
});

describe("what users write", () => {
  it.each([NaN, Infinity, -Infinity])("holds still at a speed of %d", (speed) => {
    const game = stage();
    const follower = game.follower(game.spline(), { distance: 30 });
    game.PathFollower.speed[follower] = speed;
    expect([game.step(1), game.step(0), game.at(follower)]).toEqual([[], [], [30, 0]]);
  });

  it.each([undefined, [0, 0, -1]])("lets no NaN through to the outputs, with up %j", (up) => {
    const game = stage({ up });
    const follower = game.follower(game.spline(SQUARE), { distance: 30, speed: 1 });
    for (const field of ["offset", "height", "distance", "direction", "mode", "speed"]) {
      for (const value of [Infinity, -Infinity, 7, NaN]) {
        game.PathFollower[field][follower] = value;
        game.step(0.5);
        const written = [...game.at(follower), game.angle[follower], game.quaternion.w[follower]];
        expect(written.filter((number) => !Number.isFinite(number))).toEqual([]);
      }
    }
  });

  it("writes the position again at every step, until the component is removed", () => {
    const game = stage();
    const follower = game.follower(game.spline(), { distance: 30 });
    expect(hasComponent(game.world, follower, game.position)).toBe(true);
    game.position.x[follower] = -1;
    game.step(0);
    expect(game.position.x[follower]).toBe(30);
    removeComponent(game.world, follower, game.PathFollower);
    game.position.x[follower] = -1;
    game.step(1);
    expect(game.position.x[follower]).toBe(-1);
  });

  it("fires nothing for a jump, but fires for a marker just after it", () => {
    const game = stage();
    const spline = game.spline();
    const marker = game.marker(spline, 50);
    const follower = game.follower(spline, { distance: 60, speed: 10 });
    game.PathFollower.distance[follower] = 45;
    expect(game.step(1)).toMatchObject([{ marker, time: 0.5 }]);
    game.PathFollower.distance[follower] = 10;
    game.step(0);
    game.PathFollower.distance[follower] = 70;
    expect(game.step(1)).toEqual([]);
  });

  it("moves resting followers with an edit", () => {
    const game = stage();
    const spline = game.spline();
    const followers = [0, 50].map((distance) => game.follower(spline, { distance }));
    game.SplinePath.points[spline].fill(0).set([0, 10]);
    game.SplinePath.points[spline].set([0, 210], 10);
    refreshSpline(game.world, spline);
    game.step(1);
    expect(followers.map(game.at)).toEqual([
      [0, 10],
      [0, 60],
    ]);
    game.PathFollower.distance[followers[0]] = 1000;
    game.step(0);
    expect(game.PathFollower.distance[followers[0]]).toBe(200);
  });
});

describe("events", () => {
  it("fires markers on the seam, in one step or many", () => {
    for (const steps of [1, 16]) {
      const game = stage();
      const spline = game.spline(SQUARE);
      const [a, b] = [0, 150].map((distance) => game.marker(spline, distance));
      const follower = game.follower(spline, { distance: 10, speed: 400 });
      const events = Array.from({ length: steps }, () => game.step(2 / steps)).flat();
      expect(events.map(({ marker, type }) => marker ?? type)).toEqual([b, a, "lap", b, a, "lap"]);
      expect(game.PathFollower.distance[follower]).toBe(10);
    }
  });

  it("leaves a follower where it was when its spline goes, whoever gets the id", () => {
    const game = stage();
    const spline = game.spline();
    const entity = game.follower(spline, { distance: 70, speed: 10 });
    removeEntity(game.world, spline);
    expect(game.make((id) => addSpline(game.world, id, SQUARE.reverse()))).toBe(spline);
    expect(game.step(1)).toMatchObject([{ type: "lost", entity }]);
    expect([game.at(entity), game.PathFollower.spline[entity], game.step(1)]).toEqual([
      [70, 0],
      0,
      [],
    ]);
  });

  it("drops the unread events of a follower or a marker that is removed", () => {
    const game = stage();
    const spline = game.spline();
    const [first, second] = [10, 20].map((distance) => game.marker(spline, distance));
    const follower = game.follower(spline, { speed: 200 });
    game.marker(spline, 30);
    const seen = [];
    for (const event of followSystem(game.world, 1)) {
      seen.push(event.marker);
      removeEntity(game.world, event.marker === first ? second : follower);
      game.follower(spline);
    }
    expect(seen).toEqual([first, follower + 1]);
  });

  it("ends an iterable at the next step, and leaves its events as they were", () => {
    const game = stage();
    const spline = game.spline();
    game.follower(spline, { speed: 100, mode: "loop" });
    const reader = followSystem(game.world, 2.5)[Symbol.iterator]();
    const kept = reader.next().value;
    game.step(3);
    expect([kept.time, reader.next().done]).toEqual([1, true]);
  });
});

describe("a follower with a duration", () => {
  it("crosses in that time, eased", () => {
    const game = stage();
    const follower = game.follower(game.spline(), { duration: 2, ease: "easeInQuad" });
    expect([game.step(1), game.at(follower)]).toEqual([[], [25, 0]]);
    game.PathFollower.speed[follower] = 2;
    expect(game.step(1)).toMatchObject([{ type: "end", time: 0.5 }]);
    expect(game.at(follower)).toEqual([100, 0]);
  });

  it("fires a marker at the time that the easing reaches it", () => {
    const game = stage();
    const spline = game.spline();
    game.marker(spline, 9);
    game.follower(spline, { duration: 1, ease: "easeInQuad" });
    expect(game.step(0.9)[0].time).toBeCloseTo(0.3, 12);
  });

  it("fires a marker each time that a bounce passes it", () => {
    const game = stage();
    const spline = game.spline();
    game.marker(spline, 90);
    game.follower(spline, { duration: 1, ease: "easeOutBounce" });
    const events = game.step(1).map(({ type, direction }) => `${type} ${direction}`);
    expect(events).toEqual(["marker 1", "marker -1", "marker 1", "end 1"]);
  });

  it("clamps overshoot, and ends only when its time is up", () => {
    const game = stage();
    const follower = game.follower(game.spline(), { duration: 1, ease: "easeOutBack" });
    expect([game.step(0.75), game.at(follower)]).toEqual([[], [100, 0]]);
    expect(types(game.step(0.25))).toEqual(["end"]);
  });
});
