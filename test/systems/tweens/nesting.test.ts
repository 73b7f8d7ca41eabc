import { addEntity, createWorld } from "bitecs";
import { createSnapshotDeserializer, createSnapshotSerializer } from "bitecs/serialization";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { findTween, setupSplines, startTimeline, tweenSystem } from "../../../index.ts";
import { expectRefusal } from "../../support/refusal.ts";
import { captureWarnings } from "../../support/warnings.ts";
import { eighths } from "./scenarios.ts";
import { createStage } from "./stage.ts";
import {
  FIELDS,
  TARGETS,
  createTargets,
  toTimeline,
  trees,
  unlessBelowZero,
  valuesOf,
} from "./timeline-trees.ts";

const HOOKS = ["onStart", "onRepeat", "onComplete", "onReverseComplete", "onCancel", "call"];

function started(...given: any[]) {
  const { world, step } = createStage();
  const log: string[] = [];
  const targets = given.map(createTargets);
  const handles = given.map((tree, index) => {
    const hooks = (name: string) =>
      Object.fromEntries(HOOKS.map((hook) => [hook, () => log.push(`${index} ${name} ${hook}`)]));
    return unlessBelowZero(() => startTimeline(world, ...toTimeline(tree, targets[index], hooks)));
  });
  return { step, log, handles, values: () => valuesOf(targets.flat()) };
}

const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
const expectClose = (a: number[], b: number[]) =>
  expect(Math.max(...a.map((value, index) => Math.abs(value - b[index])))).toBeLessThan(1e-7);

describe("random nested timelines", () => {
  it.each([
    ["land on boundaries", eighths(12)],
    ["don't", fc.nat(100).map((count) => count / 70)],
  ])("give one long step's values and callbacks in many that %s", (_, time) => {
    const steps = fc.array(time, { minLength: 1, maxLength: 25, size: "max" });
    fc.assert(
      fc.property(trees, trees, steps, steps, (first, second, there, back) => {
        const [long, short] = [started(first, second), started(first, second)];
        for (const dts of [there, back]) {
          long.step(sum(dts));
          for (const dt of dts) short.step(dt);
          expect(short.log).toEqual(long.log);
          expectClose(short.values(), long.values());
          for (const handle of [...long.handles, ...short.handles]) handle.reverse();
        }
      }),
      { numRuns: 60 },
    );
  });

  it("are the same after a seek, a write to progress or a finish as after playing there", () => {
    fc.assert(
      fc.property(trees, fc.integer({ min: 1, max: 63 }), (tree, sixtyFourths) => {
        const [played, sought, scrubbed] = [started(tree), started(tree), started(tree)];
        const time = (sixtyFourths / 64) * played.handles[0].endTime;
        played.step(time);
        sought.handles[0].seek(time);
        scrubbed.handles[0].progress = sixtyFourths / 64;
        expect([sought.values(), sought.log]).toEqual([played.values(), []]);
        expect([scrubbed.values(), scrubbed.log]).toEqual([played.values(), played.log]);
        played.step(1e4);
        scrubbed.handles[0].finish();
        expect([scrubbed.values(), scrubbed.log]).toEqual([played.values(), played.log]);
      }),
      { numRuns: 60 },
    );
  });

  it("carry on bit for bit in a loaded world", () => {
    const create = () => {
      const world = createWorld();
      const channels = Object.fromEntries(FIELDS.map((field) => [field, new Float64Array(16)]));
      return { world, channels, saved: [channels, ...setupSplines(world, { channels }).saved] };
    };
    fc.assert(
      fc.property(trees, fc.nat(99), fc.boolean(), (tree, percent, reverses) => {
        const [first, second] = [create(), create()];
        const entities = Array.from({ length: TARGETS }, () => addEntity(first.world));
        const [entries, options] = toTimeline(tree, entities);
        const handle = unlessBelowZero(() =>
          startTimeline(first.world, entries, { ...options, name: "tree" }),
        );
        tweenSystem(first.world, (handle.endTime * percent) / 100);
        if (reverses) handle.reverse();
        addEntity(second.world);
        const snapshot = createSnapshotSerializer(
          first.world,
          first.saved,
          new ArrayBuffer(1 << 18),
        )();
        const ids = createSnapshotDeserializer(second.world, second.saved)(snapshot);
        const twin = findTween(second.world, "tree")!;
        const read = ({ channels }, list) =>
          list.map((id) => FIELDS.map((name) => channels[name][id]));
        for (let count = 0; count < 12; count++) {
          for (const { world } of [first, second]) tweenSystem(world, handle.endTime / 11.3);
          if (count === 5) for (const each of [handle, twin]) each.restart();
          expect(
            read(
              second,
              entities.map((id) => ids.get(id)),
            ),
          ).toEqual(read(first, entities));
        }
      }),
      { numRuns: 40 },
    );
  });
});

