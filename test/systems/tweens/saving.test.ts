import { readFileSync } from "node:fs";
import { addEntity, createWorld, query, removeEntity } from "bitecs";
import { createSnapshotDeserializer, createSnapshotSerializer } from "bitecs/serialization";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { CubicSegment, setupSplines, SplineError, tweenSystem } from "../../../index.ts";
import { fieldsOf, play, scenarios, TARGETS } from "./scenarios.ts";
import { createStage, type Stage } from "./stage.ts";

const EIGHT = { to: { x: 8 }, duration: 1 };

/** Another world, with other ids, that has loaded this one. */
function copyOf(stage: Stage) {
  const copy = createStage(128, 5);
  const ids = copy.load(stage.save());
  return { ...copy, ids, entity: ids.get(stage.entity)! };
}

describe("a world that is saved in mid-flight", () => {
  it("carries on bit for bit, with the same events in the same order", () => {
    const seconds = (most: number) => fc.nat(10 * most).map((count) => count / 77);
    const controls = ["pause", "reverse", "hurry", "seek", "nothing", "nothing"] as const;
    const act = fc.record({
      scenario: scenarios(seconds),
      dt: seconds(6),
      control: fc.constantFrom(...controls),
    });
    fc.assert(
      fc.property(fc.array(act, { maxLength: 5 }), fc.array(seconds(8)), (acts, dts) => {
        const stage = createStage();
        const entities = Array.from({ length: TARGETS }, () => addEntity(stage.world));
        acts.forEach(({ scenario, dt, control }, index) => {
          const handle = play(stage, entities, scenario, String(index));
          stage.step(dt);
          if (control === "hurry") handle.timeScale = 1.7;
          else if (control === "seek") handle.seek(0.4);
          else if (control !== "nothing") handle[control]();
          // A timeline with no steps has no entity to move, so it is not saved.
          if ("steps" in scenario && scenario.steps.flat().length === 0) handle.stop();
          if (index % 2 === 0) stage.save();
        });
        stage.step(0);
        const copy = copyOf(stage);
        const twins = entities.map((entity) => copy.ids.get(entity)!);
        for (const dt of [...dts, 1, 30]) {
          expect(copy.events(dt)).toEqual(stage.events(dt));
          expect(fieldsOf(copy, twins)).toEqual(fieldsOf(stage, entities));
        }
        expect(copy.entityCount()).toBe(stage.entityCount() + 6);
      }),
      { numRuns: 200 },
    );
  });

  it("keeps clocks, blends and easings of every kind that has a name", () => {
    const stage = createStage();
    const segment = CubicSegment.fromHermite([0, 0], [0.7, 0.1], [1, 1], [1.1, 3]);
    stage.tween({ ...EIGHT, ease: segment, clock: 3 });
    stage.tween({ to: { y: 5 }, duration: 1, ease: [0.1, 0.7, 1 / 3, -0.2], clock: 3 });
    const blend = { tint: "color", angle: "shortest" } as const;
    stage.tween({ to: { tint: 0x80ff10, angle: 6 }, duration: 1, blend, clock: 3 });
    const copy = copyOf(stage);
    const [original, loaded] = [stage, copy].map(({ step, entity, x, y, angle, tint }) => {
      step(0.5, 3);
      return [x[entity], y[entity], angle[entity], tint[entity]];
    });
    expect(loaded).toEqual(original);
    expect([loaded[0], loaded[3]]).toEqual([8 * segment.ease(0.5), 0x408008]);
  });

  it("leaves out object tweens and function easings, with no stray entity", () => {
    const stage = createStage();
    stage.tween({ ...EIGHT, target: { x: 0 } });
    stage.tween({ ...EIGHT, ease: (time) => time });
    const copy = copyOf(stage);
    expect([copy.entityCount(), copy.events(1), copy.x[copy.entity]]).toEqual([7, [], 0]);
  });

  it("keeps the entity steps of a timeline that also moves an object", () => {
    const stage = createStage();
    stage.timeline([{ ...EIGHT, target: { x: 0 } }, EIGHT]);
    const copy = copyOf(stage);
    copy.step(1.5);
    expect(copy.x[copy.entity]).toBe(4);
  });

  it("lets a new tween take over from a loaded one before any step", () => {
    const stage = createStage();
    stage.tween({ ...EIGHT, name: "loaded" });
    const copy = copyOf(stage);
    copy.tween({ target: copy.entity, from: { x: 16 }, duration: 1 });
    expect([copy.events(0.5), copy.x[copy.entity]]).toEqual([["cancel loaded"], 12]);
  });

  it.each([false, true])("spares an id that is reused before any step (had tweens: %s)", (warm) => {
    const stage = createStage();
    stage.tween(EIGHT);
    const copy = createStage();
    if (warm) copy.step(0);
    const target = copy.load(stage.save()).get(stage.entity)!;
    removeEntity(copy.world, target);
    expect(addEntity(copy.world)).toBe(target);
    const again = copyOf(copy);
    expect([copy.events(1), copy.x[target], copy.entityCount()]).toEqual([["cancel"], 0, 2]);
    expect([again.events(1), again.x.some(Boolean)]).toEqual([["cancel"], false]);
  });

  it("can be loaded twice into one world", () => {
    const stage = createStage();
    stage.tween(EIGHT);
    const snapshot = stage.save();
    const first = stage.load(snapshot).get(stage.entity)!;
    stage.step(0.25);
    const second = stage.load(snapshot).get(stage.entity)!;
    stage.step(0.25);
    expect([stage.entity, first, second].map((entity) => stage.x[entity])).toEqual([4, 4, 2]);
  });

  it("can be rolled back over its own entities", () => {
    const { tween, trace, events, save, load, entityCount } = createStage();
    const handle = tween(EIGHT);
    trace(0.25);
    const snapshot = save();
    trace(0.5);
    load(snapshot, new Map([1, 2].map((id) => [id, id])));
    expect([events(0), trace(0.25), handle.active]).toEqual([[], [4], false]);
    expect([events(0.5), entityCount()]).toEqual([["finish"], 1]);
  });

  it("is refused, until that is put right, by a world that lacks its channel", () => {
    const { world, components, tween } = createStage();
    tween({ to: { alpha: 1 }, duration: 1 });
    const snapshot = createSnapshotSerializer(world, components.saved, new ArrayBuffer(4096))();
    const bare = createWorld();
    const { saved, Tween } = setupSplines(bare);
    createSnapshotDeserializer(bare, saved)(snapshot);
    expect(() => tweenSystem(bare, 1)).toThrow(SplineError);
    expect(() => tweenSystem(bare, 1)).toThrow('"channels.alpha", which this world lacks');
    removeEntity(bare, query(bare, [Tween])[0]);
    expect([...tweenSystem(bare, 1)]).toEqual([]);
  });

  it("is refused when a newer release saved it", () => {
    const stage = createStage();
    stage.tween(EIGHT);
    const copy = copyOf(stage);
    copy.components.Tween.stored[copy.ids.get(2)!]![0] = 2;
    expect(() => copy.step(0)).toThrow(/version 2.*update bitecs-splines/);
  });
});

