/*
 * Compiles every snippet of the manual against the built package, runs those that need no screen,
 * and checks what they print against their comments.
 */
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { brokenPromises, countPromises, tagPromises } from "./printed-output.ts";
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
for (const { path, code } of snippets) writeFileSync(`${path}.ts`, tagPromises(code));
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
const faults = runnable.flatMap(({ path, code }) =>
  brokenPromises(code, runCommand(process.execPath, [`${path}.js`])).map(
    (fault) => `${basename(path)}: ${fault}`,
  ),
);
if (faults.length > 0) throw new Error(`Snippets print other than they say:\n${faults.join("\n")}`);

const outputs = countPromises(runnable.map(({ code }) => code).join(""));
console.log(
  `Compiled ${snippets.length} snippets, ran ${runnable.length}, and checked ${outputs} outputs.`,
);
