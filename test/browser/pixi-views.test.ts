import { describe, expect, test } from "vitest";
import { screenshot, useBrowser } from "./harness.ts";

const browser = useBrowser();
const [RED, GREEN, BLUE] = [0xff0000, 0x00ff00, 0x0000ff];
const openStage = () => browser.openModule("stage", { viewport: { width: 600, height: 400 } });

describe("SplineRibbon", () => {
  test("holds its width and tiles a frame of an atlas by distance, through updates", async () => {
    const page = await openStage();
    await page.evaluate(() => {
      const { source } = s.stripes("#f00", "#00f", "#0f0");
      const texture = new s.pixi.Texture({ source, frame: new s.pixi.Rectangle(0, 0, 20, 10) });
      const uneven = s.Spline.fromBezier([
        [0, 100],
        [0, 100],
        [0, 100],
        [600, 100],
      ]);
      s.ribbon = s.camera.addChild(new s.SplineRibbon(uneven, { width: 40, texture }));
    });
    const first = await screenshot(page);
    for (let x = 20; x < 600; x += 40) expect(first.at(x, 100)).toBe(x % 80 === 20 ? RED : BLUE);
    expect(first.count((color) => color !== 0)).toBe(600 * 40);

    for (const [tileLength, height] of [
      [4, 400],
      [200, 300],
    ]) {
      await page.evaluate(
        ([tile, end]) => s.ribbon.update(s.line(300, 0, 300, end), { width: 10, tileLength: tile }),
        [tileLength, height],
      );
      expect((await screenshot(page)).count((color) => color !== 0)).toBe(height * 10);
    }
    const last = await screenshot(page);
    expect([50, 150, 250].map((y) => last.at(300, y))).toEqual([RED, BLUE, RED]);
  });

  test("shows no gap and no double paint at corners or at the seam", async () => {
    const page = await openStage();
    await page.evaluate(() => {
      const square = s.Spline.polyline(
        [
          [100, 100],
          [300, 100],
          [300, 300],
          [100, 300],
        ],
        { closed: true },
      );
      s.camera.addChild(new s.SplineRibbon(square, { width: 60 })).alpha = 0.4;
    });
    const wrong = (await screenshot(page)).count((color, x, y) => {
      const [across, down] = [Math.abs(x - 199.5) - 100, Math.abs(y - 199.5) - 100];
      const separation =
        across > 0 && down > 0 ? Math.hypot(across, down) : Math.abs(Math.max(across, down));
      return separation < 29 ? color !== 0x666666 : separation > 31 && color !== 0;
    });
    expect(wrong).toBe(0);
  });
});

describe("FollowerParticles", () => {
  test("shows each follower at its place, heading and tint, as they come and go", async () => {
    const page = await openStage();
    await page.evaluate(() => {
      const spline = s.addLine(100, 0, 100, 400);
      const tints: number[] = [];
      s.cars = [0xff0000, 0x00ff00, 0x0000ff].map((tint, index) => {
        const car = s.bitecs.addEntity(s.world);
        s.addFollower(s.world, car, { spline, distance: 50 + 100 * index, speed: 50 });
        tints[car] = tint;
        return car;
      });
      const texture = s.stripes("#fff", "#fff", "#fff");
      s.crowd = s.camera.addChild(new s.FollowerParticles(s.world, { texture, tints }));
    });
    const first = await screenshot(page);
    expect([62, 162, 262].map((y) => first.at(100, y))).toEqual([RED, GREEN, BLUE]);
    expect(first.count((color) => color !== 0)).toBe(3 * 300);

    await page.evaluate(() => {
      s.bitecs.removeEntity(s.world, s.cars[0]);
      s.followSystem(s.world, 1);
      s.crowd.particleScale = 2;
      s.crowd.update();
    });
    const next = await screenshot(page);
    expect([100, 200, 300].map((y) => next.at(100, y))).toEqual([0, GREEN, BLUE]);
    expect(next.count((color) => color !== 0)).toBe(2 * 1200);
  });

  test("reads positions that are objects, for a query of your own", async () => {
    const page = await openStage();
    const shown = await page.evaluate(() => {
      const world = s.bitecs.createWorld();
      const { PathFollower } = s.setupSplines(world, { position: [] });
      const [spline, friend, enemy] = [0, 0, 0].map(() => s.bitecs.addEntity(world));
      const Enemy = {};
      s.addSpline(world, spline, s.line(0, 7, 90, 7));
      s.addFollower(world, friend, { spline, distance: 10 });
      s.addFollower(world, enemy, { spline, distance: 20 });
      s.bitecs.addComponent(world, enemy, Enemy);
      const options = { texture: s.pixi.Texture.WHITE, query: [PathFollower, Enemy] };
      return new s.FollowerParticles(world, options).particleChildren.flatMap(({ x, y }) => [x, y]);
    });
    expect(shown).toEqual([expect.closeTo(20), 7]);
  });
});

