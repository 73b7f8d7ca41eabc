import { removeEntity } from "bitecs";
import { describe, expect, it } from "vitest";
import { Spline, addDolly, dollySystem, startTween, tweenSystem } from "../../../index.ts";
import { copyOf } from "../../support/snapshots.ts";
import { stage, types } from "../../support/stage.ts";

/** A follower near the end of a line that links to a longer one. */
function nearLink(options = {}) {
  const game = stage();
  const [line, next] = [
    game.spline(),
    game.spline(
      Spline.polyline([
        [100, 0],
        [400, 0],
      ]),
    ),
  ];
  game.link(line, next);
  const target = game.follower(line, { distance: 90, speed: 4 });
  const handle = startTween(game.world, { target, by: { distance: 30 }, duration: 1, ...options });
  return { ...game, line, next, target, handle };
}

function frame(game, dt: number) {
  const events = types([...tweenSystem(game.world, dt)]);
  game.step(dt);
  return events;
}

describe("a tween of a follower's distance", () => {
  it("is cancelled when the follower crosses a link, with no leap", () => {
    const game = nearLink();
    const frames = [1, 2, 3, 4].map(() => [frame(game, 0.25), game.at(game.target)[0]]);
    expect(frames).toEqual([
      [[], 98.5],
      [[], 101],
      [["cancel"], 102],
      [[], 103],
    ]);
  });

  it("keeps its other fields", () => {
    const game = nearLink({ to: { offset: 8 } });
    expect([1, 2, 3, 4].flatMap(() => frame(game, 0.25))).toEqual(["finish"]);
    expect(game.at(game.target)).toEqual([103, 8]);
  });

  it.each([
    [
      "a write to its spline",
      ({ PathFollower, target, next }) => (PathFollower.spline[target] = next),
    ],
    ["the removal of its spline", ({ world, line }) => removeEntity(world, line)],
  ])("is lost by %s, even to finish()", (_, change) => {
    const game = nearLink();
    change(game);
    game.handle.finish();
    expect([game.PathFollower.distance[game.target], frame(game, 0)]).toEqual([90, ["cancel"]]);
  });

  it("starts on whichever spline the follower is on when its delay ends", () => {
    const game = nearLink({ delay: 5 });
    frame(game, 4);
    expect([frame(game, 2), game.at(game.target)[0]]).toEqual([["finish"], 100 + 6 + 30 + 8]);
  });

  it.each([1, 2])("is lost alike in a world that was saved after %i frames", (frames) => {
    const game = nearLink();
    for (let count = 0; count < frames; count++) frame(game, 0.25);
    const copy = copyOf(game);
    const [ours, loaded] = [game, copy].map((each) => [each.step(1).length, frame(each, 0.25)]);
    expect([loaded, ours[1]]).toEqual([ours, ["cancel"]]);
    expect(copy.at(copy.id(game.target))).toEqual(game.at(game.target));
  });

  it("carries on in a loaded world while the follower stays on its spline", () => {
    const game = nearLink({ by: { distance: -40 } });
    const copy = copyOf(game);
    expect([frame(copy, 1), copy.at(copy.id(game.target))[0]]).toEqual([["finish"], 54]);
  });
});

it("a tween of a dolly's distance is cancelled when it changes track", () => {
  const game = stage();
  const target = game.make((id) => addDolly(game.world, id, { spline: game.spline() }));
  startTween(game.world, { target, to: { distance: 80 }, duration: 1 });
  frame(game, 0.5);
  game.Dolly.spline[target] = game.spline();
  expect([frame(game, 0.5), game.Dolly.goal[target]]).toEqual([["cancel"], 40]);
});

it("tweens the height of a follower and of a dolly", () => {
  const game = stage({ up: [0, 0, 1] });
  const spline = game.spline();
  const target = [game.follower(spline), game.make((id) => addDolly(game.world, id, { spline }))];
  startTween(game.world, { target, to: { height: 8 }, duration: 1, ease: "none" });
  frame(game, 0.25);
  dollySystem(game.world, 0);
  for (const id of target) expect(game.at(id)[2]).toBeCloseTo(2, 12);
});
