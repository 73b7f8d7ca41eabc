import { addEntity, createWorld, removeEntity } from "bitecs";
import fc from "fast-check";
import { Matrix4, Quaternion, Vector3 } from "three";
import { afterEach, describe, expect, it, vi } from "vitest";
import * as library from "../../../index.ts";
import { LINE, SQUARE, column, stage } from "../../support/stage.ts";

const { Spline, addFollower, addSpline, followSystem, setSpline, setupSplines } = library;
const vector = ({ x, y, z }) => new Vector3(x, y, z);
const number = (most) => fc.integer({ min: -1000, max: 1000 }).map((n) => (n * most) / 1000);

const coaster = fc
  .array(fc.tuple(number(100), number(100), number(100), number(3)), { minLength: 3, maxLength: 5 })
  .chain((points) => fc.tuple(fc.constant(points), fc.boolean(), fc.boolean()))
  .map(([points, closed, rolls]) => {
    const smooth = Spline.smoothTangents(
      points.map((point) => point.slice(0, 3)),
      closed,
    );
    return new Spline(
      smooth.map((point, at) => ({ ...point, roll: rolls ? points[at][3] : 0 })),
      closed,
    );
  });

describe.each(["up", "carried"])("in 3D, with %s frames", (frame) => {
  it("quaternions agree with three.js, and offsets with the exact frame", () => {
    fc.assert(
      fc.property(coaster, fc.constantFrom(1, -1), (spline, direction) => {
        const up = [0, 1, 0];
        const game = stage({ up });
        const options = {
          direction,
          offset: 3,
          height: -2,
          speed: spline.length / 97.3,
          mode: "loop",
        };
        const entity = game.follower(game.spline(spline, { frame }), options);
        for (let step = 0; step < 100; step++) {
          game.step(1);
          const parameter = spline.parameterAtDistance(game.PathFollower.distance[entity]);
          const exact = spline[frame === "up" ? "frameAt" : "carriedFrameAt"](parameter, up);
          const ahead = vector(exact.tangent).multiplyScalar(direction);
          const look = new Matrix4().lookAt(new Vector3(), ahead, vector(exact.normal));
          const ours = new Quaternion(
            ...Object.values(game.quaternion).map((part) => part[entity]),
          );
          expect(ours.length()).toBeCloseTo(1, 12);
          expect(ours.angleTo(new Quaternion().setFromRotationMatrix(look))).toBeLessThan(1e-3);
          const place = vector(exact.position)
            .addScaledVector(vector(exact.binormal), 3)
            .addScaledVector(vector(exact.normal), -2);
          const allowed = 1e-4 * spline.length + 1e-3 * Math.hypot(3, 2);
          expect(place.distanceTo(new Vector3(...game.at(entity)))).toBeLessThan(allowed);
        }
      }),
      { numRuns: 40 },
    );
  });
});

describe("offsets in 2D", () => {
  it("go to the right on a y-down screen, whichever way the follower faces", () => {
    const game = stage();
    const spline = game.spline();
    const followers = [1, -1].map((direction) =>
      game.follower(spline, { distance: 20, offset: 5, direction }),
    );
    expect(followers.map(game.at)).toEqual([
      [20, 5],
      [20, 5],
    ]);
  });

  it("keep their distance from a circle", () => {
    const game = stage();
    const circle = game.spline(Spline.ellipse({ center: [0, 0], radiusX: 100 }));
    const follower = game.follower(circle, { offset: 10, speed: 7 });
    for (let step = 0; step < 100; step++) {
      game.step(1);
      expect(Math.abs(Math.hypot(...game.at(follower)) - 90)).toBeLessThan(0.01);
    }
  });

  it("follow a roll, and come back when it is taken away", () => {
    const game = stage();
    const spline = game.spline();
    const follower = game.follower(spline, { distance: 20, height: 5 });
    setSpline(
      game.world,
      spline,
      new Spline(LINE.points.map((point) => ({ ...point, roll: Math.PI / 2 }))),
    );
    game.step(0);
    expect(game.position.y[follower]).toBeCloseTo(5, 12);
    setSpline(game.world, spline, LINE);
    game.step(0);
    expect(game.at(follower)).toEqual([20, 0]);
  });
});

