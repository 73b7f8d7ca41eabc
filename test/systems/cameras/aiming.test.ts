import { addEntity, createWorld, removeEntity } from "bitecs";
import fc from "fast-check";
import { PerspectiveCamera, Vector3 } from "three";
import { describe, expect, it, vi } from "vitest";
import {
  Spline,
  addDolly,
  addTrailer,
  addVirtualCamera,
  cameraPlugin,
  cameraSystem,
  setupSplines,
} from "../../../index.ts";
import { expectRefusal } from "../../support/refusal.ts";
import { stage } from "../../support/stage.ts";
import { captureWarnings } from "../../support/warnings.ts";
import { Y_UP, lookingAt, numbersOf, rotationOf, studio, turnBetween, vectorOf } from "./studio.ts";

// Each warning is given once, so these tests need modules that no other file has used.
vi.hoisted(() => vi.resetModules());

const UPS = [
  [0, 1, 0],
  [0, 0, 1],
  [0, 0, -1],
  [0, -1, 0],
  [1, 0, 0],
];
const coordinate = fc.integer({ min: -9999, max: 9999 }).map((n) => n / 37);
const point = fc.tuple(coordinate, coordinate, coordinate);

function threeCamera(eye, target, up) {
  const camera = new PerspectiveCamera();
  camera.up.set(...up);
  camera.position.set(...eye);
  camera.lookAt(...target);
  return camera.quaternion;
}

describe("a camera with a target", () => {
  it.each([...UPS, [1, 2, 3]])("turns as a three.js camera does, with up %i, %i, %i", (...up) => {
    const game = studio({ up });
    const [target, camera] = [game.thing([0, 0, 0]), game.thing([0, 0, 0])];
    fc.assert(
      fc.property(point, point, point, (eye, at, lookAtOffset) => {
        const aim = new Vector3(...at).add(new Vector3(...lookAtOffset));
        const way = aim.clone().sub(new Vector3(...eye));
        fc.pre(
          way
            .clone()
            .cross(new Vector3(...up))
            .length() > 1e-3,
        );
        game.put(camera, eye);
        game.put(target, at);
        addVirtualCamera(game.world, camera, { lookAt: target, lookAtOffset });
        const view = game.view();
        const expected = threeCamera(eye, aim.toArray(), up);
        expect(turnBetween(rotationOf(view), expected)).toBeLessThan(1e-9);
        expect(Math.cos(view.angle - Math.atan2(way.y, way.x))).toBeCloseTo(1, 12);
        expect(vectorOf(view.position).toArray()).toEqual(eye);
      }),
    );
  });

  it.each(UPS)("does so straight up and down too, with up %i, %i, %i", (...up) => {
    for (const reach of [7, -7]) {
      const game = studio({ up });
      const at = up.map((axis) => 3 + axis * reach);
      game.camera([3, 3, 3], { lookAt: game.thing(at) });
      const rotation = rotationOf(game.view());
      // three.js leans by 0.0001 to find its right, where we face the target exactly.
      expect(turnBetween(rotation, threeCamera([3, 3, 3], at, up))).toBeCloseTo(1e-4, 9);
      const forward = new Vector3(0, 0, -1).applyQuaternion(rotation);
      expect(forward.distanceTo(new Vector3(...up).multiplyScalar(reach / 7))).toBeLessThan(1e-15);
    }
  });

  it("has an angle in 2D, with positions that are objects", () => {
    const world = createWorld();
    const position = [];
    setupSplines(world, { position, plugins: [cameraPlugin] });
    const [camera, hero] = [addEntity(world), addEntity(world)];
    addVirtualCamera(world, camera, { lookAt: hero, lens: 2 });
    expect(cameraSystem(world, 1)).toBeUndefined();
    position[camera] = { x: 5, y: 1 };
    expect(cameraSystem(world, 1).angle).toBe(0);
    position[hero] = { x: -5, y: 1 };
    const view = cameraSystem(world, 1);
    expect(view).toMatchObject({ camera, position: { x: 5, y: 1, z: 0 }, angle: Math.PI, lens: 2 });
    const expected = lookingAt([5, 1, 0], [-5, 1, 0], [0, 0, -1]);
    expect(turnBetween(rotationOf(view), expected)).toBeLessThan(1e-12);
  });

  it("holds what it can't read: its place, its lens, and a target that is nowhere or on it", () => {
    const game = studio(Y_UP);
    const target = game.thing([9, 2, 4]);
    const camera = game.camera([1, 2, 3], { lookAt: target, lens: 50 });
    const before = game.view();
    const { lens, lookAtOffsetX, aimDamping } = game.VirtualCamera;
    lens[camera] = lookAtOffsetX[camera] = aimDamping[camera] = NaN;
    game.put(camera, [NaN, 0, 0]);
    expect(game.view(1)).toEqual(before);
    for (const at of [
      [Infinity, 0, 0],
      [1, 2, 3],
    ]) {
      game.put(target, at);
      expect(game.view(1)).toEqual(before);
    }
  });

  it("never faces the entity that takes its target's id, even one written through a kept array", () => {
    const game = studio();
    const camera = game.camera([0, 0]);
    const { lookAt } = game.VirtualCamera;
    removeEntity(game.world, game.thing([1, 1]));
    const target = (lookAt[camera] = game.thing([0, 5]));
    expect(game.view().angle).toBe(Math.PI / 2);
    removeEntity(game.world, target);
    expect(game.thing([-5, 0])).toBe(target);
    expect([lookAt[camera], game.view().angle]).toEqual([0, 0]);
  });
});

