import type { Page } from "playwright-core";
import { expect } from "vitest";
import { control } from "./harness.ts";
import { type Picture, type Region, isNear } from "./picture.ts";

export const statusOf = async (page: Page) => (await page.textContent("#status"))!;

export const button = (page: Page, label: string) =>
  page.locator("#toolbar button", { hasText: label });

/** The button for one of an opened file's paths. */
export const pathButton = (page: Page, name: string) =>
  page.locator("#paths button", { has: page.getByText(name, { exact: true }) });

export async function untilStatus(page: Page, pattern: RegExp): Promise<void> {
  await expect.poll(() => statusOf(page), { timeout: 120_000 }).toMatch(pattern);
}

export async function setSpeed(page: Page, speed: number): Promise<void> {
  await control(page, "Speed").fill(String(speed));
  await control(page, "Speed").blur();
}

/** The part of the page that shows a game, between the toolbar and the status line. */
export async function playArea(page: Page): Promise<Region> {
  const { x, y, width, height } = (await page.locator("canvas").boundingBox())!;
  const hasColumn = await page.evaluate(() => {
    const toolbar = document.getElementById("toolbar");
    return toolbar !== null && toolbar.offsetHeight > toolbar.offsetWidth;
  });
  if (hasColumn) return { x: x + 90, y, width: width - 90, height: height - 44 };
  return { x, y: y + 60, width, height: height - 110 };
}

export function pixelsOf(picture: Picture, color: number, region: Region): number {
  return picture.count((each) => isNear(each, color, 8), region);
}

/** The middle of all that has a colour. It fails if nothing has. */
export function spot(picture: Picture, color: number, region: Region) {
  const sum = { x: 0, y: 0 };
  const count = picture.count((each, x, y) => {
    if (!isNear(each, color, 8)) return false;
    sum.x += x;
    sum.y += y;
    return true;
  }, region);
  expect(count, `pixels of #${color.toString(16)}`).toBeGreaterThan(0);
  return { x: sum.x / count, y: sum.y / count };
}
