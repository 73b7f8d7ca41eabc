import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import {
  addComponent,
  addEntity,
  observe,
  onRemove,
  query,
  removeComponent,
  removeEntity,
} from "bitecs";
import { describe, expect, it } from "vitest";
import { stopTweens, tweenSystem } from "../../../index.ts";
import { createStage } from "./stage.ts";

const EIGHT = { to: { x: 8 }, duration: 1 };

describe("a tween's entity", () => {
  it("has the Tween component, and goes when the tween ends", () => {
    const { world, entity, components, tween, step, entityCount } = createStage();
    tween(EIGHT);
    const [own] = query(world, [components.Tween]);
    expect(own).not.toBe(entity);
    expect(entityCount()).toBe(2);
    step(1);
    expect([query(world, [components.Tween]).length, entityCount()]).toEqual([0, 1]);
  });

  it("cancels the tween when it is removed, or loses the component", () => {
    const { world, components, tween, events, entityCount } = createStage();
    tween(EIGHT);
    tween({ to: { y: 1 }, duration: 1 });
    const [first, second] = query(world, [components.Tween]);
    removeEntity(world, first);
    removeComponent(world, second, components.Tween);
    expect(addEntity(world)).toBe(first);
    expect([events(1), entityCount()]).toEqual([["cancel", "cancel"], 3]);
  });
});

describe("removing a target", () => {
  it("cancels its tweens, which never write to the reused id", () => {
    const { world, entity, tween, trace, events, x, entityCount } = createStage();
    tween(EIGHT);
    tween({ ...EIGHT, delay: 1 });
    trace(0.5);
    removeEntity(world, entity);
    expect(entityCount()).toBe(0);
    expect([addEntity(world), addEntity(world), addEntity(world)]).toContain(entity);
    x[entity] = -1;
    expect([events(2), x[entity]]).toEqual([["cancel", "cancel"], -1]);
  });

  it("leaves the tween's other targets moving", () => {
    const { world, entity, tween, events, x } = createStage();
    const other = addEntity(world);
    tween({ ...EIGHT, target: [entity, other] });
    removeEntity(world, entity);
    expect([events(1), x[entity], x[other]]).toEqual([["finish"], 0, 8]);
  });

  it("cancels a tween that an observer starts on it as it goes", () => {
    const { world, entity, tween, trace, entityCount } = createStage();
    const Enemy = {};
    tween(EIGHT);
    addComponent(world, entity, Enemy);
    observe(world, onRemove(Enemy), () => void tween({ from: { x: 5 }, duration: 1 }));
    removeEntity(world, entity);
    expect(entityCount()).toBe(0);
    expect(trace(0.5)).toEqual([0]);
  });

  it("is safe while reading events, as is starting and stopping tweens", () => {
    const { world, tween, events, x, y } = createStage(512);
    const targets = Array.from({ length: 100 }, () => addEntity(world));
    for (const target of targets) {
      tween({ ...EIGHT, target, name: String(target) });
      tween({ target, to: { y: 1 }, duration: 2 });
    }
    const heirs: number[] = [];
    for (const event of tweenSystem(world, 1)) {
      const target = Number(event.tween.name);
      if (target % 2 === 0) stopTweens(world, target);
      removeEntity(world, target);
      const heir = addEntity(world);
      x[heir] = y[heir] = 0;
      tween({ target: heir, to: { x: -2 }, duration: 2 });
      heirs.push(heir);
    }
    expect(heirs).toEqual(targets);
    expect(events(1)).toEqual(Array(100).fill("cancel"));
    expect(heirs.map((heir) => [x[heir], y[heir]])).toEqual(heirs.map(() => [-1, 0]));
  });
});

it("leaves no entity, handle or target behind after 100,000 tweens", async () => {
  const { world, tween, step, entityCount } = createStage(2048);
  const keepers = Array.from({ length: 500 }, () => addEntity(world));
  const references: WeakRef<object>[] = [];
  const playRound = () => {
    keepers.forEach((keeper, index) => {
      const fleeting = index % 2 ? addEntity(world) : { x: 0 };
      const handles = [keeper, fleeting].map((target) =>
        tween({ ...EIGHT, target, delay: index % 3 }),
      );
      references.push(...handles.map((handle) => new WeakRef(handle)));
      if (index % 5 === 0) handles[0].stop();
      if (typeof fleeting === "number") removeEntity(world, fleeting);
      else references.push(new WeakRef(fleeting));
    });
    return step(0.5).length + step(3).length;
  };
  let ended = 0;
  for (let round = 0; round < 100; round++) ended += playRound();
  step(0);
  expect([ended, entityCount()]).toEqual([100_000, 501]);

  // A WeakRef holds its object until the end of the current task.
  await new Promise((resolve) => setTimeout(resolve));
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  expect(references.filter((reference) => reference.deref()).length).toBe(0);
  expect(step(0)).toEqual([]);
});
