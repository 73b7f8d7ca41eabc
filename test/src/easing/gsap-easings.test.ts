import { addEntity } from "bitecs";
import fc from "fast-check";
import { gsap } from "gsap";
import { describe, expect, it } from "vitest";
import { easing, startTween, tweenSystem } from "../../../index.ts";
import { expectRefusal } from "../../support/refusal.ts";
import { copyOf } from "../../support/snapshots.ts";
import { NUDGES, spoilMath } from "../../support/spoil-math.ts";
import { stage } from "../../support/stage.ts";

const EXACT =
  "Linear Power0 Power1 Power2 Power3 Power4 Quad Cubic Quart Quint Strong Circ Back Bounce";
const FAMILIES = `${EXACT} Sine Expo Elastic`.split(" ");
const ENDINGS = ["", ".in", ".out", ".inOut"];
const spellings = (family: string) => [
  ...ENDINGS.map((ending) => family.toLowerCase() + ending),
  ...["In", "Out", "InOut"].map((shape) => `${family}.ease${shape}`),
];
const TIMES = [
  ...Array.from({ length: 441 }, (_, index) => index / 440),
  ...[1e-300, 1e-17, 1e-16, 1e-9].flatMap((gap) => [gap, 0.5 - gap, 0.5 + gap, 1 - gap]),
];

function expectLikeGsap(name: string): void {
  const [ours, theirs] = [easing(name), gsap.parseEase(name)];
  const errors = TIMES.map((time) => Math.abs(ours(time) - theirs(time)));
  expect(Math.max(...errors), name).toBeLessThan(1e-9);
  expect([ours(0), ours(1)]).toEqual([0, 1]);
}

const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });
const calls = (family: string, ...values: fc.Arbitrary<number>[]) =>
  fc
    .tuple(fc.constantFrom(...spellings(family)), fc.constantFrom(",", ", "), ...values)
    .map(([name, comma, ...numbers]) => `${name}(${numbers.join(comma)})`);

describe("GSAP's easings", () => {
  it.each(FAMILIES)("of the %s family agree with GSAP, in every spelling", (family) => {
    spellings(family).forEach(expectLikeGsap);
  });

  it("agree with GSAP at any parameters", () => {
    const names = fc.oneof(
      calls("Back", between(-5, 30)),
      calls("Elastic", between(0.01, 10)),
      calls("Elastic", between(0.01, 10), between(0.01, 3)),
    );
    fc.assert(fc.property(names, expectLikeGsap), { numRuns: 400 });
  });

  it.each(["none", "back.out(0)", "back.in( .5 )", "elastic.inOut(1, 0)", "power2.out()"])(
    "read %s as GSAP does",
    expectLikeGsap,
  );

  it("take the old names for no easing, and empty brackets for the defaults", () => {
    for (const name of ["Linear.easeNone", "Power0.easeNone"]) expect(easing(name)(0.3)).toBe(0.3);
    expect(easing("back.out()")(0.3)).toBeCloseTo(gsap.parseEase("back.out")(0.3), 12);
  });

  it("leave steps() to CSS", () => {
    expect(easing("steps(2)")(0.4)).toBe(0);
    expect(gsap.parseEase("steps(2)")(0.4)).toBe(0.5);
  });

  it("use no inexact function, but for sine, expo and elastic", () => {
    // The spaces make new strings, which are parsed afresh.
    const values = (space: string) =>
      [...EXACT.split(" ").flatMap(spellings), "back.inOut(3)"].map((name) =>
        TIMES.map(easing(name + space)),
      );
    const before = values(" ");
    spoilMath(NUDGES["by a thousandth"]);
    expect(values("  ")).toEqual(before);
  });

  it.each([
    ["back.out(big)", 'value 0 of back.out() is "big"; it must be a finite number'],
    ["back.out(1e999)", "a finite number"],
    ["back.out(1, 2)", 'written like "back.out(1.7)"'],
    ["back.out(1.7", 'written like "back.out(1.7)"'],
    ["elastic.in(1, 0.3, 2)", 'written like "elastic.in(1, 0.3)"'],
    ["elastic(0)", /amplitude .* is 0; it must be above 0/],
    ["elastic(-1, 0.3)", /amplitude .* is -1/],
    ["elastic(1, -0.3)", /period .* is -0.3/],
    ["elastic(1, 1e-320)", /period .* is 1e-320/],
    ["power2.out(3)", 'written like "power2.out"'],
    ["easeOutBack(3)", "written like"],
    ["power5.out", "there is no easing named"],
    ["power2.easeNone", "there is no easing named"],
    ["easeInStrong", "there is no easing named"],
    ["spring.out", "there is no easing named"],
    ["power2.ot", 'Did you mean "power2.out"?'],
    ["elastik.out(1, 0.3)", 'Did you mean "elastic.out"?'],
  ])("refuse %s", (name, message) => expectRefusal(() => easing(name), message));

  it("stay finite at extreme parameters", () => {
    for (const name of ["back.inOut(1.7e308)", "elastic(1.7e308, 1e-9)", "elastic(5e-324, 1e308)"])
      expect(TIMES.map(easing(name)).every(Number.isFinite), name).toBe(true);
  });
});

describe.each([
  "power3.inOut",
  "expo.in",
  "bounce.inOut",
  "back.inOut(4)",
  "elastic.inOut(2, 0.2)",
  "elastic.out(1.5, 0.1)",
])("%s", (ease) => {
  const theirs = gsap.parseEase(ease);

  it("brings a timed follower to a marker each time that GSAP's curve passes it", () => {
    for (const distance of [3, 41, 80, 97]) {
      const game = stage();
      const road = game.spline();
      game.marker(road, distance);
      game.follower(road, { ease, duration: 1 });
      const isPast = (tick: number) => 100 * theirs(tick / 20_000) >= distance;
      const expected: number[] = [];
      for (let tick = 1; tick <= 20_000; tick++) {
        if (isPast(tick) !== isPast(tick - 1)) expected.push(expect.closeTo(tick / 20_000, 3.9));
      }
      const met = game.step(1).filter(({ type }) => type === "marker");
      expect(met.map(({ time }) => time)).toEqual(expected);
      for (const { time } of met) expect(100 * theirs(time)).toBeCloseTo(distance, 7);
    }
  });

  it("is saved with a follower and with a tween", () => {
    const game = stage();
    const follower = game.follower(game.spline(), { ease, duration: 1 });
    const target = addEntity(game.world);
    startTween(game.world, { target, to: { x: 100 }, duration: 1, ease });
    const run = (each: typeof game, dt: number) => [each.step(dt), tweenSystem(each.world, dt)];
    run(game, 0.25);
    const copy = copyOf(game);
    for (const each of [game, copy]) run(each, 0.3125);
    expect([follower, target].map(copy.id).map(copy.at)).toEqual([follower, target].map(game.at));
    expect(game.position.x[target]).toBeCloseTo(100 * theirs(0.5625), 7);
  });
});
