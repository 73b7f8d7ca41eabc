import fc from "fast-check";
import { DoubleSide, Mesh, MeshBasicMaterial, PerspectiveCamera, Raycaster, Vector3 } from "three";
import { describe, expect, it } from "vitest";
import { autopilot } from "../../demo/scenes/racer/autopilot.ts";
import { BARRIER, TRACK, frameAt, gapAlong, widthAt } from "../../demo/scenes/racer/circuit.ts";
import { CAMERAS } from "../../demo/scenes/racer/crew.ts";
import { Game } from "../../demo/scenes/racer/game.ts";
import { LAPS, Race } from "../../demo/scenes/racer/race.ts";
import { frameCar } from "../../demo/scenes/racer/view/framing.ts";
import { roadShapes } from "../../demo/scenes/racer/view/road-shapes.ts";

const IDLE = { steer: 0, throttle: 0 };
const FLAT_OUT = { steer: 0, throttle: 1 };

const { surface, barriers, banks, deck } = roadShapes();
const meshOf = (geometry) => new Mesh(geometry, new MeshBasicMaterial({ side: DoubleSide }));
const positionOf = ({ state }: Race, entity) => new Vector3().copy(state.positionOf(entity));

function run(seconds: number, dt: number, step: (dt: number) => void) {
  for (let count = 0; count < Math.round(seconds / dt); count++) step(dt);
}

/** A race whose countdown is over. */
function underWay() {
  const race = new Race();
  race.start();
  race.update(IDLE, 3.01);
  return race;
}

describe("the race", () => {
  it("shows itself until the player drives, and then counts down on the grid, in last place", () => {
    const game = new Game();
    const { race } = game;
    run(10, 0.1, (dt) => game.update(IDLE, dt));
    expect([race.phase, race.car.speed > 20, game.crew.choice]).toEqual(["preview", true, "Rail"]);
    run(2.9, 0.1, (dt) => game.update(FLAT_OUT, dt));
    expect(race).toMatchObject({ phase: "countdown", lap: 1, place: 6, car: { speed: 0 } });
    expect(game.crew.choice).toBe("Chase");
    const { totalDistance } = race.state.components.PathTracker;
    expect(race.rivals.map((rival) => Math.round(totalDistance[rival]))).toEqual([
      -7, -13, -19, -25, -31,
    ]);
    run(1, 0.1, (dt) => game.update(FLAT_OUT, dt));
    expect([race.phase, race.car.speed > 10]).toEqual(["racing", true]);
  });

  it("can be won with keys alone, which are read ten times a second", () => {
    const race = underWay();
    const laps = new Set();
    while (race.phase === "racing" && race.time < 200) {
      const { steer, throttle } = autopilot(race.car);
      race.update({ steer: Math.round(steer), throttle }, 0.1);
      laps.add(race.lap);
    }
    expect([race.phase, race.place, [...laps]]).toEqual(["finished", 1, [1, 2, 3]]);
    expect(race.bestLap).toBeGreaterThan(TRACK.length / 48);
    expect(race.bestLap).toBeLessThan(race.time / LAPS);
  });

  it("is lost by one who never steers, though the barrier takes that car round", () => {
    const race = underWay();
    let offTrack = 0;
    run(90, 0.1, (dt) => {
      race.update(FLAT_OUT, dt);
      if (race.car.isOffTrack) offTrack += dt;
    });
    expect([race.place, race.lap > 1, offTrack > 30]).toEqual([6, true, true]);
  });

  it("gives no lap for backing over the line and crossing it again", () => {
    const race = underWay();
    const { laps } = race.state.components.PathTracker;
    for (const [throttle, lap] of [
      [1, 0],
      [-1, -1],
      [1, 0],
    ]) {
      while (laps[race.car.entity] !== lap && race.time < 60)
        race.update({ steer: 0, throttle }, 0.1);
    }
    expect([race.time < 60, race.lap, race.bestLap]).toEqual([true, 1, undefined]);
  });

  it("has rivals that keep to the asphalt, and take each bend as fast as their tyres allow", () => {
    const race = new Race();
    const { PathFollower, PathTracker, Driver } = race.state.components;
    const loads = race.rivals.map(() => 0);
    let widest = 0;
    run(50, 0.05, (dt) => {
      race.update(IDLE, dt);
      race.rivals.forEach((rival, at) => {
        const distance = PathFollower.distance[rival];
        const bend = TRACK.curvature(TRACK.parameterAtDistance(distance));
        const load = (PathFollower.speed[rival] ** 2 * bend) / Driver.lateralAcceleration[rival];
        loads[at] = Math.max(loads[at], load);
        widest = Math.max(widest, (Math.abs(PathTracker.offset[rival]) + 1) / widthAt(distance));
      });
    });
    expect(Math.max(...loads)).toBeLessThan(1.02);
    expect(Math.min(...loads)).toBeGreaterThan(0.9);
    expect(widest).toBeLessThan(0.5);
  });
});

