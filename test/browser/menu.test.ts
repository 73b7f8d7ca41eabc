import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { control, DESKTOP, PHONE, PHONE_ON_ITS_SIDE, screenshot, useBrowser } from "./harness.ts";
import { isNear, type Picture, type Region } from "./picture.ts";

const browser = useBrowser();

const CARD = 400;
const PLOT_GROUND = 0x161b22;
const HANDLE = 0xdb61a2;
const BUTTON = 0x2f6feb;
const [STAR, HEART, BOLT, DROP] = [0xffc933, 0xff5470, 0x3ddc97, 0x4cc9f0];
const FELT = 0x211b3d;
const CARD_EDGE = 0xf4f1ff;
const TALL_PHONE = { ...PHONE, viewport: { width: 390, height: 844 }, deviceScaleFactor: 1 };

/** Where the two cards are on the page, found from the plot's background. */
async function findCards(page: Page) {
  const canvas = (await page.locator("canvas").boundingBox())!;
  const [xs, ys] = [new Set<number>(), new Set<number>()];
  const picture = await screenshot(page);
  picture.count((color, x, y) => {
    const inside = [color, picture.at(x + 1, y + 1)].every((each) => each === PLOT_GROUND);
    return inside && Boolean(xs.add(x) && ys.add(y));
  }, canvas);
  const side = Math.max(...ys) - Math.min(...ys);
  const plot = { x: Math.min(...xs), y: Math.min(...ys), width: side, height: side };
  const shift = (side * (CARD + 20)) / CARD;
  const beside = canvas.width > canvas.height;
  return { plot, game: beside ? { ...plot, x: plot.x - shift } : { ...plot, y: plot.y - shift } };
}

function on(card: Region, x: number, y: number): [number, number] {
  return [card.x + (x * card.width) / CARD, card.y + (y * card.height) / CARD];
}

async function waitToSee(page: Page, seen: (picture: Picture) => boolean): Promise<void> {
  await expect.poll(async () => seen(await screenshot(page)), { timeout: 30_000 }).toBe(true);
}

/** Waits for a frame in which `region` is as it was in the frame before, and returns it. */
async function waitForStill(page: Page, region: Region): Promise<Picture> {
  let last = await screenshot(page);
  await waitToSee(page, (picture) => {
    const changes = picture.count((color, x, y) => color !== last.at(x, y), region);
    last = picture;
    return changes === 0;
  });
  return last;
}

it.each([
  ["desktop", DESKTOP],
  ["phone", PHONE],
])("holds the game still under a menu that works, on a %s", async (name, device) => {
  const page = await browser.openScene("menu", device);
  const { game, plot } = await findCards(page);
  const press = (x: number, y: number) =>
    device.hasTouch ? page.touchscreen.tap(...on(game, x, y)) : page.mouse.click(...on(game, x, y));
  const paused = await waitForStill(page, game);
  await screenshot(page, `menu-${name}`);
  expect(isNear(paused.at(...on(game, 105, 282)), BUTTON)).toBe(true);
  await waitToSee(page, (picture) => picture.differences(paused, plot) > 100);
  expect((await screenshot(page)).differences(paused, game)).toBe(0);

  await press(200, 236);
  const corner = on(game, 20, 20);
  await waitToSee(page, (picture) => !isNear(picture.at(...corner), paused.at(...corner)));
  expect(await page.textContent("#status")).toBe("Paused · coins collected: 0");

  await press(200, 172);
  await page.getByText(/Playing · coins collected: [1-9]/).waitFor({ timeout: 60_000 });
  await screenshot(page, `menu-${name}-playing`);
  await press(344, 30);
  await page.getByText(/Paused · /).waitFor();
});

it("reshapes the easing as a handle is dragged, and hides handles for a named one", async () => {
  const page = await browser.openScene("menu");
  const { plot } = await findCards(page);
  const goal = on(plot, 70, 130);
  await page.mouse.move(...on(plot, 188, 350));
  await page.mouse.down();
  await page.mouse.move(...goal, { steps: 3 });
  await page.mouse.up();
  await page.mouse.move(...on(plot, 200, 200));
  expect(isNear((await screenshot(page)).at(...goal), HANDLE)).toBe(true);

  await control(page, "Easing").selectOption("easeOutBounce");
  expect((await screenshot(page)).count((color) => isNear(color, HANDLE), plot)).toBe(0);
});

/** Parts of the prize table, which lies below the cards or beside them. */
async function findTable(page: Page) {
  const [xs, ys] = [new Set<number>(), new Set<number>()];
  const picture = await screenshot(page);
  picture.count((color, x, y) => {
    const inside = [color, picture.at(x + 1, y), picture.at(x, y + 1)].every(
      (each) => each === FELT,
    );
    return inside && Boolean(xs.add(x) && ys.add(y));
  });
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const isWide = xs.size > ys.size;
  const zoom = (Math.max(xs.size, ys.size) + 1) / 820;
  const at = (along: number, across: number): [number, number] =>
    isWide
      ? [left + zoom * along, top + zoom * across]
      : [left + zoom * across, top + zoom * along];
  const between = ([x, y]: number[], [right, bottom]: number[]): Region => ({
    x,
    y,
    width: right - x,
    height: bottom - y,
  });
  return {
    deal: isWide ? at(80, 140) : at(40, 90),
    flyway: between(at(200, 0), at(510, 180)),
    medal: between(at(555, 35), at(665, 145)),
    digits: between(at(690, 20), at(810, 160)),
    medalAt: (x: number, y: number) => (isWide ? at(610 + x, 90 + y) : at(610 + y, 90 + x)),
  };
}

