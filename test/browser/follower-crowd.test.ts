import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { screenshot, useBrowser } from "./harness.ts";

const browser = useBrowser();
const BACKGROUND = 0x102030;

async function openCrowd(renderer: string, objects = false): Promise<Page> {
  const page = await browser.openModule("crowd", { viewport: { width: 300, height: 300 } });
  expect(await page.evaluate(`openCrowd("${renderer}", ${objects})`)).toBe(renderer);
  return page;
}

/** Returns how many pixels are drawn. A few may differ, where an edge rounds the other way. */
async function expectSameAsSprites(page: Page, name?: string): Promise<number> {
  await page.evaluate(() => s.draw(true));
  const sprites = await screenshot(page);
  await page.evaluate(() => s.draw(false));
  const crowd = await screenshot(page, name);
  const drawn = sprites.count((color) => color !== BACKGROUND);
  expect(crowd.differences(sprites)).toBeLessThanOrEqual(drawn / 200);
  return drawn;
}

describe.each(["webgl", "webgpu"])("FollowerCrowd on %s", (renderer) => {
  test("draws frames, tints and scales as sprites do, under a parent that moves, zooms and fades", async () => {
    const page = await openCrowd(renderer);
    await page.evaluate(() => {
      s.addCars(30);
      s.looks.frames[s.cars[0]] = 200;
      s.show(s.looks);
    });
    expect(await expectSameAsSprites(page, `crowd-${renderer}`)).toBeGreaterThan(8000);
    for (const isRenderGroup of [false, true]) {
      await page.evaluate((asGroup) => {
        s.step(1);
        Object.assign(s.camera, {
          x: -90,
          y: -160,
          scale: 1.7,
          rotation: 0.2,
          alpha: 0.7,
          tint: 0xc0ffc0,
        });
        s.camera.isRenderGroup = asGroup;
      }, isRenderGroup);
      expect(await expectSameAsSprites(page)).toBeGreaterThan(8000);
    }
  });

  test("keeps up as followers come and go, close together or far apart, and shows none of none", async () => {
    const page = await openCrowd(renderer);
    await page.evaluate(() => s.show(s.looks));
    const changes = [
      () => {},
      () => s.addCars(1),
      () => s.addCars(20, 1),
      () => s.cars.splice(3, 9).forEach((car) => s.bitecs.removeEntity(s.world, car)),
      () => s.addCars(6, 200),
      () => s.cars.splice(0, 5).forEach((car) => s.bitecs.removeEntity(s.world, car)),
      () => s.addCars(500),
      () => s.cars.splice(0).forEach((car) => s.bitecs.removeEntity(s.world, car)),
    ];
    const drawn = [];
    for (const change of changes) {
      await page.evaluate(change);
      drawn.push((await expectSameAsSprites(page)) > 0);
    }
    expect(drawn).toEqual([false, true, true, true, true, true, true, false]);
  });

  test("shows a query of your own, from positions that are objects, with no other option", async () => {
    const page = await openCrowd(renderer, true);
    await page.evaluate(() => {
      const Enemy = {};
      s.addCars(12);
      for (const car of s.cars.slice(4, 7)) s.bitecs.addComponent(s.world, car, Enemy);
      s.show({ query: [s.PathFollower, Enemy] });
    });
    expect((await expectSameAsSprites(page)) / (28 * 18)).toBeCloseTo(3, 1);
  });

  test("frees all that it made on the graphics card, and leaves the atlas", async () => {
    const page = await openCrowd(renderer);
    const held = await page.evaluate(() => {
      const { gl, gpu } = s.app.renderer;
      const alive = new Set();
      const wrap = (owner, method: string, after) => {
        const original = owner[method];
        owner[method] = function (...values) {
          const result = original.apply(this, values);
          after(result ?? values[0] ?? this);
          return result;
        };
      };
      const [made, freed] = [(each) => alive.add(each), (each) => alive.delete(each)];
      for (const kind of gl ? ["Buffer", "Texture", "VertexArray"] : []) {
        wrap(gl, `create${kind}`, made);
        wrap(gl, `delete${kind}`, freed);
      }
      for (const kind of gpu ? ["Buffer", "Texture"] : []) {
        wrap(gpu.device, `create${kind}`, made);
        wrap(window[`GPU${kind}`].prototype, "destroy", freed);
      }
      return [1, 2, 3, 4].map(() => {
        s.show(s.looks);
        for (const cars of [3, 30]) {
          s.addCars(cars);
          s.draw(false);
        }
        const during = alive.size;
        s.crowd.destroy();
        s.app.render();
        return [during, alive.size];
      });
    });
    expect(held[3]).toEqual(held[1]);
    expect(held[3][0]).toBeGreaterThan(held[3][1]);
    await page.evaluate(() => s.show(s.looks));
    expect(await expectSameAsSprites(page)).toBeGreaterThan(8000);
  });
});

test("a crowd's bounds hold its sprites', with little to spare", async () => {
  const page = await openCrowd("webgl");
  const spare = await page.evaluate(() => {
    s.addCars(9, 1);
    s.show({});
    s.step(2);
    s.draw(true);
    s.crowd.visible = true;
    const [crowd, sprites] = [s.crowd.getBounds(), s.sprites.getBounds()];
    return [
      sprites.minX - crowd.minX,
      sprites.minY - crowd.minY,
      crowd.maxX - sprites.maxX,
      crowd.maxY - sprites.maxY,
    ];
  });
  expect(spare.filter((each) => !(each >= 0 && each < 30))).toEqual([]);
});

test("a crowd refuses bad input with a SplineError that names it", async () => {
  const page = await openCrowd("webgl");
  const messages = await page.evaluate(() => {
    const { textures } = s;
    const make = (options) => () => new s.FollowerCrowd(s.world, options);
    const destroyed = make({ textures })();
    destroyed.destroy();
    return [
      make({ textures: [] }),
      make({ textures: textures[0] }),
      make({ textures: [textures[0], "car.png"] }),
      make({ textures: [textures[0], s.pixi.Texture.WHITE] }),
      make({ textures, scales: 2 }),
      make({ textures, query: [] }),
      () => destroyed.update(),
    ].map((attempt) => {
      try {
        return attempt() && "accepted";
      } catch (error) {
        return `${error.name}: ${error.message}`;
      }
    });
  });
  const causes = [
    "textures is 0",
    "textures is an object",
    'textures\\[1\\] is "car',
    "one atlas",
    "scales is 2",
    "query",
    "destroyed",
  ];
  expect(messages).toEqual(
    causes.map((cause) => expect.stringMatching(`^SplineError: .*${cause}`)),
  );
});
