import { describe, expect, it } from "vitest";
import { easing, startTimeline } from "../../../index.ts";
import { expectRefusal } from "../../support/refusal.ts";
import { createStage } from "./stage.ts";

describe("a timeline step with only a duration", () => {
  it("puts off the steps after it, and the end", () => {
    const { world, entity, trace, events } = createStage();
    const move = (x: number) => ({ target: entity, to: { x }, duration: 1 });
    const handle = startTimeline(world, [
      move(8),
      { duration: 2 },
      move(0),
      [{ duration: 1, delay: 1 }],
    ]);
    expect([handle.endTime, trace(1, 1.5, 1, 1)]).toEqual([6, [8, 8, 4, 0]]);
    expect([events(1), events(0.5)]).toEqual([[], ["finish"]]);
  });

  it("may be the only step, or name a target", () => {
    const { world, entity, events } = createStage();
    startTimeline(world, [{ duration: 1 }, { target: entity, duration: 1 }]);
    expect([events(1.5), events(0.5)]).toEqual([[], ["finish"]]);
  });

  it("is saved with its timeline", () => {
    const stage = createStage();
    startTimeline(stage.world, [
      { duration: 1 },
      { target: stage.entity, to: { x: 8 }, duration: 1 },
      { duration: 1 },
    ]);
    const copy = createStage(64, 5);
    const entity = copy.load(stage.save()).get(stage.entity)!;
    expect([copy.events(1.5), copy.x[entity], copy.events(1), copy.events(0.5)]).toEqual([
      [],
      4,
      [],
      ["finish"],
    ]);
  });

  it("is refused with a bad duration, or with values that lack their to", () => {
    const { world, entity } = createStage();
    expectRefusal(() => startTimeline(world, [{ duration: -1 }]), /in step 0 .*duration is -1/);
    expectRefusal(
      () => startTimeline(world, [{ target: entity, x: 5, duration: 1 }]),
      /names no field/,
    );
  });
});

it('the easing "none" is linear', () => {
  expect([0, 0.3, 1].map(easing("none"))).toEqual([0, 0.3, 1]);
});
