import { onTestFinished, vi } from "vitest";

/** Collects what is sent to the console until the test ends. */
export function captureWarnings(): string[] {
  const warnings: string[] = [];
  const spy = vi.spyOn(console, "warn").mockImplementation((text) => void warnings.push(text));
  onTestFinished(() => spy.mockRestore());
  return warnings;
}
