import { expect, test } from "vitest";
import { cameraPlugin, startTween, trafficPlugin } from "../../index.ts";
import { save } from "../support/snapshots.ts";
import { PLUGINS, fullStage } from "../support/stage.ts";

const tweened = ({ world, make }) =>
  make((target) => startTween(world, { target, to: { x: 5, y: 3 }, duration: 1, ease: "ease" }));
const following = (game, spline) => game.follower(spline);

// These are the sizes that docs/saving.md gives. It counts on positions of 32 bits, and the stage has 64.
test.each([
  ["a follower", 290, [], following],
  ["a follower with every plugin", 630, [...PLUGINS, trafficPlugin, cameraPlugin], following],
  ["a tweened sprite", 940, [], tweened],
])("%s takes about %i bytes of a save", (_, bytes, plugins, add) => {
  const game = fullStage({}, plugins);
  const spline = game.spline();
  const before = save(game).byteLength;
  for (let count = 0; count < 100; count++) add(game, spline);
  expect((save(game).byteLength - before) / 100 / bytes).toBeCloseTo(1, 1);
});