describe("a camera with no target", () => {
  it("takes its entity's angle, within ±π, or its quaternion, at length 1", () => {
    const flat = studio();
    const camera = flat.camera([0, 0]);
    flat.angle[camera] = -2.5;
    expect(flat.view().angle).toBe(-2.5);
    flat.angle[camera] = 7;
    expect(flat.view().angle).toBeCloseTo(7 - 2 * Math.PI, 12);

    const deep = studio(Y_UP);
    const eye = deep.camera([0, 0, 0]);
    expect(deep.view().quaternion).toEqual({ x: 0, y: 0, z: 0, w: 1 });
    [deep.quaternion.x[eye], deep.quaternion.w[eye]] = [3, 4];
    expect(deep.view().quaternion).toEqual({ x: 0.6, y: 0, z: 0, w: 0.8 });
  });

  it.each(["up", "carried"])(
    "faces along its path, with frame %s, in a world with no rotations",
    (frame) => {
      const track = Spline.through([
        [0, 0, 0],
        [30, 9, 5],
        [40, 2, 40],
        [0, 20, 60],
      ]);
      const views = [{}, { quaternion: undefined, angle: undefined }].map((outputs) => {
        const game = studio({ ...Y_UP, ...outputs });
        const { world, make } = game;
        const spline = game.spline(track, { frame });
        const leader = game.follower(spline, { distance: 50, direction: -1 });
        const riders = [
          leader,
          game.follower(spline, { distance: 70 }),
          make((id) => addTrailer(world, id, { leader, gap: 9 })),
          make((id) => addDolly(world, id, { spline, distance: 20 })),
        ];
        game.step(0);
        return riders.map((id, priority) => {
          addVirtualCamera(world, id, { priority });
          return rotationOf(game.view());
        });
      });
      views[0].forEach((each, at) => expect(turnBetween(each, views[1][at])).toBeLessThan(1e-3));
    },
  );
});

