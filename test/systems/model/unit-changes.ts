/* Random play with zones, stops, destinations and moves. */
import assert from "node:assert/strict";
import {
  addStop,
  addZone,
  copyFollower,
  moveFollower,
  releaseFollower,
  setDestination,
} from "../../../index.ts";
import type { Game } from "./game.ts";
import { draftOf, move, send } from "./moves.ts";
import type { Simulator } from "./simulator.ts";
import {
  type Follower,
  type Path,
  type Stop,
  type Thing,
  type Zone,
  settled,
  stopsUnder,
} from "./things.ts";
import { linkInEmptyCycle } from "./ways.ts";

type Change = (game: Game) => void;

/** The part of a script that these draw from. */
interface Dice {
  readonly simulator: Simulator;
  readonly whole: boolean;
  readonly hasZones: boolean;
  chance(share: number): boolean;
  pick<Item>(items: readonly Item[]): Item;
  number(least: number, most: number): number;
  place(path: Path): number;
  set(thing: Thing, field: string, value: number): Change;
}

const scaleOf = (dice: Dice) =>
  dice.pick(dice.whole ? [0, 0.25, 0.5, 1, 2] : [0, 0.3, 0.7, 1, 1.9]);
const waitOf = (dice: Dice) => dice.pick([0, 0.25, 0.5, 2, Infinity]) * (dice.whole ? 1 : 0.913);
const placeOrEnd = (dice: Dice, path: Path) => (dice.chance(0.15) ? Infinity : dice.place(path));

export function unitChanges(dice: Dice, path: Path, follower?: Follower) {
  const { simulator } = dice;
  const zone = dice.pick(simulator.all("zone"));
  const stop = dice.pick(simulator.all("stop"));
  const fewer = (kind: Thing["kind"], most: number) => simulator.all(kind).length < most;
  const choices: (() => Change | undefined | false)[] = [
    () => dice.hasZones && fewer("zone", 5) && newZone(dice, path),
    () => fewer("stop", 4) && newStop(dice, path),
    () => zone && dice.set(zone, "speedScale", scaleOf(dice)),
    () =>
      zone && dice.chance(0.5) && dice.set(zone, dice.pick(["from", "to"]), dice.place(zone.path)),
    () => stop && dice.set(stop, "wait", waitOf(dice)),
    () => stop && dice.chance(0.3) && dice.set(stop, "distance", placeOrEnd(dice, stop.path)),
    () => follower && sendTo(dice, follower, path),
    () => follower && sendTo(dice, follower, path),
    () => follower && moveBy(simulator, follower, dice.number(-60, 40)),
    () => follower && moveBy(simulator, follower, dice.number(-60, 40)),
    () => follower && dice.pick([release, clearGoal])(follower),
    () => follower && fewer("follower", 6) && !follower.path.gone && copy(simulator, follower),
  ];
  return choices.map((choice) => () => choice() || undefined);
}

function newZone(dice: Dice, path: Path): Change {
  const ends = [dice.place(path), placeOrEnd(dice, path)];
  const [from, to] = path.spline.isClosed ? ends : ends.toSorted((a, b) => a - b);
  const speedScale = scaleOf(dice);
  const zone: Zone = { kind: "zone", path, from, to, speedScale };
  path.zones.push(zone);
  dice.simulator.things.push(zone);
  return (game) =>
    addZone(game.world, game.create(zone), { spline: game.id(path), from, to, speedScale });
}

function newStop(dice: Dice, path: Path): Change {
  for (const follower of dice.simulator.all("follower")) {
    const isAbandoned = stopsUnder({ ...follower, distance: settled(follower) }).length === 0;
    if (follower.path === path && follower.stood !== undefined && isAbandoned) release(follower);
  }
  const [distance, wait] = [placeOrEnd(dice, path), waitOf(dice)];
  const stop: Stop = { kind: "stop", path, distance, wait };
  path.stops.push(stop);
  dice.simulator.things.push(stop);
  return (game) =>
    addStop(game.world, game.create(stop), { spline: game.id(path), distance, wait });
}

function sendTo(dice: Dice, follower: Follower, other: Path): Change | undefined {
  if (follower.timing || follower.torn) return undefined;
  const path = follower.path.gone || dice.chance(0.7) ? other : follower.path;
  const distance = placeOrEnd(dice, path);
  const hasWay = send(follower, { path, distance });
  return (game) => {
    const place = { spline: game.id(path), distance };
    assert.equal(setDestination(game.world, game.id(follower), place), hasWay, "setDestination");
  };
}

function moveBy(simulator: Simulator, follower: Follower, by: number): Change | undefined {
  if (linkInEmptyCycle(simulator.all("link"))) return undefined;

  move(follower, by, simulator.leads(follower), simulator.all("link"));

  return (game) => moveFollower(game.world, game.id(follower), by);
}

function release(follower: Follower): Change {
  if (follower.stood !== undefined) Object.assign(follower, { stood: Infinity, isPastGate: false });
  return (game) => releaseFollower(game.world, game.id(follower));
}

function clearGoal(follower: Follower): Change {
  follower.goal = undefined;
  return (game) => setDestination(game.world, game.id(follower), null);
}

function copy(simulator: Simulator, source: Follower): Change {
  const twin = { ...draftOf(source), zones: [] };
  simulator.followersAdded++;
  simulator.things.push(twin);
  return (game) => copyFollower(game.world, game.create(twin), game.id(source));
}
