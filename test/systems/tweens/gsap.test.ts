/* GSAP judges what we share with it. It rounds values to 1e-6 and times to 1e-7. */
import fc from "fast-check";
import { gsap } from "gsap";
import { afterAll, describe, expect, it } from "vitest";
import { startTimeline, startTween } from "../../../index.ts";
import { expectRefusal } from "../../support/refusal.ts";
import { createStage } from "./stage.ts";
import { createTargets, toTimeline, trees, unlessBelowZero, valuesOf } from "./timeline-trees.ts";

// Our default easing is linear.
gsap.defaults({ ease: "none", lazy: false });
afterAll(() => gsap.ticker.sleep());

function toGsap(entries, options: any = {}) {
  const timeline = gsap.timeline(options);
  for (const { at, label, steps, target, from, to, ...rest } of entries) {
    if (label) timeline.addLabel(label, at);
    else if (steps) {
      // A GSAP timeline that is filled before it is added inherits nothing.
      const defaults = { ...options.defaults, ...rest.defaults };
      timeline.add(toGsap(steps, { ...rest, defaults }), at);
    } else if (!target) timeline.call(rest.call, [], at);
    else {
      const { repeat = 0, repeatDelay = 0, yoyo, ...vars } = rest;
      // Our staggered targets repeat on their own, which GSAP does if the repeat is in the stagger.
      Object.assign(vars.stagger ? (vars.stagger = { ...vars.stagger }) : vars, {
        repeat,
        repeatDelay,
        yoyo,
      });
      if (from) timeline.fromTo(target, from, { ...vars, ...to }, at);
      else timeline.to(target, { ...vars, ...to }, at);
    }
  }
  return timeline;
}

/** Our time counts the delay, so the judge is a timeline round GSAP's. */
const judgeOf = (entries, options?) =>
  gsap.timeline({ paused: true }).add(toGsap(entries, options));

const worstGap = (a: number[], b: number[]) =>
  a.reduce((worst, value, index) => Math.max(worst, Math.abs(value - b[index])), 0);

describe("a random timeline", () => {
  it("has GSAP's length, and its values at many times", () => {
    fc.assert(
      fc.property(trees, (tree) => {
        const { world, step } = createStage();
        const [ours, theirs] = [createTargets(), createTargets()];
        const handle = unlessBelowZero(() => startTimeline(world, ...toTimeline(tree, ours)));
        const judge = judgeOf(...toTimeline(tree, theirs));
        expect(handle.endTime).toBeCloseTo(judge.duration(), 5);
        const dt = Math.round((handle.endTime / 41) * 1e3) / 1e3 + 1e-5;
        for (let count = 1; count <= 43; count++) {
          step(dt);
          judge.time(count * dt);
          expect(worstGap(valuesOf(ours), valuesOf(theirs))).toBeLessThan(2e-3);
        }
        judge.kill();
      }),
      { numRuns: 150 },
    );
  });
});

describe("callbacks", () => {
  const NAMES = ["onStart", "onRepeat", "onComplete", "onReverseComplete"];
  function build(log: string[]) {
    const target = { a: 0, b: 0, c: 0 };
    const hooks = (name: string) =>
      Object.fromEntries(NAMES.map((hook) => [hook, () => void log.push(`${name} ${hook}`)]));
    const move = (field: string) => ({ target, to: { [field]: 1 }, duration: 1, ...hooks(field) });
    const entries = [
      { ...move("a"), repeat: 1 },
      { call: () => void log.push("call") },
      { label: "middle" },
      { call: () => void log.push("middle") },
      { steps: [move("b"), { ...move("c"), at: "<0.5" }], ...hooks("nest") },
    ];
    return [entries, hooks("root")] as const;
  }

  it("come in GSAP's order, there and back", () => {
    const { world, step } = createStage();
    const [ours, theirs]: string[][] = [[], []];
    const handle = startTimeline(world, ...build(ours));
    const judge = toGsap(...build(theirs)).pause();
    for (let count = 1; count <= 12; count++) {
      step(0.3);
      judge.totalTime(0.3 * count);
    }
    handle.reverse();
    for (let count = 1; count <= 12; count++) {
      step(0.3);
      judge.totalTime(3.5 - 0.3 * count);
    }
    expect(ours).toHaveLength(21);
    expect(ours).toEqual(theirs);
  });

  it.each([false, true])(
    "at the ends of a repeating timeline run as in GSAP (yoyo: %s)",
    (yoyo) => {
      const { world, step } = createStage();
      const [ours, theirs]: string[][] = [[], []];
      const framed = (log: string[]) => {
        const [first, last] = ["first", "last"].map((name) => ({
          call: () => void log.push(name),
        }));
        const move = { target: { x: 0 }, to: { x: 1 }, duration: 1 };
        const onRepeat = () => void log.push("repeat");
        return [[first, move, last], { repeat: 2, yoyo, onRepeat }] as const;
      };
      startTimeline(world, ...framed(ours));
      const judge = toGsap(...framed(theirs)).pause();
      for (let count = 1; count <= 14; count++) {
        step(0.23);
        judge.totalTime(0.23 * count);
      }
      expect(ours).toHaveLength(yoyo ? 6 : 8);
      expect(ours).toEqual(theirs);
    },
  );

  it("that are at a label run once play moves on from a seek to it", () => {
    const { world, step } = createStage();
    const [ours, theirs]: string[][] = [[], []];
    startTimeline(world, ...build(ours)).seek("middle");
    const judge = toGsap(...build(theirs)).pause("middle");
    expect(ours).toEqual([]);
    step(0.25);
    judge.totalTime(2.25);
    expect(ours).toEqual(["call", "middle", "nest onStart", "b onStart"]);
    expect(ours).toEqual(theirs);
  });
});

