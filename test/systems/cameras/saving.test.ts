import { readFileSync } from "node:fs";
import { addEntity, getAllEntities, removeEntity } from "bitecs";
import {
  createSnapshotDeserializer,
  createSnapshotSerializer,
  createSoADeserializer,
  createSoASerializer,
} from "bitecs/serialization";
import fc from "fast-check";
import { expect, it } from "vitest";
import { cameraPlugin, trafficPlugin } from "../../../index.ts";
import { expectRefusal } from "../../support/refusal.ts";
import { load, save } from "../../support/snapshots.ts";
import { stage } from "../../support/stage.ts";
import { Y_UP, numbersOf, studio } from "./studio.ts";

const BUFFER = new ArrayBuffer(1 << 17);
const listOf = (game) => [game.position, ...game.saved];
const save3d = (game) => createSnapshotSerializer(game.world, listOf(game), BUFFER)();
const load3d = (game, snapshot, ids?) =>
  createSnapshotDeserializer(game.world, listOf(game))(snapshot, ids);
const sameIds = ({ world }) => new Map(getAllEntities(world).map((id) => [id, id]));

/** Half way through a blend of 2 s from x = 0 to x = 100. */
function blending(ease = "linear") {
  const game = studio();
  const from = game.camera([0, 0]);
  game.view();
  const to = game.camera([100, 0], { priority: 1, blendTime: 2, ease });
  game.view(1);
  return { ...game, from, to };
}

it("is saved last, whatever the order of the plugins", () => {
  const game = stage({ plugins: [cameraPlugin, trafficPlugin] });
  expect(game.saved.at(-1)).toBe(game.VirtualCamera);
});

it("carries on bit for bit in another world, as one that was never saved does", () => {
  const action = fc.record({
    kind: fc.constantFrom("step", "step", "step", "rank", "add", "remove", "lose target", "reload"),
    pick: fc.nat(9),
    amount: fc.integer({ min: 0, max: 9 }),
  });
  const play = (actions, reloads) => {
    let game = studio(Y_UP);
    let cameras = [];
    const views = [];
    let time = 0;
    const add = (pick, amount) => {
      const id = game.camera([0, 0, 0], {
        lookAt: game.thing([pick, 0, amount]),
        priority: pick % 2,
        blendTime: amount,
        aimDamping: (pick % 3) / 9,
        lens: amount,
        ease: ["linear", "spring", undefined, [0.1, 0.7, 0.3, 1]][pick % 4],
      });
      cameras.push({ id, rate: pick - 4.5 });
    };
    [0, 1, 8].forEach((pick) => add(pick, 9 - pick));
    for (const { kind, pick, amount } of actions) {
      const camera = cameras[pick % cameras.length];
      const { priority, lookAt } = game.VirtualCamera;
      if (kind === "rank") priority[camera.id] = amount % 3;
      if (kind === "lose target" && lookAt[camera.id]) removeEntity(game.world, lookAt[camera.id]);
      if (kind === "remove")
        removeEntity(game.world, cameras.splice(cameras.indexOf(camera), 1)[0].id);
      if (kind === "add" || cameras.length === 0) add(pick, amount);
      if (kind === "reload" && reloads) {
        const snapshot = save3d(game);
        game = studio(Y_UP);
        // Freed ids come back last first, so the loaded ones are in another order.
        const spare = Array.from({ length: 9 + amount }, () => addEntity(game.world));
        for (const id of spare) removeEntity(game.world, id);
        const ids = load3d(game, snapshot);
        cameras = cameras.map(({ id, rate }) => ({ id: ids.get(id), rate }));
      }
      for (let step = 0; kind === "step" && step < 3; step++) {
        time += amount / 40;
        for (const { id, rate } of cameras) {
          game.put(id, [20 * Math.cos(rate * time), rate, 20 * Math.sin(rate * time)]);
        }
        const view = game.view(amount / 40);
        views.push([cameras.findIndex(({ id }) => id === view.camera), ...numbersOf(view)]);
      }
    }
    return views;
  };
  fc.assert(
    fc.property(fc.array(action, { minLength: 25, maxLength: 40 }), (actions) => {
      expect(play(actions, true)).toEqual(play(actions, false));
    }),
  );
});