it("keeps the car on the drawn road, inside the barrier and in the picture, whatever is pressed", () => {
  const road = meshOf(surface);
  const press = fc.record({
    steer: fc.constantFrom(-1, 0, 1, "well"),
    throttle: fc.constantFrom(1, 1, 1, 0, -1),
    camera: fc.constantFrom(...CAMERAS),
    seconds: fc.constantFrom(0.2, 1, 2.5),
  });
  const presses = fc.array(press, { minLength: 20, maxLength: 30 });
  fc.assert(
    fc.property(presses, fc.constantFrom(0.6, 1.3, 2.2), fc.nat(40), (all, aspect, lead) => {
      const game = new Game();
      const { race } = game;
      const { car } = race;
      const lens = new PerspectiveCamera(60, aspect, 1, 3000);
      game.start();
      run(3 + lead, 0.1, (dt) => game.update(autopilot(car), dt));
      const most = { offset: 0, leap: 0, drift: 0 };
      for (const { steer, throttle, camera, seconds } of all) {
        game.crew.choice = camera;
        run(seconds, 1 / 30, (dt) => {
          const before = car.distance;
          const view = game.update(steer === "well" ? autopilot(car) : { steer, throttle }, dt);
          const at = positionOf(race, car.entity);
          frameCar(lens, view, at);
          const { x, y, z } = at.clone().project(lens);
          most.drift = Math.max(most.drift, Math.abs(x), Math.abs(y), Math.abs(z) < 1 ? 0 : 9);
          most.leap = Math.max(most.leap, Math.abs(gapAlong(before, car.distance)));
          const fromMiddle = at.distanceTo(frameAt(car.distance).position);
          most.offset = Math.max(most.offset, (fromMiddle + 1) / widthAt(car.distance));
        });
        const above = positionOf(race, car.entity).add(new Vector3(0, 1, 0));
        const [hit] = new Raycaster(above, new Vector3(0, -1, 0)).intersectObject(road);
        expect(Math.abs(hit.distance - 1)).toBeLessThan(0.04);
      }
      expect(most.offset).toBeLessThan(BARRIER);
      expect(most.leap).toBeLessThan(4);
      expect(most.drift).toBeLessThan(0.6);
    }),
    { numRuns: 8 },
  );
});

it.each(CAMERAS)(
  "lets the %s camera see the car all round the lap, over the bridge and under",
  (name) => {
    const scenery = [surface, ...barriers, ...banks, deck].map(meshOf);
    const { race, crew } = new Game();
    crew.choice = name;
    const hiddenAt = [];
    run(40, 0.2, (dt) => {
      race.update(IDLE, dt);
      const eye = new Vector3().copy(crew.update(dt).position);
      const sight = positionOf(race, race.car.entity)
        .add(new Vector3(0, 0.6, 0))
        .sub(eye);
      const ray = new Raycaster(eye, sight.clone().normalize(), 0, sight.length());
      if (ray.intersectObjects(scenery).length > 0)
        hiddenAt.push(TRACK.parameterAtDistance(race.car.distance));
    });
    expect([race.lap, hiddenAt]).toEqual([2, []]);
  },
);

it("blends from each camera to the next, with no jump", () => {
  const game = new Game();
  for (let change = 0; change < 3; change++) {
    const first = game.update(IDLE, 0.1);
    const [camera, last] = [first.camera, new Vector3().copy(first.position)];
    game.nextCamera();
    const moves = [];
    run(1.2, 1 / 60, (dt) => {
      const view = game.update(IDLE, dt);
      expect(view.camera).not.toBe(camera);
      moves.push(last.distanceTo(view.position));
      last.copy(view.position);
    });
    expect(Math.max(...moves) / moves.reduce((sum, move) => sum + move)).toBeLessThan(0.05);
  }
});
