import { readFileSync } from "node:fs";
import { query, removeEntity } from "bitecs";
import { createSnapshotDeserializer } from "bitecs/serialization";
import { expect, it } from "vitest";
import { SplineError, findTween } from "../../../index.ts";
import { createStage } from "./stage.ts";

/*
 * This was saved at 0.5 s, and it must never be made again. Entity 1 has a timeline that takes x to 10,
 * has the label "loop", and then holds a yoyo of two plays that takes x to 20 and to 40, all 1 s a step.
 * Its y has keyframes 0, -40, 0 at 0, 1 and 4 s, each eased by "power1.in". Entity 2 had a spring of x
 * to 100, with period 2π and no bounce, and another like it to 0 has just taken over.
 */
function loadFixture() {
  const stage = createStage();
  const { world, components, x, y } = stage;
  const file = readFileSync(new URL("../../fixtures/tweens-3.bin", import.meta.url));
  const load = createSnapshotDeserializer(world, [{ x, y }, components.Tween]);
  return { ...stage, ids: load(new Uint8Array(file).buffer) };
}

it("loads nested timelines, labels, keyframes and springs as version 3 saved them", () => {
  const { world, step, events, x, y, ids } = loadFixture();
  const [first, second] = [ids.get(1)!, ids.get(2)!];
  // A push that lasted half a second is a step up and a step down.
  const rise = (time: number) => 100 * (1 - (1 + time) * Math.exp(-time));
  step(2);
  expect([x[first], y[first]]).toEqual([30, -30]);
  expect(x[second]).toBeCloseTo(rise(2.5) - rise(2), 10);
  expect([events(2), x[first]]).toEqual([["finish hop"], 15]);
  findTween(world, "nested")!.seek("loop+=0.25");
  expect([x[first], events(99), x[second]]).toEqual([12.5, ["finish nested", "finish pull"], 0]);
});

it("writes version 1 for a tween that needs nothing newer", () => {
  const { world, components, tween, save } = createStage();
  const values = { to: { x: () => 1, tint: "#fff" }, duration: 1 };
  tween({ ...values, paused: true, onComplete() {}, stagger: { each: 1 } });
  tween({ keyframes: { y: [0, 1] }, duration: 1 });
  save();
  const { Tween } = components;
  expect(Array.from(query(world, [Tween]), (id) => Tween.stored[id]![0])).toEqual([1, 3]);
});

it("refuses or survives any number of version 3 that is damaged or cut off", () => {
  const { world, components } = loadFixture();
  for (const entity of query(world, [components.Tween])) {
    for (const at of components.Tween.stored[entity]!.keys()) {
      for (const damage of [NaN, -1, 1e9, "cut"]) {
        const stage = loadFixture();
        const stored = stage.components.Tween.stored[entity]!;
        if (damage === "cut") stored.length = at;
        else stored[at] = damage as number;
        try {
          stage.step(0.7);
        } catch (error) {
          expect(error).toBeInstanceOf(SplineError);
          removeEntity(stage.world, entity);
        }
        stage.step(1.9);
        expect([...stage.x, ...stage.y].filter(Number.isNaN)).toEqual([]);
      }
    }
  }
});
