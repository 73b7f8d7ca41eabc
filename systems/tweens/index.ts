export type { TweenComponent } from "../../components/tween.ts";
export type { TweenEvent } from "./events.ts";
export type { TweenHandle } from "./handle.ts";
export type {
  TimelineOptions,
  TimelineStep,
  TweenBlend,
  TweenOptions,
  TweenTarget,
  TweenValues,
} from "./plan/options.ts";
export { startTimeline, startTween, stopTweens, tweenSystem } from "./tween-system.ts";
