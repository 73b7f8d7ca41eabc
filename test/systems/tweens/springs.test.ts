import { describe, expect, it } from "vitest";
import { startSpring } from "../../../index.ts";
import { expectRefusal } from "../../support/refusal.ts";
import { createStage } from "./stage.ts";

function setUp() {
  const stage = createStage();
  const spring = (options) => startSpring(stage.world, { target: stage.entity, ...options });
  return { ...stage, spring };
}

/** The textbook solutions, as the offset from the goal and the velocity. */
function swing([offset, velocity]: number[], time: number, duration: number, bounce: number) {
  const [w, z] = [(2 * Math.PI) / duration, 1 - bounce];
  const root = w * Math.sqrt(Math.abs(1 - z * z));
  const lead = velocity + z * w * offset;
  const [cos, sin] = z < 1 ? [Math.cos, Math.sin] : [Math.cosh, Math.sinh];
  const [even, odd] = z === 1 ? [1, time] : [cos(root * time), sin(root * time) / root];
  const decay = Math.exp(-z * w * time);
  const place = decay * (offset * even + lead * odd);
  return [place, decay * (offset * (z * z - 1) * w * w * odd + lead * even) - z * w * place];
}

describe("a spring", () => {
  it.each([0, 0.3, 0.9, 1e-9, -0.5])(
    "matches its closed form with bounce %s, and settles",
    (bounce) => {
      const { spring, trace, x, entity } = setUp();
      const handle = spring({ to: { x: 100.1 }, duration: 0.4, bounce });
      let time = 0;
      while (handle.active) {
        const [value] = trace(0.013);
        const expected = 100.1 + swing([-100.1, 0], (time += 0.013), 0.4, bounce)[0];
        expect(Math.abs(value - expected)).toBeLessThan(handle.active ? 1e-9 : 1.1e-3);
      }
      expect(x[entity]).toBe(100.1);
      expect(time).toBeLessThan(8);
    },
  );

  it.each([30, 60, 240])(
    "keeps its velocity when its goal moves in every frame at %s Hz",
    (rate) => {
      const { spring, trace } = setUp();
      let [place, velocity] = [0, 0];
      for (let frame = 0; frame < 2 * rate; frame++) {
        const goal = 100 * Math.sin((3 * frame) / rate) + 50;
        const [duration, bounce] = frame < rate ? [0.5, 0] : [0.3, 0.4];
        // A pointer may send several events between two frames.
        spring({ to: { x: -goal }, duration: 1 });
        spring({ to: { x: goal }, duration, bounce });
        [place, velocity] = swing([place - goal, velocity], 1 / rate, duration, bounce);
        expect(trace(1 / rate)[0]).toBeCloseTo((place += goal), 7);
      }
    },
  );

  it("does so on integer arrays and colours too, whose rounding would stall it", () => {
    const { spring, step, level, tint, entity } = setUp();
    for (let frame = 1; frame <= 240; frame++) {
      spring({ to: { level: 10, tint: "#0a0014" }, duration: 2 });
      step(1 / 240);
      const share = 1 + swing([-1, 0], frame / 240, 2, 0)[0];
      const [ten, twenty] = [Math.round(10 * share), Math.round(20 * share)];
      expect([level[entity], tint[entity]]).toEqual([ten, (ten << 16) + twenty]);
    }
  });

  it("takes the velocity at the instant that its delay ends, inside a step", () => {
    const { spring, trace } = setUp();
    spring({ to: { x: 10 } }).timeScale = 2;
    spring({ to: { x: 0 }, delay: 0.05 });
    const [offset, velocity] = swing([-10, 0], 0.1, 0.5, 0);
    expect(trace(0.2)[0]).toBeCloseTo(swing([10 + offset, 2 * velocity], 0.15, 0.5, 0)[0], 9);
  });

  it("starts at rest from a tween, a from, or a value that the game wrote", () => {
    const { spring, tween, trace, x, entity } = setUp();
    const expected = swing([4, 0], 0.1, 0.5, 0)[0];
    tween({ to: { x: 8 }, duration: 1 });
    trace(0.5);
    spring({ to: { x: 0 } });
    expect(trace(0.1)[0]).toBeCloseTo(expected, 9);
    spring({ from: { x: 4 }, to: { x: 0 } }).finish();
    x[entity] = 4;
    spring({ to: { x: 0 } });
    expect(trace(0.1)[0]).toBeCloseTo(expected, 9);
  });

  it("has a tween's callbacks, and finishes at once if it rests on its goal", () => {
    const { spring, events } = setUp();
    const log: string[] = [];
    spring({ to: { x: 0 }, onStart: () => log.push("start"), onComplete: () => log.push("end") });
    expect([events(0.001), log]).toEqual([["finish"], ["start", "end"]]);
  });

  it("carries on bit for bit in a loaded world, and hands its velocity on there", () => {
    const [first, second] = [setUp(), setUp()];
    for (const goal of [50, -20]) {
      first.spring({ to: { x: goal, alpha: goal }, bounce: 0.5 });
      first.step(0.07);
    }
    const twin = second.load(first.save()).get(first.entity)!;
    for (let frame = 0; frame < 40; frame++) {
      if (frame === 3) first.spring({ to: { x: 1, alpha: 1 } });
      if (frame === 3) second.spring({ target: twin, to: { x: 1, alpha: 1 } });
      expect(second.events(0.033)).toEqual(first.events(0.033));
      expect([second.x[twin], second.alpha[twin]]).toEqual([first.x[1], first.alpha[1]]);
    }
  });

  it("can't be sought or reversed, and refuses bad options", () => {
    const { spring } = setUp();
    const handle = spring({ to: { x: 1 } });
    const moves = [
      () => handle.seek(0),
      () => handle.reverse(),
      () => handle.restart(),
      () => (handle.progress = 0),
    ];
    for (const move of moves) expectRefusal(move, "a spring can't be");
    for (const bounce of [1, -1, NaN, "0"])
      expectRefusal(() => spring({ to: { x: 1 }, bounce }), "bounce is");
    expectRefusal(() => spring({ to: { x: 1 }, duration: 0 }), "duration is 0");
    expect(handle.active).toBe(true);
  });
});
