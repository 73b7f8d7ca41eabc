import { addEntity, removeEntity } from "bitecs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  Spline,
  copyFollower,
  followersIn,
  linksFrom,
  linksTo,
  markersOn,
  moveFollower,
  nearestPlace,
  setSpline,
  spansAround,
  spansWithin,
} from "../../../index.ts";
import { holds, randomNetwork } from "../../support/networks.ts";
import { gap, steps } from "../../support/shapes.ts";
import { copyOf } from "../../support/snapshots.ts";
import { PLUGINS, SQUARE, fullStage } from "../../support/stage.ts";

type Network = ReturnType<typeof randomNetwork>;

function onNetworks(check: (network: Network) => void, numRuns = 25): void {
  fc.assert(
    fc.property(fc.nat(), (seed) => check(randomNetwork(seed))),
    { numRuns },
  );
}

/** Each sampled place is in just one span if `excess` is below 0 there, and in none if it is above. */
function expectCover({ splines, shapeOf }: Network, spans, excess: (place) => number): void {
  const wrong = splines
    .flatMap((spline) =>
      steps(60, shapeOf(spline).length)
        .slice(1, -1)
        .map((distance) => ({ spline, distance })),
    )
    .filter((place) => {
      const count = spans.filter((span) => holds(span, place)).length;
      return Math.abs(excess(place)) > 1e-6 && count !== +(excess(place) < 0);
    });
  expect(wrong).toEqual([]);
}

describe("nearestPlace", () => {
  it("agrees with a scan, through edits, removals and a filter", () => {
    onNetworks(({ world, splines, shapeOf, random, pick, spline }) => {
      for (let round = 0; round < 30; round++) {
        const shape = Spline.through([0, 1, 2].map(() => [500 * random(), 500 * random()]));
        if (round % 3 === 0) setSpline(world, pick(splines), shape);
        if (round % 3 === 1) removeEntity(world, splines.shift()!);
        if (round % 3 === 2) splines.push(spline(shape));
        const target = [700 * random() - 100, 700 * random() - 100];
        const filter = (id: number) => id % 4 !== round % 8;
        const found = nearestPlace(world, target, { filter })!;
        const least = Math.min(
          ...splines.filter(filter).map((id) => shapeOf(id).distanceTo(target)),
        );
        expect(found.separation).toBe(least);
        expect(gap(shapeOf(found.spline).evaluateAtDistance(found.distance), target)).toBeCloseTo(
          least,
          6,
        );
      }
    });
  });

  it("gives undefined with no spline, and at a joint the one that starts there", () => {
    const { world, spline } = fullStage();
    expect(nearestPlace(world, [0, 0])).toBeUndefined();
    spline();
    const next = spline(
      Spline.polyline([
        [100, 0],
        [200, 0],
      ]),
    );
    expect(nearestPlace(world, [100, 5])).toEqual({ spline: next, distance: 0, separation: 5 });
    expect(nearestPlace(world, [100, 5], { filter: () => false })).toBeUndefined();
  });

  it("asks about only a few of many splines", () => {
    const { world, spline } = fullStage();
    for (let at = 0; at < 2500; at++) {
      const [x, y] = [10 * (at % 50), 10 * Math.floor(at / 50)];
      spline(
        Spline.polyline([
          [x, y],
          [x + 8, y],
        ]),
      );
    }
    let asked = 0;
    expect(nearestPlace(world, [254, 251], { filter: () => ++asked })!.separation).toBe(1);
    expect(asked).toBeLessThan(10);
  });
});

describe("spansWithin", () => {
  it("agrees with a scan, and ends on the circle", () => {
    onNetworks((network) => {
      const { world, shapeOf, random } = network;
      const [center, radius] = [[450 * random(), 450 * random()], 20 + 200 * random()];
      const excess = ({ spline, distance }) =>
        gap(shapeOf(spline).evaluateAtDistance(distance), center) - radius;
      const spans = spansWithin(world, center, radius);
      expectCover(network, spans, excess);
      for (const { spline, from, to } of spans) {
        const inner = [from, to].filter(
          (distance) => distance > 0 && distance < shapeOf(spline).length,
        );
        for (const distance of inner) expect(excess({ spline, distance })).toBeCloseTo(0, 5);
      }
    });
  });

  it("gives a chord of a sphere, one span over a seam, and a whole ring", () => {
    const { world, spline } = fullStage({ up: [0, 0, 1] });
    const ring = spline(SQUARE);
    const near = (...ends) => [
      { spline: ring, from: expect.closeTo(ends[0], 9), to: expect.closeTo(ends[1], 9) },
    ];
    expect(spansWithin(world, [50, 0, 4], 5)).toEqual(near(47, 53));
    expect(spansWithin(world, [0, 0], 10)).toEqual(near(390, 10));
    expect(spansWithin(world, [0, 0], Infinity)).toEqual(near(0, 400));
    expect(spansWithin(world, [0, 0], 10, { filter: () => false })).toEqual([]);
  });
});