/** Stops the page's clock, and returns a function that runs it on. */
async function takeClock(page: Page) {
  await page.evaluate(() => {
    const request = requestAnimationFrame;
    const clock = { now: performance.now(), left: 0 };
    let lastFrame = 0;
    Object.assign(window, { clock });
    window.requestAnimationFrame = (callback) =>
      request((frame) => {
        if (frame !== lastFrame && clock.left > 0)
          [clock.now, clock.left] = [clock.now + 100, clock.left - 1];
        lastFrame = frame;
        callback(clock.now);
      });
  });
  return async (seconds: number, name?: string): Promise<Picture> => {
    await page.evaluate(`clock.left = ${Math.round(10 * seconds)}`);
    await page.waitForFunction("clock.left === 0");
    return screenshot(page, name);
  };
}

const amount = (picture: Picture, wanted: number, region: Region) =>
  picture.count((color) => isNear(color, wanted), region);
const score = async (page: Page) => Number(await control(page, "Score").inputValue());

it.each([
  ["desktop", DESKTOP],
  ["phone", TALL_PHONE],
  ["phone-on-its-side", { ...PHONE_ON_ITS_SIDE, deviceScaleFactor: 1 }],
])("flies a card along its trail to a medal that morphs, on a %s", async (name, device) => {
  const page = await browser.openScene("menu", device);
  const { deal, flyway, medal, digits, medalAt } = await findTable(page);
  const run = await takeClock(page);
  // The first card is dealt unasked.
  const before = await run(3.6, `menu-${name}-star`);
  expect(await score(page)).toBe(100);
  expect(isNear(before.at(...medalAt(0, -32)), STAR)).toBe(true);
  expect(isNear(before.at(...medalAt(24, -24)), STAR)).toBe(false);
  expect(amount(before, CARD_EDGE, flyway)).toBe(0);

  await (device.hasTouch ? page.touchscreen.tap(...deal) : page.mouse.click(...deal));
  const early = await run(0.8);
  const late = await run(0.4, `menu-${name}-flying`);
  for (const picture of [early, late])
    expect(amount(picture, CARD_EDGE, flyway)).toBeGreaterThan(30);
  expect(amount(late, HEART, flyway)).toBeGreaterThan(1.5 * amount(early, HEART, flyway));
  expect(await score(page)).toBe(100);

  const morphing = await run(0.7, `menu-${name}-morphing`);
  expect(await score(page)).toSatisfy((shown) => shown > 100 && shown < 350);
  const after = await run(1.5, `menu-${name}-heart`);
  expect(await score(page)).toBe(350);
  expect(after.differences(before, digits)).toBeGreaterThan(30);
  expect(after.differences(morphing, medal)).toBeGreaterThan(30);
  expect(isNear(after.at(...medalAt(24, -20)), HEART)).toBe(true);
  expect(isNear(after.at(...medalAt(0, -32)), HEART)).toBe(false);
  expect(after.differences(before, flyway)).toBe(0);
});

it("wins every card of a hurried player, even if the phone is turned", async () => {
  const page = await browser.openScene("menu", TALL_PHONE);
  const { deal } = await findTable(page);
  const run = await takeClock(page);
  await run(1);
  for (let count = 0; count < 7; count++) {
    await page.touchscreen.tap(...deal);
    await run(0.3);
  }
  await screenshot(page, "menu-hurried");
  await page.setViewportSize(PHONE_ON_ITS_SIDE.viewport!);
  await run(0.2);
  const picture = await run(1.5);
  const { flyway, medal } = await findTable(page);
  expect(await score(page)).toBe(2 * (100 + 250 + 500 + 1000));
  expect(amount(picture, DROP, medal)).toBeGreaterThan(500);
  for (const color of [CARD_EDGE, BOLT, DROP]) expect(amount(picture, color, flyway)).toBe(0);
});

it("springs a button past its size, and back", async () => {
  const page = await browser.openScene("menu");
  const { game } = await findCards(page);
  const run = await takeClock(page);
  const [[x, y], [right]] = [on(game, 60, 153), on(game, 340, 153)];
  const row = { x, y, width: right - x, height: 1 };
  // Nothing behind the menu is as blue as a button, whether resting or hovered.
  const widthAfter = async (seconds: number) =>
    (await run(seconds)).count((color) => (color & 255) > 150, row);
  const resting = await widthAfter(1);
  await page.mouse.move(...on(game, 200, 172));
  const [peak, settled] = [await widthAfter(0.2), await widthAfter(1.5)];
  expect(settled / resting).toBeCloseTo(1.08, 1.7);
  expect(peak).toBeGreaterThan(settled + 1);
  await page.mouse.move(...on(game, 20, 20));
  expect(await widthAfter(1.5)).toBe(resting);
});
