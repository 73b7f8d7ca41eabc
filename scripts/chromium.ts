import { type Browser, chromium } from "playwright-core";
import { findProgram } from "./find-program.ts";

const FLAGS = [
  "--no-sandbox",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  // WebGL with no graphics card.
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  // WebGPU likewise.
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];

/** Starts the Chromium on the PATH, with no screen. */
export function launchChromium(): Promise<Browser> {
  const executablePath = findProgram(["chromium", "chromium-browser", "google-chrome"]);
  if (!executablePath) {
    throw new Error("Chromium is not on the PATH; install it, as with: apt-get install chromium");
  }
  return chromium.launch({ executablePath, args: FLAGS });
}
