import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium } from "../../scripts/chromium.ts";
import { readSvg } from "../../src/formats/index.ts";
import { boundsOf, svg } from "../src/formats/figures.ts";
import { IGNORED, PARTLY_IGNORED, QUIET, UNAPPLIED } from "../src/formats/svg/css-cases.ts";

let browser: Browser;
let page: Page;

beforeAll(async () => {
  browser = await launchChromium();
  page = await browser.newPage({ viewport: { width: 200, height: 100 } });
});
afterAll(() => browser?.close());

/** Whether the reader puts the shape `#a` where Chromium does, or hides it as Chromium does. */
async function agrees(body: string): Promise<boolean> {
  const text = svg(`${body}<line x2="1"/>`, 'width="200" height="100"');
  await page.goto(`data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}`);
  const theirs = await page.evaluate(() => {
    const { left, top, right, bottom } = document.getElementById("a")!.getBoundingClientRect();
    return [left, top, right, bottom];
  });
  const shapes = readSvg(text, { onWarning() {} }).filter(({ name }) => name === "a");
  const ours = shapes.length > 0 ? boundsOf(shapes) : [0, 0, 0, 0];
  return ours.every((value, index) => Math.abs(value - theirs[index]) < 0.01);
}

test("both grammars of transforms, and harmless CSS, draw as in Chromium", async () => {
  for (const body of [...IGNORED, ...PARTLY_IGNORED, ...QUIET]) {
    expect.soft(await agrees(body), body).toBe(true);
  }
});

test("the CSS that gets a warning really does draw otherwise in Chromium", async () => {
  for (const [body] of UNAPPLIED) expect.soft(await agrees(body), body).toBe(false);
});
