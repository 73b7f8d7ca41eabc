import { addComponent, removeComponent, removeEntity } from "bitecs";
import bezier from "bezier-easing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { addVirtualCamera } from "../../../index.ts";
import { Y_UP, lookingAt, numbersOf, rotationOf, studio, turnBetween, vectorOf } from "./studio.ts";

const LINEAR = { blendTime: 1, ease: "linear" };

/** Cameras at x = 0, 100 and 300, of which the first is live. */
function threeInLine(options = LINEAR) {
  const game = studio();
  const [a, b, c] = [0, 100, 300].map((x) => game.camera([x, 0], options));
  game.view();
  const x = (dt) => game.view(dt).position.x;
  return { ...game, a, b, c, x, priority: game.VirtualCamera.priority };
}

describe("the live camera", () => {
  it("is the highest; of equals the live one, or else the oldest, whatever their ids", () => {
    const game = studio();
    const { world, view } = game;
    const [young, middle, old] = [0, 1, 2].map(() => game.thing([0, 0]));
    for (const id of [old, middle, young]) addVirtualCamera(world, id);
    const { priority } = game.VirtualCamera;
    expect(view().camera).toBe(old);
    priority[young] = 1;
    expect(view().camera).toBe(young);
    priority[young] = NaN;
    expect(view().camera).toBe(young);
    addVirtualCamera(world, old, { lens: 2 });
    removeEntity(world, young);
    expect(view().camera).toBe(old);
    removeEntity(world, old);
    expect([game.camera([0, 0]), view().camera]).toEqual([old, middle]);
  });

  it("starts with a cut, as it does after a step with no camera", () => {
    const game = studio();
    game.camera([0, 0]);
    const camera = game.camera([50, 0], { ...LINEAR, priority: 1 });
    expect(game.view(0.1).position.x).toBe(50);
    removeEntity(game.world, 1);
    removeComponent(game.world, camera, game.VirtualCamera);
    expect(game.view(0.1)).toBeUndefined();
    game.camera([70, 0], LINEAR);
    expect(game.view(0.1).position.x).toBe(70);
  });

  it("may come from a bare addComponent, and its columns", () => {
    const game = threeInLine();
    const bare = game.thing([-40, 0]);
    addComponent(game.world, bare, game.VirtualCamera);
    game.priority[bare] = 1;
    expect(game.x(0)).toBe(-40);
  });
});

