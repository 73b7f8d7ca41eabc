import { existsSync, readFileSync } from "node:fs";
import { addEntity, removeEntity } from "bitecs";
import { describe, expect, it } from "vitest";
import { Spline, addTracker, setSpline, snapTracker, trackerSystem } from "../../../index.ts";
import { readCsv } from "../../../src/formats/index.ts";
import { pairs } from "../../support/shapes.ts";
import { LINE, SQUARE, fullStage } from "../../support/stage.ts";

function onTrack(shape: Spline, start: number[], laps?: number) {
  const game = fullStage();
  const { world, position, PathTracker } = game;
  const [track, car] = [game.spline(shape), addEntity(world)];
  const put = ([x, y]: number[]) => ([position.x[car], position.y[car]] = [x, y]);
  put(start);
  addTracker(world, car, { spline: track, laps });
  const driveTo = (place: number[], dt = 1) => (put(place), [...trackerSystem(world, dt)]);
  const read = (...fields: string[]) => fields.map((field) => PathTracker[field][car]);
  return { ...game, track, car, put, driveTo, read };
}

const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 9));

/** Drives three laps on and five back, weaving from side to side, and checks every step. */
function expectLapsCounted(shape: Spline, stride: number, weave: number): void {
  const { length } = shape;
  const placeAt = (total: number) => {
    const distance = total - length * Math.floor(total / length);
    const { position, binormal } = shape.frameAt(shape.parameterAtDistance(distance), [0, 0, -1]);
    const offset = weave * Math.sin(total / (7 * stride));
    return { offset, place: [position.x + offset * binormal.x, position.y + offset * binormal.y] };
  };
  let total = -2.5 * stride;
  const { driveTo, read } = onTrack(shape, placeAt(total).place, -1);
  const laps: number[] = [];
  let worst = 0;
  for (const [sign, end] of [
    [1, 3.1],
    [-1, -1.9],
  ]) {
    while (sign * (end * length - total) > 0) {
      const { offset, place } = placeAt((total += sign * stride));
      laps.push(...driveTo(place).map(({ direction }) => direction));
      const [found, side, lap] = read("totalDistance", "offset", "laps");
      worst = Math.max(
        worst,
        Math.abs(found - total),
        Math.abs(side - offset),
        Math.abs(lap - Math.floor(total / length)),
      );
    }
  }
  expect(worst).toBeLessThan(1e-3);
  expect(laps).toEqual([1, 1, 1, 1, -1, -1, -1, -1, -1]);
}

describe("a wandering car has its laps counted, forward and back, and never leaps", () => {
  it("on a figure of eight", () => {
    const points = Array.from({ length: 24 }, (_, at) => {
      const turn = (2 * Math.PI * at) / 24;
      return [200 * Math.cos(turn), 90 * Math.sin(2 * turn)];
    });
    expectLapsCounted(Spline.through(points, { closed: true }), 1.3, 12);
  });

  const suzuka = new URL("../../../../shared/files/csv/suzuka-raceline.csv", import.meta.url);
  it.skipIf(!existsSync(suzuka))("at Suzuka (../shared/files)", () => {
    const shape = readCsv(readFileSync(suzuka), { closed: true })[0].build();
    expect(shape.length).toBeGreaterThan(5000);
    expectLapsCounted(shape, 1.7, 5);
  });
});

describe("a tracker", () => {
  it("measures at once, and never moves its entity", () => {
    const { read, at, car, step } = onTrack(LINE, [30, 4]);
    step(1);
    expect(read("distance", "offset", "separation", "totalDistance")).toEqual(near(30, 4, 4, 30));
    expect(at(car)).toEqual([30, 4]);
  });

  it("fires markers and laps as a follower does, with times between", () => {
    const { driveTo, marker, track, car, zone } = onTrack(SQUARE, [0, 30], -1);
    const [before, line, after] = [380, 0, 5].map((distance) => marker(track, distance));
    zone(track, { from: 390, to: 2 });
    const event = (time, direction, id?) => ({
      type: id ? "marker" : "lap",
      entity: car,
      spline: track,
      direction,
      time: expect.closeTo(time, 9),
      count: 1,
      ...(id && { marker: id }),
    });
    driveTo([0, 10]);
    expect(driveTo([10, -1], 2)).toEqual([event(1, 1, line), event(1, 1), event(1.5, 1, after)]);
    expect(driveTo([-1, 10], 2)).toEqual([event(0.5, -1, after), event(1, -1, line), event(1, -1)]);
    expect(driveTo([0, 30], 2)).toEqual([event(1, -1, before)]);
  });

  it("snaps with no event, to the lap that is nearest", () => {
    const { world, car, put, driveTo, read, marker, track } = onTrack(SQUARE, [10, 0], 2);
    marker(track, 390);
    put([0, 40]);
    snapTracker(world, car);
    expect(read("laps", "totalDistance")).toEqual(near(1, 760));
    expect(driveTo([0, 40])).toEqual([]);
  });

  it.each([
    ["ahead", [0, 0, 100, 0, 100, 10, 0, 10], 80],
    ["behind", [0, 10, 100, 10, 100, 5, 0, 5, 0, 0, 100, 0], 290],
    ["at both ends", [-50, 0, 300, 0], 130],
  ])("stays where it is, and fires nothing, when its track grows %s", (_, corners, distance) => {
    const { world, track, driveTo, read, marker } = onTrack(LINE, [80, 0]);
    marker(track, 90);
    setSpline(world, track, Spline.polyline(pairs(...corners)));
    expect(driveTo([80, 0])).toEqual([]);
    expect(read("distance", "separation")).toEqual(near(distance, 0));
  });

  it("keeps its laps through an edit, and its numbers when it has no position or track", () => {
    const { world, track, driveTo, read, spline } = onTrack(SQUARE, [0, 10], 3);
    setSpline(
      world,
      track,
      Spline.polyline(
        [
          [0, 0],
          [20, 0],
          [20, 20],
          [0, 20],
        ],
        { closed: true },
      ),
    );
    expect(driveTo([0, 10])).toEqual([]);
    driveTo([NaN, 0]);
    removeEntity(world, track);
    spline();
    driveTo([50, 0]);
    expect(read("spline", "laps", "totalDistance")).toEqual(near(0, 3, 310));
  });
});