describe("a timeline's entries", () => {
  const setUp = () => {
    const stage = createStage();
    const move = (x: number, more = {}) => ({
      target: stage.entity,
      to: { x },
      duration: 1,
      ...more,
    });
    return {
      ...stage,
      move,
      start: (steps, options?) => startTimeline(stage.world, steps, options),
    };
  };

  it("hand a field to a nested timeline for all of its repeats", () => {
    const { start, move, trace } = setUp();
    const steps = [move(60, { from: { x: 50 }, delay: 1 }), move(80)];
    start([move(10), { steps, repeat: 1 }, move(0)]);
    expect(trace(1.5, 1, 1, 1, 1, 1, 1)).toEqual([10, 55, 70, 50, 55, 70, 40]);
  });

  it("count an array as one entry for < and >", () => {
    const { start, move } = setUp();
    const group = [move(1, { delay: 1, duration: 3 }), { duration: 1, delay: 2 }];
    const ends = ["<", ">", "+=1"].map((at) => start([group, { duration: 10, at }]).endTime);
    expect(ends).toEqual([11, 14, 15]);
  });

  it("take defaults from every timeline round them, but for a wait", () => {
    const { start, entity, trace } = setUp();
    const inner = { steps: [{ to: { x: 0 } }], defaults: { duration: 4 } };
    const defaults = { target: entity, duration: 2, delay: 1, ease: "power1.in" };
    const handle = start([{ to: { x: 16 }, ease: undefined }, { duration: 1 }, inner], {
      defaults,
    });
    expect([handle.endTime, trace(2, 5)]).toEqual([9, [4, 12]]);
  });

  it("give seek their labels, after the delay, also once loaded", () => {
    const stage = setUp();
    stage.start([stage.move(8), { label: "a-b" }, stage.move(0)], { delay: 5, name: "menu" });
    const copy = createStage();
    const entity = copy.load(stage.save()).get(stage.entity)!;
    const handle = findTween(copy.world, "menu")!;
    const seen = ["a-b", "a-b+=0.25", "a-b-=0.5"].map((at) => (handle.seek(at), copy.x[entity]));
    expect(seen).toEqual([8, 6, 4]);
    expectRefusal(() => handle.seek("a-c"), 'Did you mean "a-b"?');
    expectRefusal(() => handle.seek("<"), "names no label");
  });

  it("end as their first plays do, if they are endless and finished", () => {
    const { start, move, step, x, entity } = setUp();
    const log: string[] = [];
    const spin = move(8, { repeat: Infinity, onComplete: () => log.push("step") });
    const inner = { steps: [{ duration: 1 }, spin], onComplete: () => log.push("inner") };
    const handle = start([{ steps: [inner], delay: 1 }], { onComplete: () => log.push("root") });
    step(50.5);
    handle.finish();
    expect([x[entity], handle.endTime, log]).toEqual([8, 3, ["step", "inner", "root"]]);
  });

  it("nest 256 deep, and are refused if they hold themselves", () => {
    const { start, move, trace } = setUp();
    let steps: any[] = [move(8)];
    for (let depth = 0; depth < 256; depth++) steps = [{ steps }];
    start(steps);
    expect(trace(0.5)).toEqual([4]);
    steps[0].steps = steps;
    expectRefusal(() => start(steps), "nest more than 256 deep");
  });

  it.each(["+=", "+=x", "<x", "=1", "1", "<50%", "later", "+=Infinity", null, NaN])(
    "refuse an at of %s, and say where",
    (at) => {
      const { start, move, entityCount } = setUp();
      const inner = { steps: [move(1), move(2), move(3, { at }), { label: "later" }] };
      expectRefusal(() => start([move(1), inner]), /^in step 1\.2 of/);
      expect(entityCount()).toBe(1);
    },
  );

  it("stay tweens when a game keeps its own label, call or steps in them", () => {
    const warnings = captureWarnings();
    const { start, move, trace } = setUp();
    start([move(8, { label: "Open", call: () => {}, steps: [1] }), move(0, { label: 3 })]);
    expect([trace(0.5, 1), warnings.length]).toEqual([[4, 4], 1]);
  });
});
