import type { OptionNames } from "../../../src/core/option-names.ts";

/** What every start call takes. The synonyms are the words of GSAP, anime.js, Motion and the Web Animations API. */
export const SHARED_OPTIONS: OptionNames = {
  call: "",
  names:
    "delay clock name paused save onStart onUpdate onRepeat onComplete onReverseComplete onCancel",
  synonyms: {
    onBegin: "onStart",
    onLoop: "onRepeat",
    onFinish: "onComplete",
    onInterrupt: "onCancel",
    autoplay: "paused",
  },
};

const REPEAT_OPTIONS = /* @__PURE__ */ extend(SHARED_OPTIONS, {
  call: "",
  names: "repeat repeatDelay yoyo",
  synonyms: {
    loop: "repeat",
    loops: "repeat",
    iterations: "repeat",
    loopDelay: "repeatDelay",
    alternate: "yoyo",
    repeatType: "yoyo",
  },
});

export const TIMELINE_OPTIONS: OptionNames = /* @__PURE__ */ extend(REPEAT_OPTIONS, {
  call: "startTimeline",
  names: "defaults",
  synonyms: { ease: "defaults" },
});

// `times` and `call` are left out, as a game's own `time`, `tiles` or `cell` would pass for a slip.
export const TWEEN_OPTIONS: OptionNames = /* @__PURE__ */ extend(REPEAT_OPTIONS, {
  call: "startTween",
  names: "target to from by duration ease stagger blend keyframes easeEach motionPath",
  synonyms: { easing: "ease", startAt: "from" },
});

export const STEP_OPTIONS: OptionNames = /* @__PURE__ */ extend(TWEEN_OPTIONS, {
  call: "a timeline step",
  names: "at label steps defaults",
  synonyms: { position: "at" },
});

export function extend(base: OptionNames, { call, names, synonyms }: OptionNames): OptionNames {
  return { call, names: `${base.names} ${names}`, synonyms: { ...base.synonyms, ...synonyms } };
}

/** Looking up every name is a tenth of starting a plain tween, so the commonest are passed over first. */
export function hasRareName(options: object): boolean {
  for (const key in options) {
    if (key !== "target" && key !== "to" && key !== "duration" && key !== "ease" && key !== "save")
      return true;
  }
  return false;
}
