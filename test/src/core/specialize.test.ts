/* The hot loops are copied from their own text, which a game's build tools may have rewritten. */
import { Visitor, parseSync } from "oxc-parser";
import { afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import * as specialize from "../../../src/core/specialize.ts";
import { runEveryHotLoop } from "../../support/hot-loops.ts";
import { captureWarnings } from "../../support/warnings.ts";

// Each warning is given once, so these tests need modules that no other file has used.
vi.hoisted(() => vi.resetModules());

const { buildSpecialized } = specialize;

/** The text with a call to a missing helper at one place, for every statement and every branch. */
function rewritings(text: string): string[] {
  const code = `(${text})`;
  const texts: string[] = [];
  const wrap = (before: string, after: string) => (node) => {
    if (node)
      texts.push(
        code.slice(0, node.start) +
          before +
          code.slice(node.start, node.end) +
          after +
          code.slice(node.end),
      );
  };
  const [statement, expression] = [wrap("{helper();", "}"), wrap("(helper(),", ")")];
  const visitor = new Visitor({
    ExpressionStatement: statement,
    ContinueStatement: statement,
    VariableDeclarator: ({ init }) => expression(init),
    LogicalExpression: ({ right }) => expression(right),
    ConditionalExpression: ({ consequent, alternate }) =>
      [consequent, alternate].forEach(expression),
  });
  visitor.visit(parseSync("loop.js", code).program);
  return texts;
}

/** A source whose text is `text`, and whose original only says that it was used. */
function withText({ exercise }, text: string) {
  return { create: Object.assign(() => "original", { toString: () => text }), exercise };
}

afterEach(() => vi.restoreAllMocks());

describe("every hot loop", () => {
  const sources = new Set<specialize.LoopSource<object, unknown>>();

  beforeAll(() => {
    const spy = vi.spyOn(specialize, "buildSpecialized");
    runEveryHotLoop();
    for (const [source] of spy.mock.calls) sources.add(source);
    spy.mockRestore();
  });

  it("runs as a copy", () => {
    expect(sources.size).toBe(8);
    for (const source of sources) {
      const loop = buildSpecialized(withText(source, String(source.create)), { rows: {} });
      expect(loop).toBeTypeOf("function");
    }
  });

  it("falls back to its original, wherever in it a build tool has put a call to a helper", () => {
    captureWarnings();
    for (const source of sources) {
      const texts = rewritings(String(source.create));
      const unproved = texts.filter(
        (text) => buildSpecialized(withText(source, text), { rows: {} }) !== "original",
      );
      expect(texts.length).toBeGreaterThan(0);
      expect(unproved.map((text) => text.slice(text.indexOf("helper") - 60).slice(0, 130))).toEqual(
        [],
      );
    }
  });
});

it("still copies other loops after one has fallen back, or has text that does not compile", () => {
  captureWarnings();
  const source = { exercise: (build) => build({})() };
  const loops = ["() => () => helper()", "function () { [native code] }", "() => () => 7"].map(
    (text) => buildSpecialized(withText(source, text), {}),
  );
  expect([loops[0], loops[1], loops[2]()]).toEqual(["original", "original", 7]);
});
