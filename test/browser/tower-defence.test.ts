import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  PHONE,
  PHONE_ON_ITS_SIDE,
  control,
  dropFile,
  frames,
  fromRoot,
  sceneReady,
  screenshot,
  useBrowser,
} from "./harness.ts";
import { button, pixelsOf, playArea, setSpeed, spot, statusOf, untilStatus } from "./playing.ts";

const browser = useBrowser();
const GATE_POSTS = 0xffe600;
const KEEP_ROOF = 0x3f74d6;
const GRUNT = 0xe5484d;
const SLIME = 0xb6f04a;
const NEW_GAME = "120 gold · 10 lives · wave 0/8, building · gate open";

/** Finds the gate and the keep, and from them where any point of the home level is on the page. */
async function survey(page: Page) {
  const [picture, area] = [await screenshot(page), await playArea(page)];
  const [gate, keep] = [spot(picture, GATE_POSTS, area), spot(picture, KEEP_ROOF, area)];
  const zoom = (keep.x - gate.x) / (695 - 150);
  const at = (x: number, y: number) =>
    [gate.x + (x - 150) * zoom, keep.y + (y - 665) * zoom] as const;
  return { area, at, gate: [gate.x, gate.y] as const };
}

test("towers, an upgrade and a shut gate beat a wave with no life lost", async () => {
  const page = await browser.openScene("tower-defence");
  const { at, gate } = await survey(page);
  await page.mouse.click(...at(300, 215));
  await frames(page);
  expect(await statusOf(page), "no tower goes on the road").toBe(NEW_GAME);
  await page.mouse.click(...at(240, 285));
  await untilStatus(page, /^70 gold/);
  await page.mouse.click(...at(240, 285));
  await untilStatus(page, /^20 gold/);
  await page.mouse.click(...at(330, 148));
  await page.mouse.click(...gate);
  await untilStatus(page, /^20 gold .* gate shut$/);

  await setSpeed(page, 8);
  await button(page, "Start").click();
  // Eight bounties of 5, and 20 for the wave.
  await untilStatus(page, /wave 1\/8, building/);
  expect(await statusOf(page)).toBe("80 gold · 10 lives · wave 1/8, building · gate shut");
});

test("the preview shows what a click will do, and a new game brings a lost view back", async () => {
  const page = await browser.openScene("tower-defence");
  const { area, at, gate } = await survey(page);
  const home = await screenshot(page);
  await page.mouse.click(...at(300, 435));
  await page.mouse.move(0, 0);
  const built = await screenshot(page);
  const hover = async (x: number, name: string) => {
    await page.mouse.move(...at(x, 435));
    const picture = await screenshot(page, `tower-defence-${name}`);
    // Just inside each side of the standing tower's range.
    return [160, 440].map((side) => picture.at(...at(side, 435)) !== built.at(...at(side, 435)));
  };
  expect(await hover(320, "upgrade")).toEqual([true, true]);
  expect(await hover(337, "too-near")).toEqual([false, false]);
  await page.mouse.click(...at(337, 435));
  expect(await hover(360, "build")).toEqual([false, true]);
  expect(await statusOf(page)).toMatch(/^70 gold/);

  await page.mouse.down();
  await page.mouse.move(gate[0], 100);
  await page.mouse.up();
  expect((await screenshot(page)).differences(home, area)).toBeGreaterThan(50_000);
  await control(page, "New game").click();
  await expect
    .poll(async () => (await screenshot(page)).differences(home, area), { timeout: 30_000 })
    .toBe(0);
});

test("an undefended keep falls, and the game starts again", async () => {
  const page = await browser.openScene("tower-defence");
  await setSpeed(page, 8);
  await button(page, "Start").click();
  await untilStatus(page, / 2 lives · wave 1\/8, building/);
  await button(page, "Start").click();
  await untilStatus(page, / 0 lives · wave 2\/8, lost/);
  await screenshot(page, "tower-defence-lost");
  await button(page, "again").click();
  await untilStatus(page, new RegExp(NEW_GAME));
});

