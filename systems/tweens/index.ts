export type { TweenComponent } from "../../components/tween.ts";
export type { TweenEvent } from "./tween-event.ts";
export type { TweenHandle } from "./handle.ts";
export type {
  TimelineEntry,
  TimelineOptions,
  TimelineStep,
  TimelineWait,
  TweenBlend,
  TweenOptions,
  TweenTarget,
  TweenValues,
} from "./plan/options.ts";
export { startTimeline, startTween, stopTweens, tweenSystem } from "./tween-system.ts";
