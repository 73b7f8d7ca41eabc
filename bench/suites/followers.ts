import { makeCrowd, worstErrors } from "../followers/crowd.ts";
import { LEAD_HEADER, measureLeads, raceSteps, warmed } from "../followers/leads.ts";
import { Game } from "../followers/ours.ts";
import { floorRunner, gsapRunner, threeRunner } from "../followers/peers.ts";
import { printTable, ratio } from "../report.ts";

for (const tracks of [8, 100]) {
  const crowd = makeCrowd({ tracks });
  const runners = [warmed(new Game(crowd)), gsapRunner(crowd), threeRunner(crowd)];
  const floor = floorRunner(crowd);
  const times = raceSteps([...runners, floor], crowd.size);
  printTable(
    `100,000 followers on ${tracks} tracks, writing x, y and heading`,
    ["", "ns a follower", "Against ours", "Worst position, units", "Worst heading, rad"],
    [...runners, floor].map((runner, index) => [
      runner.name,
      times[index],
      ratio(times[index] / times[0]),
      ...(runner === floor ? ["", ""] : worstErrors(crowd, runner)),
    ]),
  );
}

printTable("The lead over GSAP, with 100,000 followers", LEAD_HEADER, measureLeads());
