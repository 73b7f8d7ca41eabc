import { expect, it } from "vitest";
import { easing } from "../../src/index.ts";
import { useBrowser } from "./harness.ts";

const browser = useBrowser();

const SPECS = [
  ..."linear ease ease-in ease-out ease-in-out step-start step-end".split(" "),
  "cubic-bezier(0.68, -0.6, 0.32, 1.6)",
  "cubic-bezier(0.16, 1, 0.3, 1)",
  "cubic-bezier(0.7, 0, 0.84, 0)",
  "cubic-bezier(0, 0, 1, 1)",
  "cubic-bezier(0.9, 0.1, 0.1, 0.9)",
  "cubic-bezier(0.3, 4, 0.7, -3)",
  "steps(1)",
  "steps(100)",
  ...["start", "end", "jump-start", "jump-end", "jump-none", "jump-both"].map(
    (jump) => `steps(5, ${jump})`,
  ),
  "linear(0, 1)",
  "linear(1, 0.2, 0.6)",
  "linear(0, 0.25 75%, 1)",
  "linear(0, 0.5 25% 75%, 1)",
  "linear(0, 0.1, 0.2, 0.9 50%, 1.2, 0.7, 1)",
  "linear(0, 0.2 50%, 0.8 50%, 1)",
  "linear(0, 0.6 75%, 0.3 25%, 1)",
  "linear(25% 0.25, 0.5 50%)",
  "linear(0 -50%, 0.3, 1 150%)",
  "linear(0, 1 150%, 2)",
  "linear(0, 0.5 100%, 1)",
  "linear(0, 0.5 0%, 1)",
  " STEPS( 3 , Jump-Both ) ",
];

/** Chromium keeps time in microseconds, and these are whole numbers of them. */
const DURATION = 1_024_000;
const TIMES = Array.from({ length: 513 }, (_, index) => index / 512);

it("gives the values of Chromium's own CSS easings, to 1e-5", async () => {
  const page = await browser.openModule("empty");
  const theirs = await page.evaluate(
    ([specs, times, duration]) =>
      specs.map((spec) => {
        const effect = new KeyframeEffect(null, null, { duration, easing: spec, fill: "both" });
        const animation = new Animation(effect);
        return times.map((time) => {
          animation.currentTime = time * duration;
          return effect.getComputedTiming().progress ?? NaN;
        });
      }),
    [SPECS, TIMES, DURATION] as const,
  );
  SPECS.forEach((spec, index) => {
    const ease = easing(spec);
    const errors = TIMES.map((time, at) => Math.abs(ease(time) - theirs[index][at]));
    expect.soft(Math.max(...errors), spec).toBeLessThanOrEqual(1e-5);
  });
});