it.each(["start", "end", "center", "edges", 0, 3, 9])(
  "a stagger from %s has GSAP's delays",
  (from: any) => {
    for (let count = 1; count < 8; count++) {
      const { world, step } = createStage();
      const target = Array.from({ length: count }, () => ({ x: 0 }));
      startTween(world, { target, to: { x: 10 }, duration: 10, stagger: { each: 0.3, from } });
      step(5);
      const delayOf = gsap.utils.distribute({ each: 0.3, from });
      const expected = target.map((each, index) => 5 - delayOf(index, each, target));
      expect(
        worstGap(
          target.map(({ x }) => x),
          expected,
        ),
      ).toBeLessThan(1e-6);
    }
  },
);

it("keyframes at times, with an easing that overshoots, give GSAP's values", () => {
  const { world, step } = createStage();
  const [ours, theirs] = [{ y: 7 }, { y: 7 }];
  const timing = { duration: 2, delay: 0.25, ease: "back.out(3)" };
  const keyframes = { y: [0, -40, 10], times: [0, 0.2, 1], easeEach: "sine.in" };
  startTween(world, { target: ours, keyframes, ...timing });
  const percents = { "0%": { y: 0 }, "20%": { y: -40 }, "100%": { y: 10 }, easeEach: "sine.in" };
  const judge = gsap.timeline({ paused: true }).to(theirs, { keyframes: percents, ...timing });
  for (let count = 1; count < 60; count++) {
    step(0.04);
    judge.time(0.04 * count);
    expect(ours.y).toBeCloseTo(theirs.y, 3);
  }
});

it("colours mix as GSAP's do", () => {
  const { world, step } = createStage();
  const target = { tint: 0 };
  startTween(world, { target, from: { tint: "#0af" }, to: { tint: "#FF8800" }, duration: 1 });
  for (let count = 1; count < 10; count++) {
    step(0.101);
    const mixed = gsap.utils.interpolate("#0af", "#FF8800", 0.101 * count);
    const [red, green, blue] = gsap.utils.splitColor(mixed);
    expect(target.tint).toBe((red << 16) + (green << 8) + blue);
  }
});

describe("where we depart from GSAP", () => {
  const step = { target: { x: 0 }, to: { x: 1 }, duration: 1 };

  it("an unknown label is refused, where GSAP makes one at the end", () => {
    const entries = [step, { ...step, at: "nowhere" }];
    expect(toGsap(entries).pause().labels).toEqual({ nowhere: 1 });
    expectRefusal(() => startTimeline(createStage().world, entries), '"nowhere" names no label');
  });

  it("a time below 0 is refused, where GSAP shifts the other entries", () => {
    const entries = [step, { ...step, at: "-=3" }];
    expect(toGsap(entries).pause().duration()).toBe(3);
    expectRefusal(() => startTimeline(createStage().world, entries), /step 1 .*at is "-=3"/);
  });

  it("a long step runs onRepeat for each repeat, where GSAP runs it once", () => {
    const stage = createStage();
    const counts = [0, 0];
    stage.tween({ ...step, repeat: 5, onRepeat: () => counts[0]++ });
    stage.step(3.5);
    const vars = { x: 1, duration: 1, repeat: 5, paused: true, onRepeat: () => counts[1]++ };
    gsap.to({ x: 0 }, vars).totalTime(3.5);
    expect(counts).toEqual([3, 1]);
  });
});
