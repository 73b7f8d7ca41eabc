import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { control, DESKTOP, PHONE, screenshot, useBrowser } from "./harness.ts";
import { isNear, type Picture, type Region } from "./picture.ts";

const browser = useBrowser();

const CARD = 400;
const PLOT_GROUND = 0x161b22;
const HANDLE = 0xdb61a2;
const BUTTON = 0x2f6feb;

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