test("a game saved in mid-wave looks the same after a reload, and ends the same", async () => {
  const page = await browser.openScene("tower-defence");
  const { area, at, gate } = await survey(page);
  await page.mouse.click(...at(330, 148));
  await page.mouse.click(...at(240, 435));
  await button(page, "Spikes").click();
  await page.mouse.click(...at(400, 355));
  await page.mouse.click(...gate);
  await setSpeed(page, 2);
  await button(page, "Start").click();
  await untilStatus(page, /[4-7] left/);
  await control(page, "Paused").check();
  await button(page, "Save").click();

  const playOut = async (name?: string) => {
    await setSpeed(page, 8);
    // Words such as "Saved" take 1.2 s of the game's time to fade.
    await frames(page, 20);
    const [picture, start] = [await screenshot(page, name), await statusOf(page)];
    await control(page, "Paused").uncheck();
    await untilStatus(page, /building/);
    return { picture, statuses: [start, await statusOf(page)] };
  };
  const original = await playOut("tower-defence");
  expect(pixelsOf(original.picture, GRUNT, area)).toBeGreaterThan(100);

  await page.reload();
  await sceneReady(page);
  expect(await statusOf(page)).toBe(NEW_GAME);
  await control(page, "Paused").check();
  await button(page, "Load").click();
  const loaded = await playOut();
  expect(loaded.statuses).toEqual(original.statuses);
  expect(loaded.picture.differences(original.picture, area)).toBe(0);
});

test("a save of the first release opens, and a gust tower meets the slimes of its next wave", async () => {
  const page = await browser.openScene("tower-defence");
  const { area, at } = await survey(page);
  const save = readFileSync(fromRoot("test/fixtures/tower-defence-1.bin")).toString("base64");
  await page.evaluate((text) => localStorage.setItem("bitecs-splines/tower-defence", text), save);
  await setSpeed(page, 8);
  await button(page, "Load").click();
  await untilStatus(page, /^60 gold .* wave 1\/8, building/);
  await setSpeed(page, 2);
  await button(page, "Gust").click();
  await button(page, "Start").click();
  await untilStatus(page, /^[7-9]\d gold/);
  await control(page, "Paused").check();
  const gold = parseInt(await statusOf(page));
  await page.mouse.click(...at(240, 148));
  await untilStatus(page, new RegExp(`^${gold - 70} gold`));
  await control(page, "Show paths").check();
  await frames(page);
  expect(pixelsOf(await screenshot(page, "tower-defence-gust"), SLIME, area)).toBeGreaterThan(50);
});

test("a file becomes a level that a save keeps, and a bad file or save changes nothing", async () => {
  const page = await browser.openScene("tower-defence");
  const area = await playArea(page);
  const home = await screenshot(page);
  const error = () => page.textContent("#error");
  await button(page, "Load").click();
  expect(await error()).toMatch(/nothing has been saved/);
  await page.evaluate(() => localStorage.setItem("bitecs-splines/tower-defence", btoa("spoilt")));
  await button(page, "Load").click();
  expect(await error()).toMatch(/^Could not load the game: .*damaged/);
  await dropFile(page, "bad.svg", "<svg><path d='M0 0 L");
  await expect.poll(error, { timeout: 60_000 }).toMatch(/^bad\.svg: /);
  await page.click("#error");
  await page.mouse.move(0, 0);
  expect((await screenshot(page)).differences(home, area)).toBe(0);

  await page.setInputFiles("#picker", fromRoot("test/fixtures/formats/level.tmx"));
  const change = async () => (await screenshot(page)).differences(home, area);
  await expect.poll(change, { timeout: 60_000 }).toBeGreaterThan(30_000);
  const gate = spot(await screenshot(page, "tower-defence-file"), GATE_POSTS, area);
  await button(page, "Save").click();
  await control(page, "Home level").click();
  await button(page, "Load").click();
  await page.mouse.click(gate.x, gate.y);
  await untilStatus(page, /gate shut/);
});

test.each([
  ["phone", PHONE],
  ["phone-on-its-side", PHONE_ON_ITS_SIDE],
])("it is played by touch on a %s", async (name, device) => {
  const page = await browser.openScene("tower-defence", device);
  const { at, gate } = await survey(page);
  await page.touchscreen.tap(...at(330, 148));
  await button(page, "Frost").tap();
  await page.touchscreen.tap(...at(200, 148));
  await page.touchscreen.tap(...gate);
  await button(page, "Start").tap();
  await untilStatus(page, /^10 gold · 10 lives · wave 1\/8, 8 left · gate shut$/);
  await untilStatus(page, /[4-7] left/);
  await screenshot(page, `tower-defence-${name}`);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(
    device.viewport!.width,
  );
});
