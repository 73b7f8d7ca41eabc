/** One side of a comparison. `run` does one round of the work. */
export interface Contestant {
  readonly name: string;
  readonly run: () => void;
  /** Called before each round, and not timed. */
  readonly prepare?: () => void;
}

export interface RaceOptions {
  /** How many items one round handles. Times are reported for one item. */
  readonly items?: number;
  readonly rounds?: number;
  readonly warmUp?: number;
  /** Rounds that a contestant runs back to back before the next takes its turn. */
  readonly burst?: number;
  /** Which of a contestant's times stands for it, from 0 for the fastest. The default is the median. */
  readonly quantile?: number;
}

/**
 * Runs the contestants in turns in this process, so that they share the machine's noise,
 * and gives each one's nanoseconds an item, in the order given.
 */
export function race(contestants: readonly Contestant[], options: RaceOptions = {}): number[] {
  const { items = 1, rounds = 15, warmUp = 5, burst = 1, quantile = 0.5 } = options;
  const times = contestants.map((): number[] => []);
  for (let round = -warmUp; round < rounds; round++) {
    contestants.forEach(({ run, prepare }, index) => {
      for (let repeat = 0; repeat < burst; repeat++) {
        prepare?.();
        const start = performance.now();
        run();
        const elapsed = performance.now() - start;
        if (round >= 0) times[index].push((elapsed * 1e6) / items);
      }
    });
  }
  return times.map((each) => quantileOf(each, quantile));
}

export function median(values: readonly number[]): number {
  return quantileOf(values, 0.5);
}

function quantileOf(values: readonly number[], quantile: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * quantile)];
}
