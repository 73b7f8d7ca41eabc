import { describe, expect, it } from "vitest";
import { SplineError, stopTweens, tweenSystem } from "../../../index.ts";
import { createStage } from "./stage.ts";

/** Behaves as Pixi's sprite does: accessors on the prototype, which throw once it is destroyed. */
class Sprite {
  destroyed = false;
  scale = { x: 1, y: 1 };
  onMove = () => {};
  #x = 0;
  get x() {
    return this.#x;
  }
  set x(value) {
    if (this.destroyed) throw new Error("written after destroy");
    this.#x = value;
    this.onMove();
  }
}

const EIGHT = { to: { x: 8 }, duration: 1 };

describe("a tween of an object", () => {
  it("writes through accessors and paths, with no entity", () => {
    const { tween, step, entityCount } = createStage();
    const target = new Sprite();
    tween({ target, to: { x: 8 }, from: { "scale.x": 0 }, duration: 1 });
    step(0.5);
    expect([target.x, target.scale, entityCount()]).toEqual([4, { x: 0.5, y: 1 }, 1]);
  });

  it("knows one property by any path to it", () => {
    const { tween, step } = createStage();
    const target = new Sprite();
    const older = tween({ target, to: { "scale.x": 9 }, duration: 1 });
    tween({ target: target.scale, to: { x: 3 }, duration: 1 });
    step(0.5);
    expect([older.active, target.scale.x]).toEqual([false, 2]);
  });

  it("rounds for an integer array at the end of a path", () => {
    const { tween, step } = createStage();
    const target = { pixel: new Uint8Array(1), gain: new Float32Array(1) };
    tween({ target, to: { "pixel.0": 3, "gain.0": 3 }, duration: 1 });
    step(0.5);
    expect([target.pixel[0], target.gain[0]]).toEqual([2, 1.5]);
  });

  it("moves any number of names", () => {
    const { tween, step } = createStage();
    const names = Array.from({ length: 200 }, (_, index) => `n${index}`);
    const all = (value: (index: number) => number) =>
      Object.fromEntries(names.map((name, index) => [name, value(index)]));
    const target = all(() => 0);
    tween({ target, to: all((index) => 4 * index), duration: 1 });
    step(0.25);
    step(0.25);
    expect(target).toEqual(all((index) => 2 * index));
  });

  it("is cancelled when its target is destroyed: running, waiting, paused or about to end", () => {
    const { tween, step, events } = createStage();
    const targets = Array.from({ length: 4 }, () => new Sprite());
    tween({ ...EIGHT, target: targets[0], duration: 9 });
    tween({ ...EIGHT, target: targets[1], delay: 9 });
    tween({ ...EIGHT, target: targets[2] }).pause();
    tween({ ...EIGHT, target: targets[3] });
    step(0.5);
    for (const target of targets) target.destroyed = true;
    expect(events(1)).toEqual(Array(4).fill("cancel"));
  });

  it("writes nothing to a destroyed target from its handle", () => {
    const { tween, step, events } = createStage();
    const targets = [new Sprite(), new Sprite()];
    const finished = tween({ ...EIGHT, target: targets[0] });
    step(1);
    const live = tween({ ...EIGHT, target: targets[1] });
    for (const target of targets) target.destroyed = true;
    finished.seek(0.5);
    live.finish();
    expect([finished.active, events(0)]).toEqual([false, ["cancel"]]);
    expect(() => tween({ ...EIGHT, target: targets[0] })).toThrow(/destroyed/);
  });

  it("copes with a setter that destroys, stops and starts others in mid-step", () => {
    const { world, tween, step } = createStage();
    const [first, doomed, stopped, last] = Array.from({ length: 4 }, () => new Sprite());
    const crowd = Array.from({ length: 300 }, () => ({ x: 0 }));
    for (const target of [first, doomed, stopped, last]) tween({ ...EIGHT, target });
    step(0.25);
    first.onMove = () => {
      first.onMove = () => {};
      doomed.destroyed = true;
      stopTweens(world, stopped);
      tween({ ...EIGHT, target: crowd });
    };
    step(0.25);
    expect([first.x, doomed.x, stopped.x, last.x, crowd[299].x]).toEqual([4, 2, 2, 4, 0]);
    step(0.25);
    expect([last.x, crowd[299].x]).toEqual([6, 2]);
  });

  it("carries on after a setter has thrown, and refuses a step from inside a step", () => {
    const { world, tween, step, events } = createStage();
    const target = new Sprite();
    tween({ ...EIGHT, target });
    target.onMove = () => void tweenSystem(world, 1);
    expect(() => step(0.5)).toThrow(SplineError);
    target.onMove = () => {};
    expect([events(0.5), target.x]).toEqual([["finish"], 8]);
  });
});
