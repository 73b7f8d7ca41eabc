import { addEntity } from "bitecs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { easing } from "../../../index.ts";
import { eighths, fieldsOf, play, scenarios, TARGETS, type Scenario } from "./scenarios.ts";
import { createStage } from "./stage.ts";

const RUNS = { numRuns: 300 };
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

function begin(all: Scenario[]) {
  const stage = createStage();
  const entities = Array.from({ length: TARGETS }, () => addEntity(stage.world));
  const handles = all.map((scenario, index) => play(stage, entities, scenario, String(index)));
  return { stage, handles, fields: () => fieldsOf(stage, entities) };
}

/** The fields after these steps, and how many times each thing happened to each tween. */
function outcome(all: Scenario[], dts: number[], rates: number[] = []) {
  const { stage, handles, fields } = begin(all);
  handles.forEach((handle, index) => (handle.timeScale = rates[index] ?? 1));
  const counts: Record<string, number> = {};
  for (const { type, tween, count } of dts.flatMap((dt) => stage.step(dt))) {
    counts[`${type} ${tween.name}`] = (counts[`${type} ${tween.name}`] ?? 0) + count;
  }
  return { fields: fields(), counts };
}

describe("one long step equals many short ones", () => {
  const fights = (time = eighths) => fc.array(scenarios(time), { minLength: 1, maxLength: 4 });

  it("bit for bit, when times add up exactly", () => {
    const dts = fc.array(eighths(4), { minLength: 1, maxLength: 30, size: "max" });
    const rates = fc.array(fc.constantFrom(0.5, 1, 2), { maxLength: 4 });
    fc.assert(
      fc.property(fights(), dts, rates, (all, short, scales) => {
        expect(outcome(all, short, scales)).toEqual(outcome(all, [sum(short)], scales));
      }),
      RUNS,
    );
  });

  it("to within rounding, when they don't", () => {
    const tenths = (most: number) => fc.nat(most).map((count) => count / 10);
    fc.assert(
      fc.property(fights(tenths), fc.integer({ min: 1, max: 60 }), (all, count) => {
        const short = outcome(all, Array(6 * count).fill(1 / 60));
        const long = outcome(all, [count / 10]);
        expect(short.counts).toEqual(long.counts);
        // Every fourth field is a byte, where a half may round either way.
        short.fields.forEach((value, index) => {
          const allowed = [1e-9, 1e-9, 1e-4, 1][index % 4];
          expect(Math.abs(value - long.fields[index])).toBeLessThanOrEqual(allowed);
        });
      }),
      RUNS,
    );
  });
});

describe("seeking to a time equals playing to it", () => {
  it("from before it and from after it", () => {
    fc.assert(
      fc.property(scenarios(), eighths(60), eighths(80), (scenario, time, first) => {
        const { stage, handles, fields } = begin([scenario]);
        stage.step(first);
        handles[0].seek(time);
        expect(fields()).toEqual(outcome([scenario], [time]).fields);
        stage.step(0.375);
        expect(fields()).toEqual(outcome([scenario], [time + 0.375]).fields);
      }),
      RUNS,
    );
  });

  it("and so does reversing to it", () => {
    fc.assert(
      fc.property(scenarios(), eighths(60, 1), fc.nat(20), (scenario, time, count) => {
        const { stage, handles, fields } = begin([scenario]);
        fc.pre(time + count / 8 <= handles[0].endTime);
        stage.step(time + count / 8);
        handles[0].reverse();
        for (let left = count; left > 0; left--) stage.step(1 / 8);
        expect(fields()).toEqual(outcome([scenario], [time]).fields);
      }),
      RUNS,
    );
  });
});

describe("a tween's value", () => {
  const number = fc.double({ min: -1e6, max: 1e6, noNaN: true });
  const ease = fc.constantFrom(
    "linear",
    "ease",
    "easeOutExpo",
    "easeInOutElastic",
    "steps(3, start)",
  );

  it("is exactly `to` at the end, or `from` when it ends going back", () => {
    const seconds = fc.double({ min: 0, max: 2, noNaN: true });
    const timing = fc.record({ duration: seconds, delay: seconds, repeat: fc.nat(3), ease });
    fc.assert(
      fc.property(number, number, timing, fc.boolean(), (from, to, options, yoyo) => {
        const { tween, step, x, entity } = createStage();
        const handle = tween({ from: { x: from }, to: { x: to }, ...options, yoyo });
        while (handle.active) step(0.3);
        expect(x[entity] + 0).toBe((yoyo && options.repeat % 2 ? from : to) + 0);
      }),
      RUNS,
    );
  });

  it("follows the closed form through its delay, repeats and rests", () => {
    const timing = fc.record({
      duration: eighths(9, 1),
      delay: eighths(9),
      repeatDelay: eighths(3),
      yoyo: fc.boolean(),
      ease,
    });
    fc.assert(
      fc.property(timing, fc.array(eighths(5), { size: "medium" }), (options, dts) => {
        const { tween, trace } = createStage();
        const { duration, delay, repeatDelay, yoyo } = options;
        tween({ from: { x: 0 }, to: { x: 1 }, repeat: Infinity, ...options });
        const expected = dts.map((_, index) => {
          const time = sum(dts.slice(0, index + 1)) - delay;
          if (time < 0) return 0;
          const back = yoyo && Math.floor(time / (duration + repeatDelay)) % 2 === 1;
          const into = time % (duration + repeatDelay);
          if (into >= duration) return back ? 0 : 1;
          return easing(options.ease)((back ? duration - into : into) / duration);
        });
        expect(trace(...dts)).toEqual(expected);
      }),
      RUNS,
    );
  });
});
