import { type EasingSpec, easingCurve } from "../../../src/easing/easing.ts";
import { type Shape, mix } from "./shape.ts";

/** `numbers` holds the blend, and then each keyframe's time and value. Times never fall. */
export function keyframeShape(easeEach: EasingSpec, numbers: number[]): Shape {
  const { ease, description } = easingCurve(easeEach);
  return {
    saved: description === undefined ? undefined : [description, numbers],
    evaluate(cell): void {
      let at = 1;
      while (at + 4 < numbers.length && cell[0] >= numbers[at + 2]) at += 2;
      if (cell[0] >= numbers[at + 2]) cell[0] = numbers[at + 3];
      else if (cell[0] <= numbers[at]) cell[0] = numbers[at + 1];
      else {
        cell[0] = (cell[0] - numbers[at]) / (numbers[at + 2] - numbers[at]);
        ease(cell, 0);
        cell[1] = numbers[at + 1];
        cell[2] = numbers[at + 3];
        mix(cell, numbers[0]);
      }
    },
  };
}
