/* The followers' lead over GSAP, measured in a page. It needs chromium on the PATH. */
import { fileURLToPath } from "node:url";
import { type Rolldown, build } from "vite";
import { launchChromium } from "../../scripts/chromium.ts";
import { LEAD_HEADER } from "../followers/leads.ts";
import { printTable } from "../report.ts";

const entry = fileURLToPath(new URL("../followers/leads.js", import.meta.url));
const [{ output }] = (await build({
  configFile: false,
  logLevel: "error",
  build: { write: false, minify: true, lib: { entry, name: "leads", formats: ["iife"] } },
})) as Rolldown.RolldownOutput[];

const browser = await launchChromium();
const page = await browser.newPage();
// Only an isolated page has a fine clock.
const headers = {
  "Content-Type": "text/html",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};
await page.route("**/*", (route) => route.fulfill({ headers, body: "<!doctype html>" }));
await page.goto("http://localhost/");
await page.addScriptTag({ content: output[0].code });
printTable(
  `The lead over GSAP in Chromium ${browser.version()}, with 100,000 followers`,
  LEAD_HEADER,
  await page.evaluate("leads.measureLeads()"),
);
await browser.close();
