import { addEntity } from "bitecs";
import { describe, expect, it } from "vitest";
import { Spline, easing, startTimeline } from "../../../index.ts";
import { expectRefusal } from "../../support/refusal.ts";
import { captureWarnings } from "../../support/warnings.ts";
import { createStage } from "./stage.ts";

const CORNER = Spline.polyline([
  [0, 0],
  [30, 0],
  [30, 70],
]);

describe("a value", () => {
  it("may be a function, which the start call asks once for each target", () => {
    const { world, entity, tween, step, x } = createStage();
    const target = [entity, addEntity(world)];
    const asked: unknown[] = [];
    const by = { x: (index: number, each: unknown) => (asked.push(each), 10 + index) };
    tween({ target, by, duration: 1, delay: 1, repeat: 1, stagger: (index) => 1 - index });
    expect(asked).toEqual(target);
    step(2.5);
    expect([target.map((id) => x[id]), asked.length]).toEqual([[5, 5.5], 2]);
  });

  it("may be a colour, which makes the other end one too", () => {
    const { tween, step, tint, entity } = createStage();
    tween({ from: { tint: 0x0000ff }, to: { tint: () => "#F80" }, duration: 1 });
    step(0.5);
    expect(tint[entity]).toBe(0x804480);
  });

  it("sets every axis of a vector, each from where it is", () => {
    const { tween, step } = createStage();
    const target = { scale: { x: 1, y: 3 }, mesh: { scale: { x: 1, y: 1, z: 3 } } };
    tween({ target, to: { scale: 5 }, keyframes: { "mesh.scale": [0, 2, 0] }, duration: 1 });
    step(0.5);
    expect(target).toEqual({ scale: { x: 3, y: 4 }, mesh: { scale: { x: 2, y: 2, z: 2 } } });
  });
});

describe("keyframes", () => {
  it("hold before their first time and after their last, and jump at equal times", () => {
    const { tween, trace } = createStage();
    const times = [0.25, 0.5, 0.5, 0.75];
    tween({ keyframes: { x: [1, 3, 10, 20] }, times, easeEach: "none", duration: 8 });
    expect(trace(1, 2, 1, 1, 2, 1)).toEqual([1, 2, 10, 15, 20, 20]);
  });

  it("leave their field alone until they start, and end exactly", () => {
    const { tween, trace, x, entity } = createStage();
    x[entity] = 9;
    tween({ keyframes: { x: [0.1, 5, 0.3] }, duration: 1, delay: 1, repeat: 1, yoyo: true });
    expect(trace(0.5, 1, 0.5, 1)).toEqual([9, 5, 0.3, 0.1]);
  });

  it("blend colours and angles in each stretch", () => {
    const { tween, step, tint, angle, entity } = createStage();
    const keyframes = { tint: ["#000", "#f00", "#00f"], angle: [0, 0.5, 2 * Math.PI - 0.5] };
    tween({ keyframes, blend: { angle: "shortest" }, duration: 4 });
    step(3);
    expect(tint[entity]).toBe(0x800080);
    expect(angle[entity]).toBeCloseTo(0, 12);
  });

  it("cancel only their own tween if easeEach throws", () => {
    const { tween, step, trace } = createStage();
    const easeEach = (): number => {
      throw new Error("bad easing");
    };
    const handle = tween({ keyframes: { y: [0, 1], easeEach }, duration: 1 });
    tween({ to: { x: 8 }, duration: 1 });
    expect(() => step(0.25)).toThrow("bad easing");
    expect([handle.active, trace(0.25)]).toEqual([false, [4]]);
  });
});

