import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readPaths } from "../../src/formats/index.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import { race } from "../race.ts";
import { printTable, ratio } from "../report.ts";

const MEGABYTE = 1024 * 1024;
const MOST_SECONDS = 2;
const MOST_MEGABYTES = 512;

interface Refusal {
  readonly message: string;
  readonly seconds: number;
  readonly megabytes: number;
}

const svg = (body: string): string => `<svg xmlns="http://www.w3.org/2000/svg">${body}</svg>`;
const tmx = (body: string): string => `<map><objectgroup>${body}</objectgroup></map>`;
const tmj = (objects: string): string => `{"layers":[{"objects":[${objects}]}]}`;
const ours = (splines: string): string => `{"version":1,"splines":[${splines}]}`;
const repeated = (count: number, item: (index: number) => string, separator = ""): string =>
  Array.from({ length: count }, (_, index) => item(index)).join(separator);

/** Forty levels, each of which uses the one below twice. */
function doublingUses(
  leaf: string,
  use: (href: string, side: number, level: number) => string,
): string {
  const level = (index: number): string =>
    `<symbol id="n${index + 1}">${use(`#n${index}`, 0, index)}${use(`#n${index}`, 1, index)}</symbol>`;
  return svg(`<symbol id="n0">${leaf}</symbol>${repeated(40, level)}<use href="#n40"/>`);
}

function doublingEntities(): string {
  const level = (index: number): string => `<!ENTITY e${index + 1} "&e${index};&e${index};">`;
  return `<!DOCTYPE svg [<!ENTITY e0 "h1">${repeated(40, level)}]>${svg('<path d="M0 0&e40;"/>')}`;
}

const TOO_MUCH: readonly (readonly [name: string, names: RegExp, make: () => string])[] = [
  ["65 MB", /64 MB/, () => "1,2\n".repeat((65 * MEGABYTE) / 4)],
  ["CSV, 15,000,000 rows", /250,000/, () => "1,2\n3,4\n".repeat(7_500_000)],
  ["CSV, a coordinate of 2e12", /1e12/, () => `${"1,2\n".repeat(200_000)}2e12,0`],
  ["SVG, one path of 60 MB", /250,000/, () => svg(`<path d="M0 0${"h1".repeat(30e6)}"/>`)],
  [
    "SVG, 21 paths of 240,000",
    /5,000,000/,
    () => svg(`<path d="M0 0${"h1".repeat(240_000)}"/>`.repeat(21)),
  ],
  ["SVG, 2,600,000 subpaths", /5,000,000/, () => svg(`<path d="${"M0 0h1".repeat(2_600_000)}"/>`)],
  [
    "SVG, 430,000 arcs",
    /5,000,000/,
    () => svg(`<path d="M0 0${"a9 9 0 1 1 1 0".repeat(10_000)}"/>`.repeat(43)),
  ],
  ["SVG, 420,000 circles", /5,000,000/, () => svg('<circle r="1"/>'.repeat(420_000))],
  ["SVG, 2,600,000 lines", /5,000,000/, () => svg('<line x2="1"/>'.repeat(2_600_000))],
  [
    "SVG, use that doubles",
    /5,000,000/,
    () => doublingUses('<line x2="1"/>', (href) => `<use href="${href}"/>`),
  ],
  [
    "SVG, use that doubles in new sizes",
    /limit/,
    () =>
      doublingUses(
        '<line x2="1%"/>',
        (href, side, level) =>
          `<use href="${href}" width="${100 + side * Math.sqrt(level + 2)}%"/>`,
      ),
  ],
  ["SVG, use of itself", /itself/, () => svg('<g id="a"><line x2="1"/><use href="#a"/></g>')],
  ["SVG, entities that double", /64 MB/, doublingEntities],
  ["SVG, 5,000,000 levels", /256/, () => svg("<g>".repeat(5e6) + "</g>".repeat(5e6))],
  [
    "TMX, 21 polylines of 240,000",
    /5,000,000/,
    () => tmx(`<object><polyline points="${"0,0 1,1 ".repeat(120_000)}"/></object>`.repeat(21)),
  ],
  [
    "TMJ, a polyline of 1,000,000",
    /250,000/,
    () => tmj(`{"polyline":[${repeated(1e6, () => '{"x":0,"y":1}', ",")}]}`),
  ],
  [
    "JSON, a spline of 1,000,000",
    /250,000/,
    () => ours(`{"points":[${repeated(1e6, () => "[0,0,0,0,0,0,0,0,0,0]", ",")}]}`),
  ],
  ["JSON, 30,000,000 levels", /256/, () => "[".repeat(30e6) + "]".repeat(30e6)],
];

