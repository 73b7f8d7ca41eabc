/* The lead over GSAP in each of the scenes that the headline rests on. It runs in Node and in a page. */
import { type Contestant, race } from "../race.ts";
import { ratio } from "../report.ts";
import { type Crowd, makeCrowd } from "./crowd.ts";
import { Game } from "./ours.ts";
import { gsapRunner } from "./peers.ts";

export const LEAD_HEADER: string[] = ["Tracks", "World", "Ours, ns", "GSAP, ns", "Lead"];

/**
 * Steps come in bursts, so that each contestant is timed with its own data in the cache. The tenth
 * percentile is kept, because a shared host slows a tight loop for seconds at a time.
 */
export function raceSteps(contestants: readonly Contestant[], size: number, rounds = 20): number[] {
  return race(contestants, { items: size, rounds, warmUp: 2, burst: 4, quantile: 0.1 });
}

export function warmed<Runner extends Contestant>(runner: Runner, steps = 100): Runner {
  for (let step = 0; step < steps; step++) runner.run();
  return runner;
}

/** A row under `LEAD_HEADER` for each game. */
function leadRows(
  tracks: string,
  crowd: Crowd,
  games: Record<string, Game>,
  rounds?: number,
): (string | number)[][] {
  const ours = Object.values(games).map((game) => warmed(game));
  const [peer, ...times] = raceSteps([gsapRunner(crowd), ...ours], crowd.size, rounds);
  return Object.keys(games).map((world, index) => [
    tracks,
    world,
    times[index],
    peer,
    ratio(peer / times[index]),
  ]);
}

/** For a place where compiling is forbidden. */
export function measureFreshLeads(): (string | number)[][] {
  return [8, 100].flatMap((tracks) => {
    const crowd = makeCrowd({ tracks });
    return leadRows(`${tracks} of 32 points`, crowd, { Fresh: new Game(crowd) }, 60);
  });
}

export function measureLeads(): (string | number)[][] {
  const rows: (string | number)[][] = [];
  for (const [tracks, points] of [
    [8, 32],
    [100, 32],
    [5, 1000],
  ]) {
    const label = `${tracks} of ${points} points`;
    const crowd = makeCrowd({ tracks, points });
    const first = new Game(crowd);
    rows.push(...leadRows(label, crowd, { Fresh: first }));
    rows.push(...leadRows(label, crowd, { "After churn": first.churn() }));
    first.tearDown();
    const second = new Game(crowd);
    rows.push(...leadRows(label, crowd, { "The next level": second }));
    rows.push(
      ...leadRows(label, crowd, {
        "Two live: Float32Array": second,
        "Two live: Float64Array": new Game(crowd, { Numbers: Float64Array }),
      }),
    );
  }
  return rows;
}
