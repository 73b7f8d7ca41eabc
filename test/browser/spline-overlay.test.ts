import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { screenshot, useBrowser } from "./harness.ts";
import { isNear } from "./picture.ts";

const browser = useBrowser();
const BLUE = 0x5cc8ff;
const openStage = () => browser.openModule("stage", { viewport: { width: 600, height: 400 } });

async function updated(page: Page) {
  await page.evaluate(() => s.overlay.update());
  return screenshot(page);
}

test("50 unchanged paths are drawn once, and an edit draws one more", async () => {
  const page = await openStage();
  const result = await page.evaluate(() => {
    const sheets: InstanceType<typeof s.pixi.Graphics>[] = [];
    const { prototype } = s.pixi.Graphics;
    const stroke = Reflect.get(prototype, "stroke");
    prototype.stroke = function (...style) {
      sheets.push(this);
      return stroke.apply(this, style);
    };
    const roads = Array.from({ length: 50 }, (_, row) => s.addLine(0, row * 8, 500, row * 8));
    const overlay = s.camera.addChild(new s.SplineOverlay(s.world));
    for (let frame = 0; frame < 10_000; frame++) {
      Object.assign(s.camera, { x: frame % 7, rotation: frame / 100 });
      overlay.update();
    }
    const unchanged = sheets.length;
    s.setSpline(s.world, roads[7], s.line(0, 0, 90, 90));
    overlay.update();
    s.app.render();
    const contexts = new Set(sheets.map((sheet) => sheet.context));
    for (const context of contexts) context.on("destroy", () => contexts.delete(context));
    overlay.destroy({ children: true });
    const left = sheets.filter((sheet) => !sheet.destroyed).length + contexts.size;
    return [unchanged, sheets.length, left, s.camera.children.length];
  });
  expect(result).toEqual([50, 51, 0, 0]);
});

test("a circle is round and of one width at any zoom", async () => {
  const page = await openStage();
  await page.evaluate(() => {
    s.road = s.addLine(0, 0, 1, 1);
    s.overlay = s.camera.addChild(new s.SplineOverlay(s.world, { arrows: false, lineWidth: 4 }));
  });
  for (const [x, y] of [
    [1, 1],
    [5000, 5000],
    [0.001, 0.001],
    [8, -0.5],
  ]) {
    await page.evaluate(
      (scale) => {
        Object.assign(s.camera, { x: 300, y: 200, rotation: 1, scale });
        const radii = { radiusX: 150 / scale.x, radiusY: 150 / Math.abs(scale.y) };
        s.setSpline(s.world, s.road, s.Spline.ellipse({ center: [0, 0], ...radii }));
      },
      { x, y },
    );
    const wrong = (await updated(page)).count((color, column, row) => {
      const stray = Math.abs(Math.hypot(column - 299.5, row - 199.5) - 150);
      return stray < 1.2 ? color !== BLUE : stray > 2.8 && color !== 0;
    });
    expect(wrong).toBe(0);
  }
});

test.each([
  ["paths", 60, 100, BLUE],
  ["arrows", 95, 102, BLUE],
  ["points", 50, 102, 0xffffff],
  ["handles", 83, 102, 0xb8c4d4],
  ["frames", 100, 112, 0xff6b6b],
  ["markers", 70, 103, 0xffc857],
  ["links", 150, 165, 0x69db7c],
])("the %s can be switched on alone, and off again", async (name, x, y, color) => {
  const page = await openStage();
  await page.evaluate((switched) => {
    const [from, to] = [s.addLine(50, 100, 150, 100), s.addLine(150, 240, 300, 240)];
    s.addMarker(s.world, s.bitecs.addEntity(s.world), { spline: from, distance: 20 });
    s.addLink(s.world, s.bitecs.addEntity(s.world), { from, to });
    const off = { paths: false, arrows: false, markers: false, links: false };
    s.overlay = s.camera.addChild(new s.SplineOverlay(s.world, { ...off, [switched]: true }));
  }, name);
  expect((await updated(page)).at(x, y)).toSatisfy((found: number) => isNear(found, color));
  await page.evaluate((switched) => (s.overlay.options[switched] = false), name);
  expect((await updated(page)).count((found) => found !== 0)).toBe(0);
});

test("it follows a moved marker, a closed link, a colour, a filter and a reused id", async () => {
  const page = await openStage();
  await page.evaluate(() => {
    s.road = s.addLine(50, 100, 150, 100);
    s.lane = s.addLine(150, 240, 300, 240);
    s.addMarker(s.world, (s.flag = s.bitecs.addEntity(s.world)), { spline: s.road, distance: 20 });
    s.addLink(s.world, (s.gate = s.bitecs.addEntity(s.world)), { from: s.road, to: s.lane });
    s.overlay = s.camera.addChild(new s.SplineOverlay(s.world));
    s.overlay.update();
    s.PathMarker.distance[s.flag] = 80;
    s.PathLink.weight[s.gate] = 0;
    s.overlay.options.color = (entity: number) => (entity === s.lane ? 0xff00ff : 0x00ff00);
  });
  const changed = await updated(page);
  const seen = [
    [70, 103],
    [130, 103],
    [150, 166],
    [160, 240],
  ].map(([x, y]) => changed.at(x, y));
  expect(seen).toEqual([0, 0xffc857, 0xff6b6b, 0xff00ff]);

  await page.evaluate(() => {
    s.bitecs.removeEntity(s.world, s.road);
    s.addLine(50, 350, 150, 350);
    s.overlay.options.filter = (entity: number) => entity !== s.lane;
  });
  const replaced = await updated(page);
  expect(replaced.at(60, 350)).toBe(0x00ff00);
  expect(replaced.count((color, _x, y) => y < 340 && color !== 0)).toBe(0);
});

test("zones are bands, over a seam too, and stops are bars", async () => {
  const [VIOLET, ORANGE] = [0xb07cff, 0xff922b];
  const page = await openStage();
  await page.evaluate(() => {
    const world = s.bitecs.createWorld();
    s.parts = s.setupSplines(world, { plugins: [s.zonePlugin, s.stopPlugin] });
    const [spline, zone, stop] = [0, 1, 2].map(() => s.bitecs.addEntity(world));
    const corners = [
      [100, 100],
      [500, 100],
      [500, 300],
      [100, 300],
    ];
    s.addSpline(world, spline, s.Spline.polyline(corners, { closed: true }));
    s.addZone(world, zone, { spline, from: 1150, to: 100 });
    s.addStop(world, stop, { spline, distance: 300, wait: 2 });
    s.overlay = s.camera.addChild(new s.SplineOverlay(world, { arrows: false }));
    s.moveZone = () => (s.parts.PathZone.to[zone] = 200);
  });
  const probes = [
    [104, 130],
    [150, 104],
    [150, 100],
    [104, 200],
    [250, 104],
    [400, 108],
  ];
  const colors = async (name?: string) => {
    await page.evaluate(() => s.overlay.update());
    const picture = await screenshot(page, name);
    return probes.map(([x, y]) => picture.at(x, y));
  };
  expect(await colors("overlay-zones")).toEqual([VIOLET, VIOLET, BLUE, 0, 0, ORANGE]);
  await page.evaluate(() => s.moveZone());
  expect((await colors())[4]).toBe(VIOLET);
  await page.evaluate(() => (s.overlay.options.markers = false));
  expect(await colors()).toEqual([0, 0, BLUE, 0, 0, 0]);
});