describe("a blend", () => {
  it("takes the new camera's time and eases in and out, from the start of the step", () => {
    const game = studio(Y_UP);
    const [p, q] = [
      [5, 0, -9],
      [40, -8, 3],
    ];
    game.camera([0, 2, 0], { lookAt: game.thing(p), lens: 40, blendTime: 9 });
    game.view();
    const to = game.camera([10, 6, 0], {
      lookAt: game.thing(q),
      lens: 80,
      blendTime: 2,
      priority: 1,
    });
    for (const time of [0.25, 0.5, 0.75, 1]) {
      const view = game.view(0.5);
      const share = bezier(0.42, 0, 0.58, 1)(time);
      expect([view.camera, view.position.x / 10, view.lens / 40 - 1]).toEqual([
        to,
        expect.closeTo(share, 6),
        expect.closeTo(share, 6),
      ]);
      const expected = lookingAt([0, 2, 0], p).slerp(lookingAt([10, 6, 0], q), share);
      expect(turnBetween(rotationOf(view), expected)).toBeLessThan(1e-6);
    }
  });

  it("lies between two cameras that go on moving, and ignores a later blendTime or ease", () => {
    const { a, b, x, put, priority, world } = threeInLine();
    priority[b] = 1;
    x(0.25);
    put(a, [20, 0]);
    put(b, [200, 0]);
    addVirtualCamera(world, b, { priority: 1, blendTime: 50, ease: "ease-in" });
    expect([x(0.25), x(0.5)]).toEqual([110, 200]);
  });

  it("goes on from the view as it is when interrupted, even by the camera that it left", () => {
    const { a, b, c, x, priority } = threeInLine();
    priority[b] = 1;
    expect(x(0.5)).toBe(50);
    priority[c] = 2;
    expect([x(0), x(0.5)]).toEqual([50, 175]);
    priority[a] = 3;
    expect([x(0.5), x(0.5)]).toEqual([87.5, 0]);
  });

  it("goes on when the camera that it leaves is removed, and its id is reused", () => {
    const { a, b, x, priority, world, camera } = threeInLine();
    priority[b] = 1;
    x(0.25);
    removeEntity(world, a);
    expect(camera([-900, 0])).toBe(a);
    expect([x(0.25), x(0.5)]).toEqual([50, 100]);
  });

  it("leaves the last view when every camera is replaced between two steps", () => {
    const { a, b, c, x, world, camera } = threeInLine();
    for (const id of [b, c, a]) removeEntity(world, id);
    expect(camera([80, 0], LINEAR)).toBe(a);
    expect(x(0.25)).toBe(20);
  });

  it("turns the view to the live camera's own facing when its target is removed", () => {
    const game = studio();
    const target = game.thing([0, 5]);
    game.camera([0, 0], { ...LINEAR, lookAt: target });
    game.view();
    removeEntity(game.world, target);
    const angles = [0, 0.5, 0.5].map((dt) => game.view(dt).angle / Math.PI);
    expect(angles).toEqual([0.5, 0.25, 0].map((each) => expect.closeTo(each, 12)));
  });

  it("overshoots with its easing, and outlives one that throws", () => {
    const springy = threeInLine({ blendTime: 1, ease: (time) => 3 * time });
    springy.priority[springy.b] = 1;
    expect([springy.x(0.5), springy.x(0.5)]).toEqual([150, 100]);

    const { b, x, priority } = threeInLine({ blendTime: 1, ease: () => JSON.parse("{") });
    priority[b] = 1;
    expect(() => x(0.25)).toThrow(SyntaxError);
    expect(x(0.25)).toBe(50);
  });

  it("is over once its steps add up, however they round", () => {
    const { b, c, x, put, priority } = threeInLine();
    priority[b] = 1;
    for (let step = 0; step < 10; step++) x(0.1);
    priority[c] = 2;
    put(b, [200, 0]);
    expect(x(0.5)).toBe(250);
  });

  it("goes the short way to a camera that was turned as it was made live", () => {
    const { b, view, angle, priority } = threeInLine();
    angle[b] = 2;
    view();
    [angle[b], priority[b]] = [-2, 1];
    expect(view(0.5).angle).toBeCloseTo(-1, 12);
  });

  it.each([1, -1, 20])("keeps its way round as a camera passes opposite, turning by %i", (turn) => {
    const { b, view, angle, priority } = threeInLine();
    angle[b] = 3;
    view();
    priority[b] = 1;
    for (let step = 1; step <= 100; step++) {
      const time = step / 100;
      angle[b] = 3 + turn * time;
      expect(Math.cos(view(0.01).angle - angle[b] * time)).toBeCloseTo(1, 12);
    }
  });

  it("is the same at any frame rate, with cameras that move and pass opposite", () => {
    const run = (rate) => {
      const game = studio(Y_UP);
      const lookAt = game.thing([0, 0, 0]);
      const cameras = [0, 1, 2].map((at) =>
        game.camera([0, 0, 0], { lookAt, blendTime: 2, lens: at }),
      );
      const move = (time) => {
        game.put(cameras[0], [time, 3, -10]);
        game.put(cameras[1], [8 * time - 0.5, 1 + time, 10]);
        game.put(cameras[2], [-20, 9, 5 * time]);
      };
      move(0);
      game.view();
      const views = [];
      for (let step = 0; step < 4 * rate; step++) {
        game.VirtualCamera.priority[cameras[step < rate ? 1 : 2]] = 1 + step;
        move((step + 1) / rate);
        const view = game.view(1 / rate);
        if ((step + 1) % (rate / 2) === 0) views.push(...numbersOf(view));
      }
      return views;
    };
    const expected = run(2).map((each) => expect.closeTo(each, 9));
    for (const rate of [30, 60, 144]) expect(run(rate)).toEqual(expected);
  });
});

