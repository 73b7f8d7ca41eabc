/*
 * Rewrites module-order.txt. gzip rewards having alike code close together, so this moves the modules
 * of the README's example about at random, by simulated annealing. Any order works.
 */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { SourceMap, type SourceMapPayload, type SourceMapping } from "node:module";
import { posix, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { type Rolldown, build } from "vite";
import { readSnippets } from "../snippets.ts";

const TRIES = 300_000;
/** At first, a move may cost about this many bytes. */
const TEMPERATURE = 1.5;

const input = "build/order/game.js";
mkdirSync("build/order", { recursive: true });
writeFileSync(input, readSnippets("README.md")[0].code);
const built = await build({
  configFile: false,
  logLevel: "error",
  resolve: { alias: { "bitecs-splines": resolve("dist/index.js") } },
  build: {
    write: false,
    sourcemap: true,
    outDir: "build/order/out",
    rolldownOptions: { input, external: ["bitecs"] },
  },
});
const [{ code, map }] = (built as Rolldown.RolldownOutput).output;

/** Each module's share of the minified bundle. */
const texts = new Map<string, string>();
const sources = new SourceMap(JSON.parse(String(map)) as SourceMapPayload);
for (let at = 0; at < code.indexOf("\n"); at++) {
  const name = (sources.findEntry(0, at) as SourceMapping).originalSource?.match(
    /dist\/(.*)\.js/,
  )?.[1];
  if (!name) continue;
  const text = (texts.get(name) ?? "") + code[at];
  // The minifier may start a module's text early, so its place is that of its end.
  texts.delete(name);
  texts.set(name, text);
}
const imports = new Map([...texts.keys()].map((name) => [name, importsOf(name)]));

let order = [...texts.keys()];
let size = sizeOf(order);
for (let tries = 0; tries < TRIES; tries++) {
  const next = [...order];
  const moved = next.splice(Math.random() * next.length, 1 + Math.random() * 3);
  next.splice(Math.random() * next.length, 0, ...moved);
  const loads = next.every((name, at) =>
    imports.get(name)!.every((each) => !next.includes(each, at)),
  );
  const nextSize = loads ? sizeOf(next) : Infinity;
  const allowed = -TEMPERATURE * (1 - tries / TRIES) * Math.log(Math.random());
  if (nextSize <= size + allowed) [order, size] = [next, nextSize];
}
writeFileSync("scripts/shrink/module-order.txt", `${order.join("\n")}\n`);

function sizeOf(names: readonly string[]): number {
  return gzipSync(names.map((name) => texts.get(name)).join("")).length;
}

/** Directly or not. */
function importsOf(module: string): string[] {
  const found = new Set([module]);
  for (const name of found) {
    for (const [, path] of readFileSync(`dist/${name}.js`, "utf8").matchAll(/from "(\..*)\.js"/g)) {
      found.add(posix.join(name, "..", path));
    }
  }
  return [...found].slice(1);
}
