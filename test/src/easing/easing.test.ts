import { readFileSync } from "node:fs";
import { Easing } from "@tweenjs/tween.js";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { easingCurve } from "../../../src/easing/easing.ts";
import { CubicSegment, easing, SplineError, type EasingSpec } from "../../../src/index.ts";

const TIMES = Array.from({ length: 199 }, (_, index) => (index + 1) / 200);
const at = (spec: EasingSpec, ...times: number[]) => times.map(easing(spec));

/** Each family's name here and in tween.js. */
const FAMILIES = {
  Sine: "Sinusoidal",
  Quad: "Quadratic",
  Cubic: "Cubic",
  Quart: "Quartic",
  Quint: "Quintic",
  Expo: "Exponential",
  Circ: "Circular",
  Back: "Back",
  Bounce: "Bounce",
} as const;
const SHAPES = ["In", "Out", "InOut"] as const;
const CLASSICS = [...Object.keys(FAMILIES), "Elastic"].flatMap((family) =>
  SHAPES.map((shape) => `ease${shape}${family}`),
);

function expectSameCurve(spec: EasingSpec, expected: (time: number) => number): void {
  const ease = easing(spec);
  for (const time of TIMES) expect(ease(time)).toBeCloseTo(expected(time), 12);
}

describe("the classic easings", () => {
  it.each(Object.entries(FAMILIES))("of the %s family agree with tween.js", (family, theirs) => {
    for (const shape of SHAPES) expectSameCurve(`ease${shape}${family}`, Easing[theirs][shape]);
  });

  it("of the Elastic family follow the usual formulas, from which tween.js departs", () => {
    const wave = (turns: number) => Math.sin(2 * Math.PI * turns);
    expectSameCurve("easeInElastic", (t) => -(2 ** (10 * t - 10)) * wave((10 * t - 10.75) / 3));
    expectSameCurve("easeOutElastic", (t) => 2 ** (-10 * t) * wave((10 * t - 0.75) / 3) + 1);
    expectSameCurve("easeInOutElastic", (t) => {
      const swing = wave((20 * t - 11.125) / 4.5) / 2;
      return t < 0.5 ? -(2 ** (20 * t - 10)) * swing : 2 ** (10 - 20 * t) * swing + 1;
    });
  });
});

describe("CSS easings", () => {
  it("match the reference values, as strings, arrays and segments", () => {
    const file = readFileSync(new URL("../../reference/ease.json", import.meta.url), "utf8");
    for (const { p1, p2, samples, steep } of JSON.parse(file).cases) {
      const handles = [...p1, ...p2];
      const specs = [
        handles,
        `cubic-bezier(${handles.join(", ")})`,
        CubicSegment.newBezier(p1, p2),
      ];
      for (const ease of specs.map(easing)) {
        const errors = samples.map(([time, value]: number[]) => Math.abs(ease(time) - value));
        expect(Math.max(...errors)).toBeLessThanOrEqual(steep ? 1e-5 : 1e-9);
      }
    }
  });

  it("jump where steps() says, even at the ends", () => {
    const times = [0, 0.25, 0.5, 1];
    expect(at("steps(2)", ...times)).toEqual([0, 0, 0.5, 1]);
    expect(at("steps(2, jump-start)", ...times)).toEqual([0.5, 0.5, 1, 1]);
    expect(at("steps(2, jump-none)", ...times)).toEqual([0, 0, 1, 1]);
    expect(at("steps(3, jump-both)", ...times)).toEqual([0.25, 0.25, 0.5, 1]);
    expect(at("step-start", ...times)).toEqual([1, 1, 1, 1]);
    expect(at("step-end", ...times)).toEqual([0, 0, 0, 1]);
  });

  it("pass through the stops of linear()", () => {
    expect(at("linear(0, 0.25, 1)", 0.25, 0.5, 0.75)).toEqual([0.125, 0.25, 0.625]);
    expect(at("linear(0, 0.5 25% 75%, 1)", 0.125, 0.5, 0.875)).toEqual([0.25, 0.5, 0.75]);
    expect(at("linear(0, 0 50%, 1 25%, 1)", 0.25, 0.5)).toEqual([0, 1]);
    expect(at("linear(25% 0.25, 0.5 50%)", 0, 1)).toEqual([0, 1]);
    expect(at("linear(1, 0.1)", 0, 1)).toEqual([1, 0.1]);
  });

  it("ignore case and spaces", () => {
    expect(at(" Ease-In ", 0.3)).toEqual(at("CUBIC-BEZIER( .42,0 , 1e0,+1 )", 0.3));
  });
});

