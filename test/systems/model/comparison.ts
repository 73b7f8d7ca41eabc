import assert from "node:assert/strict";
import { query } from "bitecs";
import {
  type FollowEvent,
  type ZoneEvent,
  findRoute,
  getRoute,
  remainingDistance,
  waitingAt,
} from "../../../index.ts";
import type { Game } from "./game.ts";
import { Script } from "./script.ts";
import { type Simulator, headOf, trailerPlace } from "./simulator.ts";
import {
  type Follower,
  type Happening,
  type Place,
  type Thing,
  lengthOf,
  waitUnder,
} from "./things.ts";
import { distanceLeft, routeLength, shortestRoute, startOf } from "./ways.ts";

function assertNear(actual: number, expected: number, tolerance: number, what: string): void {
  const near = actual === expected || Math.abs(actual - expected) <= tolerance;
  assert.ok(near, `${what} is ${actual}, and should be ${expected}`);
}

/** Markers at one place may fire in any order, so each run of them at one time is sorted. */
function inOrder<Event extends { type: string; time: number; marker?: number }>(events: Event[]) {
  let run = 0;
  const runs = events.map(({ type, time }, index) => {
    const last = events[index - 1];
    const same = type === "marker" && last?.type === "marker" && time - last.time < 1e-4;
    return same ? run : ++run;
  });
  return events
    .map((event, index) => ({ ...event, run: runs[index] }))
    .toSorted((a, b) => a.run - b.run || a.marker! - b.marker!);
}

function compareEvents(game: Game, actual: FollowEvent[], happenings: Happening[], slack: number) {
  const expected = happenings.map(({ marker, path, ...rest }) => ({
    ...rest,
    spline: game.id(path),
    marker: marker && game.id(marker),
    count: 1,
  }));
  const [ours, theirs] = [inOrder(actual), inOrder(expected)];
  const spell = ({ type, spline, marker, direction, count }) =>
    type === "lost" ? type : `${type} ${marker ?? ""} on ${spline}, ${direction} × ${count}`;
  assert.deepEqual(ours.map(spell), theirs.map(spell));
  ours.forEach(({ type, time }, index) =>
    assertNear(time, theirs[index].time, slack, `${type} time`),
  );
}

/** Zone by zone, since the rules leave open which of two comes first at one instant. */
function compareZoneEvents(
  game: Game,
  actual: ZoneEvent[],
  happenings: Happening[],
  slack: number,
) {
  const expected = happenings.map(({ type, zone, time }) => ({
    type,
    zone: game.id(zone),
    time,
    count: 1,
  }));
  const [ours, theirs] = [actual, expected].map((list) => list.toSorted((a, b) => a.zone - b.zone));
  const spell = ({ type, zone, count }) => `${type} ${zone} × ${count}`;
  assert.deepEqual(ours.map(spell), theirs.map(spell));
  ours.forEach(({ type, time }, index) =>
    assertNear(time, theirs[index].time, slack, `${type} time`),
  );
}

function compareWaitAndRoute(game: Game, follower: Follower): void {
  const { world, PathStop } = game.stage;
  const stop = waitingAt(world, game.id(follower));
  const wait = waitUnder(follower);
  assert.equal(stop && PathStop.wait[stop], wait > follower.stood! ? wait : undefined, "waitingAt");
  const left = follower.goal?.legs.map(({ to }) => to) ?? follower.route;
  const ids = left && [follower.path, ...left, undefined].map((path) => game.id(path));
  assert.deepEqual(getRoute(world, game.id(follower)), ids?.slice(0, ids.indexOf(0)), "getRoute");
}

/** The accuracy that is promised: 1e-4 of a segment, and 1e-3 rad at the end of an offset. */
function comparePosition(
  game: Game,
  simulator: Simulator,
  thing: Thing,
  place: Place,
  pose: Follower,
) {
  const { x, y, z } = simulator.positionAt(place, pose);
  // A path of no length has no right or up, so an offset from it may point any way.
  const turn = lengthOf(place.path) > 0 ? 1e-3 : 1;
  const tolerance =
    1e-4 * lengthOf(place.path) + turn * Math.hypot(pose.offset, pose.height) + 1e-12;
  game.stage
    .at(game.id(thing))
    .forEach((value, axis) =>
      assertNear(value, [x, y, z][axis], tolerance, `${thing.kind} axis ${axis}`),
    );
}

