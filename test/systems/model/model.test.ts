import { describe, expect, it } from "vitest";
import { compareWithSimulator } from "./comparison.ts";
import { compareOverManyLaps } from "./many-laps.ts";
import { UNIT_SEEDS, seeds } from "./script.ts";
import { compareWithForecasts, compareWithLoads, compareWithRollbacks } from "./twins.ts";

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

  describe("with zones, stops, destinations and moves", () => {
    it.each(seeds(UNIT_SEEDS, 72))("does what the simulator does, with seed %i", (seed) => {
      compareWithSimulator(seed, ROUNDS, 1);
    });

    it.each(seeds(UNIT_SEEDS + 100, 36))("does the same in eighths, with seed %i", (seed) => {
      compareWithSimulator(seed, ROUNDS, 8);
    });

    it.each(seeds(UNIT_SEEDS + 200, 18))("goes where positionAhead said, with seed %i", (seed) => {
      compareWithForecasts(seed, ROUNDS);
    });

    it.each(seeds(UNIT_SEEDS + 400, 18))("carries on from any save, with seed %i", (seed) => {
      compareWithLoads(seed, ROUNDS);
    });

    it.each(seeds(UNIT_SEEDS + 500, 18))("replays after a rollback, with seed %i", (seed) => {
      compareWithRollbacks(seed, ROUNDS);
    });

    it.each(seeds(UNIT_SEEDS + 600, 24))("folds thousands of laps, with seed %i", (seed) => {
      compareOverManyLaps(seed);
    });
  });

  it("meets every type of event", () => {
    const events = [0, 1, 2, 3].flatMap((seed) => compareWithSimulator(seed, 4 * ROUNDS, 1));
    expect(new Set(events.map(({ type }) => type))).toEqual(
      new Set(["end", "start", "enter", "lap", "turn", "marker", "junction", "lost"]),
    );
  });
});
