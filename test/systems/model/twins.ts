/* Pairs of real worlds that are given the same random play, and must agree to the last bit. */
import assert from "node:assert/strict";
import { positionAhead, remainingDistance } from "../../../index.ts";
import { Script } from "./script.ts";

/** The two moments that the guide to saving rules out. */
function canSave({ simulator }: Script): boolean {
  const isStray = ({ path, lost }) => path.gone && !lost;
  return simulator.all("path").length > 0 && !simulator.all("follower").some(isStray);
}

/** Plays one seed's game twice, and looks ahead in only one. */
export function compareWithForecasts(seed: number, rounds: number): void {
  const script = new Script(seed);
  const [game, untouched] = [script.newGame(), script.newGame()];
  for (let round = 0; round < rounds; round++) {
    for (const change of script.changes(4)) [game, untouched].forEach(change);
    const dt = script.dt();
    const followers = script.simulator.all("follower").map((follower) => game.id(follower));
    for (const id of followers) positionAhead(game.world, id, 3 * dt + 1);
    for (const id of followers) remainingDistance(game.world, id);
    const forecasts = followers.map((id) => positionAhead(game.world, id, dt));
    script.simulator.step(dt);
    assert.deepEqual(game.play(dt), untouched.play(dt));
    followers.forEach((id, index) => {
      const position = game.stage.at(id);
      assert.deepEqual(Object.values(forecasts[index]).slice(0, position.length), position);
    });
  }
}

/** Plays one seed's game twice, with one world now and then replaced by a load of itself. */
export function compareWithLoads(seed: number, rounds: number): void {
  const script = new Script(seed);
  const original = script.newGame();
  let copy = script.newGame();
  const mayReload = () => {
    if (canSave(script) && script.chance(0.08)) copy = copy.reloaded(script.pick([0, 1, 5, 40]));
  };
  for (let round = 0; round < rounds; round++) {
    for (const change of script.changes(4)) {
      [original, copy].forEach(change);
      mayReload();
    }
    const dt = script.dt();
    script.simulator.step(dt);
    assert.deepEqual(copy.play(dt), original.play(dt));
    mayReload();
  }
}

/** Plays one seed's game, and every few rounds rolls it back and plays them again. */
export function compareWithRollbacks(seed: number, rounds: number): void {
  const script = new Script(seed);
  const game = script.newGame();
  for (let round = 0; round < rounds; round += 6) {
    const snapshot = canSave(script) && game.save();
    const ids = new Map(game.ids);
    const record = Array.from({ length: 6 }, () => {
      const changes = [...script.changes(script.pick([0, 4]))];
      const dt = script.dt();
      script.simulator.step(dt);
      return { changes, dt };
    });
    const replay = () =>
      record.map(({ changes, dt }) => {
        for (const change of changes) change(game);
        return game.play(dt);
      });
    const first = replay();
    if (!snapshot) continue;
    game.rollBack(snapshot, ids, script.chance(0.5));
    assert.deepEqual(replay(), first);
  }
}
