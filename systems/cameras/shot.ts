import { easingCurve } from "../../src/easing/easing.ts";
import { Blend } from "./blend.ts";
import type { Camera } from "./camera.ts";
import { CameraPose } from "./pose.ts";

/** What a world is showing. It outlasts any one camera. */
export class Shot {
  /** What the last step returned, if `hasView`. */
  readonly view: CameraPose = new CameraPose();
  hasView = false;
  /** None once it is removed, until the next step. */
  live: Camera | undefined;
  /** The camera that the blend is leaving. With none, it leaves a pose that stands still. */
  outgoing: Camera | undefined;
  readonly blend: Blend = new Blend(easingCurve("linear"));
}
