import type { EasingCurve } from "../../src/easing/easing-curve.ts";
import { CameraPose } from "./pose.ts";

/** What is remembered of one camera, beside its columns. A reused id gets a new one. */
export class Camera {
  readonly entity: number;
  /** Older cameras have lower numbers. */
  order: number;
  curve: EasingCurve;
  /** What it showed in the last step. */
  readonly pose: CameraPose = new CameraPose();
  /** False until a step finds it with a position. Till then it can't be live. */
  hasPose = false;
  /** Whether it had a `lookAt` in the last step. */
  hadTarget = false;
  /** The `stored` list that it was last written to or read from. Another list there means a load. */
  stored: number[] | undefined;

  constructor(entity: number, order: number, curve: EasingCurve) {
    this.entity = entity;
    this.order = order;
    this.curve = curve;
  }
}
