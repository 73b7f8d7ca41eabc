import { readFileSync, readdirSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import {
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  type Page,
} from "playwright-core";
import { type Plugin, type ViteDevServer, createServer } from "vite";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchChromium } from "../../scripts/chromium.ts";
import { Picture } from "./picture.ts";

export const DESKTOP: BrowserContextOptions = { viewport: { width: 1280, height: 800 } };
export const PHONE: BrowserContextOptions = {
  viewport: { width: 390, height: 780 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};
export const PHONE_ON_ITS_SIDE: BrowserContextOptions = {
  ...PHONE,
  viewport: { width: 844, height: 390 },
};

export const fromRoot = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Bundled up front, because finding one late makes Vite reload the page in mid-test. */
const DEPENDENCIES = [
  ...Object.keys(JSON.parse(readFileSync(fromRoot("package.json"), "utf8")).dependencies),
  "pixi.js",
  "bitecs",
  "bitecs/serialization",
  "lil-gui",
  "three",
];

/** The name of each scene of the demo, from its folder. */
export const SCENES = readdirSync(fromRoot("demo/scenes"));

/** Serves the demo, on the built package. */
export async function serveDemo(plugins: Plugin[] = []): Promise<ViteDevServer> {
  const server = await createServer({
    configFile: fromRoot("vite.config.ts"),
    mode: "dist",
    plugins,
    cacheDir: fromRoot("node_modules/.vite/browser-tests"),
    logLevel: "error",
    optimizeDeps: { include: DEPENDENCIES, noDiscovery: true },
    server: { host: "127.0.0.1", port: 0, hmr: false, watch: null },
  });
  return server.listen();
}

/**
 * Starts a server and a browser for one test file. Pages close after each test,
 * and an uncaught error or a `console.error` on any of them fails it.
 */
export function useBrowser() {
  let server: ViteDevServer;
  let browser: Browser;
  const errors: string[] = [];

  beforeAll(async () => {
    server = await serveDemo();
    browser = await launchChromium();
  });

  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(errors.splice(0), "errors on the page").toEqual([]);
  });

  afterAll(async () => {
    await browser?.close();
    await server?.close();
  });

  async function newPage(device: BrowserContextOptions): Promise<Page> {
    const context = await browser.newContext({ ...device, baseURL: server.resolvedUrls!.local[0] });
    return newTab(context);
  }

  async function newTab(context: BrowserContext): Promise<Page> {
    const page = await context.newPage();
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    page.on("console", (message) => {
      if (message.type() === "error") errors.push(message.text());
    });
    return page;
  }

  return {
    /** Opens a scene of the demo, and waits until it has drawn. `before` runs first in the page. */
    async openScene(name: string, device = DESKTOP, before?: () => void): Promise<Page> {
      const page = await newPage(device);
      if (before) await page.addInitScript(before);
      await page.goto(`/#${name}`);
      await sceneReady(page);
      expect(await page.getAttribute("body", "data-ready")).toBe(name);
      return page;
    },

    /** Opens what a page shows in a second tab, which shares its storage. */
    async openAgain(first: Page): Promise<Page> {
      const page = await newTab(first.context());
      await page.goto(first.url());
      await sceneReady(page);
      return page;
    },

    /** Opens an empty page, and runs the module `test/browser/pages/NAME.ts` in it. */
    async openModule(name: string, device = DESKTOP): Promise<Page> {
      const page = await newPage(device);
      const body = `<!doctype html><meta name="viewport" content="width=device-width">
        <link rel="icon" href="data:,"><body style="margin: 0">`;
      await page.route("**/empty", (route) => route.fulfill({ contentType: "text/html", body }));
      await page.goto("/empty");
      const url = `/@fs/${fromRoot(`test/browser/pages/${name}.ts`)}`;
      await page.evaluate(`import(${JSON.stringify(url)}).then(() => {})`);
      return page;
    },
  };
}

/** For a page to run. It draws only the first of a crowd, as software takes seconds for them all. */
export function thinCrowds(): void {
  const { prototype } = WebGL2RenderingContext;
  const draw = Reflect.get(prototype, "drawElementsInstanced");
  prototype.drawElementsInstanced = function (mode, count, type, offset, instances) {
    draw.call(this, mode, count, type, offset, Math.min(instances, 3000));
  };
}

/** Waits for the demo to start, as after a reload. It fails with the demo's error, if any. */
export async function sceneReady(page: Page): Promise<void> {
  await page.waitForSelector("body[data-ready], #error:not([hidden])", { state: "attached" });
  if ((await page.getAttribute("body", "data-ready")) === null) {
    throw new Error(`The scene did not start: ${await page.textContent("#error")}`);
  }
  await frames(page);
}

/** Waits until the page has drawn this many more frames. */
export async function frames(page: Page, count = 2): Promise<void> {
  await page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);
}

/** The page's pixels, in CSS pixels. With a name, they also go to build/screenshots/NAME.png. */
export async function screenshot(page: Page, name?: string): Promise<Picture> {
  await frames(page);
  const path = name === undefined ? undefined : fromRoot(`build/screenshots/${name}.png`);
  return new Picture(await page.screenshot({ path, scale: "css" }));
}

/** Drops a file on the page: the one at a path, or one made from `text`. */
export async function dropFile(page: Page, path: string, text?: string): Promise<void> {
  const base64 = (text === undefined ? readFileSync(path) : Buffer.from(text)).toString("base64");
  const dataTransfer = await page.evaluateHandle(
    ([name, encoded]) => {
      const transfer = new DataTransfer();
      const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
      transfer.items.add(new File([bytes], name));
      return transfer;
    },
    [basename(path), base64],
  );
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
}

/** The input, list or button of the panel's control with this label. */
export function control(page: Page, label: string) {
  return page
    .locator(".lil-controller")
    .filter({ has: page.getByText(label, { exact: true }) })
    .locator("input, select, button");
}
