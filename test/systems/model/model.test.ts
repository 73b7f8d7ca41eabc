import { describe, expect, it } from "vitest";
import { compareWithSimulator } from "./comparison.ts";
import { seeds } from "./script.ts";
import { compareWithForecasts } from "./twins.ts";

const ROUNDS = 60;

describe("a world under random play", () => {
  it.each(seeds(0, 48))("does what the simulator does, with seed %i", (seed) => {
    compareWithSimulator(seed, ROUNDS, 1);
  });

  it.each(seeds(100, 24))("does the same in steps of an eighth, with seed %i", (seed) => {
    compareWithSimulator(seed, ROUNDS, 8);
  });

  it.each(seeds(200, 12))("goes where positionAhead said, unswayed, with seed %i", (seed) => {
    compareWithForecasts(seed, ROUNDS);
  });

  it("meets every type of event", () => {
    const events = [0, 1, 2, 3].flatMap((seed) => compareWithSimulator(seed, 4 * ROUNDS, 1));
    expect(new Set(events.map(({ type }) => type))).toEqual(
      new Set(["end", "start", "enter", "lap", "turn", "marker", "junction", "lost"]),
    );
  });
});
