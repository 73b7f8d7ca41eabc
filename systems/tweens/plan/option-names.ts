import { type OptionChecker, optionChecker } from "../../../src/core/warnings.ts";
import type { TimelineStep } from "./options.ts";

const SHARED = "delay repeat repeatDelay yoyo clock name";
const TWEEN = `${SHARED} target to from by duration ease stagger blend`;
const STEP = `${TWEEN} at`;

/** The words of GSAP, anime.js, Motion and the Web Animations API. */
const TIMING_SYNONYMS = {
  loop: "repeat",
  loops: "repeat",
  iterations: "repeat",
  loopDelay: "repeatDelay",
  alternate: "yoyo",
  repeatType: "yoyo",
  onComplete: "await handle.done",
};
const TWEEN_SYNONYMS = { ...TIMING_SYNONYMS, easing: "ease", startAt: "from" };

export const checkTweenOptions: OptionChecker = /* @__PURE__ */ optionChecker(
  "startTween",
  TWEEN,
  TWEEN_SYNONYMS,
);
export const checkStepOptions: OptionChecker = /* @__PURE__ */ optionChecker(
  "a timeline step",
  STEP,
  { ...TWEEN_SYNONYMS, position: "at" },
);
export const checkTimelineOptions: OptionChecker = /* @__PURE__ */ optionChecker(
  "startTimeline",
  SHARED,
  TIMING_SYNONYMS,
);

/** A step with no values only waits. `{target, x: 100}` is no wait, but values that lack their `to`. */
export function isWait(step: TimelineStep): boolean {
  if (step.to !== undefined || step.from !== undefined || step.by !== undefined) return false;
  return (
    step.target === undefined || Object.keys(step).every((key) => STEP.split(" ").includes(key))
  );
}