it.each([
  ["2D", {}],
  ["3D", Y_UP],
])("no run of priority changes and removals makes a %s view jump", (_, options) => {
  const DT = 1 / 100;
  const between = (least, most) =>
    fc.integer({ min: least * 10, max: most * 10 }).map((n) => n / 10);
  // Each camera circles the target, so any two pass opposite again and again.
  const orbit = fc.record({
    phase: fc.oneof(between(0, 6), fc.constantFrom(0, Math.PI)),
    rate: between(-3, 3),
    height: between(-5, 5),
    blendTime: between(1, 3),
    aimDamping: fc.constantFrom(0, 0, 0.3),
    priority: fc.nat(3),
    lens: between(1, 2),
  });
  const action = fc.record({
    kind: fc.constantFrom("rank", "rank", "add", "remove", "strip", "lose target"),
    pick: fc.nat(9),
    orbit,
    steps: fc.oneof(fc.nat(3), fc.integer({ min: 30, max: 200 })),
  });
  fc.assert(
    fc.property(
      fc.array(orbit, { minLength: 2, maxLength: 3 }),
      fc.array(action),
      (first, actions) => {
        const game = studio(options);
        const cameras = new Map();
        const add = ({ phase, rate, height, ...rest }) => {
          const lookAt = game.thing([0, 0, 0]);
          const id = game.camera([0, 0, 0], { ...rest, lookAt, ease: "linear" });
          cameras.set(id, (time) => {
            const [x, y] = [Math.cos, Math.sin].map((wave) => 10 * wave(phase + rate * time));
            game.put(id, options.up ? [x, height, y] : [x, y]);
          });
        };
        let time = 0;
        const step = () => {
          time += DT;
          for (const move of cameras.values()) move(time);
          return game.view(DT);
        };
        first.forEach(add);
        let last = step();
        const most = { move: 0, turn: 0, zoom: 0, angle: 0, flips: 0 };
        for (const { kind, pick, orbit: next, steps } of actions) {
          const id = [...cameras.keys()][pick % cameras.size];
          const { priority, lookAt } = game.VirtualCamera;
          if (kind === "rank") priority[id] = next.priority;
          if (kind === "remove") removeEntity(game.world, id);
          if (kind === "strip") removeComponent(game.world, id, game.VirtualCamera);
          if (kind === "remove" || kind === "strip") cameras.delete(id);
          if (kind === "lose target" && lookAt[id]) removeEntity(game.world, lookAt[id]);
          if (kind === "add" || cameras.size === 0) add(next);
          for (let count = 0; count < steps; count++) {
            const view = step();
            // `Math.max` keeps a NaN, which then fails every bound.
            most.move = Math.max(most.move, vectorOf(view.position).distanceTo(last.position));
            most.turn = Math.max(most.turn, turnBetween(rotationOf(view), rotationOf(last)));
            most.zoom = Math.max(most.zoom, Math.abs(view.lens - last.lens));
            most.angle = Math.max(most.angle, Math.abs(view.angle));
            most.flips += +(rotationOf(view).dot(rotationOf(last)) < 0);
            last = view;
          }
        }
        // A camera's own speed, and the widest gap closed in the shortest blend.
        expect(most.move).toBeLessThan((30 + Math.hypot(20, 10)) * DT);
        // Damping after a lost target is the fastest that a camera turns. A blend adds its half turn,
        // and what two cameras can add to that in its time.
        const ownRate = 3 + (Math.PI * Math.LN2) / 0.3;
        expect(most.turn).toBeLessThan((ownRate + Math.PI + 6) * DT);
        expect(most.zoom).toBeLessThan(1.001 * DT);
        expect(most.flips).toBe(0);
        expect(most.angle).toBeLessThanOrEqual(Math.PI);
      },
    ),
  );
});
