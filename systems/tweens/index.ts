export type { TweenComponent } from "../../components/tween.ts";
export type { TweenEvent } from "./tween-event.ts";
export type { TweenCallbacks, TweenHandle } from "./handle.ts";
export type {
  TimelineOptions,
  TimelineStep,
  TimelineWait,
  TweenBlend,
  TweenOptions,
  TweenTarget,
  TweenValues,
} from "./plan/options.ts";
export type {
  MotionPath,
  NestedTimeline,
  TimelineCall,
  TimelineEntry,
  TimelineLabel,
  TimelineSpec,
  TimelineTween,
  TweenFields,
  TweenKeyframes,
  TweenSpec,
  TweenStagger,
  TweenValue,
} from "./plan/specs.ts";
export { type SpringSpec, startSpring } from "./springs/start-spring.ts";
export { findTween, startTimeline, startTween, stopTweens, tweenSystem } from "./tween-system.ts";
