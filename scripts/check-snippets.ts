/* Compiles every snippet of the manual against the built package, and runs those that need no screen. */
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { runCommand } from "./run-command.ts";
import { readSnippets } from "./snippets.ts";

const FOLDER = "build/snippets";

const pages = readdirSync("docs").filter((name) => name.endsWith(".md"));
const snippets = ["README.md", ...pages.map((name) => `docs/${name}`)].flatMap((page) =>
  readSnippets(page).map((snippet, index) => ({
    ...snippet,
    path: `${FOLDER}/${basename(page, ".md")}-${index + 1}`,
  })),
);

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });
for (const { path, code } of snippets) writeFileSync(`${path}.ts`, code);
const compilerOptions = {
  strict: true,
  module: "nodenext",
  types: ["node"],
  skipLibCheck: true,
  rootDir: ".",
};
writeFileSync(`${FOLDER}/tsconfig.json`, JSON.stringify({ compilerOptions }));
runCommand("npx", ["tsc", "-p", FOLDER]);

const runnable = snippets.filter(({ needsScreen }) => !needsScreen);
for (const { path } of runnable) runCommand(process.execPath, [`${path}.js`]);
console.log(`Compiled ${snippets.length} snippets, and ran ${runnable.length}.`);
