import { expect } from "vitest";
import { SplineError } from "../../src/core/spline-error.ts";

export function expectRefusal(call: () => unknown, message: RegExp | string): void {
  expect(call).toThrow(SplineError);
  expect(call).toThrow(message);
}
