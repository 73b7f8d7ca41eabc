/* Installs the package outside the checkout, as a user would, and runs and bundles the first example. */
import assert from "node:assert/strict";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { type Rolldown, build } from "vite";
import { runCommand } from "./run-command.ts";
import { readSnippets } from "./snippets.ts";

/** What a game that only follows paths must not ship. */
const UNWANTED =
  /systems\/(tweens|pixi)|src\/(terrain|formats|editing)|papaparse|svgpath|parse-xml/;

const [example] = readSnippets("README.md");
const folder = mkdtempSync(join(tmpdir(), "bitecs-splines-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

function install(name: string, source: string): string {
  const project = join(folder, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), JSON.stringify({ name, type: "module" }));
  writeFileSync(join(project, "example.js"), example.code);
  runCommand("npm", ["install", "--no-audit", "--no-fund", source, "bitecs@0.4"], project);
  assert(!existsSync(join(project, "node_modules/pixi.js")), "Pixi was installed, unasked.");
  assert.match(runCommand(process.execPath, ["example.js"], project), /arrived/);
  const others = 'import "bitecs-splines/math"; import "bitecs-splines/formats";';
  runCommand(process.execPath, ["--input-type=module", "--eval", others], project);
  console.log(`Installed from ${name}, and ran the first example.`);
  return project;
}

async function bundle(root: string, external: string[]): Promise<Rolldown.OutputChunk> {
  const rolldownOptions = { input: join(root, "example.js"), external };
  const built = await build({
    root,
    configFile: false,
    logLevel: "error",
    build: { write: false, rolldownOptions },
  });
  return (built as Rolldown.RolldownOutput).output[0];
}

const kilobytes = ({ code }: Rolldown.OutputChunk): string =>
  (gzipSync(code).length / 1000).toFixed(1);

const packed = runCommand("npm", ["pack", "--silent", "--pack-destination", folder]);
const tarball = join(folder, packed.trim().split("\n").at(-1)!);
runCommand("npx", ["publint", "--strict", tarball]);
runCommand("npx", ["attw", "--profile", "esm-only", tarball]);
console.log("publint and arethetypeswrong pass.");

const project = install("a-tarball", tarball);
const [ours, whole] = [await bundle(project, ["bitecs"]), await bundle(project, [])];
const shipped = Object.keys(whole.modules).filter((id) => whole.modules[id].renderedLength > 0);
assert(
  shipped.some((id) => id.includes("follow-system")),
  "The bundle lacks the example's own code.",
);
assert.deepEqual(
  shipped.filter((id) => UNWANTED.test(id)),
  [],
);
console.log(
  `The example bundles to ${kilobytes(ours)} KB gzipped, or ${kilobytes(whole)} with bitecs.`,
);

const commit = runCommand("git", ["rev-parse", "HEAD"]).trim();
install("a-git-url", `git+${pathToFileURL(".").href}#${commit}`);
