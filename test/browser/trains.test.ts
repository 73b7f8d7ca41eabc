import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import {
  PHONE,
  PHONE_ON_ITS_SIDE,
  control,
  dropFile,
  frames,
  fromRoot,
  screenshot,
  useBrowser,
} from "./harness.ts";
import { type Picture, type Region, isNear } from "./picture.ts";
import { button, pixelsOf, playArea, setSpeed, spot, statusOf, untilStatus } from "./playing.ts";

const browser = useBrowser();
const [LEVER_A, LEVER_B] = [0xffe600, 0x5ff2ff];
const [EXPRESS, LOCAL] = [0xe5484d, 0x3f8cff];
const STATION_SIGN = 0x1d3461;

test("a thrown switch takes the train to another station, and the dolly keeps it in view", async () => {
  const page = await browser.openScene("trains");
  const area = await playArea(page);
  const middle = { x: 250, y: 175, width: 500, height: 500 };
  await control(page, "Paused").check();
  const start = await screenshot(page, "trains");
  await button(page, "Map").click();
  const lever = spot(await screenshot(page), LEVER_B, area);
  expect(await button(page, "Switch B").textContent()).toContain("Elm");
  await page.mouse.click(lever.x, lever.y);
  await button(page, "Map").click();
  await setSpeed(page, 4);
  await control(page, "Paused").uncheck();
  await untilStatus(page, /last stop: (Elm|Fir)/);
  await control(page, "Paused").check();
  expect(await statusOf(page)).toMatch(/^Express: .* last stop: Fir$/);

  const arrival = await screenshot(page, "trains-station");
  expect(arrival.differences(start, area)).toBeGreaterThan(50_000);
  for (const picture of [start, arrival]) {
    expect(pixelsOf(picture, EXPRESS, middle)).toBeGreaterThan(300);
  }
  await button(page, "Train").click();
  expect(pixelsOf(await screenshot(page), LOCAL, middle)).toBeGreaterThan(300);
  expect(await statusOf(page)).toMatch(/^Local/);
});

test("on a phone, a tap on a station routes the train there against the switches", async () => {
  const page = await browser.openScene("trains", PHONE);
  const area = await playArea(page);
  await screenshot(page, "trains-phone");
  await button(page, "Map").tap();
  // Fir is the station that lies furthest east.
  const sign = spot(await screenshot(page), STATION_SIGN, { ...area, x: 360, width: 30 });
  await page.touchscreen.tap(sign.x, sign.y);
  await untilStatus(page, /^Express: bound for Fir/);
  await screenshot(page, "trains-map-phone");
  expect(await button(page, "Switch B").textContent()).toContain("Elm");
  await page.getByText("Controls").tap();
  await setSpeed(page, 4);
  await untilStatus(page, /last stop: (Elm|Fir)/);
  expect(await statusOf(page)).toMatch(/last stop: Fir$/);
  expect(await button(page, "Switch B").textContent()).toContain("Fir");
});

test("a train waits at a signal while another has the single track", async () => {
  const page = await browser.openScene("trains");
  const area = await playArea(page);
  await control(page, "Paused").check();
  await button(page, "Map").click();
  const home = await screenshot(page);
  const loops = `<svg xmlns="http://www.w3.org/2000/svg"><path d="M3 3L0 6V0L3 3H7L10 0V6L7 3Z"/></svg>`;
  await dropFile(page, "loops.svg", loops);
  const change = async () => (await screenshot(page)).differences(home, area);
  await expect.poll(change, { timeout: 60_000 }).toBeGreaterThan(30_000);
  await setSpeed(page, 4);
  await control(page, "Paused").uncheck();
  // A train that has yet to start reads as held, too.
  await untilStatus(page, /running/);
  // The page pauses itself, as the train would have moved on by the time that we could.
  await page.waitForFunction(
    (paused) => {
      const isHeld = document.getElementById("status")!.textContent.includes("held at a signal");
      if (isHeld) paused.click();
      return isHeld;
    },
    await control(page, "Paused").elementHandle(),
    { timeout: 200_000 },
  );
  expect(await statusOf(page)).toMatch(/held at a signal · last stop: [A-Z]/);
  const held = await screenshot(page, "trains-shared-track");
  for (const color of [EXPRESS, LOCAL]) expect(pixelsOf(held, color, area)).toBeGreaterThan(20);
});

