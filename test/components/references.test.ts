import {
  IsA,
  addComponent,
  addEntity,
  addPrefab,
  createEntityIndex,
  createWorld,
  getEntityComponents,
  hasComponent,
  query,
  removeEntity,
  removeQuery,
} from "bitecs";
import { describe, expect, it } from "vitest";
import {
  addDolly,
  addFollower,
  addLink,
  addMarker,
  addSpline,
  addTrailer,
  dollySystem,
  followSystem,
  positionAhead,
  setRoute,
  setupSplines,
  startTimeline,
  startTween,
  tweenSystem,
} from "../../index.ts";
import { expectRefusal } from "../support/refusal.ts";
import { copyOf } from "../support/snapshots.ts";
import { LINE, SQUARE, column, stage, types } from "../support/stage.ts";

/** Each call that takes an entity, given a world with a spline and a follower. */
const CALLS = Object.entries({
  addSpline: (world, id) => addSpline(world, id, LINE),
  addFollower: (world, id, spline) => addFollower(world, id, { spline, speed: 500 }),
  addMarker: (world, id, spline) => addMarker(world, id, { spline, distance: 1 }),
  addLink: (world, id, spline) => addLink(world, id, { from: spline, to: spline }),
  addTrailer: (world, id, _, leader) => addTrailer(world, id, { leader, gap: 1 }),
  addDolly: (world, id, spline) => addDolly(world, id, { spline }),
  "a dolly's target": (world, target, spline) =>
    addDolly(world, addEntity(world), { spline, target }),
  startTween: (world, target) => startTween(world, { target, from: { x: 5 }, duration: 1 }),
  startTimeline: (world, id) =>
    startTimeline(world, [{ target: [id], from: { x: 5 }, duration: 1 }]),
});

describe("an entity whose removal we would not hear of", () => {
  it.each(CALLS)("is refused by %s if it is a prefab", (_, call) => {
    const { world, spline, follower, at } = stage();
    const road = spline();
    const [leader, prefab] = [follower(road, { distance: 9 }), addPrefab(world)];
    expectRefusal(
      () => call(world, prefab, road, leader),
      /is a prefab; make this call on each instance/,
    );
    expect([getEntityComponents(world, prefab).length, at(prefab)]).toEqual([1, [0, 0]]);
  });

  it.each(CALLS)("is refused by %s if it is another world's", (_, call) => {
    const index = createEntityIndex();
    const [world, other] = [createWorld(index), createWorld(index)];
    const position = { x: column(), y: column() };
    setupSplines(world, { position });
    const [road, leader, stranger] = [addEntity(world), addEntity(world), addEntity(other)];
    addSpline(world, road, LINE);
    addFollower(world, leader, { spline: road, distance: 9 });
    expectRefusal(() => call(world, stranger, road, leader), /a living entity of this world/);
    expect([[...followSystem(world, 1)], position.x[stranger]]).toEqual([[], 0]);
  });

  it("may be the prefab of a follower", () => {
    const { world, spline, step, at } = stage();
    const [road, prefab, goblin] = [spline(), addPrefab(world), addEntity(world)];
    addComponent(world, goblin, IsA(prefab));
    addFollower(world, goblin, { spline: road, speed: 7 });
    step(1);
    expect(at(goblin)).toEqual([7, 0]);
  });
});

it("hears of removals after the user has removed the queries of our components", () => {
  const game = stage();
  const { world } = game;
  const road = game.spline();
  const [follower, watcher] = [
    game.follower(road, { speed: 10 }),
    game.follower(road, { speed: 10 }),
  ];
  const marker = game.marker(road, 5);
  const tween = startTween(world, { target: addEntity(world), to: { x: 1 }, duration: 1 });
  const [tweenEntity] = query(world, [game.Tween]);
  for (const component of game.saved) removeQuery(world, [component]);
  for (const entity of [marker, tweenEntity, follower]) removeEntity(world, entity);
  expect(addEntity(world)).toBe(follower);
  expect([game.step(1), game.at(follower), tween.active]).toEqual([[], [0, 0], false]);
  removeEntity(world, road);
  expect(game.PathFollower.spline[watcher]).toBe(0);
});

