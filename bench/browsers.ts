/* Runs a module's exported function in a browser, and gives back what it returns. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type IncomingMessage, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { type Rolldown, build } from "vite";
import { launchChromium } from "../scripts/chromium.ts";

/** Opens an address, and returns a function that closes the browser. */
export type Opener = (url: string) => Promise<() => Promise<void>>;

export interface PageCall {
  readonly module: URL;
  /** Such as `"measure(8)"`. It may return a promise. */
  readonly call: string;
  /** Whether the page's security policy forbids `new Function`. */
  readonly forbidsCompiling?: boolean;
}

export const inChromium: Opener = async (url) => {
  const browser = await launchChromium();
  await (await browser.newPage()).goto(url, { waitUntil: "commit" });
  return () => browser.close();
};

/** Playwright drives only its own build of Firefox, so this just starts the program. */
export function inFirefox(program: string): Opener {
  return async (url) => {
    const profile = mkdtempSync(join(tmpdir(), "firefox-"));
    const flags = ["--headless", "--no-remote", "--offline", "--profile", profile];
    const browser = spawn(program, [...flags, url], { stdio: "ignore" });
    await once(browser, "spawn");
    return async () => {
      browser.kill();
      await once(browser, "exit");
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    };
  };
}

export async function runInPage<Result>(open: Opener, page: PageCall): Promise<Result> {
  const script = `${await bundle(page.module)};
    (async () => ({ result: await bench.${page.call} }))()
      .catch((error) => ({ error: String(error) + error.stack }))
      .then((reply) => fetch("/", { method: "POST", body: JSON.stringify(reply) }));`;
  const server = createServer((request, response) => {
    // Only an isolated page has a fine clock.
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    if (page.forbidsCompiling) response.setHeader("Content-Security-Policy", "script-src 'self'");
    if (request.method === "POST") return void server.emit("reply", request);
    const isScript = request.url === "/bench.js";
    response.setHeader("Content-Type", `text/${isScript ? "javascript" : "html"}; charset=utf-8`);
    response.end(isScript ? script : '<!doctype html><body><script src="/bench.js"></script>');
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const replied = once(server, "reply", { signal: AbortSignal.timeout(600_000) });
  const close = await open(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  try {
    const [request] = (await replied) as [IncomingMessage];
    const { result, error } = (await json(request)) as { result: Result; error?: string };
    if (error !== undefined) throw new Error(error);
    return result;
  } finally {
    await close();
    server.close().closeAllConnections();
  }
}

async function bundle(module: URL): Promise<string> {
  const entry = fileURLToPath(module);
  const [{ output }] = (await build({
    configFile: false,
    logLevel: "error",
    build: { write: false, minify: true, lib: { entry, name: "bench", formats: ["iife"] } },
  })) as Rolldown.RolldownOutput[];
  return output[0].code;
}
