import { expect, test } from "vitest";
import { readPaths } from "../../../src/formats/index.ts";
import { svg } from "./figures.ts";
import { expectRefusal } from "../../support/refusal.ts";

const LINE = '<line x2="1"/>';
const levels = (count: number, level: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => level(index)).join("");
const nestedGroups = (depth: number) =>
  svg("<g>".repeat(depth - 2) + LINE + "</g>".repeat(depth - 2));
const polyline = (points: number) =>
  `<map><objectgroup><object><polyline points="${"0,0 ".repeat(points)}"/></object></objectgroup></map>`;

/** Each level holds `copies` uses of the one below. */
function chainOfUses(count: number, copies: number, leaf: string, rest = ""): string {
  const level = (index: number) =>
    `<g id="n${index + 1}">${`<use href="#n${index}"/>`.repeat(copies)}</g>`;
  return svg(
    `<defs><g id="n0">${leaf}</g>${levels(count, level)}</defs>${rest}<use href="#n${count}"/>`,
  );
}

function doublingEntities(leaf: string): string {
  const subset = levels(60, (index) => `<!ENTITY e${index + 1} "&e${index};&e${index};">`);
  return `<!DOCTYPE svg [<!ENTITY e0 "${leaf}">${subset}]>${svg(`${LINE}<desc>&e60;</desc>`)}`;
}

test.each([
  ["bytes", () => new Uint8Array(64 * 2 ** 20 + 1), /64 MB/],
  ["text", () => "1".repeat(64 * 2 ** 20 + 1), /64 MB/],
  ["entities that double", () => doublingEntities("ha"), /64 MB/],
  ["rows", () => `1,2\n${"3,4\n".repeat(250_000)}`, /250,000/],
  ["path data", () => `M0 0${"h1".repeat(300_000)}`, /250,000/],
  ["a polyline", () => polyline(250_001), /250,000/],
  [
    "a chain of edges",
    () => `${"v 0 0 0\n".repeat(250_001)}l${levels(250_001, (index) => ` ${index + 1}`)}`,
    /250,000/,
  ],
  ["uses that double", () => chainOfUses(40, 2, LINE), /5,000,000/],
  [
    "arcs that become many points",
    () => chainOfUses(19, 2, '<path d="M0 0a9 9 0 1 1 1 0"/>'),
    /5,000,000/,
  ],
  ["small shapes", () => svg('<circle r="1"/>'.repeat(420_000)), /5,000,000/],
  ["groups", () => nestedGroups(257), /256/],
  ["uses of uses", () => chainOfUses(130, 1, LINE), /256/],
  [
    "uses of uses that were each drawn before",
    () => chainOfUses(130, 1, LINE, '<use href="#n100"/>'),
    /256/,
  ],
  ["JSON", () => "[".repeat(100_000), /256/],
])("too much in %s is refused, and the limit named", (_, make, message) => {
  expectRefusal(() => readPaths(make()), message);
});

test("a file right at a limit is read", () => {
  expect(readPaths(nestedGroups(256))).toHaveLength(1);
  expect(readPaths(polyline(250_000))[0].points).toHaveLength(250_000);
});

test("a JSON map may nest as many groups as an XML one", () => {
  const objects = '"objects":[{"polyline":[{"x":0,"y":0},{"x":1,"y":0}]}]';
  expect(readPaths(`${'{"layers":['.repeat(250)}{${objects}}${"]}".repeat(250)}`)).toHaveLength(1);
});

test("doubling nothing costs nothing", () => {
  expect(readPaths(chainOfUses(60, 2, "", LINE))).toHaveLength(1);
  expect(readPaths(doublingEntities(""))).toHaveLength(1);
});

test("a selector that would backtrack for ever is refused", () => {
  const style = `<style>a ${"g ".repeat(30)}line{display:none}</style>`;
  const text = svg(style + "<g>".repeat(100) + LINE + "</g>".repeat(100));
  expectRefusal(() => readPaths(text), /style rules multiply/);
});
