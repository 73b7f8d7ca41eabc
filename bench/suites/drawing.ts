/* It needs chromium on the PATH. */
import { inChromium, runInPage } from "../browsers.ts";
import { printTable } from "../report.ts";

printTable(
  "The processor's time for update() and a render, in Chromium on WebGL",
  ["", "Followers", "FollowerCrowd, ms", "FollowerParticles", "Lead"],
  await runInPage(inChromium, {
    module: new URL("../scenes/drawing.js", import.meta.url),
    call: "measureDrawing()",
  }),
);
