import { removeEntity } from "bitecs";
import { describe, expect, it } from "vitest";
import { findTween, startTimeline, stopTweens, tweenSystem } from "../../../index.ts";
import { expectRefusal } from "../../support/refusal.ts";
import { captureWarnings } from "../../support/warnings.ts";
import { createStage } from "./stage.ts";

const EIGHT = { to: { x: 8 }, duration: 1 };
const NAMES = ["Start", "Update", "Repeat", "Complete", "ReverseComplete", "Cancel"];

function setUp() {
  const stage = createStage();
  const log: string[] = [];
  const hooks = (prefix = "") =>
    Object.fromEntries(NAMES.map((name) => [`on${name}`, () => log.push(prefix + name)]));
  /** The callbacks that an action ran. */
  const heard = (action: () => unknown) => (action(), log.splice(0).join(" "));
  const play = (...dts: number[]) => dts.map((dt) => heard(() => stage.step(dt)));
  return { ...stage, log, hooks, heard, play };
}

describe("a tween's callbacks", () => {
  it("follow its life, there and back", () => {
    const { tween, hooks, play } = setUp();
    const handle = tween({ ...EIGHT, delay: 1, repeat: 1, ...hooks() });
    expect(play(0.5, 1, 0, 1, 1, 1)).toEqual([
      "",
      "Start Update",
      "",
      "Repeat Update",
      "Update Complete",
      "",
    ]);
    handle.reverse();
    expect(play(1.5, 1, 0.25, 1)).toEqual(["Repeat Update", "Update", "", "ReverseComplete"]);
  });

  it("run once for a staggered tween, and for one of no duration", () => {
    const { tween, hooks, play } = setUp();
    tween({
      ...EIGHT,
      target: [{ x: 0 }, { x: 0 }],
      stagger: { each: 2, from: "end" },
      ...hooks(),
    });
    expect(play(1.5, 1, 1)).toEqual(["Start Update", "Update", "Update Complete"]);
    tween({ ...EIGHT, duration: 0, ...hooks() });
    expect(play(0, 0)).toEqual(["Start Update Complete", ""]);
  });

  it("get the handle, after all of the step's writes, in order of time", () => {
    const { tween, step, y, entity } = setUp();
    const seen: unknown[] = [];
    const onComplete = (handle) => seen.push([handle.name, y[entity]]);
    tween({ ...EIGHT, target: { x: 0 }, name: "late", onComplete });
    tween({ ...EIGHT, duration: 3, name: "early", onComplete }).timeScale = 4;
    tween({ to: { y: 8 }, duration: 4 });
    step(2);
    expect(seen).toEqual([
      ["early", 4],
      ["late", 4],
    ]);
  });

  it("stop at the instant that another tween takes its last field", () => {
    const { tween, hooks, play } = setUp();
    tween({ ...EIGHT, repeat: 9, ...hooks("a") });
    tween({ ...EIGHT, delay: 1.5, ...hooks("b") });
    expect(play(20)).toEqual(["aStart aRepeat aCancel bStart bUpdate bComplete"]);
  });

  it.each([
    ["stop", ({ handle }) => handle.stop()],
    ["stopTweens", ({ world, entity }) => stopTweens(world, entity)],
    ["a removal", ({ world, entity }) => removeEntity(world, entity)],
  ])("report %s in the next step, for the timeline and the step under way", (_, cancel) => {
    const stage = setUp();
    const steps = ["a", "b", "c"].map((name) => ({ ...EIGHT, ...stage.hooks(name) }));
    const handle = stage.timeline(steps, stage.hooks());
    stage.play(1.5);
    expect(stage.heard(() => cancel({ ...stage, handle }))).toBe("");
    expect(stage.play(1, 1)).toEqual(["bCancel Cancel", ""]);
  });

  it("are run by seek, progress and finish before they return", () => {
    const { tween, hooks, heard, play } = setUp();
    const handle = tween({ ...EIGHT, repeat: 3, paused: true, ...hooks() });
    expect([...play(1), heard(() => (handle.progress = 0))]).toEqual(["", ""]);
    expect(heard(() => handle.seek(1.5))).toBe("Update");
    expect(heard(() => (handle.progress = 1))).toBe("Repeat Repeat Update Complete");
    expect(heard(() => (handle.progress = 0))).toBe("Repeat Repeat Repeat Update ReverseComplete");
    expect(heard(() => handle.finish())).toBe("Start Repeat Repeat Repeat Update Complete");
    expect(heard(() => handle.restart())).toBe("");
    expect(play(0.5)).toEqual(["Start Update"]);
    expect([heard(() => handle.seek(9)), ...play(1), handle.active]).toEqual(["Update", "", false]);
  });

  it("finish the present play of an endless timeline", () => {
    const { world, log, hooks, heard, play } = setUp();
    const steps = ["a", "b"].flatMap((name) => [{ duration: 1 }, { call: () => log.push(name) }]);
    const handle = startTimeline(world, steps, { repeat: Infinity, ...hooks() });
    play(7.5);
    expect(heard(() => handle.finish())).toBe("b Update Complete");
  });

  it.each([
    [0.5, "stepUpdate stepComplete call Update Complete"],
    [2.5, "stepUpdate stepComplete call Update Complete"],
    [10, "stepUpdate stepComplete Update Complete"],
  ])("are each run once when a timeline with an endless step is finished at %f", (time, rest) => {
    const { world, entity, log, hooks, heard, play } = setUp();
    const endless = { target: entity, ...EIGHT, repeat: Infinity, ...hooks("step") };
    const handle = startTimeline(
      world,
      [endless, { call: () => log.push("call"), at: 4 }],
      hooks(),
    );
    play(time);
    expect(heard(() => handle.finish())).toBe(rest);
  });

  it.each([
    [1.5, 1, "Update Complete"],
    [2, 0, "end Update Complete"],
  ])("are not run again by a finish at %f, between two plays", (time, repeatDelay, rest) => {
    const { world, log, hooks, heard, play } = setUp();
    const steps = [{ call: () => log.push("end"), at: 1 }];
    const handle = startTimeline(world, steps, { repeat: Infinity, repeatDelay, ...hooks() });
    play(time);
    expect(heard(() => handle.finish())).toBe(rest);
  });

  it("that were just set are run by a finish, long after an endless step's first play", () => {
    const { timeline, hooks, heard, play } = setUp();
    const handle = timeline([{ ...EIGHT, repeat: Infinity }]);
    play(10);
    expect(heard(() => handle.on(hooks()).finish())).toBe("Update Complete");
  });

  it.each(["finish", "seek"])("can't hang a %s through deeply nested repeats", (method) => {
    const { world } = setUp();
    let count = 0;
    let entry: object = { duration: 1, onUpdate: () => count++ };
    for (let depth = 0; depth < 30; depth++) entry = { steps: [entry], repeat: 1 };
    startTimeline(world, [entry])[method](1e8 + 0.5);
    expect(count).toBeGreaterThan(0);
    expect(count).toBeLessThan(102_000);
  });

  it("can't hang a step of absurd length", () => {
    const { tween, step } = setUp();
    let count = 0;
    tween({ ...EIGHT, repeat: Infinity, onRepeat: () => count++ });
    step(1e200);
    expect(count).toBeLessThanOrEqual(100_001);
    expect(count).toBeGreaterThan(0);
  });

  it("are not saved, and can be set on the loaded tween", () => {
    const [first, second] = [setUp(), setUp()];
    first.tween({ ...EIGHT, repeat: 1, name: "slide", ...first.hooks() });
    first.play(0.5);
    second.load(first.save());
    const handle = findTween(second.world, "slide")!.on(second.hooks());
    expect(second.play(0.25)).toEqual(["Update"]);
    handle.on({ onUpdate: undefined });
    expectRefusal(() => handle.on({ onRepeat: undefined, onCancel: 3 as any }), "onCancel is 3");
    expect([second.play(9), first.log]).toEqual([["Repeat Complete"], []]);
  });

  it("are ignored with a warning if they are no functions, or misspelt", () => {
    const warnings = captureWarnings();
    const { tween, trace } = setUp();
    tween({
      ...EIGHT,
      onStart: "open",
      onCompleet() {},
      onUpdate: null,
      paused: 1,
      save: 0,
    } as any);
    expect(trace(0.5)).toEqual([4]);
    expect(warnings.join()).toMatch(
      /mean "onComplete".*"save" is ign.*"onStart" is ign.*"paused" is ign/,
    );
    expect(warnings).toHaveLength(4);
  });
});

