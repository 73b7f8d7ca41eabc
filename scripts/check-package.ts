/* Installs the package outside the checkout, as a user would, and runs the first example. */
import assert from "node:assert/strict";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { checkBundles } from "./check-bundles.ts";
import { runCommand } from "./run-command.ts";
import { readSnippets } from "./snippets.ts";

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

/** The build strips internal members, and a declaration that still names one breaks a game without `skipLibCheck`. */
function checkDeclarations(project: string): void {
  const imports = ["", "/math", "/formats"].map((entry) => `import "bitecs-splines${entry}";`);
  writeFileSync(join(project, "entries.ts"), imports.join("\n"));
  const compilerOptions = { strict: true, module: "nodenext", noEmit: true, skipLibCheck: false };
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  runCommand("npx", ["tsc", "-p", project]);
  console.log("Its declarations compile.");
}

const packed = runCommand("npm", ["pack", "--silent", "--pack-destination", folder]);
const tarball = join(folder, packed.trim().split("\n").at(-1)!);
runCommand("npx", ["publint", "--strict", tarball]);
runCommand("npx", ["attw", "--profile", "esm-only", tarball]);
console.log("publint and arethetypeswrong pass.");

const installed = install("a-tarball", tarball);
checkDeclarations(installed);
await checkBundles(installed);

const commit = runCommand("git", ["rev-parse", "HEAD"]).trim();
install("a-git-url", `git+${pathToFileURL(".").href}#${commit}`);
