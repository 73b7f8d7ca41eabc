import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { type Rolldown, build } from "vite";
import { expect, test } from "vitest";

test("a drawing of 2,490,000 empty groups is read in a heap of 512 MB", async () => {
  const entry = fileURLToPath(new URL("../../../../src/formats/index.ts", import.meta.url));
  const [{ output }] = (await build({
    configFile: false,
    logLevel: "error",
    build: { write: false, minify: false, lib: { entry, name: "formats", formats: ["iife"] } },
  })) as Rolldown.RolldownOutput[];
  const program = `${output[0].code};
    const text = "<svg>" + "<g/>".repeat(2490000) + '<line x2="7"/></svg>';
    console.log(String(formats.readSvg(text)[0].build().length));`;
  const child = spawnSync(process.execPath, ["--max-old-space-size=512"], { input: program });
  expect(String(child.stdout), String(child.stderr)).toBe("7\n");
});