describe("a callback", () => {
  it("may start a tween, which waits for the next step", () => {
    const { tween, trace } = setUp();
    tween({ ...EIGHT, onComplete: () => tween({ to: { x: 0 }, duration: 1 }) });
    expect(trace(5, 0.25)).toEqual([8, 6]);
  });

  it("may restart its tween, or seek its timeline back", () => {
    const { world, tween, trace, step } = setUp();
    tween({ ...EIGHT, delay: 1, onComplete: (handle) => handle.restart() });
    expect(trace(2, 0.5, 0.5, 0.25)).toEqual([0, 4, 0, 2]);
    const back = { call: (handle) => handle.seek("loop") };
    const looped = startTimeline(world, [
      { duration: 1 },
      { label: "loop" },
      { duration: 1 },
      back,
      { duration: 9 },
    ]);
    step(2.5);
    expect(looped.time).toBe(1);
  });

  it("that cancels a tween spares it the rest of the step's callbacks", () => {
    const { world, entity, tween, hooks, play } = setUp();
    tween({ ...EIGHT, repeat: 9, ...hooks() });
    tween({
      target: { x: 0 },
      ...EIGHT,
      duration: 1.5,
      onComplete: () => removeEntity(world, entity),
    });
    expect(play(4.5)).toEqual(["Start Repeat Cancel"]);
  });

  it("that finishes a tween runs its callbacks once each, in order", () => {
    const { tween, hooks, play } = setUp();
    const other = tween({ ...EIGHT, delay: 2, repeat: 1, ...hooks() });
    tween({ ...EIGHT, target: { x: 0 }, onComplete: () => other.finish() });
    expect(play(2.5, 9)).toEqual(["Start Repeat Update Complete", ""]);
  });

  it("that throws cancels its own tween, and harms no other", () => {
    const { tween, hooks, log, step, events, y, entity } = setUp();
    const onUpdate = () => {
      throw new Error("bad callback");
    };
    tween({ ...EIGHT, name: "faulty", ...hooks("a"), onUpdate });
    tween({ to: { y: 8 }, duration: 1, ...hooks("b") });
    expect(() => step(0.5)).toThrow("bad callback");
    expect([log.join(" "), y[entity]]).toEqual(["aStart bStart bUpdate aCancel", 4]);
    expect(events(0.5)).toEqual(["cancel faulty", "finish"]);
  });

  it("may step another clock, but not its own", () => {
    const { world, tween, step, y, entity } = setUp();
    tween({ to: { y: 8 }, duration: 1, clock: 1 });
    const onStart = () => (tweenSystem(world, 0.5, 1), tweenSystem(world, 1));
    const handle = tween({ ...EIGHT, onStart });
    expect(() => step(0.25)).toThrow("called from a callback");
    expect([y[entity], handle.time, handle.active]).toEqual([4, 0.25, true]);
  });

  it("that sets itself off for ever is refused, and the world goes on", () => {
    const { tween, step, trace } = setUp();
    tween({ ...EIGHT, onComplete: (handle) => (handle.restart(), handle.finish()) });
    expect(() => step(1)).toThrow("nested 100 deep");
    const again = () => tween({ to: { y: 1 }, duration: 1, onCancel: again }).stop();
    again();
    tween({ to: { x: 0 }, duration: 1 });
    expect(trace(0.5)).toEqual([4]);
  });
});

