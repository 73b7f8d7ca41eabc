import { expect, it } from "vitest";
import { findRoute } from "../../../index.ts";
import { stage } from "../../support/stage.ts";

it.each(["from", "fromDistance", "to", "toDistance"])(
  "a write to a kept PathLink.%s counts, steps after its fetch",
  (field) => {
    const game = stage();
    const [first, second, third] = [0, 1, 2].map(() => game.spline());
    const link = game.link(first, second, { weight: 1e9 });
    const kept = game.PathLink[field];
    const follower = game.follower(first, { speed: 10 });
    for (let step = 0; step < 3; step++) game.step(1);
    kept[link] = { from: third, fromDistance: 50, to: third, toDistance: 20 }[field];
    expect(findRoute(game.world, first, second)?.length).toBe(
      field.endsWith("Distance") ? 2 : undefined,
    );
    game.step(8);
    const { spline, distance } = game.PathFollower;
    const expected = {
      from: [first, 100],
      fromDistance: [second, 60],
      to: [third, 10],
      toDistance: [second, 30],
    };
    expect([spline[follower], distance[follower]]).toEqual(expected[field]);
  },
);

it("a marker that names a spline before it is added counts once it is", () => {
  const game = stage();
  const marker = game.marker(game.spline(), 50);
  game.PathMarker.spline[marker] = marker + 1;
  game.step(0);
  game.follower(game.spline(), { speed: 60 });
  expect(game.step(1).map((event) => event.marker)).toEqual([marker]);
});
