import type { TweenHandle } from "./handle.ts";

/** Something that happened to a tween or a timeline. You may keep it. */
export interface TweenEvent {
  type: "repeat" | "finish" | "cancel";
  tween: TweenHandle;
  /** How many repeats began in the step. It is 1 for the other types. */
  count: number;
}
