/* The hot loops are copied from their own text, which a game's build tools may have rewritten. */
import { addEntity, createWorld } from "bitecs";
import { Visitor, parseSync } from "oxc-parser";
import { afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import {
  addFollower,
  addSpline,
  followSystem,
  setupSplines,
  startTween,
  tweenSystem,
} from "../../../index.ts";
import * as specialize from "../../../src/core/specialize.ts";
import { LINE, column } from "../../support/stage.ts";
import { captureWarnings } from "../../support/warnings.ts";

const { buildSpecialized } = specialize;

/** Runs every kind of hot loop for long enough to be copied. */
function playAll() {
  const world = createWorld();
  const position = [];
  setupSplines(world, { position, channels: { glow: column() } });
  const [road, car, lamp] = [addEntity(world), addEntity(world), addEntity(world)];
  position[lamp] = { x: 0, y: 0 };
  addSpline(world, road, LINE);
  addFollower(world, car, { spline: road, speed: 1 });
  followSystem(world, 1);
  startTween(world, { target: lamp, to: { glow: 1, x: 1 }, duration: 9999 });
  startTween(world, { target: { x: 0 }, to: { x: 1 }, duration: 9999 });
  for (let step = 0; step < 4200; step++) tweenSystem(world, 1);
}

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
    playAll();
    for (const [source] of spy.mock.calls) sources.add(source);
    spy.mockRestore();
  });

  it("runs as a copy", () => {
    expect(sources.size).toBe(6);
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
