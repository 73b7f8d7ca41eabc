import { addComponent, addEntity, asBuffer, createWorld, query } from "bitecs";
import { describe, expect, it } from "vitest";
import { setupSplines, startTween, stopTweens, tweenSystem } from "../../../index.ts";
import { growColumns } from "../../../components/columns.ts";
import { createStage } from "./stage.ts";

describe("a tween", () => {
  it("turns a yoyo round with no flash", () => {
    const yoyo = { from: { x: 0 }, to: { x: 100 }, duration: 1, repeat: Infinity, yoyo: true };
    const short = createStage();
    short.tween(yoyo);
    expect(short.trace(...Array(6).fill(0.375))).toEqual([37.5, 75, 87.5, 50, 12.5, 25]);
    const long = createStage();
    long.tween(yoyo);
    expect(long.events(2.25)).toEqual(["repeat ×2"]);
    expect(long.x[long.entity]).toBe(25);
  });

  it("ends exactly on its end value", () => {
    const { tween, step, x, y, entity } = createStage();
    tween({ from: { x: 1 }, to: { x: 0.1 }, duration: 1 });
    tween({ from: { y: 0 }, to: { y: 1024 }, duration: 1, ease: "easeOutExpo" });
    for (let frame = 0; frame < 4; frame++) step(0.3);
    expect([x[entity], y[entity]]).toEqual([0.1, 1024]);
  });

  it("finishes in a step of no time when it has no duration", () => {
    const { tween, events, x, entity } = createStage();
    const instant = { from: { x: 3 }, to: { x: 8 }, duration: 0 };
    tween(instant);
    expect(events(0)).toEqual(["finish"]);
    expect(x[entity]).toBe(8);
    expect(events(0)).toEqual([]);
    expect(() => tween({ ...instant, repeat: Infinity })).toThrow(/endless repeat must take time/);
  });

  it("turns an angle the short way, and still ends on the angle given", () => {
    const { tween, step, angle, entity } = createStage();
    const degree = Math.PI / 180;
    const turn = { from: { angle: 170 * degree }, to: { angle: -150 * degree } };
    tween({ ...turn, duration: 1, blend: { angle: "shortest" } });
    step(0.5);
    expect(angle[entity]).toBeCloseTo(190 * degree, 12);
    step(0.5);
    expect(angle[entity]).toBe(-150 * degree);
  });

  it("finishes on the step that reaches its duration, whatever the rounding", () => {
    const { tween, step } = createStage();
    const handle = tween({ to: { x: 1 }, duration: 1 });
    for (let frame = 0; frame < 9; frame++) step(0.1);
    expect(handle.active).toBe(true);
    step(0.1);
    expect(handle.active).toBe(false);
  });

  it("ends on `to` even when its easing ends elsewhere", () => {
    const { tween, trace } = createStage();
    tween({ to: { x: 10 }, duration: 1, ease: "linear(0, 1, 0)" });
    expect(trace(0.5, 0.25, 0.25)).toEqual([10, 5, 10]);
  });

  it("reads a missing `from` after its delay, and adds `by` to that", () => {
    const { tween, trace, x, entity } = createStage();
    tween({ by: { x: 10 }, duration: 1, delay: 1 });
    expect(trace(0.5)).toEqual([0]);
    x[entity] = 40;
    expect(trace(1, 1)).toEqual([45, 50]);
  });

  it("writes a given `from` at once, and heads back for the value that was there", () => {
    const { tween, trace, x, entity } = createStage();
    x[entity] = 20;
    tween({ from: { x: 100 }, duration: 1, delay: 1, ease: "linear" });
    expect(x[entity]).toBe(100);
    expect(trace(0.5, 1, 1)).toEqual([100, 60, 20]);
  });

  it("rests between repeats, and reports each one as it begins", () => {
    const { tween, events, x, entity } = createStage();
    tween({ to: { x: 8 }, duration: 1, repeat: 2, repeatDelay: 1 });
    const steps = [1.5, 0.75, 2, 0.75].map((dt) => [events(dt), x[entity]]);
    expect(steps).toEqual([
      [[], 8],
      [["repeat"], 2],
      [["repeat"], 2],
      [["finish"], 8],
    ]);
  });

  it("retraces its easing on the way back, and ends on `from`", () => {
    const { tween, trace } = createStage();
    const ends = { from: { x: 0.1 }, to: { x: 16.1 } };
    tween({ ...ends, duration: 1, repeat: 1, yoyo: true, ease: "easeInQuad" });
    const [out, back, last] = trace(0.25, 1.5, 1);
    expect(out).toBeCloseTo(1.1, 12);
    expect([back, last]).toEqual([out, 0.1]);
  });

  it("folds any number of repeats into one event, without hanging", () => {
    const { tween, events, step, x, entity } = createStage();
    tween({ to: { x: 1 }, duration: 2 ** -10, repeat: Infinity });
    expect(events(2 ** 20)).toEqual([`repeat ×${2 ** 30}`]);
    step(Number.MAX_VALUE);
    step(Number.MAX_VALUE);
    expect(Number.isFinite(x[entity])).toBe(true);
  });

  it("staggers its targets, and finishes once with the last", () => {
    const { world, tween, events, x } = createStage();
    const target = [addEntity(world), addEntity(world), addEntity(world)];
    tween({ target, to: { x: 8 }, duration: 1, stagger: 0.25 });
    expect(events(0.5)).toEqual([]);
    expect(target.map((entity) => x[entity])).toEqual([4, 2, 0]);
    expect(events(0.5)).toEqual([]);
    x[target[0]] = -1;
    expect(events(0.5)).toEqual(["finish"]);
    expect(target.map((entity) => x[entity])).toEqual([-1, 8, 8]);
  });

  it("takes a query's result as its targets, even an empty one", () => {
    const { world, entity, tween, events, x } = createStage();
    const Coin = {};
    tween({ target: query(world, [Coin]), to: { x: 1 }, duration: 1, name: "none" });
    addComponent(world, entity, Coin);
    tween({ target: query(world, [Coin], asBuffer), to: { x: 4 }, duration: 2 });
    expect(events(1)).toEqual(["finish none"]);
    expect(x[entity]).toBe(2);
  });

  it("rounds for an integer array, and holds an overshoot at the array's limits", () => {
    const { tween, step, level, entity } = createStage();
    tween({ to: { level: 3 }, duration: 1 });
    step(0.6);
    expect(level[entity]).toBe(2);
    tween({ from: { level: 0 }, to: { level: 255 }, duration: 1, ease: "easeInOutBack" });
    step(0.2);
    expect(level[entity]).toBe(0);
    step(0.6);
    expect(level[entity]).toBe(255);
  });

  it("mixes each byte of a colour on its own, and never spills into the next", () => {
    const { tween, step, tint, entity } = createStage();
    const fade = { from: { tint: 0xff0010 }, to: { tint: 0x00ff30 }, duration: 1 };
    tween({ ...fade, blend: { tint: "color" } });
    step(0.5);
    expect(tint[entity]).toBe(0x808020);
    tween({ ...fade, blend: { tint: "color" }, ease: "linear(0, 1.5, 1)" });
    step(0.5);
    expect(tint[entity]).toBe(0x00ff40);
  });

  it("writes no NaN when an easing gives one, or when its field has lost its number", () => {
    const { tween, trace, x, y, entity } = createStage();
    tween({ to: { x: 10 }, duration: 1, ease: () => NaN });
    tween({ to: { y: 7 }, duration: 1, delay: 0.25 });
    y[entity] = NaN;
    trace(0.5);
    expect([x[entity], y[entity]]).toEqual([5, 7]);
  });
});