describe("a spring", () => {
  const peak = (spec: string) => Math.max(...at(spec, ...TIMES));

  it("never overshoots with no bounce", () => {
    const values = at("spring(0)", 0, ...TIMES, 1);
    expect(values).toEqual(values.toSorted((a, b) => a - b));
  });

  it.each([0.2, 0.4, 0.7])("overshoots as a damping ratio of 1 − %s does", (bounce) => {
    const ratio = 1 - bounce;
    const overshoot = Math.exp((-Math.PI * ratio) / Math.sqrt(1 - ratio * ratio));
    expect(peak(`spring(${bounce})`)).toBeCloseTo(1 + overshoot, 2);
  });

  it("has settled by the end, at any bounce", () => {
    fc.assert(
      fc.property(fc.double({ min: 0, max: 0.999, noNaN: true }), (bounce) => {
        const [late, last] = at(`spring(${bounce})`, 0.95, 1 - 1e-9);
        expect(Math.abs(late - 1)).toBeLessThan(1e-3);
        expect(last).toBeCloseTo(1, 8);
      }),
    );
  });
});

describe("easing", () => {
  const segment = CubicSegment.fromHermite([0, 0], [0.7, 0.1], [1, 1], [1.1, 3]);
  const named = [...CLASSICS, "linear", "ease", "spring", [0.3, -1, 0.1, 1 / 3], segment];

  it("gives exactly 0 and 1 at and beyond the ends", () => {
    for (const spec of [...named, (time: number) => time + 0.5]) {
      expect(at(spec, -1, 0, NaN, 1, 2)).toEqual([0, 0, 0, 1, 1]);
    }
  });

  it("is linear wherever a function gives no number", () => {
    expect(at((time) => (time < 0.5 ? NaN : 2), 0.25, 0.75)).toEqual([0.25, 2]);
  });

  it("is not affected by a later change to its segment", () => {
    const changing = segment.clone();
    const ease = easing(changing);
    changing.copy(new CubicSegment());
    expect(ease(0.3)).toBe(segment.ease(0.3));
  });

  it("can be described by a string that gives the same bits, unless it is a function", () => {
    for (const spec of named)
      expect(at(easingCurve(spec).description!, ...TIMES)).toEqual(at(spec, ...TIMES));
    expect(easingCurve(Math.sqrt).description).toBeUndefined();
  });

  it.each([
    ["easeOutQuadd", "easeOutQuad"],
    ["ease-out-bounce", "easeOutBounce"],
    ["easeInOut", "ease-in-out"],
    ["liner", "linear"],
    ["cubicBezier(0, 0, 1, 1)", "cubic-bezier"],
  ])("answers %s by suggesting %s", (name, nearest) => {
    expect(() => easing(name)).toThrow(`Did you mean "${nearest}"?`);
  });

  it("refuses what is no easing", () => {
    const strings = `|constructor|__proto__|steps|steps()|steps(0)|steps(1.5)|steps(1, jump-none)|
      steps(2, middle)|steps(22|linear()|linear(1)|linear(0, 1 2)|linear(0, 50%)|linear(0,,1)|
      linear(0, 1 1% 2% 3%)|spring(1)|spring(-0.1)|spring(0x0)|cubic-bezier(0, 0, 1)|segment:1|
      cubic-bezier(2, 0, 1, 1)|cubic-bezier(0, NaN, 1, 1)|cubic-bezier(0, 1e999, 1, 1)`.split("|");
    const others = [undefined, null, 3, {}, [0, 0, 1], [0, NaN, 1, 1], ["0", 0, 1, 1], Array(4)];
    for (const spec of [...strings, ...others, new CubicSegment(), "x".repeat(1e6)]) {
      expect(() => easing(spec as any), JSON.stringify(spec)).toThrow(SplineError);
    }
  });
});
