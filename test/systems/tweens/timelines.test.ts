import { describe, expect, it } from "vitest";
import { createStage } from "./stage.ts";

const OUT_AND_ON = [
  { to: { x: 10 }, duration: 1 },
  { to: { x: 30 }, duration: 1 },
];

describe("a timeline", () => {
  it("carries leftover time from one step to the next", () => {
    const { timeline, trace } = createStage();
    const handle = timeline([{ ...OUT_AND_ON[0], from: { x: 0 }, delay: 0.25 }, OUT_AND_ON[1]]);
    expect(trace(0.75, 0.75, 0.75)).toEqual([5, 15, 30]);
    expect(handle.active).toBe(false);
  });

  it("plays a nested array together, and goes on after the longest", () => {
    const { timeline, step, x, y, alpha, entity } = createStage();
    timeline([
      [
        { to: { x: 8 }, duration: 2 },
        { to: { y: 8 }, duration: 1 },
      ],
      { to: { alpha: 1 }, duration: 1 },
    ]);
    step(0.5);
    expect([x[entity], y[entity], alpha[entity]]).toEqual([2, 4, 0]);
    step(2);
    expect([x[entity], y[entity], alpha[entity]]).toEqual([8, 8, 0.5]);
  });

  it("starts a step at `at`, where it takes over from the step before", () => {
    const { timeline, trace } = createStage();
    const handle = timeline([
      { to: { x: 40 }, duration: 4 },
      { to: { x: 0 }, duration: 1, at: 1 },
      { by: { x: 2 }, duration: 1 },
    ]);
    expect(trace(1.5, 1.5, 1.5)).toEqual([5, 0, 1]);
    expect(handle.endTime).toBe(5);
  });

  it("writes `from` at once only for a field's first step", () => {
    const { timeline, trace, x, y, entity } = createStage();
    timeline([
      { to: { x: 10 }, duration: 1 },
      { from: { x: 50, y: 7 }, duration: 1 },
    ]);
    expect([x[entity], y[entity]]).toEqual([0, 7]);
    expect(trace(0.5, 1, 1)).toEqual([5, 30, 10]);
  });

  it("repeats with the values of its first play", () => {
    const { timeline, trace, events } = createStage();
    timeline([{ by: { x: 10 }, duration: 1 }, OUT_AND_ON[1]], { repeat: 2, name: "twice" });
    expect(trace(2.5, 1)).toEqual([5, 20]);
    expect(events(10)).toEqual(["repeat twice", "finish twice"]);
  });

  it("retraces its steps as a yoyo, back to where it began", () => {
    const { timeline, trace, x, entity } = createStage();
    x[entity] = 2;
    timeline(OUT_AND_ON, { repeat: 1, yoyo: true, repeatDelay: 1 });
    expect(trace(2.5, 1, 1, 1)).toEqual([30, 20, 6, 2]);
  });

  it("leaves a field alone between its steps, and starts from what is there", () => {
    const { timeline, trace, x, entity } = createStage();
    timeline([OUT_AND_ON[0], { ...OUT_AND_ON[1], delay: 1 }]);
    expect(trace(1.25)).toEqual([10]);
    x[entity] = 20;
    expect(trace(0.25, 1)).toEqual([20, 25]);
  });

  it("may end in an endless step, but nothing can wait for one", () => {
    const { timeline, trace } = createStage();
    const endless = { to: { x: 20 }, duration: 1, repeat: Infinity, yoyo: true };
    expect(() => timeline([endless, OUT_AND_ON[0]])).toThrow(/step 1 .* earlier step is endless/);
    const handle = timeline([OUT_AND_ON[0], endless]);
    expect(trace(102.25)).toEqual([17.5]);
    handle.finish();
    expect(trace(0)).toEqual([20]);
  });

  it("finishes at its first step when it is empty", () => {
    const { timeline, events } = createStage();
    timeline([]);
    expect(events(0)).toEqual(["finish"]);
    expect(() => timeline([], { repeat: Infinity })).toThrow(/endless/);
  });
});

