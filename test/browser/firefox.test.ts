import { spawn } from "node:child_process";
import { once } from "node:events";
import { json } from "node:stream/consumers";
import type { Plugin } from "vite";
import { expect, onTestFinished, test, vi } from "vitest";
import { inFirefox } from "../../bench/browsers.ts";
import { findProgram } from "../../scripts/find-program.ts";
import { SCENES, fromRoot, serveDemo } from "./harness.ts";
import type { SceneReport } from "./pages/scene-probe.ts";

/** Puts the probe in the demo's page, and answers each of its reports with the next scene. */
function probing(reports: SceneReport[]): Plugin {
  const src = `/@fs/${fromRoot("test/browser/pages/scene-probe.ts")}`;
  return {
    name: "probing",
    transformIndexHtml: () => [{ tag: "script", attrs: { type: "module", src } }],
    configureServer({ middlewares }) {
      middlewares.use("/report", async (request, response) => {
        reports.push((await json(request)) as SceneReport);
        response.end(SCENES[reports.length] ?? "");
      });
    },
  };
}

/** On Linux, even a headless Firefox has WebGL only through a display. */
async function provideDisplay() {
  if (process.platform !== "linux" || process.env.DISPLAY) return;
  const xvfb = spawn(needed(["Xvfb"], "xvfb"), ["-displayfd", "1", "-nolisten", "tcp"]);
  onTestFinished(() => void xvfb.kill());
  const [number] = await once(xvfb.stdout, "data");
  vi.stubEnv("DISPLAY", `:${parseInt(number)}`);
}

function needed(names: string[], debianPackage: string): string {
  const program = findProgram(names);
  if (program) return program;
  throw new Error(`${names[0]} is not on the PATH; try: apt-get install ${debianPackage}`);
}

test("Firefox opens and draws every scene", async () => {
  const program = needed(["firefox", "firefox-esr"], "firefox-esr");
  await provideDisplay();
  const reports: SceneReport[] = [];
  const server = await serveDemo([probing(reports)]);
  onTestFinished(() => server.close());
  onTestFinished(await inFirefox(program)(`${server.resolvedUrls!.local[0]}#${SCENES[0]}`));

  await expect.poll(() => reports.length, { timeout: 200_000 }).toBe(SCENES.length);
  for (const [index, { colors, ...report }] of reports.entries()) {
    expect(report).toEqual({ scene: SCENES[index], hasWebGl: true, errors: [] });
    expect(colors, `colours in ${report.scene}`).toBeGreaterThan(50);
  }
});