describe("a handle", () => {
  it("restarts forward and unpaused, from the end of the delay", () => {
    const { tween, trace } = setUp();
    const handle = tween({ ...EIGHT, delay: 2, stagger: () => 1 });
    trace(9);
    handle.reverse();
    handle.pause();
    handle.restart();
    expect([handle.time, trace(0, 1.5)]).toEqual([2, [0, 4]]);
  });

  it("has a progress that counts the delay, or that of the play if it is endless", () => {
    const { tween, step, x, entity } = setUp();
    const finite = tween({ ...EIGHT, target: { x: 0 }, delay: 3, repeat: 4 });
    const endless = tween({ ...EIGHT, duration: 2, delay: 1.5, repeat: Infinity });
    const instant = tween({ ...EIGHT, target: { x: 0 }, duration: 0 });
    expect([finite.progress, endless.progress, instant.progress]).toEqual([0, 0, 0]);
    step(4);
    expect([finite.progress, endless.progress, instant.progress]).toEqual([0.5, 0.25, 1]);
    endless.progress = 0.75;
    expect([endless.time, x[entity]]).toEqual([5, 6]);
    expectRefusal(() => (finite.progress = NaN), "progress is NaN");
  });

  it.each([false, true])(
    "stays in its play when an endless progress is held at 1: yoyo %s",
    (yoyo) => {
      const { tween, hooks, heard, x, entity } = setUp();
      const handle = tween({ ...EIGHT, repeat: Infinity, yoyo, paused: true, ...hooks() });
      handle.progress = 1;
      expect(heard(() => (handle.progress = 1))).not.toContain("Repeat");
      expect([handle.time, handle.progress, x[entity]]).toEqual(
        [1, 1, 8].map((n) => expect.closeTo(n, 6)),
      );
    },
  );

  it("that starts paused takes no field until it plays", () => {
    const { tween, trace } = setUp();
    tween(EIGHT);
    const paused = tween({ to: { x: 0 }, duration: 1, paused: true });
    expect(trace(0.5)).toEqual([4]);
    paused.resume();
    expect(trace(0.5)).toEqual([2]);
  });

  it("is found by its name while it is active, the newest first", () => {
    const { world, tween } = setUp();
    const [older, newer] = [0, 3].map((clock) =>
      tween({ ...EIGHT, target: { x: 0 }, name: "a", clock }),
    );
    expect(findTween(world, "a")).toBe(newer);
    newer.stop();
    expect(findTween(world, "a")).toBe(older);
    older.finish();
    expect(findTween(world, "a")).toBeUndefined();
  });
});