/*
 * Release 1.0 saved this at 0.5 s, and it must never be made again. Entity 1 has a yoyo of x from 0
 * to 100 in 1 s, three plays; and a timeline that takes y to 10 and then to 30, 1 s each, at half
 * speed. Entities 2 and 3 have, on clock 1 and not yet stepped, a tint from black to 0x804020 in
 * 1 s with easeInQuad, staggered by 0.5 s. Entity 2 has alpha to 1 in 1 s, just reversed.
 */
it("loads the tweens that the first release saved", () => {
  const { world, components, events, entityCount, x, y, tint, alpha } = createStage();
  const file = readFileSync(new URL("../../fixtures/tweens-1.0.bin", import.meta.url));
  const load = createSnapshotDeserializer(world, [{ x, y, tint, alpha }, components.Tween]);
  const ids = load(new Uint8Array(file).buffer);
  const [first, second, third] = [1, 2, 3].map((id) => ids.get(id)!);
  expect(events(0.25)).toEqual([]);
  expect([x[first], y[first], alpha[second]]).toEqual([75, 3.75, 0.25]);
  expect(events(2)).toEqual(["finish fade", "repeat swing ×2"]);
  expect([x[first], y[first], alpha[second]]).toEqual([75, 17.5, 0]);
  expect(events(1, 1)).toEqual([]);
  expect([tint[second], tint[third]]).toEqual([0x804020, 0x201008]);
  expect([events(9), events(9, 1)]).toEqual([["finish swing", "finish climb"], ["finish glow"]]);
  expect(entityCount()).toBe(4);
});
