/* One step of thousands of laps, which the systems fold, against the simulator, which walks every one. */
import assert from "node:assert/strict";
import { FollowMode } from "../../../index.ts";
import { Script } from "./script.ts";
import { type Follower, lengthOf } from "./things.ts";

function tally(entries: [string, number][]): Record<string, number> {
  const counts = {};
  for (const [key, count] of entries) counts[key] = (counts[key] ?? 0) + count;
  return counts;
}

export function compareOverManyLaps(seed: number): void {
  const script = new Script(seed);
  const { simulator } = script;
  const [long, short] = [script.newGame(), script.newGame()];
  const apply = (change) => [long, short].forEach(change);
  for (let round = 0; round < 40; round++) for (const change of script.changes(4)) apply(change);
  // Nothing is left that would end the lapping.
  for (const link of simulator.all("link")) apply(script.set(link, "weight", 0));
  for (const zone of simulator.all("zone"))
    apply(script.set(zone, "speedScale", zone.speedScale || 0.5));
  for (const stop of simulator.all("stop")) apply(script.set(stop, "wait", Math.min(stop.wait, 1)));
  const followers = simulator.all("follower").filter(({ path, torn }) => !path.gone && !torn);
  for (const follower of followers) {
    const mode = (follower.mode = script.pick(["loop", "pingPong"] as const));
    apply((game) => (game.stage.PathFollower.mode[game.id(follower)] = FollowMode[mode]));
  }

  const dt = script.whole ? 4096 : 6000.37;
  const happenings = simulator.step(dt);
  for (const [game, steps] of [
    [long, 1],
    [short, 128],
  ] as const) {
    const events: any[] = Array.from({ length: steps }, () => [
      ...game.stage.step(dt / steps),
      ...game.zoneEvents(),
    ]).flat();
    const check = (follower: Follower) => {
      const own = events.filter(({ entity }) => entity === game.id(follower));
      assert.deepEqual(
        tally(
          own.map(({ type, marker, zone, count }) => [`${type} ${marker ?? zone ?? 0}`, count]),
        ),
        tally(
          happenings
            .get(follower)!
            .map(({ type, marker, zone }) => [`${type} ${game.id(marker ?? zone)}`, 1]),
        ),
      );
      const miss = Math.abs(
        game.stage.PathFollower.distance[game.id(follower)] - follower.distance,
      );
      assert.ok(Math.min(miss, lengthOf(follower.path) - miss) < 1e-4, `it is ${miss} out`);
      for (const zone of simulator.all("zone")) {
        const crossings = own.filter((event) => event.zone === game.id(zone));
        assert.ok(crossings.every(({ type }, at) => type === (at % 2 ? "leave" : "enter")));
      }
    };
    followers.filter(({ torn }) => !torn).forEach(check);
  }
}