test("a file becomes a railway, and a bad one leaves the scene as it was", async () => {
  const page = await browser.openScene("trains");
  const area = await playArea(page);
  await control(page, "Paused").check();
  await button(page, "Map").click();
  const home = await screenshot(page, "trains-map");
  await dropFile(page, "mast.csv", "x,y,z\n1,1,0\n1,1,5\n1,1,9\n");
  await expect.poll(() => page.textContent("#error"), { timeout: 60_000 }).toMatch(/^mast\.csv: /);
  await page.click("#error");
  expect((await screenshot(page)).differences(home, area)).toBe(0);

  await dropFile(page, fromRoot("test/fixtures/formats/track.csv"));
  const change = async () => (await screenshot(page)).differences(home, area);
  await expect.poll(change, { timeout: 60_000 }).toBeGreaterThan(30_000);
  const lever = spot(await screenshot(page, "trains-file"), LEVER_A, area);
  await page.mouse.click(lever.x, lever.y);
  await setSpeed(page, 4);
  await control(page, "Paused").uncheck();
  await untilStatus(page, /last stop: (?!none)/);
  expect(await statusOf(page)).toMatch(/last stop: Bay$/);
});

/** The left and right tip of each station's sign, found as runs of its colour that its letters part. */
function signTips(picture: Picture, area: Region) {
  const boxes: { left: number; right: number; top: number; bottom: number }[] = [];
  const seen = new Set<number>();
  const claim = (x: number, y: number) =>
    isNear(picture.at(x, y), STATION_SIGN, 8) && seen.size < seen.add(y * picture.width + x).size;
  picture.count((_, startX, startY) => {
    if (!claim(startX, startY)) return false;
    const pixels = [[startX, startY]];
    for (const [x, y] of pixels) {
      for (const next of [
        [x - 1, y],
        [x + 1, y],
        [x, y - 1],
        [x, y + 1],
      ]) {
        if (claim(next[0], next[1])) pixels.push(next);
      }
    }
    const [xs, ys] = [0, 1].map((axis) => pixels.map((pixel) => pixel[axis]));
    if (pixels.length > 100) {
      boxes.push({
        left: Math.min(...xs),
        right: Math.max(...xs),
        top: Math.min(...ys),
        bottom: Math.max(...ys),
      });
    }
    return true;
  }, area);
  return boxes.map(({ left, right, top, bottom }) =>
    [left, right].map((x) => [x, (top + bottom) / 2]),
  );
}

const MONACO = fromRoot("../shared/files/svg/illustrator-monaco-circuit.svg");

test.skipIf(!existsSync(MONACO))(
  "on a crowded map, all of each sign sends the train to its own station",
  async () => {
    const page = await browser.openScene("trains", PHONE_ON_ITS_SIDE);
    const area = await playArea(page);
    await control(page, "Paused").check();
    await button(page, "Map").tap();
    const home = await screenshot(page, "trains-phone-on-its-side");
    await dropFile(page, MONACO);
    const change = async () => (await screenshot(page)).differences(home, area);
    await expect.poll(change, { timeout: 60_000 }).toBeGreaterThan(10_000);
    const stations = [];
    for (const tips of signTips(await screenshot(page, "trains-monaco"), area)) {
      const names = [];
      for (const [x, y] of tips) {
        await page.touchscreen.tap(x, y);
        await frames(page, 1);
        names.push(/bound for (\w+)/.exec(await statusOf(page))?.[1]);
      }
      stations.push(names.join());
    }
    expect(stations.sort()).toEqual(
      ["Ash", "Bay", "Elm", "Fir", "Oak", "Yew"].map((name) => `${name},${name}`),
    );
  },
);
