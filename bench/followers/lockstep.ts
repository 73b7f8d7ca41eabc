import { addEntity, createWorld } from "bitecs";
import {
  Spline,
  addFollower,
  addLink,
  addMarker,
  addSpline,
  addTrailer,
  followSystem,
  setupSplines,
} from "../../index.ts";
import { seededRandom } from "../../src/core/random.ts";

const SIZE = 2000;

/** A hash of every position and event in ten seconds of a busy world. Engines must agree on it. */
export function lockstepHash(): number {
  const random = seededRandom(8);
  const world = createWorld();
  const position = { x: new Float64Array(SIZE), y: new Float64Array(SIZE) };
  setupSplines(world, { position });
  const splines = Array.from({ length: 10 }, (_, index) => {
    const corners = Array.from({ length: 6 }, () => [300 * random(), 300 * random()]);
    const spline = addEntity(world);
    addSpline(
      world,
      spline,
      index % 2 ? Spline.through(corners) : Spline.polyline(corners, { cornerRadius: 9 }),
    );
    addMarker(world, addEntity(world), { spline, distance: 300 * random() });
    return spline;
  });
  const pick = (): number => splines[Math.floor(random() * splines.length)];
  for (let count = 0; count < 20; count++)
    addLink(world, addEntity(world), { from: pick(), to: pick() });
  for (let index = 0; index < 900; index++) {
    const leader = addEntity(world);
    const pace =
      index % 3 ? { speed: 400 * random() } : { duration: 1 + 9 * random(), ease: "ease" };
    addFollower(world, leader, {
      spline: pick(),
      distance: 200 * random(),
      offset: 5 * random(),
      ...pace,
    });
    addTrailer(world, addEntity(world), { leader, gap: 50 * random() });
  }
  let hash = 0;
  for (let step = 0; step < 600; step++) {
    const events = [...followSystem(world, 1 / 60)].flatMap(({ entity, time }) => [entity, time]);
    for (const { buffer } of [position.x, position.y, Float64Array.from(events)]) {
      for (const word of new Int32Array(buffer))
        hash = Math.imul(hash ^ word, 0x01000193) ^ (hash >>> 15);
    }
  }
  return hash;
}