describe("aimDamping", () => {
  it.each([1, 7, 240])("closes half of the angle in each half-life, in %i steps", (steps) => {
    const game = studio();
    const target = game.thing([Math.cos(2.9), Math.sin(2.9)]);
    game.camera([0, 0], { lookAt: target, aimDamping: 0.25 });
    expect(game.view(1).angle).toBeCloseTo(2.9, 12);
    game.put(target, [Math.cos(4.1), Math.sin(4.1)]);
    for (let step = 0; step < steps; step++) game.view(0.5 / steps);
    expect(game.view().angle).toBeCloseTo(4.1 - 1.2 / 4 - 2 * Math.PI, 10);
  });

  it.each([1, 30])("pans and tilts with a level horizon, in %i steps", (steps) => {
    const toward = (pan, tilt) => new Vector3().setFromSphericalCoords(9, tilt, pan).toArray();
    const game = studio(Y_UP);
    const target = game.thing(toward(0.2, 0.5));
    game.camera([0, 0, 0], { lookAt: target, aimDamping: 1 });
    game.view();
    game.put(target, toward(2.6, 2.1));
    for (let step = 0; step < steps; step++) game.view(1 / steps);
    const halfway = lookingAt([0, 0, 0], toward(1.4, 1.3));
    expect(turnBetween(rotationOf(game.view()), halfway)).toBeLessThan(1e-10);
  });

  it("goes on while another camera is live, and smooths a camera's own facing too", () => {
    const game = studio();
    const [main, other] = [game.camera([0, 0]), game.camera([0, 0], { aimDamping: 1 })];
    expect(game.view().camera).toBe(main);
    game.angle[other] = 2;
    game.view(1);
    game.VirtualCamera.priority[other] = 1;
    expect(game.view(1).angle).toBeCloseTo(1.5, 12);
  });
});

describe("the calls", () => {
  it("fill `out` and the objects in it, and otherwise give a new view each time", () => {
    const game = studio(Y_UP);
    const { position, quaternion } = new PerspectiveCamera();
    const out = { camera: 0, position, quaternion, angle: 0, lens: 0 };
    expect(cameraSystem(game.world, 0, out)).toBeUndefined();
    const camera = game.camera([1, 2, 3], { lookAt: game.thing([5, 0, 0]) });
    const first = game.view();
    expect(cameraSystem(game.world, 0, out)).toBe(out);
    expect([out.position === position, ...numbersOf(out)]).toEqual([true, ...numbersOf(first)]);
    game.put(camera, [8, 8, 8]);
    expect([game.view().position.x, first.position.x]).toEqual([8, 1]);
  });

  it("name the plugin that they need", () => {
    const { world } = stage();
    expectRefusal(() => addVirtualCamera(world, addEntity(world)), /lacks cameraPlugin/);
    expectRefusal(() => cameraSystem(world, 0), /lacks cameraPlugin/);
  });

  it("refuse bad input, and change nothing", () => {
    const game = studio();
    const { world } = game;
    const camera = game.camera([1, 2], { lens: 3 });
    const before = game.view();
    const bad = {
      lookAt: [999, 1.5, "2", null, camera],
      lookAtOffset: [5, [1], [0, NaN]],
      priority: [NaN, "1"],
      aimDamping: [-1, Infinity],
      lens: [NaN, null],
      blendTime: [-1, NaN],
      ease: [7, [1, 2]],
    };
    for (const [name, values] of Object.entries(bad)) {
      for (const value of values) {
        expectRefusal(() => addVirtualCamera(world, camera, { lens: 9, [name]: value }), name);
      }
    }
    expectRefusal(() => addVirtualCamera(world, camera, { ease: "smooth" }), /no easing named/);
    expectRefusal(() => addVirtualCamera(world, camera, null), /options/);
    expectRefusal(() => addVirtualCamera(world, 999), /living entity/);
    expectRefusal(() => cameraSystem(world, -1), /dt/);
    expectRefusal(() => cameraSystem(world, 1, { position: {} }), /out\.quaternion/);
    expect(game.view()).toEqual(before);
  });

  it("warn of another library's word for an option", () => {
    const warnings = captureWarnings();
    studio().camera([0, 0], { fov: 60 });
    expect(warnings).toEqual([expect.stringMatching(/"fov". Did you mean "lens"/)]);
  });
});
