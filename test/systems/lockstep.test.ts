import { afterEach, describe, expect, it } from "vitest";
import { Game } from "./model/game.ts";
import { Script, seeds } from "./model/script.ts";

/** Every function whose result the language leaves to the engine. */
const INEXACT = [
  ..."sin cos tan asin acos atan atan2 sinh cosh tanh".split(" "),
  ..."pow exp expm1 log log1p log2 log10 cbrt hypot".split(" "),
];
const originals = Object.fromEntries(INEXACT.map((name) => [name, Math[name]]));

const float = new Float64Array(1);
const bits = new BigInt64Array(float.buffer);

function flipLastBit(value: number): number {
  float[0] = value;
  bits[0] ^= 1n;
  return Number.isFinite(value) ? float[0] : value;
}

const NUDGES = {
  "in the last bit": flipLastBit,
  "by a thousandth": (value: number) => value * 1.001 + 0.001,
};

/** The splines are made afresh, so this covers `through` and `polyline` from the control points on. */
function playThrough(seed: number) {
  const script = new Script(seed, true);
  const game = new Game(script.up);
  const angles: number[] = [];
  const states = Array.from({ length: 60 }, () => {
    for (const change of script.changes(4)) change(game);
    const dt = script.dt();
    script.simulator.step(dt);
    const state = game.play(dt, false);
    for (const id of game.ids.values()) angles.push(game.stage.angle[id]);
    return state;
  });
  return { states, angles };
}

afterEach(() => Object.assign(Math, originals));

describe.each(Object.entries(NUDGES))("with the inexact Math functions off %s", (_, nudge) => {
  function spoilMath(): void {
    for (const name of INEXACT) Math[name] = (...values) => nudge(originals[name](...values));
  }

  it.each(seeds(300, 18))("distances, positions and events don't change, with seed %i", (seed) => {
    const expected = playThrough(seed).states;
    spoilMath();
    expect(playThrough(seed).states).toEqual(expected);
  });

  it("angles do change, which shows that the nudge is felt", () => {
    const exact = playThrough(1).angles;
    spoilMath();
    expect(playThrough(1).angles).not.toEqual(exact);
  });
});
