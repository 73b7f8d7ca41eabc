import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { readSplines, readSvg } from "../../src/formats/index.ts";
import { PHONE, control, dropFile, sceneReady, screenshot, useBrowser } from "./harness.ts";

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
    .toMatch(/^The river · 1,\d{3} m · \d\d? points/);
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
