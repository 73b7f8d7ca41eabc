import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { readSplines, readSvg } from "../../src/formats/index.ts";
import {
  PHONE,
  control,
  dropFile,
  fromRoot,
  sceneReady,
  screenshot,
  useBrowser,
} from "./harness.ts";
import { pathButton, statusOf, untilStatus } from "./playing.ts";

const browser = useBrowser();
const GOLD = 0xffc857;
const SLOW = { timeout: 60_000 };

/** Where a place on the 1200 × 900 map shows, when the map is fitted 16 pixels from the edges. */
async function onScreen(page: Page, x: number, y: number): Promise<[number, number]> {
  const box = (await page.locator("canvas").boundingBox())!;
  const zoom = Math.min((box.width - 32) / 1200, (box.height - 32) / 900);
  return [box.x + box.width / 2 + (x - 600) * zoom, box.y + box.height / 2 + (y - 450) * zoom];
}

async function downloaded(page: Page, button: string): Promise<string> {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    control(page, button).click(),
  ]);
  return readFileSync(await download.path(), "utf8");
}

async function drag(page: Page, [fromX, fromY]: number[], [toX, toY]: number[]) {
  await page.mouse.move(...(await onScreen(page, fromX, fromY)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, toX, toY)));
  await page.mouse.up();
}

/** The points of the road and of the river, as downloaded, to the nearest whole number. */
async function corners(page: Page) {
  return readSplines(await downloaded(page, "Download JSON")).map(({ points }) =>
    points.map(({ position }) => [Math.round(position.x), Math.round(position.y)]),
  );
}

async function reload(page: Page) {
  await page.reload();
  await sceneReady(page);
}

test("the terrain follows a drag, and the work is there after a reload", async () => {
  const page = await browser.openScene("road-editor");
  const before = await screenshot(page, "road-editor");
  const [x, y] = await onScreen(page, 120, 220);
  await page.mouse.move(...(await onScreen(page, 200, 380)));
  await page.mouse.down();
  await page.mouse.move(x, y, { steps: 2 });
  const dragging = await screenshot(page, "road-editor-dragging");
  await page.mouse.up();
  expect(dragging.at(x, y)).toBe(GOLD);
  const bank = { x: x - 40, y: y - 30, width: 20, height: 60 };
  expect(dragging.differences(before, bank)).toBeGreaterThan(200);

  const saved = await downloaded(page, "Download JSON");
  const [road, river] = readSplines(saved);
  expect([road.name, river.name]).toEqual(["road", "river"]);
  expect(road.points[3].position).toEqual({
    x: expect.closeTo(120, 1),
    y: expect.closeTo(220, 1),
    z: 0,
  });
  const [drawn] = readSvg(await downloaded(page, "Download SVG"));
  expect(drawn.build().length).toBeCloseTo(road.build().length, 2);

  await page.reload();
  await sceneReady(page);
  expect(await downloaded(page, "Download JSON")).toBe(saved);
  await control(page, "Start again").click();
  expect(await downloaded(page, "Download JSON")).not.toBe(saved);
  await page.setInputFiles("#picker", {
    name: "roads.json",
    mimeType: "application/json",
    buffer: Buffer.from(saved),
  });
  await expect.poll(() => downloaded(page, "Download JSON"), SLOW).toBe(saved);
});

test("a dropped file becomes the chosen path, and Undo brings the old one back", async () => {
  const page = await browser.openScene("road-editor");
  await control(page, "Edit").selectOption("River");
  const rows = Array.from({ length: 400 }, (_, x) => `${x},${60 * Math.sin(x / 40)}`);
  await dropFile(page, "wave.csv", rows.join("\n"));
  await expect
    .poll(() => page.textContent("#status"), SLOW)
    .toMatch(/^The river · 57\d units · 400 points/);
  await control(page, "Fewer points").click();
  await untilStatus(page, /^The river · 57\d units · \d\d? points/);
  await control(page, "Undo").click();
  await control(page, "Undo").click();
  await expect
    .poll(() => page.textContent("#status"), SLOW)
    .toMatch(/^The river · 1,0\d\d m · 5 points/);
});