it("keeps the view of cameras that are removed straight after a load", () => {
  const game = blending();
  const copy = studio();
  const id = load(copy, save(game));
  for (const camera of [game.from, game.to]) removeEntity(copy.world, id(camera));
  copy.camera([250, 0], { blendTime: 1, ease: "linear" });
  expect(copy.view(0.5).position.x).toBe(150);
});

it("rolls back, with an easing function, which elsewhere loads as linear", () => {
  const game = blending((time) => time * time);
  const snapshot = save3d({ ...game, position: { x: game.position.x } });
  const copy = studio();
  load(copy, save(game));
  expect([game.view(0.5).position.x, copy.view(0.5).position.x]).toEqual([56.25, 75]);
  game.VirtualCamera.priority[game.from] = 5;
  expect(game.view(9).position.x).toBe(0);
  load3d({ ...game, position: { x: game.position.x } }, snapshot, sameIds(game));
  expect(game.view(0.5).position.x).toBe(56.25);
});

it("keeps a mirror's view in step through diffs", () => {
  const game = blending();
  const mirror = studio();
  const id = load(mirror, save(game));
  const ids = new Map([game.from, game.to].map((each) => [each, id(each)]));
  const send = createSoASerializer([game.VirtualCamera], {
    diff: true,
    epsilon: 0,
    buffer: BUFFER,
  });
  const receive = createSoADeserializer([mirror.VirtualCamera], { diff: true });
  for (const x of [62.5, 75, 87.5, 100, 100]) {
    game.view(0.25);
    receive(send([...ids.keys()]), ids);
    expect(mirror.view().position.x).toBe(x);
  }
});

it("leaves the live camera its view when others are loaded beside it", () => {
  const game = studio();
  const [own, spare] = [game.camera([7, 0], { priority: 1 }), game.camera([9, 0], { priority: 1 })];
  game.view();
  load(game, save(blending()));
  expect(game.view(0.1)).toMatchObject({ camera: own, position: { x: 7 } });
  removeEntity(game.world, own);
  expect(game.view(0.1).camera).toBe(spare);
});

it.each([
  ["a newer version", (stored) => stored.with(0, 2), /version 2.*update bitecs-splines/],
  ["a list cut short", (stored) => stored.slice(0, -1), /cut short or damaged/],
  ["a NaN", (stored) => stored.with(6, NaN), /cut short or damaged/],
  ["a rotation of no length", (stored) => stored.fill(0, 8, 12), /cut short or damaged/],
])("refuses %s, until that camera is removed", (_, spoil, message) => {
  const game = blending();
  const copy = studio();
  const id = load(copy, save(game));
  const { stored } = copy.VirtualCamera;
  stored[id(game.from)] = spoil(stored[id(game.from)]);
  for (let tries = 0; tries < 2; tries++) expectRefusal(() => copy.view(1), message);
  removeEntity(copy.world, id(game.from));
  expect(copy.view(0.5).position.x).toBe(75);
});

/*
 * The fixture is 2D:
 *   1  a target, moved from (10, 0) to (0, 10) a second ago
 *   2  a camera at (500, 0), the youngest
 *   3  a camera at (0, 0) that faces 1, with an aimDamping of 1. The view left it a second ago.
 *   4  a camera at (100, 0) with a lens of 5, a priority of 1, and a blend of 4 s under easeInQuad
 */
it("opens the first save that had cameras", () => {
  const game = studio();
  for (let count = 0; count < 10; count++) addEntity(game.world);
  const file = readFileSync(new URL("../../fixtures/cameras-1.bin", import.meta.url));
  const id = load(game, new Uint8Array(file).buffer);
  expect(game.view(1)).toMatchObject({
    camera: id(4),
    position: { x: 25, y: 0 },
    angle: expect.closeTo(0.75 * 0.75 * (Math.PI / 2), 12),
    lens: 2,
  });
  removeEntity(game.world, id(4));
  expect(game.view().camera).toBe(id(3));
});
