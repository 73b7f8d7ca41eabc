import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { PHONE, PHONE_ON_ITS_SIDE, frames, screenshot, useBrowser } from "./harness.ts";
import type { Picture } from "./picture.ts";

const browser = useBrowser();
const SLOW = { timeout: 120_000 };

const shown = (page: Page, name: string) => page.textContent(`#racer [data-show=${name}]`);
const untilShown = (page: Page, name: string, pattern: RegExp) =>
  expect.poll(() => shown(page, name), SLOW).toMatch(pattern);
const fetched = (page: Page) =>
  page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));

/** Nothing else below the map is as orange as the player's car, in the sun or out of it. */
async function carPixels(page: Page, picture: Picture) {
  const { x, y, width, height } = (await page.locator("canvas").boundingBox())!;
  const middle = {
    x: x + 0.2 * width,
    y: y + 0.3 * height,
    width: 0.6 * width,
    height: 0.6 * height,
  };
  return picture.count((color) => {
    const [red, green, blue] = [color >> 16, (color >> 8) & 255, color & 255];
    return red > 130 && green > 0.38 * red && green < 0.56 * red && blue < 0.2 * red;
  }, middle);
}

test("keys drive the car off the track, and each camera shows it", async () => {
  const page = await browser.openScene("racer", { viewport: { width: 860, height: 520 } });
  expect((await fetched(page)).join()).toMatch(/\/three\.js/);
  expect(await shown(page, "banner")).toBe("Press ↑ to race");
  expect(await page.isVisible("#racer .pads")).toBe(false);
  await page.keyboard.down("ArrowUp");
  await untilShown(page, "banner", /^\d$/);
  expect([await shown(page, "place"), await shown(page, "lap")]).toEqual(["6th", "1/3"]);
  await untilShown(page, "speed", /\d\d/);
  expect(await carPixels(page, await screenshot(page, "racer-chase"))).toBeGreaterThan(1000);
  await page.keyboard.down("ArrowRight");
  await untilShown(page, "banner", /Off track/);
  await page.keyboard.up("ArrowRight");
  await page.keyboard.up("ArrowUp");

  await page.keyboard.press("r");
  await untilShown(page, "speed", /^0$/);
  for (const camera of ["Rail", "Trackside"]) {
    await page.keyboard.press("c");
    await untilShown(page, "camera", new RegExp(camera));
    await frames(page, 10);
    const picture = await screenshot(page, `racer-${camera.toLowerCase()}`);
    expect(await carPixels(page, picture)).toBeGreaterThan(100);
  }
});

test("two thumbs drive it on a phone, either way up", async () => {
  const upright = { ...PHONE, viewport: { width: 390, height: 844 }, deviceScaleFactor: 1 };
  const page = await browser.openScene("racer", upright);
  const session = await page.context().newCDPSession(page);
  async function touch(type: string, ...actions: string[]) {
    const touchPoints = [];
    for (const [id, action] of actions.entries()) {
      const { x, y } = (await page.locator(`[data-action=${action}]`).boundingBox())!;
      touchPoints.push({ id, x: x + 30, y: y + 30 });
    }
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await frames(page);
    return page.locator("#racer .held").evaluateAll((all) => all.map((pad) => pad.dataset.action));
  }

  expect(await shown(page, "banner")).toBe("Touch Go to race");
  expect(await touch("touchStart", "go")).toEqual(["go"]);
  await untilShown(page, "speed", /\d\d/);
  expect(await touch("touchStart", "go", "left")).toEqual(["left", "go"]);
  expect(await touch("touchMove", "go", "right")).toEqual(["right", "go"]);
  await untilShown(page, "banner", /Off track/);
  await touch("touchEnd");
  expect(await page.locator("#racer .held").count()).toBe(0);

  for (const [name, { viewport }] of Object.entries({ upright, side: PHONE_ON_ITS_SIDE })) {
    await page.setViewportSize(viewport!);
    await page.locator("[data-press=start]").tap();
    expect(await carPixels(page, await screenshot(page, `racer-${name}`))).toBeGreaterThan(300);
    const covered = await page.locator("#racer button").evaluateAll((all) =>
      all.filter((each) => {
        const { left, right, top, bottom } = each.getBoundingClientRect();
        const ends = [left + 3, right - 3].map((x) =>
          document.elementFromPoint(x, (top + bottom) / 2),
        );
        return bottom - top < 44 || !ends.every((end) => each.contains(end));
      }),
    );
    expect(covered).toEqual([]);
  }
  await page.locator("[data-press=camera]").tap();
  await untilShown(page, "camera", /Rail/);
});

test("another scene does not fetch three.js", async () => {
  const names = (await fetched(await browser.openScene("curves"))).join();
  expect(names).toMatch(/scenes\/curves/);
  expect(names).not.toMatch(/three|racer/);
});
