import { addEntity } from "bitecs";
import fc from "fast-check";
import { expect, it } from "vitest";
import * as api from "../../../index.ts";
import { randomNetwork } from "../../support/networks.ts";
import { expectRefusal } from "../../support/refusal.ts";
import { copyOf, save } from "../../support/snapshots.ts";
import { PLUGINS, SQUARE, fullStage, stage } from "../../support/stage.ts";

const CALLS: any = { ...api };

it.each([
  ["addZone", "zonePlugin"],
  ["zoneEvents", "zonePlugin"],
  ["addStop", "stopPlugin"],
  ["waitingAt", "stopPlugin"],
  ["releaseFollower", "stopPlugin"],
  ["addTracker", "trackerPlugin"],
  ["trackerSystem", "trackerPlugin"],
  ["snapTracker", "trackerPlugin"],
])("%s names the plugin that a world lacks", (call, plugin) => {
  const { world, spline, follower } = stage();
  const line = spline();
  expectRefusal(
    () => CALLS[call](world, follower(line), { spline: line, distance: 1, wait: 1 }),
    plugin,
  );
});

// The world below has a spline, 1, a follower, 2, a timed follower, 3, and a bare entity, 4.
const span = { spline: 1, from: 0, to: 9 };
const place = { spline: 1, distance: 5 };

it.each<[string, unknown[], string]>([
  ["addZone", [4, { spline: 2 }], "spline is 2"],
  ["addZone", [4, { spline: 1, speedScale: -1 }], "speedScale is -1"],
  ["addZone", [4, { spline: 1, speedScale: Infinity }], "speedScale is Infinity"],
  ["addZone", [4, { spline: 1, speedLimit: NaN }], "speedLimit is NaN"],
  ["addZone", [4, { spline: 1, from: NaN }], "from is NaN"],
  ["addZone", [4, { spline: 1, from: 9, to: 3 }], "since the spline is open"],
  ["addZone", [99, { spline: 1 }], "entity is 99"],
  ["addZone", [4], "options is undefined"],
  ["addStop", [4, { ...place, wait: -1 }], "wait is -1"],
  ["addStop", [4, place], "wait is undefined"],
  ["addStop", [4, { spline: 1, distance: NaN, wait: 1 }], "distance is NaN"],
  ["waitingAt", [4], "a follower"],
  ["releaseFollower", [4], "a follower"],
  ["addTracker", [4, { spline: 1, laps: 0.5 }], "laps is 0.5"],
  ["addTracker", [4, { spline: 4 }], "spline is 4"],
  ["trackerSystem", [NaN], "dt is NaN"],
  ["snapTracker", [2], "a tracker"],
  ["setDestination", [2, { spline: 4, distance: 0 }], "place.spline is 4"],
  ["setDestination", [2, { spline: 1, distance: NaN }], "place.distance is NaN"],
  ["setDestination", [2, undefined], "place is undefined"],
  ["setDestination", [3, place], "has a duration"],
  ["getRoute", [4], "a follower"],
  ["moveFollower", [2, NaN], "by is NaN"],
  ["moveFollower", [4, 1], "a follower"],
  ["copyFollower", [4, 1], "source is 1"],
  ["copyFollower", [99, 2], "entity is 99"],
  ["addFollower", [2, { spline: 1, history: -1 }], "history is -1"],
  ["setSpline", [1, SQUARE, { keep: "place" }], 'keep is "place"'],
  ["nearestPlace", [[NaN, 0]], "target"],
  ["nearestPlace", [[0, 0], { filter: 1 }], "filter is 1"],
  ["spansWithin", [[0, 0], -1], "radius is -1"],
  ["spansAround", [place, NaN, 1], "behind is NaN"],
  ["spansAround", [{ spline: 0, distance: 0 }, 1, 1], "place.spline is 0"],
  ["followersIn", [[span, { ...span, spline: 4 }]], "span.spline is 4"],
  ["followersIn", [{ ...span, to: NaN }], "span.to is NaN"],
  ["followersIn", [[null]], "span is null"],
  ["followersIn", [span, {}], "out is an object"],
  ["linksFrom", [4], "spline is 4"],
  ["linksTo", ["1"], 'spline is "1"'],
  ["markersOn", [2], "spline is 2"],
])("%s refuses %j, and changes nothing", (call, rest, message) => {
  const game = fullStage();
  const line = game.spline();
  api.setDestination(game.world, game.follower(line, { speed: 1 }), place);
  game.follower(line, { duration: 1 });
  addEntity(game.world);
  const before = new Uint8Array(save(game));
  expectRefusal(() => CALLS[call](game.world, ...rest), message);
  expect(new Uint8Array(save(game))).toEqual(before);
});

