import { addEntity, getAllEntities, query, removeEntity } from "bitecs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  SplineError,
  addDolly,
  addTrailer,
  dollySystem,
  findRoute,
  positionAhead,
  remainingDistance,
  setRoute,
  startTimeline,
  tweenSystem,
} from "../../index.ts";
import { expectRefusal } from "../support/refusal.ts";
import { copyOf, load, save } from "../support/snapshots.ts";
import { SQUARE, stage } from "../support/stage.ts";

/** One of everything, and a bystander that nothing refers to. */
function everything() {
  const game = stage();
  const { world } = game;
  const [line, square, own] = [game.spline(), game.spline(SQUARE), game.spline()];
  const bystander = game.follower(own, { speed: 10 });
  const PathLink = game.link(line, square);
  game.link(square, line, { fromDistance: 150 });
  const leader = game.follower(line, { distance: 90, speed: 40 });
  setRoute(world, leader, [line, square, line]);
  const ids = {
    SplinePath: square,
    PathFollower: game.follower(line, { speed: 1 }),
    "timed PathFollower": game.follower(line, { duration: 3, ease: "ease" }),
    PathMarker: game.marker(line, 30),
    PathLink,
    PathTrailer: game.make((id) => addTrailer(world, id, { leader, gap: 30 })),
    Dolly: game.make((id) => addDolly(world, id, { spline: square, target: leader, damping: 1 })),
  };
  const target = ids.PathFollower;
  const steps = [
    { target, to: { offset: 4, distance: 50 }, duration: 1, ease: "ease" },
    { target, by: { offset: 2 }, duration: 1 },
  ];
  startTimeline(world, steps, { repeat: 1, yoyo: true });
  game.step(0.5);
  tweenSystem(world, 0.5);
  return { ...game, ids, bystander };
}

describe.each(Object.keys(everything().ids))("a %s that a newer release saved", (kind) => {
  const name = kind.split(" ").at(-1)!;

  it.each(["a new world", "a running world"])(
    "is refused in %s before anything moves, until it is removed",
    (where) => {
      const game = everything();
      const entity = game.ids[kind];
      const version = ["PathFollower", "SplinePath"].includes(name) ? 3 : 2;
      game[name].stored[entity] = [version, ...(game[name].stored[entity] ?? []).slice(1)];
      const loaded = where === "a new world" ? copyOf(game) : { ...game, id: (id) => id };
      const message = new RegExp(
        `the ${name} of entity ${loaded.id(entity)} .*version ${version}.*update bitecs-splines`,
      );
      expectRefusal(() => loaded.step(1), message);
      expectRefusal(() => dollySystem(loaded.world, 1), message);
      expect(loaded.at(loaded.id(game.bystander))).toEqual([5, 0]);
      removeEntity(loaded.world, loaded.id(entity));
      loaded.step(1);
      expect(loaded.at(loaded.id(game.bystander))).toEqual([15, 0]);
    },
  );
});

it("writes no list, or one of version 1, for every component", () => {
  const game = everything();
  const versions = game.saved.flatMap(({ stored }) => stored.flatMap((list) => list?.[0] ?? []));
  expect(versions).toEqual([1, 1, 1, 1, 1]);
});

it("refuses a step while a spline has no points, and names it", () => {
  const { world, SplinePath, step } = stage();
  const bare = addEntity(world, SplinePath);
  expectRefusal(() => step(1), "the SplinePath of entity 1 can't be loaded: it has no points");
  removeEntity(world, bare);
  expect(step(1)).toEqual([]);
});

describe("a world that has loaded bad data", () => {
  const snapshot = save(everything());

  /** Plays on, and removes each entity that is refused. Anything but a refusal fails the test. */
  function expectToRecover(game: ReturnType<typeof stage>) {
    const { world, PathFollower, SplinePath, position, angle } = game;
    for (const array of [position.x, position.y]) array.fill(0);
    const play = () => {
      game.step(0.75);
      dollySystem(world, 0.75);
      tweenSystem(world, 0.75);
      for (const id of query(world, [PathFollower])) {
        remainingDistance(world, id);
        positionAhead(world, id, 1);
      }
      const [from, to] = query(world, [SplinePath]);
      if (to) findRoute(world, from, to);
    };
    for (let played = 0, refusals = 0; played < 4;) {
      try {
        play();
        played++;
      } catch (error) {
        if (!(error instanceof SplineError) || ++refusals > 20) throw error;
        removeEntity(world, Number(/of entity (\d+)/.exec(error.message)![1]));
      }
    }
    const outputs = getAllEntities(world).flatMap((id) => [...game.at(id), angle[id]]);
    expect(outputs.filter(Number.isNaN)).toEqual([]);
    for (const id of getAllEntities(world)) removeEntity(world, id);
  }

  it("runs once the refused are removed, wherever the snapshot was cut", () => {
    fc.assert(
      fc.property(fc.nat(snapshot.byteLength - 1), (length) => {
        const game = stage();
        try {
          load(game, snapshot.slice(0, length));
        } catch (error) {
          // bitecs's own reader runs off the end.
          expect(error).toBeInstanceOf(RangeError);
        }
        expectToRecover(game);
      }),
      { numRuns: 40 },
    );
  });

  it("runs once the refused are removed, whatever was damaged", () => {
    const value = fc.constantFrom(
      NaN,
      Infinity,
      -Infinity,
      -1,
      0,
      0.5,
      1,
      2,
      3,
      8,
      16,
      63,
      4e9,
      1e300,
    );
    const damage = fc.record({ cell: fc.nat(), at: fc.nat(), value, kind: fc.nat(5) });
    fc.assert(
      fc.property(fc.array(damage, { minLength: 1, maxLength: 4 }), (damages) => {
        const game = stage();
        load(game, snapshot);
        const cells = game.saved.flatMap((component) =>
          [...query(game.world, [component])].flatMap((id) =>
            Object.values(component).flatMap((array) =>
              Array(1 + (array[id]?.length >> 3)).fill([array, id]),
            ),
          ),
        );
        for (const { cell, at, value, kind } of damages) {
          const [array, id] = cells[cell % cells.length];
          const list = array[id];
          if (!Array.isArray(array)) array[id] = value;
          else if (!Array.isArray(list) || kind === 0) array[id] = undefined;
          else if (kind === 1) list.length = at % (list.length + 1);
          else list[at % list.length] = typeof list[0] === "string" ? String(value) : value;
        }
        expectToRecover(game);
      }),
      { numRuns: 150 },
    );
  });
});