describe("spansAround", () => {
  it("agrees with a scan, through seams, links and cycles", () => {
    onNetworks((network) => {
      const { world, links, anyPlace, waysFrom, random, pick, shapeOf } = network;
      const place = anyPlace();
      const [behind, ahead] = [0, 1].map(() => pick([0, 100, 600, 1e9]) * random());
      const mirror = ({ spline, distance }) => ({
        spline,
        distance: shapeOf(spline).length - distance,
      });
      const reversed = links.map((link) => ({
        ...link,
        from: link.to,
        to: link.from,
        fromDistance: shapeOf(link.to).length - link.toDistance,
        toDistance: shapeOf(link.from).length - link.fromDistance,
      }));
      const [on, back] = [waysFrom(place), waysFrom(mirror(place), reversed)];
      const spans = spansAround(world, place, behind, ahead);
      expectCover(network, spans, (other) =>
        Math.min(on(other) - ahead, back(mirror(other)) - behind),
      );
      expect(spans[0].spline).toBe(place.spline);
    }, 60);
  });

  it("takes in a ring once, however far it reaches", () => {
    const { world, spline } = fullStage();
    const place = { spline: spline(SQUARE), distance: 0 };
    const around = (behind, ahead) =>
      spansAround(world, place, behind, ahead).map(({ from, to }) => [from, to]);
    expect([around(0, 10), around(5, 10), around(Infinity, Infinity)]).toEqual([
      [[0, 10]],
      [[395, 10]],
      [[0, 400]],
    ]);
  });
});

describe("followersIn", () => {
  it("agrees with a scan, between steps, spawns, moves, copies and removals", () => {
    onNetworks(({ world, follower, anyPlace, random, pick, step, PathFollower }) => {
      const spawn = ({ spline, distance }) =>
        follower(spline, {
          distance: distance - 40 * random(),
          speed: 150 * random() - 20,
          history: 50,
        });
      const busy = anyPlace();
      const ids = Array.from({ length: 400 }, (_, index) => spawn(index % 2 ? busy : anyPlace()));
      const placeOf = (id: number) => ({
        spline: PathFollower.spline[id],
        distance: PathFollower.distance[id],
      });
      const changes = [
        () => step(random()),
        () => ids.push(...Array.from({ length: pick([1, 70]) }, () => spawn(busy))),
        () => ids.splice(random() * 100, pick([1, 30])).forEach((id) => removeEntity(world, id)),
        () => moveFollower(world, pick(ids), 200 * random() - 100),
        () => copyFollower(world, (ids[ids.length] = addEntity(world)), ids[0]),
      ];
      const out: number[] = [];
      for (let round = 0; round < 40; round++) {
        pick(changes)();
        const spans = spansAround(world, pick([busy, anyPlace()]), 90 * random(), 90 * random());
        const expected = spans.flatMap((span) => {
          const rank = (id: number) =>
            placeOf(id).distance + (placeOf(id).distance < span.from ? 1e4 : 0);
          return ids.filter((id) => holds(span, placeOf(id))).toSorted((a, b) => rank(a) - rank(b));
        });
        expect(followersIn(world, spans, out)).toBe(out);
        expect(out.map(placeOf)).toEqual(expected.map(placeOf));
        expect(new Set(out)).toEqual(new Set(expected));
      }
    }, 12);
  });

  it("orders ties by seed and then by copy, whatever the ids, and after a load", () => {
    const game = fullStage();
    const { world, spline, follower } = game;
    const line = spline();
    const spare = Array.from({ length: 9 }, () => addEntity(world));
    for (const id of spare) removeEntity(world, id);
    const ids = [0, 1, 2].map(() => follower(line, { distance: 5 }));
    const copies = [0, 1].map(() => game.make((id) => copyFollower(world, id, ids[0])));
    const expected = [ids[0], ...copies, ids[1], ids[2]];
    expect(followersIn(world, { spline: line, from: 5, to: 5 })).toEqual(expected);
    const copy = copyOf(game, { plugins: PLUGINS });
    expect(followersIn(copy.world, { spline: copy.id(line), from: 0, to: 9 })).toEqual(
      expected.map(copy.id),
    );
  });

  it("sees a write after the next step, and nobody on a spline that takes a removed one's id", () => {
    const { world, spline, follower, step, PathFollower } = fullStage();
    const [first, second] = [spline(), spline()];
    const id = follower(first);
    const on = (line: number) => followersIn(world, { spline: line, from: 40, to: Infinity });
    expect(on(first)).toEqual([]);
    PathFollower.spline[id] = second;
    PathFollower.distance[id] = 50;
    step(0);
    expect([on(first), on(second)]).toEqual([[], [id]]);
    removeEntity(world, second);
    expect(on(spline())).toEqual([]);
  });
});

it("lists links and markers by distance, and then in the order added", () => {
  const { world, spline, link, marker, PathMarker } = fullStage();
  const [from, to] = [spline(), spline()];
  const links = [
    [Infinity, 5],
    [30, 9],
    [100, 0],
  ].map(([fromDistance, toDistance]) => link(from, to, { fromDistance, toDistance }));
  const markers = [70, 20, 70].map((distance) => marker(from, distance));
  expect(linksFrom(world, from)).toEqual([links[1], links[0], links[2]]);
  expect([linksTo(world, to), linksTo(world, from)]).toEqual([[links[2], links[0], links[1]], []]);
  expect(markersOn(world, from)).toEqual([markers[1], markers[0], markers[2]]);
  PathMarker.distance[markers[2]] = 0;
  expect(markersOn(world, from)[0]).toBe(markers[2]);
});
