import { addEntity, createWorld } from "bitecs";
import {
  addFollower,
  addSpline,
  addStop,
  followSystem,
  setupSplines,
  startTween,
  stopPlugin,
  tweenSystem,
  zonePlugin,
} from "../../index.ts";
import { LINE, column } from "./stage.ts";

/** Runs every kind of hot loop for long enough to be copied. */
export function runEveryHotLoop() {
  const world = createWorld();
  const position = [];
  setupSplines(world, {
    position,
    channels: { glow: column() },
    plugins: [zonePlugin, stopPlugin],
  });
  const [road, car, lamp] = [addEntity(world), addEntity(world), addEntity(world)];
  position[lamp] = { x: 0, y: 0 };
  addSpline(world, road, LINE);
  addFollower(world, car, { spline: road, speed: 1 });
  addStop(world, addEntity(world), { spline: road, distance: 1, wait: Infinity });
  for (let step = 0; step < 4200; step++) followSystem(world, 1);
  startTween(world, { target: lamp, to: { glow: 1, x: 1 }, duration: 9999 });
  startTween(world, { target: { x: 0 }, to: { x: 1 }, duration: 9999 });
  for (let step = 0; step < 4200; step++) tweenSystem(world, 1);
}
