import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";

const folder = new URL("suites/", import.meta.url);
const known = readdirSync(folder).map((file) => file.replace(/\.js$/, ""));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`There is no suite named "${unknown}". Choose from: ${known.join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}`);
// Each suite gets its own process, so that what one teaches the compiler can't skew the next.
for (const name of asked.length > 0 ? asked : known) {
  const suite = fileURLToPath(new URL(`${name}.js`, folder));
  const flags = ["--expose-gc", "--max-old-space-size=4096"];
  if (spawnSync(process.execPath, [...flags, suite], { stdio: "inherit" }).status !== 0) {
    process.exitCode = 1;
  }
}