test("saved work that cannot be read is reported, and the scene starts afresh", async () => {
  const page = await browser.openScene("road-editor");
  await page.evaluate(() => localStorage.setItem("bitecs-splines road editor", "{"));
  await page.reload();
  await expect.poll(() => page.textContent("#status"), SLOW).toMatch(/9 points/);
  expect(await page.textContent("#error")).toMatch(/could not be loaded/);
});

test("on a phone, a tap selects a point and a button deletes it", async () => {
  const page = await browser.openScene("road-editor", PHONE);
  await page.touchscreen.tap(...(await onScreen(page, 690, 250)));
  await screenshot(page, "road-editor-phone");
  await page.getByText("Controls").tap();
  await control(page, "Delete points").tap();
  await expect.poll(() => page.textContent("#status"), SLOW).toMatch(/8 points/);
  await screenshot(page, "road-editor-phone-controls");
});

test("a picked path fills the view, and is edited and downloaded in its file's numbers", async () => {
  const page = await browser.openScene("road-editor");
  const map = `<map orientation="orthogonal"><objectgroup>
    <object name="ledge" x="0" y="0"><polyline points="0,0 9000,0"/></object>
    <object name="patrol" x="5000" y="3000"><polygon points="0,0 106,0 106,76 0,76"/></object>
  </objectgroup></map>`;
  await dropFile(page, "level.tmx", map);
  await pathButton(page, "patrol").waitFor();
  expect(await statusOf(page), "the work stays until a path is picked").toMatch(/9 points/);
  await pathButton(page, "patrol").click();
  await untilStatus(page, /^The road · 364 units · 4 points/);
  // It fills the map but for a margin of 70, so each of its units is ten of the map's.
  await drag(page, [1130, 830], [930, 730]);
  await screenshot(page, "road-editor-file");
  await reload(page);
  await drag(page, [70, 70], [170, 70]);
  const [road] = await corners(page);
  expect(road.join(" ")).toBe("5010,3000 5106,3000 5086,3066 5000,3076");
});

test("Ctrl+Z works after a click on the panel, and brings back both paths", async () => {
  const page = await browser.openScene("road-editor");
  await drag(page, [200, 380], [120, 220]);
  await control(page, "Edit").selectOption("River");
  await drag(page, [900, 200], [1000, 100]);
  await control(page, "Mirror handles").click();
  await page.keyboard.press("Delete");
  await untilStatus(page, /^The river .* 4 points/);
  await control(page, "Smooth").click();
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await untilStatus(page, /^The river .* 5 points/);
  const edited = await corners(page);
  expect([edited[0][3], edited[1][1]].join(" ")).toBe("120,220 1000,100");

  await control(page, "Start again").click();
  await page.keyboard.press("Control+z");
  await reload(page);
  expect(await corners(page)).toEqual(edited);
});

test("two tabs show and keep each other's edits", async () => {
  const first = await browser.openScene("road-editor");
  const second = await browser.openAgain(first);
  await control(second, "Edit").selectOption("River");
  await drag(second, [900, 200], [1000, 100]);
  await drag(first, [200, 380], [120, 220]);
  await control(second, "Edit").selectOption("Road");
  await expect.poll(async () => (await corners(second))[0][3], SLOW).toEqual([120, 220]);
  // The point is where the other tab put it, so pressing there selects it and adds none.
  await second.mouse.click(...(await onScreen(second, 120, 220)));
  await untilStatus(second, /9 points · 1 selected/);
  await second.close();
  await reload(first);
  const [road, river] = await corners(first);
  expect([road[3], river[1]].join(" ")).toBe("120,220 1000,100");
});

test("a road that the first release saved loads, in its old place", async () => {
  const page = await browser.openScene("road-editor");
  const text = readFileSync(fromRoot("test/fixtures/road-editor-1.txt"), "utf8");
  await page.evaluate((saved) => localStorage.setItem("bitecs-splines road editor", saved), text);
  await reload(page);
  expect(await downloaded(page, "Download JSON")).toBe(text);
  const [x, y] = await onScreen(page, 950, 90);
  await page.mouse.click(x, y);
  await untilStatus(page, /^The road · [\d,]+ m · 10 points · 1 selected/);
  expect((await screenshot(page)).at(x, y)).toBe(GOLD);
});
