import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readCsv } from "../../src/formats/index.ts";
import { fromRoot, screenshot, useBrowser } from "./harness.ts";
import { isNear } from "./picture.ts";

const browser = useBrowser();
const [RED, GREEN, BLUE] = [0xff0000, 0x00ff00, 0x0000ff];
const MONZA = fromRoot("../shared/files/csv/monza.csv");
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

  test("is one even shade through short steps and tight corners, with no specks", async () => {
    const page = await openStage();
    await page.evaluate(() => {
      const steps = s.line(30, 50, 130, 50, 130, 66, 230, 66, 233, 90, 250, 60, 262, 95, 570, 41);
      const zigzag = Array.from({ length: 60 }, (_, at) => [
        30 + at * 9,
        170 + 25 * Math.sin(at * at),
      ]);
      const loops = s.Spline.through(zigzag.map(([x, y]) => [x, y + 130]));
      s.splines = [steps, s.Spline.polyline(zigzag), loops];
      const texture = s.stripes("#fff");
      for (const spline of s.splines) {
        s.camera.addChild(new s.SplineRibbon(spline, { width: 40, texture })).alpha = 0.4;
      }
    });
    const picture = await screenshot(page, "ribbon-folds");
    const isShaded = (x: number, y: number) => picture.at(x, y) === 0x666666;
    const isSpeck = (x: number, y: number) =>
      !isShaded(x, y) &&
      [-3, 0, 3].every((dx) => [-3, 0, 3].every((dy) => (!dx && !dy) || isShaded(x + dx, y + dy)));
    expect(picture.count((color) => color === 0x666666)).toBeGreaterThan(3 * 540 * 40);
    expect(picture.count((color, x, y) => color < 0x666666 && isSpeck(x, y))).toBe(0);
    const isBright = (color: number) => color > 0x666666;
    expect(picture.count(isBright, { x: 0, y: 0, width: 600, height: 240 })).toBe(0);
    // Snapping to the card's grid turns a few hair-thin triangles over, in the tightest bends.
    expect(picture.count(isBright)).toBeLessThan(picture.count((color) => color > 0) / 1000);
  });

  test("shows a trimmed or turned frame as a sprite does, and nothing of the frames round it", async () => {
    const page = await openStage();
    await page.evaluate(() => {
      const { Rectangle, Sprite, Texture } = s.pixi;
      const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
      const context = canvas.getContext("2d")!;
      Object.assign(context, { fillStyle: "#0f0" }).fillRect(0, 0, 64, 64);
      Object.assign(context, { fillStyle: "#f00" }).fillRect(20, 20, 20, 20);
      Object.assign(context, { fillStyle: "#00f" }).fillRect(20, 20, 10, 5);
      const { source } = Texture.from(canvas);
      const orig = new Rectangle(0, 0, 40, 30);
      const textures = [0, 2].map((rotate) => {
        const frame = new Rectangle(20, 20, rotate ? 10 : 20, rotate ? 20 : 10);
        return new Texture({ source, frame, orig, rotate, trim: new Rectangle(5, 15, 20, 10) });
      });
      const whole = s.stripes("#00f", "#f00").source;
      textures.push(new Texture({ source: whole, orig, trim: new Rectangle(5, 15, 20, 10) }));
      // The last is given its texture afterward, and is long enough to be drawn outside a batch.
      [...textures, textures[1]].forEach((texture, row) => {
        const [y, isLate] = [row * 100 + 50, row === 3];
        const options = {
          width: 90,
          tileLength: 120,
          texture: isLate ? s.stripes("#fff") : texture,
        };
        const ribbon = new s.SplineRibbon(s.line(240, y, isLate ? 9000 : 600, y), options);
        ribbon.texture = texture;
        s.camera.addChild(ribbon, new Sprite({ texture, scale: 3, y: y - 45 }));
      });
    });
    const picture = await screenshot(page, "ribbon-frames");
    const ribbons = { x: 240, y: 0, width: 360, height: 400 };
    expect(picture.count((color) => (color & GREEN) > 0x0800, ribbons)).toBe(0);
    expect(picture.count((color) => color !== 0, ribbons)).toBe(4 * 3 * 60 * 30);
    for (let y = 57; y < 400; y += 100) {
      for (const [x, down] of [20, 35, 55, 70].flatMap((at) => [
        [at, 0],
        [at, 16],
      ])) {
        expect(picture.at(360 + x, y + down)).toBe(picture.at(x, y + down));
      }
    }
  });

  test.skipIf(!existsSync(MONZA))("takes a race track's width from its file", async () => {
    const [track] = readCsv(readFileSync(MONZA), { attributes: true });
    const page = await openStage();
    await page.evaluate((points) => {
      const options = { width: 2, widthScale: "w_tr_left_m" };
      const ribbon = new s.SplineRibbon(new s.Spline(points, true), options);
      const map = new s.SplineRibbon(ribbon.spline, { ...options, width: 4 });
      Object.assign(map, { scale: 0.16, x: 380, y: 100, tint: 0xff0000 });
      // Its first row is at the origin, heading up y, and gives 5.932.
      Object.assign(ribbon, { scale: 10, x: 150, y: 200, alpha: 0.4 });
      s.camera.addChild(ribbon, map);
    }, track.points);
    const picture = await screenshot(page, "ribbon-monza");
    const row = { x: 0, y: 211, width: 300, height: 1 };
    expect(Math.abs(picture.count((color) => isNear(color, 0x666666, 50), row) - 119)).toBeLessThan(
      2,
    );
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

  test("gives a new texture to every particle, old and new", async () => {
    const page = await openStage();
    await page.evaluate(() => {
      const { source } = s.stripes("#f00", "#0f0", "#00f", "#00f");
      const frameAt = (x: number, width: number) =>
        new s.pixi.Texture({ source, frame: new s.pixi.Rectangle(x, 0, width, 10) });
      const spline = s.addLine(0, 100, 600, 100);
      const add = (distance: number) =>
        s.addFollower(s.world, s.bitecs.addEntity(s.world), { spline, distance });
      add(100);
      const early = s.camera.addChild(
        new s.FollowerParticles(s.world, { texture: frameAt(0, 10) }),
      );
      const late = s.camera.addChild(new s.FollowerParticles(s.world, { texture: frameAt(0, 10) }));
      late.y = 100;
      s.app.render();
      early.texture = late.texture = frameAt(20, 20);
      add(200);
      late.update();
    });
    const picture = await screenshot(page);
    expect(picture.count((color) => color === BLUE)).toBe(3 * 200);
    expect(picture.count((color) => color !== 0)).toBe(3 * 200);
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

test("on Pixi's canvas renderer, each view draws or says that it needs WebGL", async () => {
  const page = await openStage();
  const warnings: string[] = [];
  page.on("console", (message) => {
    if (message.text().startsWith("bitecs-splines")) warnings.push(message.text());
  });
  await page.evaluate(async () => {
    const app = new s.pixi.Application();
    await app.init({
      width: 600,
      height: 400,
      background: 0,
      preference: "canvas",
      autoStart: false,
    });
    s.app.canvas.replaceWith(app.canvas);
    const [road, river] = [s.addLine(0, 100, 600, 100), s.addLine(0, 300, 600, 300)];
    s.addFollower(s.world, s.bitecs.addEntity(s.world), { spline: road, distance: 50 });
    const texture = s.stripes("#00f");
    const ribbons = [0, 1].map(() => new s.SplineRibbon(s.line(0, 200, 600, 200), { width: 20 }));
    const crowd = new s.FollowerCrowd(s.world, { textures: [texture] });
    const overlay = new s.SplineOverlay(s.world, { color: 0xff0000 });
    const hidden = new s.pixi.Container({ visible: false, children: [ribbons[1]] });
    const particles = new s.FollowerParticles(s.world, { texture });
    const editor = new s.SplineEditor(s.world, river, { color: 0x00ff00 });
    app.stage.addChild(ribbons[0], hidden, crowd, overlay, particles, editor);
    for (let frame = 0; frame < 5; frame++) {
      for (const ribbon of ribbons) ribbon.update(s.line(0, 200, 600, 200 + frame));
      for (const view of [crowd, overlay, particles]) view.update();
      ribbons[0].x = crowd.x = frame;
      hidden.visible = frame === 3;
      app.render();
    }
    for (const view of [...ribbons, crowd]) view.destroy();
    app.render();
  });
  const picture = await screenshot(page, "canvas-renderer");
  expect([picture.at(20, 100), picture.at(50, 103), picture.at(290, 300)]).toEqual([
    RED,
    BLUE,
    GREEN,
  ]);
  expect(warnings).toEqual([
    expect.stringMatching(/SplineRibbon needs WebGL/),
    expect.stringMatching(/FollowerCrowd needs WebGL/),
  ]);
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