it("refuses a saved destination that is cut short", () => {
  const game = fullStage();
  const [first, second] = [game.spline(), game.spline()];
  game.link(first, second);
  const id = game.follower(first);
  api.setDestination(game.world, id, { spline: second, distance: 5 });
  game.PathFollower.stored[id].length = 6;
  expectRefusal(() => copyOf(game, { plugins: PLUGINS }).step(1), "cut short or damaged");
});

const NONSENSE = [NaN, Infinity, -Infinity, -1, 0, 1e308, -1e308, 1e20, 1e-20, 5e-324, 0.5, 77];
const FIELDS = {
  PathZone: ["spline", "from", "to", "speedScale", "speedScale", "speedLimit"],
  PathStop: ["spline", "distance", "wait", "wait"],
  PathFollower: ["spline", "speed", "speed", "distance", "direction", "mode"],
  PathTracker: ["spline", "distance", "laps", "totalDistance"],
  PathLink: ["weight", "fromDistance", "toDistance"],
};

it("nonsense in a column never hangs a step, or puts a NaN in the user's arrays", () => {
  const property = fc.property(fc.nat(), (seed) => {
    const game = randomNetwork(seed, 3);
    const { world, pick, anyPlace, splines, position, angle } = game;
    const some = (make) => Array.from({ length: 4 }, () => make(anyPlace()));
    const followers = some(({ spline, distance }) =>
      game.follower(spline, {
        distance,
        history: 30,
        mode: pick([0, 1, 2]),
        ...pick([{ speed: 90 }, { speed: 9 }, { duration: 2 }]),
      }),
    );
    for (const id of followers) api.addTracker(world, id, { spline: pick(splines) });
    const ids = {
      PathZone: some(({ spline, distance }) =>
        game.zone(spline, { from: distance / 2, speedScale: 0.7 }),
      ),
      PathStop: some(({ spline, distance }) => game.stop(spline, distance, 0.3)),
      PathFollower: followers,
      PathTracker: followers,
      PathLink: game.links.map(({ entity }) => entity),
    };
    for (let round = 0; round < 25; round++) {
      const name = pick(Object.keys(FIELDS));
      game[name][pick(FIELDS[name])][pick(ids[name])] = pick(NONSENSE);
      const id = pick(followers);
      if (round % 3 === 0) api.moveFollower(world, id, pick([-1e4, -40, 40, 1e4]));
      if (round % 5 === 0 && !(game.PathFollower.flags[id] & 16))
        api.setDestination(world, id, anyPlace());
      api.followersIn(world, api.spansAround(world, anyPlace(), 99, 99));
      const ahead = Object.values(api.positionAhead(world, id, 1));
      const events = [
        ...game.step(pick([0, 0.1, 3, 1e4])),
        ...api.zoneEvents(world),
        ...api.trackerSystem(world, 1),
      ];
      const columns = [
        position.x,
        position.y,
        angle,
        game.PathFollower.distance,
        game.PathTracker.offset,
      ];
      const numbers = [...ahead, ...events.flatMap(({ time, count }) => [time, count])];
      for (const each of followers)
        numbers.push(
          ...columns.slice(0, game.PathFollower.spline[each] ? 5 : 3).map((column) => column[each]),
        );
      expect(numbers.filter((value) => !Number.isFinite(value))).toEqual([]);
      expect(api.remainingDistance(world, id)).not.toBeNaN();
    }
  });
  fc.assert(property, { numRuns: 16 });
});
