import { addEntity, createWorld, removeEntity } from "bitecs";
import { describe, expect, it } from "vitest";
import {
  addDolly,
  addFollower,
  addSpline,
  addTrailer,
  dollySystem,
  followSystem,
  setupSplines,
} from "../../../index.ts";
import { LINE, stage, types } from "../../support/stage.ts";

describe("an easing that throws in followSystem", () => {
  function race() {
    const game = stage();
    const line = game.spline();
    const fault = { isOn: false };
    const ease = (time: number) => {
      if (fault.isOn) throw new Error("bad easing");
      return time;
    };
    const before = game.follower(line, { speed: 100 });
    const timed = game.follower(line, { duration: 4, ease });
    const after = game.follower(line, { speed: 100 });
    return { ...game, line, fault, before, timed, after };
  }

  it("lets the others finish the step, and their events come with the next", () => {
    const { fault, step, at, before, timed, after } = race();
    fault.isOn = true;
    expect(() => step(1)).toThrow("bad easing");
    expect([before, timed, after].map((id) => at(id)[0])).toEqual([100, 0, 100]);
    fault.isOn = false;
    expect(step(1)).toMatchObject([
      { type: "end", entity: before },
      { type: "end", entity: after },
    ]);
    expect([step(1), at(timed)]).toEqual([[], [50, 0]]);
  });

  it("is thrown once while it goes on failing, and again if it fails anew", () => {
    const { fault, step } = race();
    fault.isOn = true;
    expect(() => step(1)).toThrow("bad easing");
    expect([types(step(1)), step(1)]).toEqual([["end", "end"], []]);
    fault.isOn = false;
    step(1);
    fault.isOn = true;
    expect(() => step(1)).toThrow("bad easing");
  });

  it("fires the failed follower's own markers once, when it does pass them", () => {
    const { fault, step, marker, line, timed } = race();
    marker(line, 10);
    step(0);
    fault.isOn = true;
    expect(() => step(1)).toThrow("bad easing");
    fault.isOn = false;
    expect(step(1).filter(({ entity }) => entity === timed)).toMatchObject([
      { time: expect.closeTo(0.4, 9) },
    ]);
  });

  it("drops the kept events of a follower that is removed, but not those of its id's next owner", () => {
    const { world, fault, step, line, follower, before, after } = race();
    fault.isOn = true;
    expect(() => step(1)).toThrow("bad easing");
    removeEntity(world, before);
    expect(follower(line, { speed: -1, distance: 1 })).toBe(before);
    expect(step(1).map(({ type, entity }) => [type, entity])).toEqual([
      ["end", after],
      ["start", before],
    ]);
  });
});

it("finishes a step for the others when a position object's setter throws", () => {
  const world = createWorld();
  const position = [];
  setupSplines(world, { position });
  const [spline, first, second, wagon, lastWagon, dolly, lastDolly] = Array.from(
    { length: 7 },
    () => addEntity(world),
  );
  addSpline(world, spline, LINE);
  for (const id of [first, second]) addFollower(world, id, { spline, speed: 10 });
  for (const id of [wagon, lastWagon]) addTrailer(world, id, { leader: second, gap: 1 });
  for (const id of [dolly, lastDolly]) addDolly(world, id, { spline, target: second });
  for (const id of [first, wagon, dolly]) Object.freeze(position[id]);
  for (const system of [followSystem, dollySystem])
    expect(() => system(world, 1)).toThrow(/read only/);
  for (const system of [followSystem, dollySystem]) system(world, 1);
  expect([second, lastWagon, lastDolly].map((id) => position[id].x)).toEqual([
    20,
    19,
    expect.closeTo(20, 9),
  ]);
});
