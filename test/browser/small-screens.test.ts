import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  PHONE,
  PHONE_ON_ITS_SIDE,
  SCENES,
  frames,
  screenshot,
  thinCrowds,
  useBrowser,
} from "./harness.ts";
import { button, playArea, spot, untilStatus } from "./playing.ts";

const browser = useBrowser();
const SMALL = { ...PHONE, deviceScaleFactor: 1 };
const [GATE_POSTS, KEEP_ROOF] = [0xffe600, 0x3f74d6];

async function turn(page: Page, { viewport } = PHONE_ON_ITS_SIDE) {
  await page.setViewportSize(viewport!);
  await frames(page, 3);
}

/** The links and buttons that are cut off, covered, or too small for a finger. */
const outOfReach = (page: Page) =>
  page.locator("nav a, #toolbar button").evaluateAll((all) =>
    all
      .filter((each) => {
        const { left, right, top, bottom, height } = each.getBoundingClientRect();
        const middle = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        const isInside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
        return !isInside || !each.contains(middle) || height < 30;
      })
      .map((each) => each.textContent),
  );

test.each(SCENES)("%s has every link and button in reach, either way up", async (name) => {
  const page = await browser.openScene(name, SMALL, thinCrowds);
  expect(await page.locator("nav a").count()).toBe(SCENES.length);
  expect(await outOfReach(page)).toEqual([]);
  expect((await page.locator("#screen").boundingBox())!.height).toBeGreaterThan(500);
  await screenshot(page, `upright-${name}`);
  await turn(page);
  expect(await outOfReach(page)).toEqual([]);
  expect(await page.locator("#screen").boundingBox()).toMatchObject({ width: 594, height: 390 });
  await screenshot(page, `on-its-side-${name}`);
});

test("a game is played on a phone on its side, and an error covers none of it", async () => {
  const page = await browser.openScene("tower-defence", SMALL);
  await turn(page);
  const [picture, area] = [await screenshot(page), await playArea(page)];
  const [gate, keep] = [spot(picture, GATE_POSTS, area), spot(picture, KEEP_ROOF, area)];
  expect(keep.x - gate.x).toBeGreaterThan(230);
  await page.touchscreen.tap(gate.x, gate.y);
  await untilStatus(page, /gate shut/);

  for (const device of [PHONE_ON_ITS_SIDE, PHONE]) {
    await turn(page, device);
    await button(page, "Load").tap();
    await frames(page);
    const error = (await page.locator("#error").boundingBox())!;
    const screen = (await page.locator("#screen").boundingBox())!;
    expect(error.x >= screen.x + screen.width || error.y >= screen.y + screen.height).toBe(true);
    expect(error.y + error.height).toBeLessThan(device.viewport!.height);
    expect(await outOfReach(page)).toEqual([]);
    await page.getByLabel("Close the error").tap();
    expect(await page.isVisible("#error")).toBe(false);
  }
});

test("turning the phone brings back a view that was dragged away", async () => {
  const page = await browser.openScene("road-editor", SMALL);
  const home = await screenshot(page);
  const area = await playArea(page);
  await page.mouse.move(30, 120);
  await page.mouse.down();
  await page.mouse.move(380, 500, { steps: 2 });
  await page.mouse.up();
  expect((await screenshot(page)).differences(home, area)).toBeGreaterThan(50_000);
  await turn(page);
  await turn(page, PHONE);
  // Only the cars have moved.
  expect((await screenshot(page)).differences(home, area)).toBeLessThan(2000);
});
