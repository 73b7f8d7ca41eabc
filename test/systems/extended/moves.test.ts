import { addEntity } from "bitecs";
import { describe, expect, it } from "vitest";
import {
  Spline,
  addTrailer,
  copyFollower,
  getRoute,
  moveFollower,
  releaseFollower,
  setDestination,
  setRoute,
  setSpline,
  waitingAt,
} from "../../../index.ts";
import { SQUARE, fullStage, types } from "../../support/stage.ts";
import { captureWarnings } from "../../support/warnings.ts";

/** Two roads that merge into one, which forks. The link from `oldest` was added first. */
function merge() {
  const game = fullStage();
  const { spline, link } = game;
  const [oldest, taken, trunk, left, right] = Array.from({ length: 5 }, () => spline());
  link(oldest, trunk);
  link(taken, trunk);
  link(trunk, left);
  link(trunk, right);
  return { ...game, oldest, taken, trunk, left, right };
}

describe("a knock-back", () => {
  it.each([
    [30, "taken"],
    [19, "oldest"],
    [0, "oldest"],
  ])("from 20 past a merge, with a history of %i, goes to the %s road", (history, road) => {
    const game = merge();
    const id = game.follower(game.taken, { speed: 120, history });
    game.step(1);
    moveFollower(game.world, id, -50);
    expect([game.placeOf(id), game.at(id)]).toEqual([
      [game[road], 70],
      [70, 0],
    ]);
    expect(types(game.step(0.5))).toEqual(["junction"]);
  });

  it("gives back that part of a route, even through a spline that it only touched", () => {
    const { world, spline, link, follower, step, placeOf } = fullStage();
    const [first, touched, last, decoy] = [spline(), spline(), spline(), spline()];
    link(first, touched, { toDistance: 100 });
    link(touched, last);
    link(first, decoy, { weight: 1e6 });
    const id = follower(first, { speed: 120, history: 100 });
    setRoute(world, id, [first, touched, last]);
    step(1);
    moveFollower(world, id, -50);
    expect(getRoute(world, id)).toEqual([first, touched, last]);
    step(0.5);
    expect(placeOf(id)).toEqual([last, 30]);
  });

  it("takes a train back the way that it came", () => {
    const { world, make, follower, step, taken, PathTrailer, placeOf } = merge();
    const engine = follower(taken, { speed: 120 });
    const wagon = make((id) => addTrailer(world, id, { leader: engine, gap: 30 }));
    step(1);
    moveFollower(world, engine, -25);
    step(0);
    expect([placeOf(engine), PathTrailer.spline[wagon], PathTrailer.distance[wagon]]).toEqual([
      [taken, 95],
      taken,
      65,
    ]);
  });

  it("halts at the start, and never becomes a wait", () => {
    const { world, follower, step, taken, placeOf } = merge();
    const [id, waiting] = [20, -20].map((distance) => follower(taken, { speed: 10, distance }));
    for (const each of [id, waiting]) moveFollower(world, each, -1e300);
    expect(step(1)).toEqual([]);
    expect([placeOf(id)[1], placeOf(waiting)[1]]).toEqual([10, -10]);
  });

  it("halts against a gate behind it, however often, and walks on from there", () => {
    const { world, follower, stop, step, taken, placeOf } = merge();
    stop(taken, 30, Infinity);
    const id = follower(taken, { speed: 10, distance: 40 });
    for (let count = 0; count < 3; count++) moveFollower(world, id, -20);
    expect([placeOf(id)[1], waitingAt(world, id)]).toEqual([30, undefined]);
    step(1);
    expect(placeOf(id)[1]).toBe(40);
  });

  it("moves one that was put on a gate, or let go from it", () => {
    const { world, follower, stop, step, taken, placeOf } = merge();
    stop(taken, 30, Infinity);
    const released = follower(taken, { speed: 40 });
    step(1);
    releaseFollower(world, released);
    const ids = [released, follower(taken, { distance: 30 })];
    for (const id of ids) moveFollower(world, id, -10);
    expect(ids.map((id) => placeOf(id)[1])).toEqual([20, 20]);
  });

  it("goes round a ring, and round a cycle of links, however far", () => {
    const { world, spline, link, follower, placeOf } = fullStage();
    const [ring, line, point] = [
      spline(SQUARE),
      spline(),
      spline(
        Spline.polyline([
          [0, 0],
          [0, 0],
        ]),
      ),
    ];
    link(line, line);
    link(point, point);
    const ids = [ring, line, point].map((each) => follower(each));
    for (const id of ids) moveFollower(world, id, -400_030);
    expect(ids.map((id) => placeOf(id)[1])).toEqual([370, 70, 0]);
  });
});

