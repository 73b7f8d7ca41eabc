import { describe, expect, test } from "vitest";
import { readPaths, readSvg } from "../../../../src/formats/index.ts";
import { captureWarnings } from "../../../support/warnings.ts";
import { boundsOf, svg, withWarnings } from "../figures.ts";
import { IGNORED, PARTLY_IGNORED, QUIET, UNAPPLIED } from "./css-cases.ts";

const LINE = '<line x2="1"/>';
const warningsOf = (text: string) => withWarnings(readSvg, text).warnings;

test.each(IGNORED)("a shape stays where it is, with a warning, under %s", (body) => {
  const { assets, warnings } = withWarnings(readSvg, svg(body));
  expect(boundsOf(assets)).toEqual([10, 20, 40, 30]);
  expect(warnings).toEqual([expect.stringMatching(/^line 1, <rect id="a">: .* as in a browser/)]);
});

test.each(PARTLY_IGNORED)("what an ignored value would override still holds in %s", (body) => {
  const { assets, warnings } = withWarnings(readSvg, svg(body));
  expect(boundsOf(assets)).toEqual([20, 40, 80, 60]);
  expect(warnings).toHaveLength(1);
});

test.each(UNAPPLIED)("there is a warning for %s", (body, warning) => {
  expect(warningsOf(svg(body + LINE))).toEqual([expect.stringMatching(warning)]);
});

test.each(QUIET)("there is no warning for %s", (body) => expect(warningsOf(svg(body))).toEqual([]));

describe("a style sheet in another file", () => {
  test.each([
    `<?xml-stylesheet href="a.css"?>${svg(LINE)}`,
    svg(`<link xmlns="http://www.w3.org/1999/xhtml" rel="stylesheet" href="a.css"/>${LINE}`),
    svg(`<style>@import "a.css"</style>${LINE}`),
  ])("gets a warning in %s", (text) => {
    expect(warningsOf(text)).toEqual([expect.stringMatching(/a\.css.*never opened/)]);
  });

  test("gets none if it is for fonts", () => {
    expect(warningsOf(svg(`<style>@import url("fonts/a.css");</style>${LINE}`))).toEqual([]);
  });
});

test("CSS that sizes the root matters only to percentages, and with no viewBox", () => {
  const count = (body: string, root = "") =>
    warningsOf(svg(body, `style="width:9px" ${root}`)).length;
  const share = '<line x2="50%"/>';
  expect([count(share), count(LINE), count(share, 'viewBox="0 0 9 9"')]).toEqual([1, 0, 0]);
});

test("CSS that places a use gets a warning", () => {
  const body = '<line id="a" x2="1"/><use href="#a" style="x:5px"/>';
  expect(warningsOf(svg(body))).toEqual([expect.stringMatching(/<use>.*x: 5px/)]);
});

test("a font's warning reaches a copy that was drawn before under another", () => {
  const body =
    '<defs><line id="a" x2="1em"/></defs><use href="#a"/><use href="#a" style="font:9px a"/>';
  expect(warningsOf(svg(body))).toHaveLength(1);
});

test("each cause is warned of once, at its first element, and on the console by default", () => {
  const lines = [1, 2, 3].map((turn) => `\n<line x2="1" transform="rotate(${turn}deg)"/>`);
  const text = svg(lines.join(""));
  const { warnings } = withWarnings(readPaths, text);
  expect(warnings).toEqual([expect.stringMatching(/^line 2, <line>: transform="rotate\(1deg\)"/)]);
  const logged = captureWarnings();
  expect([text, text].flatMap(readSvg)).toHaveLength(6);
  expect(logged).toEqual([`bitecs-splines: ${warnings[0]}`]);
});

test("rules that are not applied never get a drawing refused, however costly", () => {
  const style = `<style>@media (min-width:1px){a ${"g ".repeat(30)}line{display:none}}</style>`;
  const { assets, warnings } = withWarnings(
    readSvg,
    svg(style + "<g>".repeat(100) + LINE + "</g>".repeat(100)),
  );
  expect(assets).toHaveLength(1);
  expect(warnings).toEqual([expect.stringMatching(/too many rules/)]);
});