test.each(["SplineOverlay", "FollowerParticles", "FollowerCrowd", "SplineRibbon", "SplineEditor"])(
  "1,000 of %s, drawn and destroyed, leave nothing behind",
  async (name) => {
    const page = await openStage();
    const session = await page.context().newCDPSession(page);
    const pageListeners = async () => {
      const { result } = await session.send("Runtime.evaluate", { expression: "window" });
      const found = await session.send("DOMDebugger.getEventListeners", {
        objectId: result.objectId!,
      });
      return found.listeners.length;
    };
    await page.evaluate((kind) => {
      s.app.stop();
      const road = s.addLine(10, 10, 200, 50, 90, 90);
      s.addFollower(s.world, s.bitecs.addEntity(s.world), { spline: road });
      s.addMarker(s.world, s.bitecs.addEntity(s.world), { spline: road, distance: 5 });
      const texture = new s.pixi.Texture({ source: s.stripes("#fff").source, dynamic: true });
      const make: Record<string, () => any> = {
        SplineOverlay: () => new s.SplineOverlay(s.world, { points: true }),
        FollowerParticles: () => new s.FollowerParticles(s.world, { texture }),
        FollowerCrowd: () => new s.FollowerCrowd(s.world, { textures: [texture] }),
        SplineRibbon: () => new s.SplineRibbon(s.getSpline(s.world, road)!, { width: 4, texture }),
        SplineEditor: () => new s.SplineEditor(s.world, road),
      };
      s.made = [];
      s.churn = (count: number) => {
        const views = Array.from({ length: count }, () => s.camera.addChild(make[kind]()));
        if (kind === "SplineOverlay") for (const view of views) view.update();
        s.app.render();
        const track = (part: any) => {
          for (const owned of [part, part.context, part.geometry])
            if (owned) s.made.push(new WeakRef(owned));
          part.children.forEach(track);
        };
        views.forEach(track);
        views.forEach((view, index) =>
          view.destroy(index % 2 === 0 ? undefined : { children: true }),
        );
        s.app.render();
      };
      const { gl } = s.app.renderer as any;
      s.buffers = 0;
      for (const [method, change] of [
        ["createBuffer", 1],
        ["deleteBuffer", -1],
      ] as const) {
        const original = gl[method].bind(gl);
        gl[method] = (buffer: unknown) => ((s.buffers += change), original(buffer));
      }
      s.churn(100);
    }, name);
    const before = [await pageListeners(), await page.evaluate(() => s.buffers)];
    await page.evaluate(() => {
      s.made = [];
      for (let round = 0; round < 10; round++) s.churn(100);
      // Pixi remembers the last things that it drew, until it draws others in their place.
      const watched = s.made;
      s.made = [];
      s.churn(100);
      s.made = watched;
    });
    await page.requestGC();
    expect([await pageListeners(), await page.evaluate(() => s.buffers)]).toEqual(before);
    const [made, alive] = await page.evaluate(() => [
      s.made.length,
      s.made.filter((ref: WeakRef<object>) => ref.deref()).length,
    ]);
    expect(made).toBeGreaterThanOrEqual(1000);
    expect(alive).toBe(0);
  },
);

test("bad input is refused with a SplineError that names it", async () => {
  const page = await openStage();
  const outcomes = await page.evaluate(() => {
    const road = s.addLine(0, 0, 9, 9);
    const line = s.line(0, 0, 9, 9);
    const texture = s.pixi.Texture.WHITE;
    const bare = s.bitecs.createWorld();
    s.setupSplines(bare);
    const gone = new s.SplineOverlay(s.world);
    gone.destroy();
    const { SplineOverlay, FollowerParticles, SplineRibbon, SplineEditor } = s as any;
    const calls: Record<string, () => unknown> = {
      setupSplines: () => new SplineOverlay(s.bitecs.createWorld()),
      lineWidth: () => new SplineOverlay(s.world, { lineWidth: NaN }),
      destroyed: () => gone.update(),
      options: () => new FollowerParticles(s.world),
      texture: () => new FollowerParticles(s.world, { texture: "car.png" }),
      position: () => new FollowerParticles(bare, { texture }),
      spline: () => new SplineRibbon(road, { width: 1 }),
      width: () => new SplineRibbon(line, { width: 0 }),
      tileLength: () => new SplineRibbon(line, { width: 1 }).update(line, { tileLength: -1 }),
      "not a spline": () => new SplineEditor(s.world, s.bitecs.addEntity(s.world)),
      gridSize: () => new SplineEditor(s.world, road, { gridSize: -5 }),
    };
    return Object.entries(calls).map(([word, call]) => {
      try {
        return [word, `accepted: ${typeof call()}`];
      } catch (error) {
        return [word, String(error)];
      }
    });
  });
  for (const [word, outcome] of outcomes)
    expect(outcome).toMatch(new RegExp(`^SplineError: .*${word}`));
});
