import { describe, expect, it } from "vitest";
import { NUDGES, spoilMath } from "../support/spoil-math.ts";
import { Script, UNIT_SEEDS, seeds } from "./model/script.ts";

/** The splines are made afresh, so this covers `through` and `polyline` from the control points on. */
function playThrough(seed: number) {
  const script = new Script(seed, true);
  const game = script.newGame();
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

describe.each(Object.entries(NUDGES))("with the inexact Math functions off %s", (_, nudge) => {
  it.each([...seeds(300, 18), ...seeds(UNIT_SEEDS + 300, 12)])(
    "distances, positions and events don't change, with seed %i",
    (seed) => {
      const expected = playThrough(seed).states;
      spoilMath(nudge);
      expect(playThrough(seed).states).toEqual(expected);
    },
  );

  it("angles do change, which shows that the nudge is felt", () => {
    const exact = playThrough(1).angles;
    spoilMath(nudge);
    expect(playThrough(1).angles).not.toEqual(exact);
  });
});
