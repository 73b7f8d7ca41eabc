import fc from "fast-check";
import { expect, test } from "vitest";
import {
  readCsv,
  readLdtk,
  readObj,
  readPaths,
  readSplines,
  readSvg,
  readSvgPath,
  readTiled,
} from "../../../src/formats/index.ts";
import { type SplineAsset, SplineError } from "../../../src/index.ts";
import { captureWarnings } from "../../support/warnings.ts";
import { fixture, svg } from "./figures.ts";

const RUNS = Number(process.env.FUZZ_RUNS ?? 600);
const NUMBERS = [
  "0",
  "-0",
  "-1",
  "1e12",
  "-1e12",
  "1e13",
  "1e308",
  "1e999",
  "1e-320",
  "NaN",
  "",
  "1,234",
];
const WORDS = [
  "null",
  "true",
  "[]",
  "{}",
  '""',
  "__proto__",
  "constructor",
  "use",
  "svg",
  "%",
  "#pond",
  "😀",
  "\0",
];
const MARKS = Array.from("\"'<>&;,:[]{}()\\/\n\t .-ezAM");

/** Replaces one of the matches of `pattern`. */
function replacing(pattern: RegExp, replacement: fc.Arbitrary<string>) {
  return fc.tuple(fc.nat(), replacement).map(([pick, by]) => (text: string) => {
    const matches = [...text.matchAll(pattern)];
    if (matches.length === 0) return text;
    const { 0: found, index } = matches[pick % matches.length];
    return text.slice(0, index) + by.replaceAll("$&", found) + text.slice(index + found.length);
  });
}

const mutation = fc.oneof(
  { weight: 4, arbitrary: replacing(/-?\d+(?:\.\d+)?/g, fc.constantFrom(...NUMBERS)) },
  replacing(/\w+|"[^"]*"|\[[^[\]]*\]|\{[^{}]*\}/g, fc.constantFrom(...WORDS, ...NUMBERS)),
  replacing(/[^]/g, fc.constantFrom("", ...MARKS, ...MARKS.map((mark) => `$&${mark}`))),
  replacing(/.*\n/g, fc.constantFrom("", "$&$&")),
  fc.nat(3000).map((length) => (text: string) => text.slice(0, length)),
);

/** Whether the file was read. Anything but a SplineError, or assets that build, fails the test. */
function isRead(read: () => SplineAsset[]): boolean {
  let assets: SplineAsset[];
  try {
    assets = read();
  } catch (error) {
    if (error instanceof SplineError) return false;
    throw error;
  }
  expect(assets.length).toBeGreaterThan(0);
  for (const asset of assets) expect(asset.build().length).toBeLessThan(Infinity);
  return true;
}

const readShapes = (input: string | Uint8Array) => readTiled(input, { shapes: true });
const readColumns = (input: string) => readCsv(input, { columns: ["b", 0], attributes: true });
const STYLED = svg(`<style>@layer a { .a { r: 2rem; g &amp; { x: var(--x) } } }
  @media (min-width: 5px) { #b:is(rect) { font: 9px a; scale: 2 3 } } @keyframes k { to { rotate: 9deg } }</style>
  <circle class="a" transform="rotate(30deg)" style="animation: k 1s"/>
  <rect id="b" width="2em" height="5" style="transform: translate(1px, 2px) scale(2); transform-origin: 5px top"/>`);

test.each([
  [
    "a table of attributes",
    'a;b;"w\n[m]";n\n0;0;1,5;"p\n#"\n10;2,5;;q\n20;7;3;r\n0;0;2;s\n',
    readColumns,
  ],
  ["a drawing with CSS", STYLED, readSvg],
  ["a model", fixture("rails.obj"), readObj],
  ["a smooth model", fixture("rails.obj"), (input: string) => readObj(input, { smooth: true })],
  ["an LDtk project", fixture("level.ldtk"), readLdtk],
  ["a table", fixture("track.csv"), readCsv],
  [
    "path data",
    "M1 2h30v4.5C1 2 3 4 5 6s1 2 3 4q1 2 3 4t5 6a9 5 30 1 0 8 2zm5 5 10 0",
    readSvgPath,
  ],
  ["a drawing", fixture("level.svg"), readSvg],
  ["an XML map", fixture("level.tmx").replace("orthogonal", "isometric"), readShapes],
  ["a JSON map", fixture("level.tmj"), readShapes],
  ["our JSON", fixture("version-1.json"), readSplines],
])("mutations of %s give assets that build, or a SplineError", (_, original, read) => {
  captureWarnings();
  const outcomes = new Set<boolean>();
  const brokenByte = fc.option(fc.tuple(fc.nat(), fc.nat(255)), { freq: 2 });
  fc.assert(
    fc.property(fc.array(mutation, { minLength: 1, maxLength: 3 }), brokenByte, (changes, byte) => {
      const text = changes.reduce((mutated, change) => change(mutated), original);
      const bytes = new TextEncoder().encode(text);
      if (byte) bytes[byte[0] % bytes.length] = byte[1];
      outcomes.add(isRead(() => read(text)));
      outcomes.add(isRead(() => readPaths(bytes)));
    }),
    { numRuns: RUNS },
  );
  expect(outcomes).toEqual(new Set([true, false]));
});