describe("a dash", () => {
  it("takes the links that a walk would, and fires nothing", () => {
    for (let seed = 0; seed < 12; seed++) {
      const { world, follower, marker, step, taken, trunk, placeOf } = merge();
      marker(trunk, 50);
      const [dasher, walker] = [0, 250].map((speed) => follower(taken, { speed, seed }));
      moveFollower(world, dasher, 250);
      expect(step(1).filter(({ entity }) => entity === dasher)).toEqual([]);
      expect(placeOf(dasher)).toEqual(placeOf(walker));
    }
  });

  it("passes a timed stop, and waits at a gate", () => {
    const { world, follower, stop, step, taken, trunk, placeOf } = merge();
    stop(taken, 50, 9);
    const gate = stop(trunk, 10, Infinity);
    const id = follower(taken, { speed: 10 });
    for (let count = 0; count < 2; count++) moveFollower(world, id, 500);
    step(1);
    expect([placeOf(id), waitingAt(world, id)]).toEqual([[trunk, 10], gate]);
  });

  it('halts at a dead end or a destination, where the next step fires "end" once', () => {
    const { world, follower, step, taken, trunk, placeOf } = merge();
    const [free, sent] = [0, 1].map(() => follower(taken, { speed: 10 }));
    setDestination(world, sent, { spline: trunk, distance: 40 });
    const ends = [0, 1].map(() => {
      for (const id of [free, sent]) moveFollower(world, id, 999);
      return types(step(1));
    });
    expect(ends).toEqual([["end", "end"], []]);
    expect([placeOf(free)[1], placeOf(sent)]).toEqual([100, [trunk, 40]]);
  });
});

it("a copy has its source's destination, history and wait", () => {
  const { world, follower, stop, step, taken, trunk, right, placeOf, at } = merge();
  const platform = stop(trunk, 10, 2);
  const source = follower(taken, { speed: 110, history: 99, offset: 3 });
  setDestination(world, source, { spline: right, distance: 5 });
  step(2);
  const [first, second] = [addEntity(world), addEntity(world)];
  for (const id of [first, second]) copyFollower(world, id, source);
  expect([at(first), waitingAt(world, first)]).toEqual([at(source), platform]);
  moveFollower(world, second, -20);
  expect(placeOf(second)).toEqual([taken, 90]);
  step(1.5);
  expect([placeOf(first), placeOf(source)]).toEqual([
    [trunk, 65],
    [trunk, 65],
  ]);
  step(9);
  expect([placeOf(first), placeOf(second)]).toEqual([
    [right, 5],
    [right, 5],
  ]);
});

describe('setSpline with keep: "position"', () => {
  const keep = { keep: "position" } as const;

  it("moves followers to the nearest point, and leaves a wave waiting", () => {
    const { world, spline, follower, step, placeOf } = fullStage();
    const line = spline();
    const ids = [follower(line, { distance: 30 }), follower(line, { distance: -5 })];
    ids.push(follower(line, { distance: 30, duration: 15 }));
    setSpline(
      world,
      line,
      Spline.polyline([
        [-50, 7],
        [100, 7],
      ]),
      keep,
    );
    step(1);
    expect(ids.map((id) => placeOf(id)[1])).toEqual(
      [80, -5, 90].map((value) => expect.closeTo(value, 9)),
    );
  });

  it("keeps a follower on its own side of a spline that retraces itself", () => {
    const { world, spline, follower, placeOf } = fullStage();
    const there = (start: number) =>
      Spline.polyline([
        [start, 0],
        [100, 0],
        [0, 0],
      ]);
    const line = spline(there(0));
    const ids = [30, 170].map((distance) => follower(line, { distance }));
    setSpline(world, line, there(-20), keep);
    expect(ids.map((id) => placeOf(id)[1])).toEqual([50, 190]);
  });

  it("is no jump, so a wait, a trail and a rest at a destination outlast it", () => {
    const { world, follower, stop, step, taken, trunk, placeOf } = merge();
    const [sent, held] = [0, 1].map((index) =>
      follower(taken, { speed: 300 - 200 * index, history: 999 }),
    );
    setDestination(world, sent, { spline: trunk, distance: Infinity });
    step(1);
    const gate = stop(trunk, Infinity, Infinity);
    step(2);
    setSpline(
      world,
      trunk,
      Spline.polyline([
        [-20, 0],
        [100, 0],
      ]),
      keep,
    );
    expect([step(1), waitingAt(world, held)]).toEqual([[], gate]);
    moveFollower(world, sent, -130);
    expect(placeOf(sent)).toEqual([taken, 90]);
  });

  it('does not fire "end" again for one that rests at the end', () => {
    const { world, spline, follower, step } = fullStage();
    const line = spline();
    follower(line, { speed: 200 });
    step(1);
    setSpline(
      world,
      line,
      Spline.polyline([
        [-50, 0],
        [100, 0],
      ]),
      keep,
    );
    expect(step(1)).toEqual([]);
  });
});

it("a history or a keep of the wrong type warns, and is ignored", () => {
  const warnings = captureWarnings();
  const { world, spline, follower, PathFollower } = fullStage();
  const line = spline();
  const id = follower(line, { history: ["spawned"] });
  setSpline(world, line, SQUARE, { keep: true } as any);
  expect(PathFollower.stored[id]).toBeUndefined();
  expect(warnings).toEqual([
    expect.stringContaining('"history"'),
    expect.stringContaining('"keep"'),
  ]);
});
