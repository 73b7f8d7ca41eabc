import { addEntity, removeEntity, resetWorld } from "bitecs";
import { describe, expect, it } from "vitest";
import { setupSplines, SplineError, stopTweens } from "../../../index.ts";
import { createStage } from "./stage.ts";

const SLIDE = { from: { x: 0.1 }, to: { x: 8.1 }, duration: 1 };
const EIGHT = { to: { x: 8 }, duration: 1 };

describe("a handle", () => {
  it("stops a tween where it is, once and for good", async () => {
    const { tween, trace, events, x, entity } = createStage();
    const handle = tween(EIGHT);
    const { done } = handle;
    trace(0.5);
    handle.stop();
    handle.stop();
    handle.finish();
    handle.reverse();
    handle.seek(0);
    expect(events(1)).toEqual(["cancel"]);
    expect([x[entity], handle.active, await done]).toEqual([4, false, false]);
  });

  it("finishes a tween at once, even one that is waiting or paused", async () => {
    const { tween, events, x, entity } = createStage();
    const handle = tween({ by: { x: 3 }, duration: 1, delay: 5, repeat: 4 });
    handle.pause();
    handle.finish();
    expect([x[entity], await handle.done]).toEqual([3, true]);
    expect(events(0)).toEqual(["finish"]);
  });

  it("finishes an endless tween on `to`, and a reversed one on `from`", () => {
    const { tween, trace, x, entity } = createStage();
    const endless = { ...SLIDE, repeat: Infinity, yoyo: true };
    const forward = tween(endless);
    trace(2.5);
    forward.finish();
    expect(x[entity]).toBe(8.1);
    const backward = tween(endless);
    trace(2.5);
    backward.reverse();
    backward.finish();
    expect(x[entity]).toBe(0.1);
  });

  it("pauses with no writes, and resumes where it was", () => {
    const { tween, trace, x, entity } = createStage();
    const handle = tween(EIGHT);
    trace(0.25);
    handle.pause();
    x[entity] = -1;
    expect(trace(5)).toEqual([-1]);
    expect([handle.active, handle.paused, handle.time]).toEqual([true, true, 0.25]);
    handle.resume();
    expect(trace(0.25)).toEqual([4]);
  });

  it("scales its time, delay included", () => {
    const { tween, trace } = createStage();
    const handle = tween({ ...EIGHT, delay: 1 });
    handle.timeScale = 2;
    expect(trace(0.625)).toEqual([2]);
    handle.timeScale = 0;
    expect(trace(9)).toEqual([2]);
    for (const bad of [-1, NaN, Infinity])
      expect(() => (handle.timeScale = bad)).toThrow(SplineError);
    expect(() => handle.seek(NaN)).toThrow(SplineError);
    expect(handle.timeScale).toBe(0);
  });

  it("finishes exactly on `from` when it reverses to time 0", async () => {
    const { tween, trace, events, x, entity } = createStage();
    const handle = tween({ ...SLIDE, ease: "step-start" });
    trace(0.1, 0.2);
    handle.reverse();
    expect(handle.reversed).toBe(true);
    expect(events(0.3)).toEqual(["finish"]);
    expect([x[entity], await handle.done]).toEqual([0.1, true]);
  });

  it("reports the repeats that it passes in reverse", () => {
    const { tween, events } = createStage();
    const handle = tween({ ...EIGHT, repeat: 5 });
    handle.seek(3.5);
    expect(events(0)).toEqual([]);
    handle.reverse();
    expect(events(2)).toEqual(["repeat ×2"]);
  });

  it("revives a finished tween, with a new `done` and an entity again", async () => {
    const { tween, trace, entityCount } = createStage();
    const handle = tween(EIGHT);
    const first = handle.done;
    trace(3);
    expect([await first, entityCount()]).toEqual([true, 1]);
    handle.reverse();
    expect(handle.done).not.toBe(first);
    expect([handle.active, entityCount()]).toEqual([true, 2]);
    expect(trace(0.25, 1)).toEqual([6, 0]);
    handle.reverse();
    expect(trace(1)).toEqual([8]);
    handle.seek(0.5);
    expect(trace(0, 0.25)).toEqual([4, 6]);
    handle.stop();
    expect(await handle.done).toBe(false);
  });

  it("takes its fields back when it is revived", () => {
    const { tween, trace } = createStage();
    const hover = tween(EIGHT);
    trace(1);
    const other = tween({ to: { x: 100 }, duration: 1 });
    hover.reverse();
    expect(trace(0.5)).toEqual([4]);
    expect(other.active).toBe(false);
  });

  it("finishes when it seeks to its end, unless it is paused", () => {
    const { tween, events, x, entity } = createStage();
    const handle = tween(EIGHT);
    handle.pause();
    handle.seek(7);
    expect([x[entity], handle.time, events(1)]).toEqual([8, 1, []]);
    handle.seek(-7);
    expect(x[entity]).toBe(0);
    handle.resume();
    handle.seek(1);
    expect([x[entity], handle.active, events(0)]).toEqual([8, false, ["finish"]]);
  });

  it("never touches the entity or the tween that has its ids now", () => {
    const { world, entity, tween, trace, x } = createStage();
    const old = tween(EIGHT);
    trace(1);
    removeEntity(world, entity);
    expect(addEntity(world)).toBe(entity);
    x[entity] = 0;
    const fresh = tween({ to: { x: -4 }, duration: 1 });
    old.seek(0.5);
    old.reverse();
    old.pause();
    old.finish();
    old.stop();
    old.timeScale = 3;
    expect([old.active, fresh.active, x[entity]]).toEqual([false, true, 0]);
    expect(trace(0.5)).toEqual([-2]);
  });

  it("is cancelled when its world is disposed of", async () => {
    const { tween, trace, components, entityCount } = createStage();
    const finished = tween({ to: { y: 1 }, duration: 0 });
    const { done } = tween(EIGHT);
    trace(0.5);
    components.dispose();
    finished.reverse();
    expect([await done, finished.active, entityCount()]).toEqual([false, false, 1]);
  });

  it("leaves a world that was reset alone", () => {
    const { world, entity, tween, entityCount, x } = createStage();
    const handle = tween(EIGHT);
    resetWorld(world);
    setupSplines(world);
    addEntity(world);
    addEntity(world);
    handle.finish();
    expect([handle.active, entityCount(), x[entity]]).toEqual([false, 2, 0]);
  });
});

describe("stopTweens", () => {
  it("stops a target's tweens on every clock, and lets their other targets go on", () => {
    const { world, entity, tween, events, x } = createStage();
    const other = addEntity(world);
    tween({ ...EIGHT, target: [entity, other], repeat: 1, name: "both" });
    tween({ to: { y: 1 }, duration: 1, delay: 9, clock: 2, name: "waiting" });
    events(0.5);
    stopTweens(world, [entity, 999, {}]);
    expect([events(0.75), events(0, 2)]).toEqual([["repeat both"], ["cancel waiting"]]);
    expect([x[entity], x[other]]).toEqual([4, 2]);
  });
});
