import type { OptionNames } from "../../../src/core/option-names.ts";

/** The words of GSAP, anime.js, Motion and the Web Animations API. */
const SYNONYMS = {
  loop: "repeat",
  loops: "repeat",
  iterations: "repeat",
  loopDelay: "repeatDelay",
  alternate: "yoyo",
  repeatType: "yoyo",
  onComplete: "await handle.done",
};

export const TIMELINE_OPTIONS: OptionNames = {
  call: "startTimeline",
  names: "delay repeat repeatDelay yoyo clock name",
  synonyms: SYNONYMS,
};

export const TWEEN_OPTIONS: OptionNames = /* @__PURE__ */ extend(TIMELINE_OPTIONS, {
  call: "startTween",
  names: "target to from by duration ease stagger blend",
  synonyms: { easing: "ease", startAt: "from" },
});

export const STEP_OPTIONS: OptionNames = /* @__PURE__ */ extend(TWEEN_OPTIONS, {
  call: "a timeline step",
  names: "at",
  synonyms: { position: "at" },
});

function extend(base: OptionNames, { call, names, synonyms }: OptionNames): OptionNames {
  return { call, names: `${base.names} ${names}`, synonyms: { ...base.synonyms, ...synonyms } };
}
