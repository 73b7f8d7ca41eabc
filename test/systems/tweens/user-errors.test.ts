import { observe, onRemove } from "bitecs";
import { describe, expect, it } from "vitest";
import { startTween } from "../../../index.ts";
import { createStage } from "./stage.ts";

const EIGHT = { to: { x: 8 }, duration: 1 };

/** Options for a tween in which one piece of the user's code throws while `fault.isOn`. */
function faulty(part: string, fault: { isOn: boolean }) {
  const check = (name: string) => {
    if (fault.isOn && name === part) throw new Error(`bad ${part}`);
  };
  let x = 0;
  const target = {
    get x() {
      check("getter");
      return x;
    },
    set x(value) {
      check("setter");
      x = value;
    },
    get destroyed() {
      check("destroyed flag");
      return false;
    },
  };
  return { ...EIGHT, target, name: "faulty", ease: (time) => (check("easing"), time) };
}

describe("user code that throws in tweenSystem", () => {
  it.each([
    ["setter", "running", {}],
    ["setter", "ending", { duration: 0.5 }],
    ["setter", "starting", { delay: 0.375 }],
    ["easing", "running", {}],
    ["easing", "starting", { delay: 0.375 }],
    ["getter", "starting", { delay: 0.375 }],
    ["destroyed flag", "running", {}],
  ])("cancels the tween whose %s throws while %s, and no other", (part, _, timing) => {
    const { tween, step, events } = createStage();
    const fault = { isOn: false };
    const [before, after, brief] = [{ x: 0 }, { x: 0 }, { x: 0 }];
    tween({ ...EIGHT, target: before });
    const handle = tween({ ...faulty(part, fault), ...timing });
    tween({ ...EIGHT, target: after });
    tween({ ...EIGHT, target: brief, duration: 0.5, name: "brief" });
    step(0.25);
    fault.isOn = true;
    expect(() => step(0.25)).toThrow(`bad ${part}`);
    expect([before.x, after.x, brief.x, handle.active]).toEqual([4, 4, 8, false]);
    expect(events(0.25).toSorted()).toEqual(["cancel faulty", "finish brief"]);
    expect([before.x, after.x]).toEqual([6, 6]);
  });

  it("finishes the step when an observer of a tween's entity throws", () => {
    const { world, components, entity, tween, step, events, x, y } = createStage();
    tween({ ...EIGHT, name: "first" });
    tween({ to: { y: 8 }, duration: 2 });
    const stop = observe(world, onRemove(components.Tween), () => {
      throw new Error("bad observer");
    });
    expect(() => step(1)).toThrow("bad observer");
    stop();
    expect([x[entity], y[entity], events(0)]).toEqual([8, 4, ["finish first"]]);
  });
});

it.each([
  ["seek", (handle) => handle.seek(0.5)],
  ["finish", (handle) => handle.finish()],
])("a setter that throws in %s cancels its tween, and is thrown from that call alone", (_, act) => {
  const { tween, events } = createStage();
  const fault = { isOn: false };
  const handle = tween(faulty("setter", fault));
  fault.isOn = true;
  expect(() => act(handle)).toThrow("bad setter");
  expect([handle.active, events(1)]).toEqual([false, ["cancel faulty"]]);
});

it("a setter that throws as a tween starts leaves no tween running", () => {
  const { tween, events } = createStage();
  expect(() => tween({ ...faulty("setter", { isOn: true }), from: { x: 1 } })).toThrow(
    "bad setter",
  );
  expect([events(0.5), events(1)]).toEqual([["cancel faulty"], []]);
});

it.each([
  ["first", [0.5]],
  ["later", [0.25, 0.25]],
])("writes the eased value when the easing starts a crowd of tweens in a %s step", (_, steps) => {
  const { world, tween, trace } = createStage();
  const ease = (time: number) => {
    const crowd = Array.from({ length: time === 0.5 ? 500 : 0 }, () => ({ x: 0 }));
    startTween(world, { target: crowd, to: { x: 1 }, duration: 1 });
    return time * time;
  };
  tween({ to: { x: 8 }, duration: 1, ease });
  expect(trace(...steps).at(-1)).toBe(2);
});