function compareNetwork(game: Game, script: Script): void {
  const { world, PathMarker, PathLink } = game.stage;
  const { simulator } = script;
  assert.equal(query(world, [PathMarker]).length, simulator.all("marker").length);
  assert.equal(query(world, [PathLink]).length, simulator.all("link").length);
  for (const follower of simulator.all("follower")) {
    if (follower.torn) continue;

    const left = remainingDistance(world, game.id(follower));
    assertNear(left, distanceLeft(follower), 1e-8, "remainingDistance");
  }
  const paths = simulator.all("path");
  const [from, to] = [script.pick(paths), script.pick(paths)];
  if (from === to) return;
  const route = findRoute(world, game.id(from), game.id(to));
  const through = route?.map((id) => paths.find((path) => game.id(path) === id)!);
  assert.ok(!through || (through[0] === from && through.at(-1) === to));
  const length = through ? routeLength(startOf(from), through.slice(1), false) : Infinity;
  assertNear(length, shortestRoute(from, to), 1e-8, "the length of findRoute's way");
}

function compareStep(
  game: Game,
  { simulator, whole, hasUnits }: Script,
  dt: number,
  steps: number,
) {
  const { PathFollower, PathTrailer, at } = game.stage;
  const before = new Map(simulator.things.map((thing) => [thing, at(game.id(thing))]));
  const events: any[] = Array.from({ length: steps }, (_, index) =>
    [...game.stage.step(dt / steps), ...game.zoneEvents()].map((event) => ({
      ...event,
      time: event.time + (index * dt) / steps,
    })),
  ).flat();
  const happenings = simulator.step(dt);
  const slack = whole ? 1e-12 : 1e-7;
  for (const thing of simulator.things) {
    const id = game.id(thing);
    const head = thing.kind === "follower" || thing.kind === "trailer" ? headOf(thing) : undefined;
    if (head?.torn) continue;

    const own = events.filter(({ entity }) => entity === id);
    // An easing that comes to rest is within rounding of its end for some time.
    const timeSlack = head?.timing && !whole ? 1e-4 : slack;
    const met = happenings.get(thing) ?? [];
    const [isOfZone, isOwn] = [({ zone }) => zone, ({ zone }) => !zone];
    compareEvents(game, own.filter(isOwn), met.filter(isOwn), timeSlack);
    compareZoneEvents(game, own.filter(isOfZone), met.filter(isOfZone), Math.max(timeSlack, 1e-11));
    if (!head || head.path.gone) {
      assert.deepEqual(at(id), before.get(thing));
      if (thing === head) assert.equal(PathFollower.spline[id], 0);
    } else if (thing === head || (thing.kind === "trailer" && !head.blurred)) {
      const place = thing.kind === "trailer" ? trailerPlace(thing, head) : head;
      const { spline, distance } = thing === head ? PathFollower : PathTrailer;
      assert.equal(spline[id], game.id(place.path), `the ${thing.kind}'s spline`);
      assertNear(distance[id], place.distance, slack, `the ${thing.kind}'s distance`);
      assert.equal(PathFollower.direction[game.id(head)], head.direction, "direction");
      comparePosition(game, simulator, thing, place, head);
      if (hasUnits && thing === head) compareWaitAndRoute(game, head);
    }
  }
  return events;
}

/** Plays one seed's game against the simulator, each step cut into `steps`. Returns every event. */
export function compareWithSimulator(seed: number, rounds: number, steps: number): FollowEvent[] {
  const script = new Script(seed);
  const game = script.newGame();
  return Array.from({ length: rounds }, () => {
    for (const change of script.changes(4)) change(game);
    compareNetwork(game, script);
    return compareStep(game, script, script.dt(), steps);
  }).flat();
}
