import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type PathsOptions, readPaths } from "../../src/formats/index.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import { AT_LIMIT, MEGABYTE, ORDINARY, TOO_MUCH } from "../formats/files.ts";
import { race } from "../race.ts";
import { printTable, ratio } from "../report.ts";

const MOST_SECONDS = 2;
const MOST_MEGABYTES = 512;
/** The sizes of heap that are tried, in megabytes. */
const HEAPS = [128, 256, 384, 512, 768, 1024, 1536, 2048, 3072, 4096, 6144];
const ROOMY_HEAP = 8192;
/** These are off by default, and have limits of their own. */
const OPTIONS: PathsOptions = { attributes: true, data: true };

interface Outcome {
  /** Empty if the file was read. */
  readonly message: string;
  readonly seconds: number;
  readonly peakMegabytes: number;
  readonly keptMegabytes: number;
}

/** Runs in a process of its own, so that the peak of its memory is the reader's alone. */
function readFile(file: string): Outcome {
  const bytes = readFileSync(file);
  const start = performance.now();
  const kept: unknown[] = [];
  let message = "";
  try {
    kept.push(readPaths(bytes, OPTIONS));
  } catch (error) {
    if (!(error instanceof SplineError)) throw error;
    message = error.message;
  }
  const seconds = (performance.now() - start) / 1000;
  const peakMegabytes = process.resourceUsage().maxRSS / 1024;
  globalThis.gc?.();
  const keptMegabytes = (kept.length * process.memoryUsage().heapUsed) / MEGABYTE;
  return { message, seconds, peakMegabytes, keptMegabytes };
}

/** `undefined` if the heap is too small. */
function readInHeap(file: string, megabytes: number): Outcome | undefined {
  const flags = ["--expose-gc", `--max-old-space-size=${megabytes}`];
  const child = spawnSync(process.execPath, [...flags, fileURLToPath(import.meta.url), file]);
  if (child.status === 0) return JSON.parse(String(child.stdout)) as Outcome;
  if (String(child.stderr).includes("out of memory")) return undefined;
  throw new Error(`The reader crashed: ${String(child.stderr)}`);
}

function measureRefusals(file: string): void {
  const rows = TOO_MUCH.map(([name, names, make]) => {
    writeFileSync(file, make());
    const outcome = readInHeap(file, ROOMY_HEAP);
    if (!outcome) throw new Error(`${name}: the heap ran out.`);
    const { message, seconds, peakMegabytes } = outcome;
    const holds = names.test(message) && seconds <= MOST_SECONDS && peakMegabytes <= MOST_MEGABYTES;
    if (!holds) process.exitCode = 1;
    return [name, seconds, peakMegabytes, holds ? "yes" : `NO: ${message.slice(0, 80) || "read"}`];
  });
  const header = [
    "File",
    "Seconds",
    "Peak MB",
    `Refused within ${MOST_SECONDS} s and ${MOST_MEGABYTES} MB`,
  ];
  printTable("Files past a limit", header, rows);
}

function measureHeaps(file: string): void {
  const rows = AT_LIMIT.map(([name, make]) => {
    writeFileSync(file, make());
    const roomy = readInHeap(file, ROOMY_HEAP);
    if (!roomy || roomy.message)
      throw new Error(`${name}: ${roomy?.message ?? "the heap ran out."}`);
    const { keptMegabytes, seconds } = roomy;
    const heap = HEAPS.find((size) => size > keptMegabytes && readInHeap(file, size));
    return [name, seconds, keptMegabytes, String(heap ?? ROOMY_HEAP)];
  });
  printTable(
    "Files at a limit",
    ["File", "Seconds", "MB kept", "Smallest heap tried that reads it, MB"],
    rows,
  );
}

function measureGrowth(): void {
  const rows = ORDINARY.map(([name, make]) => {
    const pointsInMegabyte = (2000 * MEGABYTE) / make(2000).length;
    const contestants = [1, 10].map((megabytes) => {
      const bytes = new TextEncoder().encode(
        make(20 * Math.floor((megabytes * pointsInMegabyte) / 20)),
      );
      return { name, run: () => void readPaths(bytes), prepare: () => globalThis.gc?.() };
    });
    const [small, large] = race(contestants, { rounds: 3, warmUp: 1 });
    return [name, small / 1e6, large / 1e6, ratio(large / small)];
  });
  printTable("Reading a file, in milliseconds", ["Format", "1 MB", "10 MB", "Ratio"], rows);
}

if (process.argv.length > 2) {
  console.log(JSON.stringify(readFile(process.argv[2])));
} else {
  const folder = mkdtempSync(join(tmpdir(), "splines-"));
  try {
    measureRefusals(join(folder, "input"));
    measureGrowth();
    measureHeaps(join(folder, "input"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