const x = (index: number): string => (1000 * Math.cos(index)).toFixed(6);
const y = (index: number): string => (1000 * Math.sin(index)).toFixed(6);

/** Each makes a file of the given number of points. */
const ORDINARY: readonly (readonly [name: string, make: (points: number) => string])[] = [
  [
    "CSV",
    (points) =>
      `x,y,left,right\n${repeated(points, (at) => `${x(at)},${y(at)},${x(at)},${y(at)}\n`)}`,
  ],
  [
    "SVG, one path",
    (points) => svg(`<path d="M0 0C${repeated(points, (at) => `${x(at)},${y(at)} `.repeat(3))}"/>`),
  ],
  [
    "SVG, many shapes",
    (points) =>
      svg(
        repeated(
          points / 4,
          (at) =>
            `<g transform="rotate(${at})"><rect id="r${at}" x="${x(at)}" width="5" height="2"/></g>\r\n`,
        ),
      ),
  ],
  [
    "TMX",
    (points) =>
      tmx(
        `<object x="1"><polyline points="${repeated(20, (at) => `${x(at)},${y(at)} `)}"/></object>\n`.repeat(
          points / 20,
        ),
      ),
  ],
  [
    "TMJ",
    (points) =>
      tmj(
        repeated(
          points / 20,
          () => `{"polyline":[${repeated(20, (at) => `{"x":${x(at)},"y":${y(at)}}`, ",")}]}`,
          ",",
        ),
      ),
  ],
  [
    "Our JSON",
    (points) =>
      ours(
        repeated(
          points / 20,
          () =>
            `{"points":[${repeated(20, (at) => `[${x(at)},${y(at)},0,1,2,0,-1,-2,0,0]`, ",")}]}`,
          ",",
        ),
      ),
  ],
];

/** Runs in a process of its own, so that the peak of its memory is the reader's alone. */
function refuse(file: string): Refusal {
  const bytes = readFileSync(file);
  const start = performance.now();
  let message = "not refused";
  try {
    readPaths(bytes);
  } catch (error) {
    if (!(error instanceof SplineError)) throw error;
    message = error.message;
  }
  const seconds = (performance.now() - start) / 1000;
  return { message, seconds, megabytes: process.resourceUsage().maxRSS / 1024 };
}

function measureRefusals(): void {
  const folder = mkdtempSync(join(tmpdir(), "splines-"));
  const file = join(folder, "input");
  const rows = TOO_MUCH.map(([name, names, make]) => {
    writeFileSync(file, make());
    const child = spawnSync(process.execPath, [fileURLToPath(import.meta.url), file]);
    if (child.status !== 0) throw new Error(`${name}: ${String(child.stderr)}`);
    const { message, seconds, megabytes } = JSON.parse(String(child.stdout)) as Refusal;
    const holds = names.test(message) && seconds <= MOST_SECONDS && megabytes <= MOST_MEGABYTES;
    if (!holds) process.exitCode = 1;
    return [name, seconds, megabytes, holds ? "yes" : `NO: ${message.slice(0, 80)}`];
  });
  rmSync(folder, { recursive: true });
  const header = [
    "File",
    "Seconds",
    "Peak MB",
    `Refused within ${MOST_SECONDS} s and ${MOST_MEGABYTES} MB`,
  ];
  printTable("Files past a limit", header, rows);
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
  console.log(JSON.stringify(refuse(process.argv[2])));
} else {
  measureRefusals();
  measureGrowth();
}
