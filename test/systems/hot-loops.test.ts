import { expect, it, vi } from "vitest";
import { runEveryHotLoop } from "../support/hot-loops.ts";
import { captureWarnings } from "../support/warnings.ts";

// Each warning is given once, so this test needs modules that no other file has used.
vi.hoisted(() => vi.resetModules());

it("compiles a copy of every hot loop, and none falls back", () => {
  const warnings = captureWarnings();
  const compile = vi.spyOn(globalThis, "Function");
  runEveryHotLoop();
  const texts = compile.mock.calls.map(([text]) => text.replace(/\d+$/, ""));
  compile.mockRestore();
  expect(new Set(texts).size).toBe(8);
  expect(warnings).toEqual([]);
});
