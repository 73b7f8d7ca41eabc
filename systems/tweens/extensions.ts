/* A loaded spring must carry on with no call, yet other games must not bundle it. So its module signs in here as it loads. */
import type { FieldTrack } from "./records.ts";
import type { Shape } from "./shapes/shape.ts";

export const tweenExtensions: {
  loadSpring?(fieldTrack: FieldTrack, numbers: number[]): Shape;
} = {};