describe("a motionPath", () => {
  const points = [
    [0, 0],
    [200, 40],
    [203, 44],
    [90, 300],
    [-150, 20],
  ];

  it.each([
    ["a curve", Spline.through(points), 0, 1],
    ["part of a curve, backward", Spline.through(points), 0.9, 0.2],
    ["corners", Spline.polyline(points), 0, 1],
    [
      "a cusp",
      Spline.fromBezier([
        [0, 0],
        [100, 100],
        [0, 100],
        [100, 0],
      ]),
      0,
      1,
    ],
    ["laps of a loop", Spline.through(points, { closed: true }), -0.3, 1.9],
  ])("keeps to %s by distance, and faces along it", (_, spline, start, end) => {
    const { tween, step, x, y, angle, entity } = createStage();
    tween({ motionPath: { spline, start, end, autoRotate: true }, duration: 997 });
    const worst = [0, 0];
    for (let time = 1; time <= 997; time++) {
      step(1);
      const share = start + ((end - start) * time) / 997;
      const distance = spline.length * (spline.isClosed ? share - Math.floor(share) : share);
      const place = spline.evaluateAtDistance(distance);
      const tangent = spline.tangent(spline.parameterAtDistance(distance));
      const turn = Math.atan2(tangent.y, tangent.x) + (end < start ? Math.PI : 0) - angle[entity];
      worst[0] = Math.max(worst[0], Math.hypot(place.x - x[entity], place.y - y[entity]));
      worst[1] = Math.max(worst[1], Math.abs(Math.sin(turn / 2)));
    }
    expect(worst[0]).toBeLessThan(3e-8 * spline.length);
    expect(worst[1]).toBeLessThan(2e-6);
  });

  it("overshoots along the tangents, and ends exactly", () => {
    const { tween, step } = createStage();
    const target = { x: 5, y: 5, rotation: 5 };
    const ease = "back.inOut(3)";
    tween({ target, motionPath: { spline: CORNER, autoRotate: true }, duration: 1, ease });
    step(0.2);
    expect(easing(ease)(0.2)).toBeLessThan(0);
    expect(target).toEqual({ x: expect.closeTo(100 * easing(ease)(0.2), 9), y: 0, rotation: 0 });
    step(0.6);
    expect([target.x, target.y]).toEqual([30, expect.closeTo(100 * easing(ease)(0.8) - 30, 9)]);
    step(1);
    expect(target).toEqual({ x: 30, y: 70, rotation: Math.PI / 2 });
  });

  it("stays put on a spline of no length", () => {
    const { tween, trace, angle, entity } = createStage();
    const spline = Spline.polyline([
      [3, 4],
      [3, 4],
    ]);
    tween({ motionPath: { spline, autoRotate: true }, duration: 1, ease: "back.out" });
    expect([...trace(0.1, 0.7), angle[entity]]).toEqual([3, 3, 0]);
  });
});

it("a tween with a motionPath or save: false has no entity, and is not saved", () => {
  const stage = createStage();
  const fade = { target: stage.entity, to: { alpha: 1 }, duration: 1 };
  stage.tween({ motionPath: { spline: CORNER }, to: { level: 9 }, duration: 1 });
  stage.tween({ to: { angle: 8 }, duration: 1, save: false });
  startTimeline(stage.world, [{ steps: [fade] }], { save: false });
  const copy = createStage();
  copy.load(stage.save());
  expect([stage.entityCount(), copy.events(1), stage.events(1).length]).toEqual([1, [], 3]);
});

it.each([
  [{ to: { x: () => NaN } }, "to.x is NaN"],
  [{ to: { tint: "#ff88" } }, 'a color like "#ff8800"'],
  [{ by: { tint: "#fff" } }, "is a color"],
  [{ keyframes: { x: [1] } }, "2 or more values"],
  [{ keyframes: { x: [1, null] } }, "keyframes.x is null"],
  [{ keyframes: { x: [1, 2], times: [0] } }, "an array of 2"],
  [{ keyframes: { x: [1, 2], times: [0.5, 0.2] } }, "times[1] is 0.2"],
  [{ keyframes: { x: [1, 2], easeEach: "powr1" } }, "no easing named"],
  [{ keyframes: { y: [1, 2] } }, "give it no other values"],
  [{ motionPath: { spline: CORNER } }, "give it no other values"],
  [{ motionPath: { spline: CORNER, end: 1.5 } }, "motionPath.end is 1.5"],
  [{ stagger: { each: -1 } }, "stagger.each is -1"],
  [{ stagger: { each: 1, from: "random" } }, '"center"'],
  [{ stagger: () => -1 }, "stagger(0) is -1"],
])("%j is refused, and changes nothing", (fault: any, message) => {
  const { tween, y, entity, entityCount } = createStage();
  expectRefusal(() => tween({ from: { y: 5 }, duration: 1, ...fault }), message);
  expect([y[entity], entityCount()]).toEqual([0, 1]);
});

it("keyframes or a motionPath of the wrong type are ignored, with a warning", () => {
  const warnings = captureWarnings();
  const { tween, trace } = createStage();
  tween({ to: { x: 8 }, duration: 1, keyframes: [{ x: 1 }], motionPath: "#path" } as any);
  expect([trace(0.5), warnings.length]).toEqual([[4], 2]);
});
