import { existsSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { PHONE, control, dropFile, fromRoot, screenshot, useBrowser } from "./harness.ts";
import type { Picture } from "./picture.ts";

const browser = useBrowser();
const MONZA = fromRoot("../shared/files/csv/monza.csv");
const TRACK_AREA = { x: 0, y: 120, width: 1000, height: 620 };

/** Cars alone have more blue than both grey asphalt and red kerbs can explain. */
const carPixels = (picture: Picture, region = TRACK_AREA) =>
  picture.count((color) => (color & 255) - ((color >> 8) & 255) > 50, region);
const statusOf = (page: Page) => () => page.textContent("#status");
const SLOW = { timeout: 60_000 };

async function setControl(page: Page, label: string, value: number) {
  await control(page, label).fill(String(value));
  await control(page, label).blur();
}

test("100,000 cars fill the home circuit, and the slider takes them away", async () => {
  const page = await browser.openScene("circuit");
  expect(await statusOf(page)()).toMatch(/100,000 cars .* \d+\.\d ms a step/);
  expect(carPixels(await screenshot(page, "circuit"))).toBeGreaterThan(20_000);
  await setControl(page, "Cars", 0);
  expect(carPixels(await screenshot(page))).toBe(0);
});

test("the slider goes up to a million cars", async () => {
  const page = await browser.openScene("circuit");
  // In software, one frame of a million would take many seconds, so the calls are only counted.
  await page.evaluate(() => {
    WebGL2RenderingContext.prototype.drawElementsInstanced = (...values) => {
      document.body.dataset.instances = String(values[4]);
    };
  });
  await setControl(page, "Cars", 1_000_000);
  await expect.poll(statusOf(page), SLOW).toMatch(/1,000,000 cars/);
  await expect.poll(() => page.getAttribute("body", "data-instances"), SLOW).toBe("1000000");
});

test("the view pans and zooms, and a bad file leaves the track as it was", async () => {
  const page = await browser.openScene("circuit");
  await setControl(page, "Cars", 0);
  const home = await screenshot(page);
  await dropFile(page, "<b>bad.csv", "x,y\n0,0\n10,<i>oops</i>\n20,5\n");
  await expect.poll(() => page.textContent("#error"), SLOW).toMatch(/^<b>bad\.csv: .*line 3/i);
  expect(await page.locator("#error *").count()).toBe(0);
  expect((await screenshot(page)).differences(home, TRACK_AREA)).toBe(0);

  await page.mouse.move(500, 400);
  await page.mouse.down();
  await page.mouse.move(540, 400, { steps: 2 });
  await page.mouse.up();
  const panned = await screenshot(page);
  const inner = { ...TRACK_AREA, x: 40, width: 900 };
  expect(panned.count((color, x, y) => color !== home.at(x - 40, y), inner)).toBeLessThan(500);
  await page.mouse.wheel(0, -500);
  expect((await screenshot(page)).differences(panned, TRACK_AREA)).toBeGreaterThan(20_000);
  await control(page, "Show the whole track").click();
  expect((await screenshot(page)).differences(home, TRACK_AREA)).toBe(0);
});

test.skipIf(!existsSync(MONZA))("100,000 cars lap Monza when its CSV is dropped", async () => {
  const page = await browser.openScene("circuit");
  const home = await screenshot(page);
  await dropFile(page, MONZA);
  await expect.poll(statusOf(page), SLOW).toMatch(/^monza\.csv · 100,000 cars · [1-9][\d,]* laps/);
  const monza = await screenshot(page, "circuit-monza");
  expect(monza.differences(home, TRACK_AREA)).toBeGreaterThan(50_000);
  expect(carPixels(monza)).toBeGreaterThan(2000);
});

test("the circuit fits a phone, and a pinch zooms it", async () => {
  const page = await browser.openScene("circuit", PHONE);
  const picture = await screenshot(page, "circuit-phone");
  expect(carPixels(picture, { x: 0, y: 0, width: 390, height: 780 })).toBeGreaterThan(3000);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  const above = { x: 0, y: 50, width: 390, height: 150 };
  expect(carPixels(picture, above)).toBe(0);
  const session = await page.context().newCDPSession(page);
  for (const [type, reach] of [
    ["touchStart", 40],
    ["touchMove", 120],
  ] as const) {
    const touchPoints = [-1, 1].map((side, id) => ({ id, x: 195 + side * reach, y: 356 }));
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  expect(carPixels(await screenshot(page), above)).toBeGreaterThan(500);
});