describe("clocks", () => {
  it("advance apart, each with its own events", () => {
    const { world, tween, x, y, entity } = createStage();
    tween({ to: { x: 10 }, duration: 1 });
    const menu = tween({ to: { y: 10 }, duration: 1, clock: 1 });
    const menuEvents = tweenSystem(world, 1, 1);
    expect([...tweenSystem(world, 0)]).toEqual([]);
    expect([x[entity], y[entity]]).toEqual([0, 10]);
    const [event] = menuEvents;
    expect(event.tween).toBe(menu);
    expect(event).toMatchObject({ type: "finish", count: 1 });
  });

  it("are not shared between worlds", () => {
    const [first, second] = [createStage(), createStage()];
    first.tween({ to: { x: 10 }, duration: 1 });
    second.tween({ to: { x: -10 }, duration: 1 });
    stopTweens(second.world, second.entity);
    expect([first.trace(0.5), second.trace(0.5)]).toEqual([[5], [0]]);
  });
});

describe("channels", () => {
  it("reach plain arrays, and positions that are objects", () => {
    const world = createWorld();
    const entity = addEntity(world);
    const position = [undefined, { x: 2, y: 0 }];
    const glow: number[] = [];
    setupSplines(world, { position, channels: { glow } });
    startTween(world, { target: entity, to: { x: 4, glow: 1 }, duration: 1 });
    position[entity] = { x: 0, y: 9 };
    tweenSystem(world, 0.5);
    expect([position[entity], glow[entity]]).toEqual([{ x: 3, y: 9 }, 0.5]);
    const flat = { target: entity, to: { z: 1 }, duration: 1 };
    expect(() => startTween(world, flat)).toThrow("position[1] has no z");
  });

  it("follow a follower's arrays when they grow", () => {
    const { world, entity, components, tween, step } = createStage();
    const { PathFollower } = components;
    addComponent(world, entity, PathFollower);
    tween({ to: { distance: 8, speed: 4, offset: -4 }, duration: 1 });
    step(0.25);
    step(0.25);
    growColumns(PathFollower, 5000);
    step(0.25);
    const { distance, speed, offset } = PathFollower;
    expect([distance[entity], speed[entity], offset[entity]]).toEqual([6, 3, -3]);
  });

  it("move a dolly's goal as its distance", () => {
    const { world, entity, components, tween, step } = createStage();
    const { Dolly } = components;
    growColumns(Dolly, entity);
    addComponent(world, entity, Dolly);
    tween({ to: { distance: 8, offset: 2 }, duration: 1 });
    step(0.5);
    expect([Dolly.goal[entity], Dolly.offset[entity]]).toEqual([4, 1]);
  });
});
