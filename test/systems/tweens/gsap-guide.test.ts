/* Runs both sides of each row of the guide's tables of everyday calls. */
import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";
import { gsap } from "gsap";
import { afterAll, expect, it } from "vitest";
import { findTween, startTimeline, startTween, stopTweens } from "../../../index.ts";
import { createStage } from "./stage.ts";

const guide = readFileSync(new URL("../../../docs/gsap.md", import.meta.url), "utf8");
const rows = Array.from(guide.matchAll(/^\| `((?:gsap|tween)\..*\))` +\| `(.*)` +\|$/gm), (row) =>
  row.slice(1),
);

gsap.defaults({ ease: "none", lazy: false });
gsap.ticker.remove(gsap.updateRoot);
afterAll(() => gsap.ticker.sleep());
let gsapTime = 10;

function trace(code: string, scope: object, step: (dt: number) => void, startSlide) {
  const [a, b] = [0, 1].map(() => ({ x: 0, y: 1, scale: { x: 1, y: 1 } }));
  const isControl = /\btween\.|"slide"|TweensOf|stopTweens/.test(code);
  const names = { ...scope, a, b, done: () => b.y++, tween: isControl && startSlide(a) };
  step(0.5);
  runInThisContext(`({ ${Object.keys(names).join()} }) => { ${code} }`)(names);
  return Array.from({ length: 28 }, () => {
    step(0.13);
    return [a.x, a.y, a.scale.x, a.scale.y, b.x, b.y].map((value) => value.toFixed(4));
  });
}

it("finds the guide's rows", () => expect(rows.length).toBeGreaterThanOrEqual(27));

it.each(rows)("%s", (theirs, ours) => {
  const { world, step } = createStage();
  gsap.globalTimeline.clear();
  const expected = trace(
    theirs,
    { gsap },
    (dt) => gsap.updateRoot((gsapTime += dt)),
    (target) => gsap.to(target, { x: 8, duration: 1, id: "slide" }),
  );
  const scope = { world, findTween, startTimeline, startTween, stopTweens };
  const slide = (target) => startTween(world, { target, to: { x: 8 }, duration: 1, name: "slide" });
  expect(trace(ours, scope, step, slide)).toEqual(expected);
});