describe("an id that was written since the last step", () => {
  const orders = {
    "all are written, then each is replaced": (all, write, remove, add) => {
      all.forEach(write);
      for (const each of all) [remove, add].forEach((act) => act(each));
    },
    "all are removed, then all are added": (all, ...acts) =>
      acts.forEach((act) => all.forEach(act)),
    "each is written and replaced in turn": (all, ...acts) => {
      for (const each of all) acts.forEach((act) => act(each));
    },
  };

  describe.each(["a fetched", "a kept"])("through %s array", (kind) => {
    it.each(Object.entries(orders))("is lost with its spline when %s, however many", (_, run) => {
      const game = stage();
      const home = game.spline();
      const pairs = Array.from({ length: 40 }, () => [
        game.follower(home, { distance: 70 }),
        game.spline(),
      ]);
      const kept = game.PathFollower.spline;
      game.step(0);
      run(
        pairs,
        ([follower, spline]) =>
          ((kind === "a kept" ? kept : game.PathFollower.spline)[follower] = spline),
        ([, spline]) => removeEntity(game.world, spline),
        () => game.spline(SQUARE.reverse()),
      );
      expect(types(game.step(1))).toEqual(Array(40).fill("lost"));
      expect(pairs.map(([follower]) => game.at(follower))).toEqual(Array(40).fill([70, 0]));
    });
  });

  it("is kept when it names the spline that now has the id", () => {
    const game = stage();
    const [home, doomed] = [game.spline(), game.spline()];
    const follower = game.follower(home, { distance: 150 });
    const { spline } = game.PathFollower;
    removeEntity(game.world, doomed);
    spline[follower] = game.spline(SQUARE);
    removeEntity(game.world, home);
    game.spline();
    expect([game.step(0), game.at(follower)]).toEqual([[], [100, 0]]);
  });

  it("is cleared in markers, links, trailers and dollies too", () => {
    const game = stage();
    const { world, PathMarker, PathLink, PathTrailer, Dolly } = game;
    const [home, doomed] = [game.spline(), game.spline()];
    const [marker, link] = [game.marker(home, 5), game.link(home, home)];
    const [leader, other] = [game.follower(home), game.follower(home)];
    const trailer = game.make((id) => addTrailer(world, id, { leader, gap: 1 }));
    const dolly = game.make((id) => addDolly(world, id, { spline: home, target: leader }));
    for (const spare of [game.spline(), game.follower(home)]) removeEntity(world, spare);
    PathMarker.spline[marker] = PathLink.to[link] = Dolly.spline[dolly] = doomed;
    PathTrailer.leader[trailer] = Dolly.target[dolly] = other;
    for (const entity of [doomed, other]) removeEntity(world, entity);
    expect([hasComponent(world, marker, PathMarker), hasComponent(world, link, PathLink)]).toEqual([
      false,
      false,
    ]);
    expect([PathTrailer.leader[trailer], Dolly.spline[dolly], Dolly.target[dolly]]).toEqual([
      0, 0, 0,
    ]);
  });

  it("moves a link off a spline that is then removed", () => {
    const game = stage();
    const [home, doomed, square] = [game.spline(), game.spline(), game.spline(SQUARE)];
    const link = game.link(home, doomed);
    const follower = game.follower(home, { speed: 250 });
    game.PathLink.to[link] = square;
    removeEntity(game.world, doomed);
    expect(positionAhead(game.world, follower, 1)).toEqual({ x: 100, y: 50, z: 0 });
  });
});

describe("a loaded world that has had no call yet", () => {
  function loaded() {
    const game = stage();
    const { world } = game;
    const [first, second] = [game.spline(), game.spline()];
    const [link, marker] = [game.link(first, second), game.marker(second, 5)];
    const routed = game.follower(first, { speed: 150 });
    setRoute(world, routed, [first, second]);
    const rider = game.follower(second, { distance: 30 });
    const trailer = game.make((id) => addTrailer(world, id, { leader: rider, gap: 10 }));
    const dolly = game.make((id) => addDolly(world, id, { spline: second, target: rider }));
    const copy = copyOf(game);
    const names = Object.entries({ first, second, link, marker, routed, rider, trailer, dolly });
    return { ...copy, ...Object.fromEntries(names.map(([name, id]) => [name, copy.id(id)])) };
  }

  it("clears a removed spline from everything at once", () => {
    const { world, second, link, marker, routed, rider, trailer, dolly, ...game } = loaded();
    removeEntity(world, second);
    expect(
      hasComponent(world, link, game.PathLink) || hasComponent(world, marker, game.PathMarker),
    ).toBe(false);
    const { PathFollower, PathTrailer, Dolly } = game;
    expect([PathFollower.spline[rider], PathTrailer.spline[trailer], Dolly.spline[dolly]]).toEqual([
      0, 0, 0,
    ]);
    expect(PathFollower.route[routed]).toEqual([0]);
  });

  it("can be edited and saved again, and a reused id inherits nothing", () => {
    const game = loaded();
    removeEntity(game.world, game.rider);
    game.position.x[addEntity(game.world)] = 90;
    const again = copyOf(game);
    expect(again.step(0)).toMatchObject([{ type: "lost", entity: again.id(game.trailer) }]);
    dollySystem(again.world, 1);
    expect([...tweenSystem(again.world, 1)]).toEqual([]);
    expect(again.at(again.id(game.dolly))[0]).toBeCloseTo(30, 9);
  });

  it("keeps the count of followers when the spline that held it is removed", () => {
    const game = loaded();
    removeEntity(game.world, game.second);
    expect(game.PathFollower.random[game.follower(game.first)]).toBe(2);
  });
});
