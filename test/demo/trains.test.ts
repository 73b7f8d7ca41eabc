import { expect, test } from "vitest";
import { homeRing, importedRing } from "../../demo/scenes/trains/layout.ts";
import { Railway } from "../../demo/scenes/trains/railway.ts";
import { statusOf } from "../../demo/scenes/trains/status.ts";
import { Spline, SplineAsset } from "../../index.ts";
import { seededRandom } from "../../src/core/random.ts";
import { hasRealFiles, realPaths } from "./real-paths.ts";

const TICK = 0.1;
const WAGON_WIDTH = 22;

function separation(railway: Railway, a: number, b: number) {
  const [from, to] = [railway.poseOf(a), railway.poseOf(b)];
  return Math.hypot(to.x - from.x, to.y - from.y);
}

/** Runs until the watched train next stops at a station, and names that. */
function nextCall(railway: Railway) {
  const isStanding = () => railway.watched.activity.startsWith("at ");
  while (isStanding()) railway.update(TICK);
  for (let time = 0; time < 300 && !isStanding(); time += TICK) railway.update(TICK);
  return isStanding() ? railway.watched.lastCall?.name : undefined;
}

test("a train calls at the stations that the switches are set for", () => {
  const railway = new Railway(homeRing());
  railway.network.throwSwitch(railway.network.switches[1]);
  expect([1, 2, 3, 4].map(() => nextCall(railway))).toEqual(["Ash", "Fir", "Oak", "Ash"]);
});

test("a train that is sent to a station calls there next, even if it is there already", () => {
  const railway = new Railway(homeRing());
  for (const index of [5, 5, 4, 1, 0, 3, 2]) {
    const station = railway.network.stations[index];
    railway.watched.sendTo(station);
    expect(nextCall(railway)).toBe(station.name);
  }
});

test("the status tells of a switch that a sent train will throw, and then that it has", () => {
  const railway = new Railway(homeRing());
  const { switches, stations } = railway.network;
  railway.network.throwSwitch(switches[1]);
  railway.watched.sendTo(stations.find(({ name }) => name === "Elm")!);
  expect(statusOf(railway)).toBe("Express: bound for Elm · will throw switch B · last stop: none");
  nextCall(railway);
  expect(statusOf(railway)).toBe("Express: at Elm · a train threw switch B · last stop: Elm");
  railway.network.throwSwitch(switches[1]);
  expect(statusOf(railway)).toBe("Express: at Elm · last stop: Elm");
});

test("whatever the player does, trains stay coupled, apart, moving and in the camera's sight", () => {
  const railway = new Railway(homeRing());
  const { network, trains } = railway;
  const random = seededRandom(1);
  const any = <T>(list: T[]) => list[Math.floor(random() * list.length)];
  const stock = trains.map(({ engine, wagons }) => [engine, ...wagons]);
  const [couplings, clearances, sightings]: number[][] = [[], [], []];
  const lastMoves = trains.map(({ block }) => ({ block, time: 0 }));
  let longestStay = 0;
  for (let time = 0; time < 1800; time += TICK) {
    if (random() < 0.1) network.throwSwitch(any(network.switches));
    if (random() < 0.005) any(trains).sendTo(any(network.stations));
    if (random() < 0.002) railway.watchNext();
    railway.update(TICK);
    sightings.push(separation(railway, railway.camera, railway.watched.engine));
    stock.forEach((cars, index) => {
      const others = stock[(index + 1) % stock.length];
      couplings.push(...cars.slice(1).map((car, at) => separation(railway, car, cars[at])));
      clearances.push(
        Math.min(...cars.flatMap((a) => others.map((b) => separation(railway, a, b)))),
      );
      const { block } = trains[index];
      if (block !== lastMoves[index].block) lastMoves[index] = { block, time };
      longestStay = Math.max(longestStay, time - lastMoves[index].time);
    });
  }
  expect(couplings.filter((chord) => chord < 49 || chord > 50.05)).toEqual([]);
  expect(clearances.filter((gap) => gap < WAGON_WIDTH * 1.5)).toEqual([]);
  expect(sightings.filter((gap) => gap > 250)).toEqual([]);
  expect(longestStay).toBeLessThan(60);
});

function expectService(ring: Spline, name: string) {
  const railway = new Railway(ring);
  for (const station of railway.network.stations.slice(3)) {
    railway.watched.sendTo(station);
    expect(nextCall(railway), name).toBe(station.name);
  }
}

test("an open path is closed into a ring", () => {
  for (const end of [
    [5, 0],
    [0, 5],
    [3, 4],
  ]) {
    const line = SplineAsset.from(Spline.polyline([[0, 0], end]));
    expectService(importedRing([line], "line.svg"), String(end));
  }
});

/** Plays at random, and gives the least separation of two trains, and the longest that one stood. */
function playOn(ring: Spline, seconds: number) {
  const railway = new Railway(ring);
  const { network, trains } = railway;
  const random = seededRandom(2);
  const any = <T>(list: T[]) => list[Math.floor(random() * list.length)];
  const stock = trains.map(({ engine, wagons }) => [engine, ...wagons]);
  const lastMoves = trains.map(({ block }) => ({ block, time: 0 }));
  let [clearance, longestStay] = [Infinity, 0];
  for (let time = 0; time < seconds; time += TICK) {
    if (random() < 0.02) network.throwSwitch(any(network.switches));
    if (random() < 0.003) any(trains).sendTo(any(network.stations));
    railway.update(TICK);
    trains.forEach(({ block }, index) => {
      for (const other of stock.slice(index + 1).flat()) {
        for (const car of stock[index]) {
          clearance = Math.min(clearance, separation(railway, car, other));
        }
      }
      if (block !== lastMoves[index].block) lastMoves[index] = { block, time };
      longestStay = Math.max(longestStay, time - lastMoves[index].time);
    });
  }
  return { trains: trains.length, clearance, longestStay };
}

function ringThrough(corners: number[][]) {
  return importedRing([SplineAsset.from(Spline.polyline(corners, { closed: true }))], "ring.svg");
}

// prettier-ignore
test.each([
  ["a figure of eight", [[0, 0], [10, 7], [10, 0], [0, 7]]],
  ["a star", [[5, 0], [8, 9], [0, 3], [10, 3], [2, 9]]],
  ["two loops and a single track", [[3, 3], [0, 6], [0, 0], [3, 3], [7, 3], [10, 0], [10, 6], [7, 3]]],
])("three trains take turns on %s", (_, corners) => {
  const { trains, clearance, longestStay } = playOn(ringThrough(corners), 900);
  expect(trains).toBe(3);
  expect(clearance).toBeGreaterThan(WAGON_WIDTH * 1.5);
  expect(longestStay).toBeLessThan(120);
});

test("a line with nowhere to pass gets one train, which keeps running", () => {
  // prettier-ignore
  const { trains, longestStay } = playOn(ringThrough([[0, 0], [10, 0]]), 200);
  expect(trains).toBe(1);
  expect(longestStay).toBeLessThan(60);
});

test.skipIf(!hasRealFiles)("trains keep apart and keep moving on every sample file", () => {
  for (const { name, assets } of realPaths()) {
    const { trains, clearance, longestStay } = playOn(importedRing(assets, name), 300);
    expect(trains, name).toBe(3);
    expect(clearance, name).toBeGreaterThan(WAGON_WIDTH * 1.5);
    expect(longestStay, name).toBeLessThan(120);
  }
});

test.skipIf(!hasRealFiles)("every sample file becomes a railway", () => {
  for (const { name, assets } of realPaths()) expectService(importedRing(assets, name), name);
});