describe("taking a field over", () => {
  it("stops two tweens from fighting", async () => {
    const { tween, trace } = createStage();
    const older = tween({ to: { x: 100 }, duration: 2 });
    trace(0.5);
    tween({ to: { x: -15 }, duration: 1 });
    expect(trace(0.5, 0.5, 0.5)).toEqual([5, -15, -15]);
    expect(await older.done).toBe(false);
  });

  it("happens at the instant that the delay ends, inside a step", () => {
    const { tween, events, x, entity } = createStage();
    tween({ to: { x: 100 }, duration: 2, name: "older" });
    tween({ to: { x: -15 }, duration: 1, delay: 0.5 });
    expect(events(1)).toEqual(["cancel older"]);
    expect(x[entity]).toBe(5);
  });

  it("leaves the older tween its other fields", () => {
    const { tween, events, x, y, entity } = createStage();
    tween({ to: { x: 100, y: 100 }, duration: 1, name: "older" });
    tween({ to: { x: -10 }, duration: 2 });
    expect(events(1)).toEqual(["finish older"]);
    expect([x[entity], y[entity]]).toEqual([-5, 100]);
  });

  it("spares a tween that is still waiting, which takes over in its turn", () => {
    const { tween, trace } = createStage();
    const waiting = tween({ to: { x: 0 }, duration: 1, delay: 1 });
    const running = tween({ to: { x: 40 }, duration: 4 });
    expect(trace(1.5)).toEqual([5]);
    expect([waiting.active, running.active]).toEqual([true, false]);
  });

  it("lets a tween that ends at that very instant finish", () => {
    const { tween, events } = createStage();
    tween({ to: { x: 0 }, duration: 1, delay: 0.1 + 0.2 });
    tween({ to: { x: 1 }, duration: 0.3, name: "first" });
    expect([0.1, 0.1, 0.4].flatMap((dt) => events(dt))).toEqual(["finish first"]);
  });

  it("starts from the end of a tween of no duration that came just before", () => {
    const { tween, events, x, entity } = createStage();
    tween({ to: { x: 8 }, duration: 0, name: "set" });
    tween({ to: { x: 0 }, duration: 1 });
    expect(events(0.5)).toEqual(["finish set"]);
    expect(x[entity]).toBe(4);
  });

  it("starts from a value that the game has just written", () => {
    const { tween, trace, x, entity } = createStage();
    tween({ to: { x: 100 }, duration: 1 });
    trace(0.5);
    x[entity] = 0;
    tween({ to: { x: 10 }, duration: 1 });
    expect(trace(0.5)).toEqual([5]);
  });

  it("heads a second pop-in for the first one's goal, not for where it had got to", () => {
    const { tween, trace, x, entity } = createStage();
    x[entity] = 1;
    tween({ from: { x: 0 }, duration: 1 });
    trace(0.25);
    tween({ from: { x: 0 }, duration: 1, delay: 1 });
    expect(trace(0.5, 1, 1)).toEqual([0, 0.5, 1]);
  });

  it("works across clocks, and on a paused tween", () => {
    const { tween, step, events, x, entity } = createStage();
    const game = tween({ to: { x: 100 }, duration: 1, name: "game" });
    step(0.5);
    game.pause();
    tween({ to: { x: 0 }, duration: 1, delay: 1, clock: 1 });
    expect(events(1.5, 1)).toEqual([]);
    expect(events(1)).toEqual(["cancel game"]);
    expect(x[entity]).toBe(25);
  });

  it("takes the field from a timeline's later steps too", () => {
    const { tween, timeline, trace, y, entity } = createStage();
    timeline([...OUT_AND_ON, { to: { y: 3 }, duration: 1 }]);
    trace(0.5);
    tween({ to: { x: -5 }, duration: 1 });
    expect(trace(1, 2)).toEqual([-5, -5]);
    expect(y[entity]).toBe(3);
  });
});

describe("a step with no `to`", () => {
  it("heads for the `to` of a step that it cuts short", () => {
    const { timeline, trace } = createStage();
    timeline([
      { to: { x: 40 }, duration: 4 },
      { from: { x: 100 }, duration: 1, at: 1 },
    ]);
    expect(trace(1.5, 9)).toEqual([70, 40]);
  });

  it("heads for the value that it finds, once the step before is over", () => {
    const { timeline, trace } = createStage();
    timeline([
      { to: { x: 40 }, duration: 1, repeat: 1, yoyo: true },
      { from: { x: 100 }, duration: 1 },
    ]);
    expect(trace(2.5, 9)).toEqual([50, 0]);
  });

  it("brings a target that is listed twice back to its value", () => {
    const { tween, trace, x, entity } = createStage();
    x[entity] = 6;
    tween({ target: [entity, entity], from: { x: 0 }, duration: 1 });
    expect(trace(0.5, 9)).toEqual([3, 6]);
  });
});

describe("a field that was moved while its tween rested", () => {
  const SET_AND_WAIT = [
    { to: { x: 5 }, duration: 0 },
    { to: { y: 1 }, duration: 1 },
  ];

  it("is set again in each play, and left alone within one", () => {
    const { timeline, step, trace, x, entity } = createStage();
    timeline(SET_AND_WAIT, { repeat: Infinity });
    step(0.5);
    x[entity] = 99;
    expect(trace(0.25, 0.5)).toEqual([99, 5]);
  });

  it("is left alone within a play after a load", () => {
    const [first, second] = [createStage(), createStage()];
    first.timeline(SET_AND_WAIT, { repeat: Infinity });
    first.step(2.5);
    first.x[first.entity] = 99;
    const loaded = second.load(first.save()).get(first.entity)!;
    const seen = [0.25, 0.5].map((dt) => (second.step(dt), second.x[loaded]));
    expect(seen).toEqual([99, 5]);
  });

  it("gets its last value from a step that spans a whole play", () => {
    const { tween, step, trace, x, entity } = createStage();
    tween({ to: { x: 8 }, duration: 1, repeat: 1, repeatDelay: 1 });
    step(1.5);
    x[entity] = 99;
    expect(trace(9)).toEqual([8]);
  });

  it("gets its first value from a finished yoyo that is reversed", () => {
    const { tween, step, trace, x, entity } = createStage();
    const handle = tween({ to: { x: 8 }, duration: 1, repeat: 1, yoyo: true });
    step(9);
    x[entity] = 99;
    handle.reverse();
    expect(trace(9)).toEqual([0]);
  });
});
