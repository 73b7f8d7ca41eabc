import { existsSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  PHONE,
  control,
  dropFile,
  fromRoot,
  screenshot,
  thinCrowds,
  useBrowser,
} from "./harness.ts";
import { pathButton, pixelsOf, playArea, untilStatus } from "./playing.ts";

const browser = useBrowser();
const PLATFORM = fromRoot("../shared/files/tiled/tmxlite-platform.tmx");
const KERB = 0xe5484d;
const HOSTILE = "<img src=x onerror=console.error(1)>";

const svg = (body: string) => `<svg xmlns="http://www.w3.org/2000/svg">${body}</svg>`;
const tiled = (objects: string) => `<map><objectgroup>${objects}</objectgroup></map>`;
const until = (page: Page, selector: string) =>
  expect.poll(() => page.textContent(selector), { timeout: 30_000 });

test("every path of a file is shown, its name as text, and the picked one is raced on", async () => {
  const page = await browser.openScene("circuit", undefined, thinCrowds);
  const drawing = svg(`<rect id="frame" width="160" height="100"/>
    <path id="${HOSTILE.replace("<", "&lt;")}" d="M70 10V90H80V20"/><path d="M5 5H150"/>`);
  await dropFile(page, "<i>three.svg", drawing);
  await untilStatus(page, /^<i>three\.svg/);
  expect(await page.locator("#paths b").allTextContents()).toEqual([HOSTILE, "frame", "Path 3"]);
  expect(await page.locator("#paths svg").count()).toBe(3);
  expect(await page.locator("#file :is(img, i)").count()).toBe(0);
  expect(await page.textContent("#paths [aria-pressed=true] b")).toBe(HOSTILE);
  const left = { ...(await playArea(page)), width: 200 };
  expect(pixelsOf(await screenshot(page), KERB, left)).toBe(0);

  await pathButton(page, "frame").click();
  expect(await page.textContent("#paths [aria-pressed=true]")).toBe("frame4 points · 520 long");
  expect(pixelsOf(await screenshot(page, "picking-a-path"), KERB, left)).toBeGreaterThan(200);
  await page.getByLabel("Close the file").click();
  expect(await page.isVisible("#paths")).toBe(false);

  const lines = Array.from({ length: 60 }, (_, y) => `<path d="M0 ${y}H${100 - y}"/>`);
  await dropFile(page, "many.svg", svg(lines.join("")));
  await page.getByText("Show more (12 left)").click();
  expect(await page.locator("#paths b").last().textContent()).toBe("Path 60");
});

test.skipIf(!existsSync(PLATFORM))("a phone lists a real map's nine paths", async () => {
  const page = await browser.openScene("tower-defence", { ...PHONE, deviceScaleFactor: 1 });
  await dropFile(page, PLATFORM);
  await until(page, "#file").toContain("It has 9 paths");
  const [first, area] = [await screenshot(page, "picking-a-path-phone"), await playArea(page)];
  await page.locator("#paths button").nth(1).tap();
  expect((await screenshot(page)).differences(first, area)).toBeGreaterThan(3000);
});

test("what a reader needs to be told is asked on the page", async () => {
  const page = await browser.openScene("road-editor");
  await dropFile(page, "climb.csv", "0,0,0\n1,0,3\n2,0,4\n");
  await until(page, "#warnings").toMatch(/no header .*; choose its columns below\.$/);
  await untilStatus(page, / 2 units · 3 points/);
  await screenshot(page, "choosing-columns");
  await control(page, "Column for x").selectOption("3: 0");
  await control(page, "Column for y").selectOption("2: 0");
  await untilStatus(page, / 4 units · 3 points/);
  expect(await page.textContent("#warnings")).toBe("");

  await dropFile(page, "marks.csv", 'x;y\n0;0\n"1,500";0\n950;0\n');
  await until(page, "#error").toMatch(/ambiguous.*choose the decimal mark below\.$/);
  await control(page, "Decimal mark").selectOption("Comma (1,5)");
  await untilStatus(page, /950 units · 3 points/);
  expect(await page.isVisible("#error")).toBe(false);

  await dropFile(page, "yard.tmx", tiled('<object width="30" height="10"/>'));
  await until(page, "#error").toMatch(/or tick "Rectangles and ellipses" below\.$/);
  await control(page, "Rectangles and ellipses").check();
  await untilStatus(page, /80 units · 4 points/);

  await dropFile(page, "level.tmx", tiled('<object template="../kit/route.tx" x="1" y="2"/>'));
  await until(page, "#warnings").toMatch(/template route\.tx is left out\. Open that file/);
  const template = '<template><object><polyline points="0,0 30,40"/></object></template>';
  await dropFile(page, "route.tx", template);
  await untilStatus(page, /50 units · 2 points/);
  expect(await page.textContent("#warnings")).toBe("");
});

test("a Blender curve is a plan, and an LDtk patrol is a path", async () => {
  const page = await browser.openScene("road-editor");
  await dropFile(page, "bend.obj", "o Bend\nv 0 0 0\nv 106 0 0\nv 106 0 76\nl 1 2\nl 2 3\n");
  await untilStatus(page, /182 units · 3 points/);
  // The last point is at the bottom right of the map.
  const { x, y, width, height } = (await page.locator("canvas").boundingBox())!;
  const zoom = Math.min((width - 32) / 1200, (height - 32) / 900);
  await page.mouse.click(x + width / 2 + 530 * zoom, y + height / 2 + 380 * zoom);
  await untilStatus(page, /3 points · 1 selected/);

  const patrol = { __identifier: "patrol", __type: "Array<Point>", __value: [{ cx: 3, cy: 4 }] };
  const guard = { __identifier: "Guard", __grid: [0, 0], fieldInstances: [patrol] };
  const layerInstances = [{ __gridSize: 16, entityInstances: [guard] }];
  const levels = [{ identifier: "Yard", worldX: 0, worldY: 0, layerInstances }];
  await dropFile(page, "world.ldtk", JSON.stringify({ jsonVersion: "1.5.3", levels }));
  await untilStatus(page, /80 units · 2 points/);
});
