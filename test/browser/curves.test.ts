import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { DESKTOP, PHONE, PHONE_ON_ITS_SIDE, control, screenshot, useBrowser } from "./harness.ts";
import { type Picture, isNear } from "./picture.ts";
import { touchesOn } from "./touch.ts";

const [CURVE, POINT, BODY] = [0x5cc8ff, 0xffc857, 0x6ee7a8];
const browser = useBrowser();

const countNear = (picture: Picture, color: number, x: number, y: number, reach: number) =>
  picture.count((pixel) => isNear(pixel, color), {
    x: x - reach,
    y: y - reach,
    width: 2 * reach,
    height: 2 * reach,
  });

async function dragThrough(page: Page, ...stops: [number, number][]): Promise<void> {
  await page.mouse.move(...stops[0]);
  await page.mouse.down();
  for (const stop of stops.slice(1)) await page.mouse.move(...stop, { steps: 5 });
}

it("adds and drags a focus, fits a stroke and leads the creature", async () => {
  const page = await browser.openScene("curves", DESKTOP);
  expect(countNear(await screenshot(page, "curves-desktop"), POINT, 300, 130, 4)).toBe(0);

  await dragThrough(page, [260, 160], [300, 130]);
  await page.mouse.up();
  await dragThrough(page, [560, 150], [800, 150], [800, 350]);
  await page.mouse.up();
  const drawn = await screenshot(page, "curves-drawn");
  expect(countNear(drawn, POINT, 300, 130, 4)).toBeGreaterThan(40);
  expect(countNear(drawn, POINT, 800, 150, 3)).toBeGreaterThan(20);
  expect(countNear(drawn, CURVE, 680, 150, 5)).toBeGreaterThan(5);

  await control(page, "Remove the last focus").click();
  expect(countNear(await screenshot(page), POINT, 300, 130, 4)).toBe(0);

  await dragThrough(page, [640, 700]);
  await expect
    .poll(async () => countNear(await screenshot(page), BODY, 640, 700, 4), { timeout: 30_000 })
    .toBeGreaterThan(40);
});

it("goes on in each exhibit after a touch is cancelled in mid-stroke", async () => {
  const page = await browser.openScene("curves", { ...DESKTOP, hasTouch: true });
  const touch = await touchesOn(page);
  for (const [color, x, y] of [
    [POINT, 300, 130],
    [POINT, 800, 150],
    [BODY, 640, 700],
  ]) {
    await touch("touchStart", [x - 90, y + 10]);
    await touch("touchMove", [x - 70, y + 30]);
    await touch("touchCancel");
    await touch("touchStart", [x - 30, y]);
    await touch("touchMove", [x, y]);
    await expect
      .poll(async () => countNear(await screenshot(page), color, x, y, 3), { timeout: 30_000 })
      .toBeGreaterThan(20);
    await touch("touchEnd");
  }
});

it.each([
  ["phone", PHONE],
  ["phone-on-its-side", PHONE_ON_ITS_SIDE],
])("shows all three exhibits on a %s", async (name, device) => {
  const picture = await screenshot(await browser.openScene("curves", device), `curves-${name}`);
  for (const color of [CURVE, POINT, BODY])
    expect(picture.count((pixel) => isNear(pixel, color))).toBeGreaterThan(100);
});
