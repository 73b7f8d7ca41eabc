/* The graph is patched after each change, so these compare it with a search that starts from nothing. */
import { removeEntity } from "bitecs";
import { expect, it } from "vitest";
import { Spline, findRoute, remainingDistance, setSpline } from "../../../index.ts";
import { seededRandom } from "../../../src/core/random.ts";
import { copyOf } from "../../support/snapshots.ts";
import { LINE, SQUARE, stage } from "../../support/stage.ts";

/** A world under random edits, and a plain record of it. Lengths are whole, so ties are common. */
function editedNetwork(seed: number) {
  const random = seededRandom(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const game = stage();
  const net = { game, pick, roads: [], links: [], edit };
  const shape = () => pick([LINE, LINE, LINE.slice(0, 50), SQUARE]);

  function edit() {
    const [road, other, link] = [pick(net.roads), pick(net.roads), pick(net.links)];
    const choice = net.roads.length < 6 ? 0 : random();
    if (choice < 0.1) {
      const added = { shape: shape() };
      added.id = game.spline(added.shape);
      added.follower = game.follower(added.id, { distance: 10 });
      game.PathFollower.mode[added.follower] = 0;
      net.roads.push(added);
    } else if (choice < 0.5) {
      const options = {
        fromDistance: pick([Infinity, Infinity, 0, 25, 75]),
        toDistance: pick([0, 0, 25, 60]),
        weight: pick([1, 1, 0]),
      };
      net.links.push({
        ...options,
        from: road,
        to: other,
        id: game.link(road.id, other.id, options),
      });
    } else if (choice < 0.6) {
      setSpline(game.world, road.id, (road.shape = shape()));
    } else if (choice < 0.65) {
      game.marker(road.id, 25);
    } else if (choice < 0.72) {
      for (const id of [road.follower, road.id]) removeEntity(game.world, id);
      net.roads = net.roads.filter((each) => each !== road);
      net.links = net.links.filter(({ from, to }) => from !== road && to !== road);
    } else if (link && choice < 0.8) {
      removeEntity(game.world, link.id);
      net.links = net.links.filter((each) => each !== link);
    } else if (link) {
      game.PathLink.weight[link.id] = link.weight ^= 1;
    }
  }
  return net;
}

/** Bellman and Ford's method: the distance from a place to each link's landing, and on to each end. */
function distancesToEnds({ roads, links }, start, from: number, wraps: boolean) {
  const along = ({ shape }, a: number, b: number) => {
    const [first, second] = [a, b].map((at) => Math.min(at, shape.length));
    if (second >= first) return second - first;
    return wraps && shape.isClosed ? second - first + shape.length : Infinity;
  };
  const landings = [{ road: start, at: from, cost: 0 }];
  const open = links.filter(({ weight }) => weight > 0);
  const reach = (road, at: number) =>
    Math.min(
      ...landings.map((each) =>
        each.road === road ? each.cost + along(road, each.at, at) : Infinity,
      ),
    );
  for (const { to, toDistance } of open)
    landings.push({ road: to, at: toDistance, cost: Infinity });
  for (let changed = true; changed;) {
    changed = false;
    open.forEach((link, index) => {
      const cost = reach(link.from, link.fromDistance);
      if (cost < landings[index + 1].cost) [landings[index + 1].cost, changed] = [cost, true];
    });
  }
  return new Map(roads.map((road) => [road, reach(road, Infinity)]));
}

/** The shortest way that enters exactly these splines, in order. */
function lengthOfRoute(net, route: number[]): number {
  const roads = route.map((id) => ({ ...net.roads.find((road) => road.id === id) }));
  const links = roads
    .slice(1)
    .flatMap((to, leg) =>
      net.links
        .filter((link) => link.from.id === route[leg] && link.to.id === to.id)
        .map((link) => ({ ...link, from: roads[leg], to })),
    );
  return distancesToEnds({ roads, links }, roads[0], 0, true).get(roads.at(-1));
}

it("remainingDistance follows an edit to a spline further on, and findRoute one that closes it", () => {
  const game = stage();
  const [first, second, third] = [LINE, new Spline([...SQUARE.points, SQUARE.points[0]]), LINE].map(
    (shape) => game.spline(shape),
  );
  game.link(first, second, { toDistance: 300 });
  game.link(second, third, { fromDistance: 100 });
  const follower = game.follower(first);
  expect([remainingDistance(game.world, follower), findRoute(game.world, first, third)]).toEqual([
    200,
    undefined,
  ]);
  setSpline(game.world, second, SQUARE);
  expect(findRoute(game.world, first, third)).toEqual([first, second, third]);
  setSpline(game.world, second, SQUARE.slice(0, 350));
  expect(remainingDistance(game.world, follower)).toBeCloseTo(150);
  setSpline(game.world, second, SQUARE.slice(0, 380));
  expect(remainingDistance(game.world, follower)).toBeCloseTo(180);
});

const SEEDS = Array.from({ length: 12 }, (_, seed) => seed + 1);

it.each(SEEDS)("findRoute gives a shortest way after every edit, with seed %i", (seed) => {
  const net = editedNetwork(seed);
  let found = 0;
  for (let round = 0; round < 150; round++) {
    net.edit();
    const [from, to] = [net.pick(net.roads), net.pick(net.roads)];
    if (from === to) continue;
    const route = findRoute(net.game.world, from.id, to.id);
    const shortest = distancesToEnds(net, from, 0, true).get(to);
    expect(route ? lengthOfRoute(net, route) : Infinity).toBe(shortest);
    if (route) found++;
  }
  expect(found).toBeGreaterThan(5);
});

it.each(SEEDS)(
  "remainingDistance finds the nearest dead end after every edit, with seed %i",
  (seed) => {
    const net = editedNetwork(seed);
    for (let round = 0; round < 150; round++) {
      for (let count = net.pick([1, 1, 4]); count > 0; count--) net.edit();
      const road = net.pick(net.roads);
      const isDeadEnd = (each) =>
        !net.links.some((link) => link.from === each && link.fromDistance >= each.shape.length);
      const ends = [...distancesToEnds(net, road, 10, false)].filter(([each]) => isDeadEnd(each));
      expect(remainingDistance(net.game.world, road.follower)).toBe(
        Math.min(...ends.map(([, cost]) => cost)),
      );
    }
  },
);

it.each(SEEDS)(
  "a loaded world breaks ties between routes as its original does, with seed %i",
  (seed) => {
    const net = editedNetwork(seed);
    for (let round = 0; round < 120; round++) {
      net.edit();
      findRoute(net.game.world, net.pick(net.roads).id, net.pick(net.roads).id);
    }
    const copy = copyOf(net.game);
    for (const { id: from } of net.roads) {
      for (const { id: to } of net.roads) {
        const route = findRoute(net.game.world, from, to);
        expect(findRoute(copy.world, copy.id(from), copy.id(to))).toEqual(route?.map(copy.id));
      }
    }
  },
);
