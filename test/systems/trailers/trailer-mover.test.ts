import { removeEntity } from "bitecs";
import { expect, it } from "vitest";
import { Spline, addTrailer } from "../../../index.ts";
import { stage } from "../../support/stage.ts";

/** Thirty splines of length 10, linked end to end along the x axis. */
function railway() {
  const game = stage();
  const rails = Array.from({ length: 30 }, (_, at) =>
    game.spline(
      Spline.polyline([
        [10 * at, 0],
        [10 * at + 10, 0],
      ]),
    ),
  );
  rails.slice(1).forEach((rail, at) => game.link(rails[at], rail));
  const engine = game.follower(rails[0], { speed: 4 });
  const trailer = (leader, gap) => game.make((id) => addTrailer(game.world, id, { leader, gap }));
  const run = (steps) => {
    for (let step = 0; step < steps; step++) game.step(0.25);
  };
  return {
    ...game,
    rails,
    engine,
    trailer,
    run,
    xs: (ids) => ids.map((id) => game.position.x[id]),
  };
}

it("trailers keep their gaps over many links, in whatever order they were added", () => {
  const game = railway();
  const far = game.trailer(game.engine, 95);
  const near = game.trailer(game.engine, 3);
  const [middle, last] = [game.trailer(near, 40), game.trailer(far, 33)];
  game.run(150);
  for (let x = 151; x < 290; x++) {
    game.run(1);
    expect(game.xs([far, near, middle, last])).toEqual([95, 3, 43, 128].map((back) => x - back));
  }
});

it("a jump within one spline clears the way that the leader came", () => {
  const game = railway();
  const wagon = game.trailer(game.engine, 15);
  game.run(52);
  game.PathFollower.distance[game.engine] = 5;
  game.run(1);
  expect(game.xs([game.engine, wagon])).toEqual([56, 50]);
});

it("a leader forgets its way while it has no trailers, even standing still", () => {
  const game = railway();
  const wagon = game.trailer(game.engine, 15);
  game.run(52);
  game.PathFollower.speed[game.engine] = 0;
  game.run(1);
  removeEntity(game.world, wagon);
  game.run(1);
  expect(game.xs([game.trailer(game.engine, 15)])).toEqual([50]);
});

it("a gap written through a kept array counts, steps after its fetch", () => {
  const game = railway();
  const first = game.trailer(game.engine, 5);
  const second = game.trailer(first, 5);
  const { gap } = game.PathTrailer;
  game.run(50);
  gap[first] = 20;
  game.run(1);
  expect(game.xs([first, second])).toEqual([31, 26]);
});

it("trailers that are written into a ring stay put, and those behind them too", () => {
  const game = railway();
  const first = game.trailer(game.engine, 5);
  const second = game.trailer(first, 5);
  const third = game.trailer(second, 5);
  game.run(50);
  game.PathTrailer.leader[first] = second;
  game.run(9);
  expect(game.xs([game.engine, first, second, third])).toEqual([59, 45, 40, 35]);
});
