import { addEntity, type World } from "bitecs";
import { addFollower, getSpline, splineComponents } from "bitecs-splines";
import { FollowerParticles } from "bitecs-splines/pixi";
import { carTexture } from "../../painted-texture.ts";
import { ROAD_WIDTH } from "./scenery.ts";

const CARS = 36;
const PAINTS = [0xf2f4f7, 0xff6b5e, 0xffd45e, 0x6cc4ff, 0xc9a0ff];

/** Puts cars on both sides of a road, and returns what draws them. */
export function addTraffic(world: World, road: number): FollowerParticles {
  const { PathFollower } = splineComponents(world);
  const { length } = getSpline(world, road)!;
  const tints: number[] = [];
  for (let index = 0; index < CARS; index++) {
    const car = addEntity(world);
    const direction = index % 2 === 0 ? 1 : -1;
    addFollower(world, car, {
      spline: road,
      mode: "loop",
      speed: 70,
      distance: (length * (index + Math.random())) / CARS,
      offset: (direction * ROAD_WIDTH) / 4.6,
    });
    PathFollower.direction[car] = direction;
    tints[car] = PAINTS[index % PAINTS.length];
  }
  return new FollowerParticles(world, { texture: carTexture(), particleScale: 0.3, tints });
}
