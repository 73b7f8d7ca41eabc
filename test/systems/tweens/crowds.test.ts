import { expect, it } from "vitest";
import { easing } from "../../../index.ts";
import { createStage } from "./stage.ts";

it("keeps tweens that are timed alike apart when an endless one is finished", () => {
  const { tween, step } = createStage();
  const targets = [{ x: 0 }, { x: 0 }];
  const [first, second] = targets.map((target) =>
    tween({ target, to: { x: 8 }, duration: 1, repeat: Infinity }),
  );
  first.finish();
  step(2.25);
  expect([targets, second.active]).toEqual([[{ x: 8 }, { x: 2 }], true]);
});

it("reports finishes by their instants, whatever order the tweens were started in", () => {
  const { tween, events } = createStage();
  for (const [index, duration] of [2, 4, 4, 1, 3, 5, 2].entries()) {
    tween({ target: { x: 0 }, to: { x: 1 }, duration, name: String(index) });
  }
  expect(events(9)).toEqual([3, 0, 6, 4, 1, 2, 5].map((index) => `finish ${index}`));
});

it("hands over each of an object's many properties", () => {
  const { tween, step } = createStage();
  const keys = Array.from({ length: 30 }, (_, index) => `field${index}`);
  const all = (value: number) => Object.fromEntries(keys.map((key) => [key, value]));
  const target = all(0);
  const first = tween({ target, to: all(100), duration: 10 });
  for (const key of keys) tween({ target, to: { [key]: -4 }, duration: 1 });
  step(2);
  expect([target, first.active]).toEqual([all(-4), false]);
});

it("eases each tween by its own curve, among others that wait or use another", () => {
  const { tween, step } = createStage();
  const eases = ["ease", "ease", "ease-in", "ease", "linear", "ease-in", "ease-in", "ease-in"];
  const delayOf = (index: number) => (index === 6 ? 1 : 0);
  const targets = eases.map((ease, index) => {
    const target = { x: 0 };
    tween({ target, to: { x: 1 }, duration: 1 + index, delay: delayOf(index), ease });
    return target;
  });
  step(0.5);
  const shares = eases.map((ease, index) => easing(ease)((0.5 - delayOf(index)) / (1 + index)));
  expect(targets.map(({ x }) => x)).toEqual(shares);
});