describe("kinds of position", () => {
  function ride(position, options = {}, shape = SQUARE) {
    const world = createWorld();
    setupSplines(world, { position, ...options });
    const [spline, entity] = [addEntity(world), addEntity(world)];
    addSpline(world, spline, shape);
    addFollower(world, entity, { spline, speed: 130.75 });
    followSystem(world, 1);
    return { world, entity };
  }

  it("writes to objects, and makes one where there is none", () => {
    const flat = [];
    const { entity } = ride(flat);
    expect(flat[entity]).toEqual({ x: 100, y: 30.75 });
    const sprite = { x: 0, y: 0, z: 0, name: "kept" };
    ride(
      [undefined, undefined, sprite],
      { up: [0, 1, 0] },
      Spline.polyline([
        [1, 2, 0],
        [1, 2, 500],
      ]),
    );
    expect(sprite).toEqual({ x: 1, y: 2, z: 130.75, name: "kept" });
  });

  it("writes to plain arrays, and rounds into integer ones", () => {
    const plain = { x: [], y: [] };
    const whole = { x: new Int16Array(4), y: new Int16Array(4) };
    expect([plain.y[ride(plain).entity], whole.y[ride(whole).entity]]).toEqual([30.75, 31]);
  });

  it("follows an array that the user has replaced", () => {
    const position = { x: column(), y: column() };
    const { world, entity } = ride(position);
    position.y = column();
    followSystem(world, 0);
    expect(position.y[entity]).toBe(30.75);
  });
});

describe("the row table", () => {
  it("keeps everyone in place as splines come, grow and go, and arrays grow", () => {
    const game = stage({ capacity: 0 });
    const ring = (corners, radius) =>
      Spline.through(
        Array.from({ length: corners }, (_, at) => {
          const angle = (at / corners) * 2 * Math.PI;
          return [radius * Math.cos(angle), radius * Math.sin(angle)];
        }),
        { closed: true },
      );
    const live = [];
    for (let round = 0; round < 60; round++) {
      const spline = game.spline(ring(4 + (round % 7), 50 + round));
      live.push({
        spline,
        riders: [1, 2, 3].map((speed) => game.follower(spline, { speed: speed * 9 })),
      });
      setSpline(
        game.world,
        live[(round * 5) % live.length].spline,
        ring(3 + ((round * 11) % 40), 80),
      );
      if (round % 3 === 2) {
        const [gone] = live.splice((round * 7) % live.length, 1);
        for (const entity of [gone.spline, ...gone.riders]) removeEntity(game.world, entity);
      }
      game.step(0.3);
      for (const { spline: track, riders } of live) {
        const shape = library.getSpline(game.world, track);
        for (const rider of riders) {
          const { x, y } = shape.evaluateAtDistance(game.PathFollower.distance[rider]);
          const miss = Math.hypot(game.position.x[rider] - x, game.position.y[rider] - y);
          expect(miss).toBeLessThan((1e-4 * shape.length) / shape.segmentCount);
        }
      }
    }
  });
});

describe("where compiling is forbidden", () => {
  afterEach(() => vi.unstubAllGlobals());

  function race({ Spline, addFollower, addSpline, followSystem, setupSplines }) {
    const world = createWorld();
    const [position, angle] = [{ x: column(), y: column() }, column()];
    setupSplines(world, { position, angle });
    const spline = addEntity(world);
    addSpline(
      world,
      spline,
      Spline.through(
        [
          [0, 0],
          [90, 30],
          [20, 70],
        ],
        { closed: true },
      ),
    );
    for (let car = 0; car < 300; car++) {
      addFollower(world, addEntity(world), { spline, speed: car, offset: car % 3 });
    }
    for (let step = 0; step < 50; step++) followSystem(world, 1 / 60);
    return { position, angle };
  }

  it("the plain loop gives the same bits", async () => {
    const compiled = race(library);
    vi.resetModules();
    const guarded = await import("../../../index.ts");
    const refusal = vi.fn(function () {
      throw new EvalError("refused by the page's policy");
    });
    vi.stubGlobal("Function", refusal);
    const plain = race(guarded);
    vi.unstubAllGlobals();
    // Test files share their modules, and this copy of them will never compile again.
    vi.resetModules();
    expect(refusal).toHaveBeenCalledTimes(1);
    expect(plain).toEqual(compiled);
  });
});
